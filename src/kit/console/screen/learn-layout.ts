import { flatten, maxBy, partition, range, uniq, uniqBy } from 'es-toolkit';
import { type Cutter, cutterRounds } from './cutters.ts';
import { type Block, LEAST_SIDE, type Window, withoutFrame } from './frame.ts';
import { commonest, shareOf, tally } from './frequency.ts';
import { isSeparator, type Layout } from './layout.ts';
import { type Line, linesOf, splitOffSideText } from './lines.ts';

interface Candidate extends Layout {
  merit: number;
  /** Its first and last squares hold unique glyphs, so it is tried before any further cutter is. */
  isLikely: boolean;
}

const MOST_GLYPHS = 24;
/** The share of boards on which a glyph must be unique. It is under 1 because a faulty program may overwrite one. */
const USUAL_SHARE = 0.6;
/** A unique glyph in the first or last square outweighs all but a misreading. A faulty game may have one in another corner. */
const MERIT = { corner: 100, otherCorner: 3, row: 3, misreading: -200, loss: -10 };
/** A row holds the commonest glyph on more of the boards than this. A border or a line of text does not. */
const LEAST_WITH_GROUND = 0.25;
/** A row, a wide gap, and then words. */
const SIDE_PANEL = /^(.*?\S)(?: {2,}|\t)\W{0,3}\p{L}{3,}.*$/u;

/** What is known of a layout beforehand. */
export interface Clues {
  row?: RegExp;
  /** Tried before all others. */
  cutter?: Cutter;
  rows?: number;
  columns?: number;
}

/**
 * Rival readings of the board in the opening screens of many seeds, the likeliest first. Each is a grid that keeps its
 * shape and has unique glyphs, such as a player and a goal, preferably in its first and last squares.
 */
export function* rivalLayouts(outputs: string[], clues: Clues = {}): Generator<Layout> {
  const doubtful: Candidate[] = [];
  const seen = new Set<string>();
  const isNew = ({ rows, columns, glyphs }: Candidate): boolean => {
    const name = `${rows.length} ${columns.length} ${[...glyphs].sort()}`;
    return !seen.has(name) && Boolean(seen.add(name));
  };
  const rounds = [...(clues.cutter ? [[clues.cutter]] : []), ...cutterRounds(outputs)];
  for (const row of clues.row ? [clues.row] : [undefined, SIDE_PANEL]) {
    const screens = outputs.map((output) => linesOf(output).map((line) => splitOffSideText(line, row)));
    for (const cutters of rounds) {
      const promising = cutters.filter((cutter) =>
        screens.slice(0, 2).some((lines) => blocksOf(lines, cutter).length > 0),
      );
      const found = byMerit(promising.flatMap((cutter) => candidatesOf(screens, cutter, clues)));
      for (const candidate of found.map((one) => ({ ...one, row })).filter(isNew)) {
        if (candidate.isLikely || candidate.cutter === clues.cutter) yield candidate;
        else doubtful.push(candidate);
      }
    }
  }
  yield* byMerit(doubtful);
}

function byMerit(candidates: Candidate[]): Candidate[] {
  return candidates.toSorted((a, b) => b.merit - a.merit);
}

function candidatesOf(screens: Line[][], cutter: Cutter, clues: Clues): Candidate[] {
  const blocks = screens.map((lines) => blocksOf(lines, cutter));
  const widths = uniq(blocks.slice(0, 3).flatMap((own) => own.map(widthOf)));
  return widths.flatMap((width) => {
    const tallest = blocks.flatMap((own) => {
      const block = maxBy(own.filter((one) => widthOf(one) === width).reverse(), (one) => one.length);
      return block ? [block] : [];
    });
    if (tallest.length < screens.length * 0.9) return [];
    // In some screens a line of text above or below the board happens to have its width, so take a low height.
    const heights = tallest.map((block) => block.length).sort((a, b) => a - b);
    const height = heights[Math.floor(heights.length / 20)] as number;
    const whole = tallest.filter((block) => block.length >= height);
    const cuts = [whole.map((block) => block.slice(0, height)), whole.map((block) => block.slice(-height))];
    return cuts
      .slice(0, heights.at(-1) === height ? 1 : 2)
      .flatMap((samples) => windowsOf(samples, clues).flatMap((window) => candidateOf(samples, window, cutter) ?? []));
  });
}

/** Which rows and columns of a block may be the squares. */
function windowsOf(samples: Block[], clues: Clues): Window[] {
  const [first = []] = samples;
  const runs = (own: number[], wanted = own.length, total: number): number[][] =>
    wanted === own.length ? [own] : range(total - wanted + 1).map((start) => range(start, start + wanted));
  return uniqBy(withoutFrame(samples), (found) => JSON.stringify(found)).flatMap((found) =>
    runs(found.rows, clues.rows, first.length).flatMap((rows) =>
      runs(found.columns, clues.columns, widthOf(first)).map((columns) => ({ rows, columns })),
    ),
  );
}

