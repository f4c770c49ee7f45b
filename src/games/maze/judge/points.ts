import { sum, uniq } from 'es-toolkit';
import { placesOf } from '../../../../reference/maze/index.ts';
import { count, listed } from '../../../api/words.ts';
import { glyphsOf } from '../play/legend.ts';
import type { Finish } from './finishes.ts';
import { fault, type Observation, type PlayRecord, pass, unclear } from './observation.ts';

/** What each kind of treasure was seen to pay. */
export type Worths = Map<string, number>;

const UNREAD =
  'The points could not be read from the end of a game; a "points" pattern would settle it if they are there.';

/**
 * Works out what things pay by comparing the reports of games that differ in one thing. It does not need to know whose
 * line is whose: a rule is broken only if no line at all fits.
 */
export function judgePoints(all: Finish[], record: PlayRecord): { observations: Observation[]; worths: Worths } {
  const finishes = all.filter(({ scores, isAccountedFor }) => isAccountedFor && scores.size > 0);
  const worths: Worths = new Map();
  if (finishes.length === 0)
    return { observations: [unclear('exit-point', UNREAD), unclear('treasure-points', UNREAD)], worths };
  const { treasurePoints, exitPoints } = record.constants;
  const baseline = baselines(finishes);
  const gains = (finish: Finish): number[] =>
    [...finish.scores].map(([key, value]) => value - (baseline(finish.isWin, key) ?? (finish.isWin ? exitPoints : 0)));

  const observations: Observation[] = [];
  const treasures = glyphsOf(record.interpretation.legend, 'treasure');
  const finishesWithOnly = (glyph: string): Finish[] =>
    finishes.filter(
      ({ humanTreasures, enemyTreasures }) =>
        humanTreasures.length === 1 && humanTreasures[0] === glyph && enemyTreasures.length === 0,
    );
  for (const glyph of treasures) {
    // Lost games come first, since wrong points for the exit cannot distort them.
    const found = [false, true].flatMap((isWin) =>
      commonGains(
        finishesWithOnly(glyph)
          .filter((finish) => finish.isWin === isWin)
          .map(gains),
      ),
    );
    const worth = found.find((gain) => gain === treasurePoints) ?? found.find((gain) => gain !== 0) ?? found[0];
    if (worth !== undefined) worths.set(glyph, worth);
  }
  const basic = treasures.find((glyph) => worths.get(glyph) === treasurePoints);
  if (basic !== undefined) {
    observations.push(...finishesWithOnly(basic).map(({ trace }) => pass('treasure-points', trace)));
    observations.push(...judgeTotals(finishes, worths, gains), ...judgeEnemyTreasure(finishes, basic, record));
  } else if (treasures.length > 0 && treasures.every((glyph) => worths.has(glyph))) {
    const paid = listed(uniq([...worths.values()]).map(String), 'or');
    const proven = treasures
      .flatMap(finishesWithOnly)
      .filter(({ isWin, scores }) => !isWin || [...scores.keys()].some((key) => baseline(true, key) !== undefined));
    observations.push(
      ...proven.map(({ trace }) =>
        fault('treasure-points', `One treasure adds ${paid} to the points, not ${treasurePoints}.`, trace),
      ),
    );
  }
  return { observations: [...observations, ...judgeExit(finishes, worths, baseline, record)], worths };
}

type Baseline = (isWin: boolean, key: string) => number | undefined;

/** Each line's points in games without treasure. Automatic enemies may take some unseen, so the least is used. */
function baselines(finishes: Finish[]): Baseline {
  const withoutTreasure = finishes.filter(
    ({ humanTreasures, enemyTreasures }) => humanTreasures.length + enemyTreasures.length === 0,
  );
  const least = new Map<string, number>();
  for (const { isWin, scores } of withoutTreasure) {
    for (const [key, value] of scores)
      least.set(`${isWin} ${key}`, Math.min(value, least.get(`${isWin} ${key}`) ?? value));
  }
  return (isWin, key) => least.get(`${isWin} ${key}`);
}

/** The gains that every one of the games shows on some line. Zero counts only if nothing else moved. */
function commonGains(games: number[][]): number[] {
  const common = uniq(games[0] ?? []).filter((gain) => games.every((gains) => gains.includes(gain)));
  return common.filter((gain) => gain !== 0 || games.some((gains) => gains.every((other) => other === 0)));
}

