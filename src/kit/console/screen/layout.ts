import type { Cutter } from './cutters.ts';
import { type Line, linesOf, splitOffSideText } from './lines.ts';

/** A grid in the program's own glyphs. */
export interface Board {
  columns: number;
  /** Row by row. */
  cells: string[];
}

/** How one game draws its board. */
export interface Layout {
  cutter: Cutter;
  /** Takes the board's part of a line, where text stands beside it. */
  row?: RegExp;
  /** Pieces in a line of the board, its frame included. */
  width: number;
  /** One board as it was cut, and which of its lines and pieces are squares. */
  sample: string[][];
  rows: number[];
  columns: number[];
  glyphs: Set<string>;
  /** Glyphs that usually appear exactly once on a board. */
  uniqueGlyphs: string[];
}

export interface Screen {
  boards: Board[];
  /** The other lines: those before each board, and lastly those after all of them. */
  passages: Line[][];
}

/** A blank line, or a rule between rows. */
export function isSeparator(text: string): boolean {
  return /^[\s+\-=_~|*#.:\u2500-\u257f]*$/u.test(text);
}

export function screenReader(layout: Layout): (output: string) => Screen {
  const { cutter, width, rows, columns, glyphs } = layout;
  const known = (pieces: string[]): number => columns.filter((column) => glyphs.has(pieces[column] ?? '')).length;
  const isRow = (pieces: string[]): boolean => pieces.length === width && known(pieces) * 2 >= columns.length;
  // A border of walls looks like a row, and has to be counted as one.
  const drawn = layout.sample.flatMap((pieces, row) => (isRow(pieces) ? [row] : []));
  const rowOf = (line: Line, isFirst: boolean): string[] | undefined => {
    if (line.text === '') return undefined;
    const pieces = cutter(splitOffSideText(line, layout.row).styled);
    if (isRow(pieces)) return pieces;
    // A message without a line break runs into the first row.
    const end = pieces.slice(-width);
    return isFirst && end.length === width && !glyphs.has('') && known(end) === columns.length ? end : undefined;
  };
  return (output) => {
    const screen: Screen = { boards: [], passages: [[]] };
    let run: { line: Line; pieces: string[] }[] = [];
    const asText = (lines: Line[]): unknown => screen.passages.at(-1)?.push(...lines.filter(({ text }) => text.trim()));
    for (const line of linesOf(output)) {
      const pieces = rowOf(line, run.length === 0);
      if (pieces) run.push({ line, pieces });
      else if (!isSeparator(line.text)) asText([...run.splice(0).map((row) => row.line), line]);
      if (run.length < drawn.length) continue;
      const cells = rows.flatMap((row) => columns.map((column) => run[drawn.indexOf(row)]?.pieces[column] ?? ''));
      screen.boards.push({ columns: columns.length, cells });
      const sideTexts = run.flatMap((row) => splitOffSideText(row.line, layout.row).sideText || []);
      screen.passages.push(sideTexts.map((text) => ({ text, styled: text })));
      run = [];
    }
    asText(run.map((row) => row.line));
    return screen;
  };
}

/** The lines that are not part of a board. */
export function textLinesOf({ passages }: Screen): string[] {
  return passages.flat().map(({ text }) => text);
}

export function isSameBoard(a: Board, b: Board): boolean {
  return a.cells.every((glyph, place) => glyph === b.cells[place]);
}
