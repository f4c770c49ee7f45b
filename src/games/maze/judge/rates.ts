import { mean, sum, sumBy, uniq } from 'es-toolkit';
import { type Constants, neighbours } from '../../../../reference/maze/index.ts';
import { glyphsOf, type Legend } from '../model/model.ts';
import type { Start } from '../model/turn.ts';
import { at, conclusiveFault, type Observation, settledPass, unclear } from './observation.ts';
import { areAllSolvable } from './solvable.ts';

/** What is known of the glyphs. The `undecided` ones may or may not be treasure. */
export interface RateTask {
  starts: Start[];
  legend: Legend;
  undecided: string[];
  constants: Constants;
}

/** What a correct generator can show for one kind of square. */
interface Band {
  rate: number;
  least: number;
  most: number;
}

/** A board's squares that are rolled for one kind: true where it came up. The others are undefined. */
type Rolls = (boolean | undefined)[];

/** 99.95%, two-sided. With two rates, a correct game fails less than once in 1,000. */
const Z = 3.48;
/** The same odds over the hundred squares of a large board. */
const Z_BY_SQUARE = 4.6;
const LEAST_BOARDS = 100;
/** Tolerates an off-by-one in the roll, such as `<=` for `<`. */
const SLACK = 0.015;
/** Rerolling or carving until there is a path leaves at least this share of what was rolled. */
const SOLVABLE_SHARE = 0.6;
/** How the count varies between boards, against a roll for each square. Rerolling lowers it to about 0.8. */
const SPREAD = { least: 0.4, most: 3 };