function judgeTotals(finishes: Finish[], worths: Worths, gains: (finish: Finish) => number[]): Observation[] {
  const withTreasure = finishes.filter(
    ({ humanTreasures }) => humanTreasures.length > 0 && humanTreasures.every((glyph) => worths.has(glyph)),
  );
  const wrong = withTreasure.flatMap((finish) => {
    const total = sum(finish.humanTreasures.map((glyph) => worths.get(glyph) ?? 0));
    return gains(finish).includes(total) ? [] : [{ finish, total }];
  });
  // If a single treasure does not always pay the same, the game has a scoring of its own.
  const isSteady = (isWin: boolean): boolean =>
    !wrong.some(({ finish }) => finish.isWin === isWin && finish.humanTreasures.length === 1 && !finish.hasRevisited);
  return wrong.flatMap(({ finish: { isWin, humanTreasures, hasRevisited, trace }, total }) => {
    if (!isSteady(isWin)) return [];
    return hasRevisited
      ? [
          fault(
            'treasure-vanishes',
            `The human came back to where a treasure had been, and the report no longer shows ${total} for treasure.`,
            trace,
          ),
        ]
      : [
          fault(
            'treasure-points',
            `The human took ${count(humanTreasures.length, 'treasure')}, worth ${total} in all, and the report does not show that.`,
            trace,
          ),
        ];
  });
}

function judgeEnemyTreasure(
  finishes: Finish[],
  basic: string,
  { constants, interpretation }: PlayRecord,
): Observation[] {
  return finishes.flatMap(({ humanTreasures, enemyTreasures, scores, step, trace }) => {
    const isReported = scores.size > placesOf(interpretation.squaresOf(step.position.board), 'enemy').length;
    // An enemy may walk over a treasure and leave it there.
    const isGone = step.situation.history?.some(
      ({ role, square, target }) =>
        role === 'enemy' && square === 'treasure' && step.situation.squares.cells[target ?? -1] === 'empty',
    );
    if (humanTreasures.length > 0 || enemyTreasures.some((glyph) => glyph !== basic) || !isGone || !isReported)
      return [];
    if ([...scores.values()].some((value) => value >= constants.treasurePoints)) return [];
    return [fault('treasure-points', 'An enemy took a treasure on its turn and got no points for it.', trace)];
  });
}

function judgeExit(
  finishes: Finish[],
  worths: Worths,
  baseline: Baseline,
  { constants: { exitPoints, treasurePoints } }: PlayRecord,
): Observation[] {
  const wins = finishes.filter(({ isWin }) => isWin);
  const withoutTreasure = wins.filter(({ humanTreasures }) => humanTreasures.length === 0);
  // The human's lines are those that rise with treasure. A mere "you earn 1 point" is not among them.
  const withTreasure = wins.filter(({ humanTreasures }) =>
    humanTreasures.some((glyph) => (worths.get(glyph) ?? 0) > 0),
  );
  const rises = (key: string): boolean =>
    withTreasure.length > 0 && withTreasure.every(({ scores }) => (scores.get(key) ?? 0) > (baseline(true, key) ?? 0));
  const paid = ({ scores }: Finish): number[] => {
    const own = [...scores].filter(([key]) => rises(key));
    return (own.length > 0 ? own : [...scores]).flatMap(([key, value]) =>
      uniq([value, value - (baseline(false, key) ?? 0)]),
    );
  };
  const plain = wins.filter(({ humanTreasures }) =>
    humanTreasures.every((glyph) => worths.get(glyph) === treasurePoints),
  );
  const right = (withoutTreasure.length > 0 ? withoutTreasure : plain).filter((finish) =>
    paid(finish).includes(exitPoints + finish.humanTreasures.length * treasurePoints),
  );
  if (right.length > 0) return right.map(({ trace }) => pass('exit-point', trace));
  const [always] = commonGains(withoutTreasure.map(paid));
  const hasBonus = withoutTreasure.some(({ words }) => /bonus/i.test(words.join()));
  if (always === undefined || hasBonus) {
    return withoutTreasure.length > 0
      ? [unclear('exit-point', 'The points for reaching the exit seem to include a bonus.', withoutTreasure[0]?.trace)]
      : [];
  }
  return withoutTreasure.map(({ trace }) =>
    fault(
      'exit-point',
      `The human reached the exit without treasure and has ${count(always, 'point')}, not ${exitPoints}.`,
      trace,
    ),
  );
}
