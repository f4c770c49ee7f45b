import { extent, groups, max, mean, median, sum } from 'd3-array';
import type { Comparison } from './compare.ts';
import type { Truth } from './generate.ts';

export interface Outcome extends Comparison {
  name: string;
  truth: Truth;
  seconds: number;
}

const NOTHING = '–';

export function markdownTable(outcomes: Outcome[]): string {
  const count = (isCounted: (game: Outcome) => boolean) => outcomes.filter(isCounted).length;
  const total = (list: (game: Outcome) => unknown[]) => sum(outcomes, (game) => list(game).length);
  const accusedGames = count((game) => game.falseAccusations.length > 0);
  const featured = count((game) => game.featureFound !== null);
  const found = count((game) => game.featureFound === true);
  const planted = total((game) => game.truth.faults);
  const named = total((game) => game.named);
  const seconds = outcomes.map((game) => game.seconds);
  const byStrategy = groups(outcomes, (game) => game.truth.strategy).sort(([a], [b]) => a.localeCompare(b));
  return [
    ['Figure', 'Result'],
    ['---', '---'],
    ['Games', outcomes.length],
    ['False accusations', `${total((game) => game.falseAccusations)}, in ${accusedGames} games`],
    ['Faults charged to more than one rule', total((game) => game.chargedTwice)],
    ['Features wrongly awarded', count((game) => game.featureWronglyAwarded)],
    ['Features found', share(found, featured)],
    ['Planted faults named', share(named, planted)],
    ["Step 1's points decided with no person", percent(mean(outcomes, (game) => game.decidedShare) ?? 0)],
    ['The grader fails', count((game) => game.graderFailed)],
    ...byStrategy.map(([strategy, games]) => [`Step 3 suggested, ${strategy}: median (range)`, suggestions(games)]),
    ['Seconds, median', median(seconds)?.toFixed(1)],
    ['Seconds, worst', max(seconds)?.toFixed(1)],
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function suggestions(games: Outcome[]): string {
  const marks = games.flatMap(({ step3 }) => step3 ?? []);
  if (marks.length === 0) return NOTHING;
  return `${median(marks)} (${extent(marks).join(' to ')}), in ${marks.length} of ${games.length} games`;
}

function share(count: number, total: number): string {
  return total === 0 ? NOTHING : `${count}/${total} (${percent(count / total)})`;
}

function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(1)}%`;
}