/** A rate fails only when its whole interval lies outside what a correct generator can show on such a board. */
export function judgeRates(task: RateTask): Observation[] {
  const { starts, legend, undecided, constants } = task;
  const kindOf = (glyph: string): string | undefined => legend.get(glyph);
  const terrainOf = ({ board }: Start): string =>
    board.cells.map((glyph) => (['enemy', 'empty'].includes(kindOf(glyph) ?? '') ? '' : glyph)).join();
  const hasTerrain = starts.some(({ board }) =>
    board.cells.some((glyph) => !['enemy', 'empty', 'human', 'exit'].includes(kindOf(glyph) ?? '')),
  );
  if (starts.length < LEAST_BOARDS || (hasTerrain && uniq(starts.map(terrainOf)).length < 8)) {
    return (['wall-rate', 'treasure-rate'] as const).map((rule) =>
      unclear(rule, 'rates', 'There were too few different boards to measure a rate.', starts[0]),
    );
  }
  const allGlyphs = uniq(starts.flatMap(({ board }) => board.cells));
  // An enemy on the exit stands on no rolled square.
  const rolled = starts.map(({ board: { cells } }) =>
    cells.some((glyph) => kindOf(glyph) === 'exit') ? cells : [...cells.slice(0, -1), undefined],
  );
  const rollsOf = (glyphs: string[], skipped: string[]): Rolls[] => {
    const rolls = new Map(
      allGlyphs.map((glyph) => [glyph, skipped.includes(kindOf(glyph) ?? '') ? undefined : glyphs.includes(glyph)]),
    );
    return rolled.map((cells) => cells.map((glyph) => rolls.get(glyph as string)));
  };
  const isSolvable = areAllSolvable(starts, legend);
  const [walls, basic, all] = [
    glyphsOf(legend, 'wall'),
    glyphsOf(legend, 'treasure'),
    glyphsOf(legend, 'treasure', 'gem'),
  ];
  const traps = glyphsOf(legend, 'trap');
  const unknown = allGlyphs.filter((glyph) => !legend.has(glyph));
  const [corners, cornersAndWalls] = [
    ['human', 'exit'],
    ['human', 'exit', 'wall'],
  ];
  // Enemies and traps may be put on top of what was rolled.
  const covering = [...glyphsOf(legend, 'enemy'), ...traps];
  const bandOf = (rate: number, most: number, skipped: string[], share: number): Band => {
    const covered = estimate(rollsOf(covering, skipped)).share;
    return { rate, least: rate * (1 - covered) * share - SLACK, most };
  };
  const [wall, treasure] = [constants.wallPercent / 100, constants.treasurePercent / 100];
  // One roll for both kinds puts all the treasure on the squares that the walls leave.
  const wallShare = Math.max(wall, estimate(rollsOf(walls, corners)).share);
  const bands = {
    wall: bandOf(wall, wall + SLACK + 0.005, corners, isSolvable ? SOLVABLE_SHARE : 1),
    treasure: bandOf(
      treasure,
      treasure / Math.max(0.3, 1 - wallShare) + SLACK / 2,
      cornersAndWalls,
      isSolvable ? (1 + SOLVABLE_SHARE) / 2 : 1,
    ),
  };

  const judge = (kind: 'wall' | 'treasure', readings: string[][], isLegendSure: boolean): Observation => {
    const [rule, band, skipped] = [`${kind}-rate` as const, bands[kind], kind === 'wall' ? corners : cornersAndWalls];
    const measured = readings.map((glyphs) => ({ glyphs, ...estimate(rollsOf(glyphs, skipped)) }));
    const fitting = measured.filter((one) => fits(one, band));
    const [{ share, margin, glyphs }] = [...fitting, ...measured] as [(typeof measured)[number]];
    const what =
      kind === 'wall'
        ? 'the squares between start and exit are walls'
        : `the open squares hold ${glyphs.length < all.length ? `the treasure ${glyphs.join(' ')}` : 'treasure'}`;
    const seen = `Over ${starts.length} boards, ${percent(share)} ± ${percent(margin)} of ${what}`;
    const covers = rollsOf(covering, skipped);
    const flaws = fitting.map((one) => {
      const rolls = rollsOf(one.glyphs, skipped);
      return flawInSpread(rolls) ?? (isSolvable ? undefined : flawBySquare(rolls, covers, band, starts));
    });
    if (flaws.includes(undefined)) return settledPass(rule, `${seen}.`);
    const [flaw] = flaws;
    const message = flaw
      ? `${seen}, but ${flaw.message}.`
      : `${seen}; a rate of ${percent(band.rate)} shows as ${percent(band.least)} to ${percent(band.most)} here.`;
    const straddles = measured.some((one) => one.share < band.least) && measured.some((one) => one.share > band.most);
    const where = starts[0] && { ...at(starts[0]), beside: null };
    const isOffOnlyByCorners =
      kind === 'wall' && !flaw && fits(estimate(awayFromCorners(rollsOf(glyphs, skipped), starts)), band);
    if (flaw?.mayBeMeant || isOffOnlyByCorners)
      return unclear(rule, 'rates', `${message} That may be meant to keep a way open.`, where);
    if (straddles && !flaw)
      return unclear(rule, 'rates', `${message} With its other kinds there is too much of it.`, where);
    const isSure = isLegendSure && estimate(rollsOf(unknown, corners)).share < 0.005;
    return isSure
      ? conclusiveFault(rule, message, where)
      : unclear(rule, 'glyphs', `${message} Not every glyph is known for certain.`, where);
  };
  const singly = (glyphs: string[]): string[][] => glyphs.map((glyph) => [glyph]);
  const isBasicKnown = !basic.some((glyph) => undecided.includes(glyph));
  // Further kinds may share the roll with the basic treasure, or have rolls of their own.
  const treasureReadings = isBasicKnown ? [basic, all] : [all, ...singly(undecided), uniq([...all, ...undecided])];
  return [
    judge(
      'wall',
      [walls, ...(walls.length > 1 ? singly(walls) : [])],
      walls.length === 1 || (walls.length === 0 && undecided.length + traps.length === 0),
    ),
    judge('treasure', treasureReadings, walls.length <= 1 && (all.length > 0 || traps.length === 0)),
  ];
}