function blocksOf(lines: Line[], cutter: Cutter): Block[] {
  const blocks: Block[] = [];
  let open: Block[] = [];
  for (const { text, styled } of lines) {
    if (text === '') continue;
    const pieces = cutter(styled);
    const own = open.find((block) => widthOf(block) === pieces.length) ?? [];
    if (own.length === 0) blocks.push(own);
    own.push(pieces);
    open = isSeparator(text) ? uniq([...open, own]) : [own];
  }
  return blocks.filter((block) => block.length >= LEAST_SIDE && widthOf(block) >= LEAST_SIDE);
}

function widthOf(block: Block): number {
  return block[0]?.length ?? 0;
}

function candidateOf(samples: Block[], { rows, columns }: Window, cutter: Cutter): Candidate | undefined {
  if (![rows, columns].every((side) => side.length >= LEAST_SIDE && isEvenlySpaced(side))) return undefined;
  const boards = samples.map((block) =>
    flatten(rows.map((row) => columns.map((column) => block[row]?.[column] ?? ''))),
  );
  const isUsual = (holds: (board: string[], index: number) => boolean): boolean =>
    boards.filter(holds).length >= boards.length * USUAL_SHARE;
  const counts = boards.map(tally);
  const uniqueGlyphs = uniq(counts.flatMap((own) => [...own.keys()])).filter((glyph) =>
    isUsual((_, index) => counts[index]?.get(glyph) === 1),
  );
  const holdsUnique = (place: number): boolean =>
    uniqueGlyphs.some((glyph) => isUsual((board) => board.at(place) === glyph));
  const [corners, otherCorners] = [
    [0, -1].filter(holdsUnique),
    [columns.length - 1, -columns.length].filter(holdsUnique),
  ];
  if (uniqueGlyphs.length + corners.length < 2) return undefined;
  // A game that ends at once may print a table of the board's width, which has none of those.
  const isBoard = (board: string[]): boolean => uniqueGlyphs.some((glyph) => board.includes(glyph));
  const glyphs = new Set(boards.filter(isBoard).flat());
  if (glyphs.size > MOST_GLYPHS) return undefined;
  const first = samples[boards.findIndex(isBoard)] ?? [];
  // Fewer glyphs and columns are better, since a wrong cutter splits squares and so finds more of both.
  const size = glyphs.size + columns.length;
  // A window that has lost a row or a column is smaller too, and must not win by that.
  const variesIn = (row: number, column: number): boolean =>
    samples.some((block) => block[row]?.[column] !== first[row]?.[column]);
  const dropped = range(widthOf(first)).filter(
    (column) => !columns.includes(column) && shareOf(rows, (row) => variesIn(row, column)) > 0.5,
  );
  const ground = commonest(flatten(boards));
  const hasGround = (row: number): boolean =>
    shareOf(samples, (block) => columns.some((column) => block[row]?.[column] === ground)) > LEAST_WITH_GROUND;
  // One fixed board may have a row without any.
  const isRolled = rows.some((row) => columns.some((column) => variesIn(row, column)));
  const [trueRows, strayRows] = partition(rows, (row) => !isRolled || hasGround(row));
  const misreadings = strayRows.length + Number(runsTogether(glyphs));
  const losses = Number(dropped.length > 0) + Number(uniqueGlyphs.length < 2);
  const merit =
    corners.length * MERIT.corner +
    otherCorners.length * MERIT.otherCorner +
    trueRows.length * MERIT.row +
    misreadings * MERIT.misreading +
    losses * MERIT.loss -
    size;
  const isLikely = corners.length === 2 && misreadings === 0;
  return { cutter, width: widthOf(first), sample: first, rows, columns, glyphs, uniqueGlyphs, merit, isLikely };
}

/** Several glyphs are two others side by side. One or two may be meant, such as "$$" beside "$". */
function runsTogether(glyphs: Set<string>): boolean {
  const parts = [...glyphs].filter((glyph) => glyph !== '');
  const isPair = (glyph: string): boolean =>
    parts.some((part) => part !== glyph && glyph.startsWith(part) && glyphs.has(glyph.slice(part.length)));
  return parts.filter(isPair).length > 2;
}

/** A gap means that a cutter has run two squares together, and they were then dropped as frame. */
function isEvenlySpaced(indices: number[]): boolean {
  return uniq(indices.slice(1).map((index, at) => index - (indices[at] as number))).length === 1;
}
