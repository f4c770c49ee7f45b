import { group } from 'd3-array';
import { maxBy, uniq } from 'es-toolkit';
import { type Cutter, cutterRounds } from './cutters.ts';
import { commonest, tally } from './frequency.ts';
import { isSeparator, type Layout } from './layout.ts';
import { type Line, linesOf, splitOffSideText } from './lines.ts';

/** Lines of one screen that a cutter cuts into equally many pieces. */
type Block = string[][];

interface Candidate extends Layout {
  merit: number;
}

const LEAST_SIDE = 3;
const MOST_GLYPHS = 24;
/** The share of boards on which a glyph must be unique. It is under 1 because a faulty program may overwrite one. */
const USUAL_SHARE = 0.6;
/** For a unique glyph in the first or last square. It outweighs the other terms of a candidate's merit. */
const CORNER_MERIT = 100;
/** A row, a wide gap, and then words. */
const SIDE_PANEL = /^(.*?\S)(?: {2,}|\t)\W{0,3}\p{L}{3,}.*$/u;

/**
 * Finds the board in the opening screens of many seeds: the grid that keeps its shape and has unique glyphs, such as a
 * player and a goal, preferably in its first and last squares.
 */
export function learnLayout(outputs: string[], hintedRow?: RegExp): Layout | undefined {
  const plain = bestCandidate(outputs, hintedRow);
  if (hintedRow || (plain && plain.merit > CORNER_MERIT)) return plain;
  const beside = bestCandidate(outputs, SIDE_PANEL);
  return beside && beside.merit > CORNER_MERIT ? beside : plain;
}

function bestCandidate(outputs: string[], row: RegExp | undefined): Candidate | undefined {
  const screens = outputs.map((output) => linesOf(output).map((line) => splitOffSideText(line, row)));
  let best: Candidate | undefined;
  for (const cutters of cutterRounds()) {
    const promising = cutters.filter((cutter) =>
      screens.slice(0, 2).some((lines) => blocksOf(lines, cutter).length > 0),
    );
    const candidates = promising.flatMap((cutter) => candidatesOf(screens, cutter));
    best = maxBy([...(best ? [best] : []), ...candidates], ({ merit }) => merit);
    if (best && best.merit > CORNER_MERIT) break;
  }
  return best && { ...best, row };
}

function candidatesOf(screens: Line[][], cutter: Cutter): Candidate[] {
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
    return cuts.slice(0, heights.at(-1) === height ? 1 : 2).flatMap((samples) => candidateOf(samples, cutter) ?? []);
  });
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

function candidateOf(samples: Block[], cutter: Cutter): Candidate | undefined {
  const [first = []] = samples;
  const { rows, columns } = withoutFrame(samples);
  if (rows.length < LEAST_SIDE || columns.length < LEAST_SIDE) return undefined;
  const boards = samples.map((block) => rows.flatMap((row) => columns.map((column) => block[row]?.[column] ?? '')));
  const glyphs = new Set(boards.flat());
  if (glyphs.size > MOST_GLYPHS) return undefined;
  const isUsual = (holds: (board: string[]) => boolean): boolean =>
    boards.filter(holds).length >= boards.length * USUAL_SHARE;
  const uniqueGlyphs = [...glyphs].filter((glyph) =>
    isUsual((board) => board.includes(glyph) && board.indexOf(glyph) === board.lastIndexOf(glyph)),
  );
  const corners = [0, -1].filter((end) => uniqueGlyphs.some((glyph) => isUsual((board) => board.at(end) === glyph)));
  const isMostlyOneGlyph = (tally(boards.flat()).get(commonest(boards.flat()) ?? '') ?? 0) > boards.flat().length / 4;
  if (uniqueGlyphs.length + corners.length < 2 || !isMostlyOneGlyph) return undefined;
  // Fewer glyphs and columns are better, since a wrong cutter splits squares and so finds more of both.
  const merit = corners.length * CORNER_MERIT - glyphs.size - columns.length;
  return { cutter, width: widthOf(first), sample: first, rows, columns, glyphs, uniqueGlyphs, merit };
}

/** The rows and columns that hold squares, and not borders, rules, labels or text. */
function withoutFrame(samples: Block[]): { rows: number[]; columns: number[] } {
  const cells = (samples[0] ?? []).flatMap((pieces, row) =>
    pieces.map((_, column) => ({ row, column, seen: samples.map((block) => block[row]?.[column] ?? '') })),
  );
  const varying = cells.filter(({ seen }) => seen.some((glyph) => glyph !== seen[0]));
  const informative = varying.length > LEAST_SIDE ? varying : cells;
  const uses = group(
    informative.flatMap((cell) => uniq(cell.seen).map((glyph) => ({ glyph, ...cell }))),
    ({ glyph }) => glyph,
  );
  const spreads = (places: typeof cells, axis: 'row' | 'column'): boolean =>
    places.some((cell) => cell[axis] !== places[0]?.[axis]);
  const terrain = new Set(
    [...uses].flatMap(([glyph, places]) => (spreads(places, 'row') && spreads(places, 'column') ? [glyph] : [])),
  );
  const terrainCells = informative.filter(({ seen }) => seen.some((glyph) => terrain.has(glyph)));
  const floor = commonest(terrainCells.flatMap(({ seen }) => seen));
  const linesWithSquares = (axis: 'row' | 'column', across: 'row' | 'column'): number[] => {
    const crossing = new Set(terrainCells.map((cell) => cell[across]));
    const lines = group(
      cells.filter((cell) => crossing.has(cell[across])),
      (cell) => cell[axis],
    );
    return [...lines].flatMap(([index, line]) => {
      const seen = line.flatMap((cell) => cell.seen);
      const isUniform = seen.every((glyph) => glyph === seen[0]);
      const holdsTerrain = seen.filter((glyph) => terrain.has(glyph)).length > seen.length / 10;
      return (isUniform ? seen[0] === floor && floor !== '' : holdsTerrain) ? [index] : [];
    });
  };
  return { rows: linesWithSquares('row', 'column'), columns: linesWithSquares('column', 'row') };
}