function fits({ share, margin }: ReturnType<typeof estimate>, { least, most }: Band): boolean {
  return share + margin >= least && share - margin <= most;
}

function placesByCorners(starts: Start[]): number[] {
  const board = starts[0]?.board;
  return board ? [0, board.cells.length - 1].flatMap((corner) => neighbours(board, corner)) : [];
}

/** Leaves out the squares next to the start and the exit on which nothing was ever rolled. */
function awayFromCorners(boards: Rolls[], starts: Start[]): Rolls[] {
  const kept = placesByCorners(starts).filter((place) => boards.every((rolls) => !rolls[place]));
  return boards.map((rolls) => rolls.map((roll, place) => (kept.includes(place) ? undefined : roll)));
}

interface Flaw {
  message: string;
  mayBeMeant?: boolean;
}

/** A roll for each square gives some boards many and others few. */
function flawInSpread(boards: Rolls[]): Flaw | undefined {
  const { share } = estimate(boards);
  const counts = boards.map(hitsIn);
  const byChance = mean(boards.map(sizeOf)) * share * (1 - share);
  const average = mean(counts);
  const spread = mean(counts.map((count) => (count - average) ** 2)) / byChance;
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  if (spread < SPREAD.least)
    return {
      message: `every board has ${least === most ? least : `${least} to ${most}`} of them, which a chance for each square would not give`,
    };
  return spread > SPREAD.most
    ? { message: 'they come all together or not at all, which a chance for each square would not give' }
    : undefined;
}

/** `covers` are the enemies and traps, any of which may hide what was rolled. */
function flawBySquare(
  boards: Rolls[],
  covers: Rolls[],
  { rate, least, most }: Band,
  starts: Start[],
): Flaw | undefined {
  const board = starts[0]?.board ?? { columns: 1, cells: [] };
  const odd = [...board.cells.keys()].flatMap((place) => {
    const rolled = boards.filter((rolls) => rolls[place] !== undefined).length;
    const [hits, hidden] = [boards, covers].map((own) => own.filter((rolls) => rolls[place]).length) as [
      number,
      number,
    ];
    const open = rolled - hidden;
    const marginFor = (size: number): number => Z_BY_SQUARE * Math.sqrt((rate * (1 - rate)) / size);
    const isOdd =
      open >= LEAST_BOARDS &&
      (hits / open + marginFor(open) < Math.max(least, rate - SLACK) || hits / rolled - marginFor(rolled) > most);
    return isOdd ? [{ place, share: hits / rolled }] : [];
  });
  const [first] = odd;
  if (!first) return undefined;
  const others = odd.length > 1 ? `, and ${odd.length - 1} more are as far off` : '';
  return {
    message: `the square in row ${Math.floor(first.place / board.columns) + 1}, column ${(first.place % board.columns) + 1} has ${percent(first.share)}${others}`,
    mayBeMeant: odd.every(({ place }) => placesByCorners(starts).includes(place)),
  };
}

/** The squares of one board are not independent, so the margin comes from the spread between boards. */
function estimate(boards: Rolls[]): { share: number; margin: number } {
  const counts = boards.map((rolls) => ({ hits: hitsIn(rolls), size: sizeOf(rolls) }));
  const total = Math.max(
    1,
    sumBy(counts, ({ size }) => size),
  );
  const share = sumBy(counts, ({ hits }) => hits) / total;
  const squares = counts.map(({ hits, size }) => (hits - share * size) ** 2);
  return { share, margin: (Z * Math.sqrt(sum(squares))) / total };
}

function hitsIn(rolls: Rolls): number {
  return rolls.filter((roll) => roll === true).length;
}

function sizeOf(rolls: Rolls): number {
  return rolls.filter((roll) => roll !== undefined).length;
}

function percent(share: number): string {
  return `${Number((Math.max(0, share) * 100).toFixed(1))}%`;
}
