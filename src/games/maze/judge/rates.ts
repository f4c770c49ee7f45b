import { sum, uniq } from 'es-toolkit';
import { type Constants, isSolvable, type Square } from '../../../../reference/maze/index.ts';
import type { Board } from '../../../kit/console/screen/layout.ts';
import { glyphsOf, type Legend } from '../play/legend.ts';
import type { Start } from '../play/survey.ts';
import { conclusiveFault, type Observation, pass, traceOfStart, unclear } from './observation.ts';

/** 99.95%, two-sided. With two rates, a correct game fails less than once in 1,000. */
const Z = 3.48;
const LEAST_BOARDS = 100;
/** Tolerates an off-by-one in the roll, such as `<=` for `<`. */
const SLACK = 0.015;
/** Rerolling or carving until there is a path leaves at least this share of what was rolled. */
const SOLVABLE_SHARE = 0.6;

export function squaresFor(board: Board, legend: Legend): { columns: number; cells: Square[] } {
  return { columns: board.columns, cells: board.cells.map((glyph) => legend.get(glyph) ?? 'empty') };
}

/** A board whose human or exit lies under an enemy cannot be judged, and has a fault of its own. */
export function areAllSolvable(starts: Start[], legend: Legend): boolean {
  const whole = starts
    .map(({ board }) => squaresFor(board, legend))
    .filter(({ cells }) => cells.includes('exit') && cells.includes('human'));
  return whole.length > starts.length / 2 && whole.every(isSolvable);
}

/** A rate fails only when the whole interval lies outside what a correct generator can show on a board of this size. */
export function judgeRates(starts: Start[], legend: Legend, constants: Constants): Observation[] {
  const boards = starts.map(({ board }) =>
    board.cells.filter((glyph) => !['human', 'exit'].includes(legend.get(glyph) ?? '')),
  );
  const distinct = uniq(
    boards.map((cells) =>
      cells.map((glyph) => (legend.get(glyph) === 'enemy' ? glyphsOf(legend, 'empty')[0] : glyph)).join(),
    ),
  ).length;
  const hasTerrain = boards.some((cells) =>
    cells.some((glyph) => legend.get(glyph) !== 'empty' && legend.get(glyph) !== 'enemy'),
  );
  if (boards.length < LEAST_BOARDS || (hasTerrain && distinct < boards.length / 8)) {
    return (['wall-rate', 'treasure-rate'] as const).map((rule) =>
      unclear(rule, 'There were too few different boards to measure a rate.'),
    );
  }
  const isAlwaysSolvable = areAllSolvable(starts, legend);
  const [wall, treasure] = [constants.wallPercent / 100, constants.treasurePercent / 100];
  const open = boards.map((cells) => cells.filter((glyph) => legend.get(glyph) !== 'wall'));
  const walls = glyphsOf(legend, 'wall');
  const treasures = glyphsOf(legend, 'treasure');

  const judge = (
    kind: 'wall' | 'treasure',
    among: string[][],
    rate: number,
    most: number,
    isLegendAmbiguous: boolean,
  ): Observation => {
    const rule = `${kind}-rate` as const;
    const shareOf = (holds: (glyph: string) => boolean): number => estimate(among, holds).share;
    // Enemies and traps may be put on top of what was rolled.
    const covered = shareOf((glyph) => legend.get(glyph) === 'enemy' || legend.get(glyph) === 'trap');
    const least = rate * (1 - covered) * (isAlwaysSolvable ? SOLVABLE_SHARE : 1) - SLACK;
    const glyphs = glyphsOf(legend, kind);
    const estimates = [glyphs, ...glyphs.map((glyph) => [glyph])].map((own) =>
      estimate(among, (glyph) => own.includes(glyph)),
    );
    const fitting = estimates.find(({ share, margin }) => share + margin >= least && share - margin <= most);
    const { share, margin } = fitting ?? (estimates[0] as Estimate);
    const seen = `Over ${among.length} boards, ${percent(share)} ± ${percent(margin)} of ${kind === 'wall' ? 'the squares between start and exit are walls' : 'the open squares hold treasure'}`;
    if (fitting) return pass(rule, undefined, `${seen}.`);
    const message = `${seen}; a rate of ${percent(rate)} shows as ${percent(least)} to ${percent(most)} here.`;
    const trace = starts[0] && traceOfStart(starts[0]);
    const isUnsure =
      isLegendAmbiguous || (glyphs.length > 1 && share > most) || shareOf((glyph) => !legend.has(glyph)) > 0.005;
    return isUnsure
      ? unclear(rule, `${message} Not every glyph is known for certain.`, trace)
      : conclusiveFault(rule, message, trace);
  };
  const hasTraps = glyphsOf(legend, 'trap').length > 0;
  // One roll for both kinds puts all the treasure on the squares that the walls leave.
  const wallShare = Math.max(wall, estimate(boards, (glyph) => walls.includes(glyph)).share);
  return [
    judge('wall', boards, wall, wall + SLACK + 0.005, walls.length === 0 && (treasures.length > 1 || hasTraps)),
    judge(
      'treasure',
      open,
      treasure,
      treasure / Math.max(0.3, 1 - wallShare) + SLACK / 2,
      walls.length !== 1 || (treasures.length === 0 && hasTraps),
    ),
  ];
}

interface Estimate {
  share: number;
  margin: number;
}

/** The squares of one board are not independent, so the margin comes from the spread between boards. */
function estimate(boards: string[][], holds: (glyph: string) => boolean): Estimate {
  const hits = boards.map((cells) => cells.filter(holds).length);
  const total = Math.max(1, sum(boards.map((cells) => cells.length)));
  const share = sum(hits) / total;
  const squares = boards.map((cells, index) => ((hits[index] as number) - share * cells.length) ** 2);
  return { share, margin: (Z * Math.sqrt(sum(squares))) / total };
}

function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}
