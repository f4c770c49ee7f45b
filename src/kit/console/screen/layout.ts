import { compact, takeWhile } from 'es-toolkit';
import type { Cutter } from './cutters.ts';
import { type Line, linesOf, splitOffSideText } from './lines.ts';
import { memoized } from './memoized.ts';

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

/** Play may bring a few glyphs that no opening has, such as footprints. Prose brings many. */
const MOST_NEW_GLYPHS = 2;

export function screenReader(layout: Layout): (output: string) => Screen {
  const { cutter, width, sample, rows, columns, glyphs } = layout;
  const squaresOf = (pieces: string[]): string[] => columns.map((column) => pieces[column] ?? '');
  const isNew = (glyph: string): boolean => !glyphs.has(glyph);
  const newIn = (squares: string[]): number => (squares.some(isNew) ? new Set(squares.filter(isNew)).size : 0);
  // What lies between the squares tells a row with a new glyph from words that happen to be as wide.
  const [first = [], ...others] = rows.map((row) => sample[row] ?? []);
  const frame = [...first.keys()].filter((at) => !columns.includes(at) && others.every((row) => row[at] === first[at]));
  const hasFrame = (pieces: string[]): boolean => frame.every((at) => pieces[at] === first[at]);
  const isRow = (pieces: string[]): boolean => {
    const squares = squaresOf(pieces);
    const mostNew = hasFrame(pieces) ? MOST_NEW_GLYPHS : 0;
    return pieces.length === width && newIn(squares) <= mostNew && squares.some((glyph) => glyphs.has(glyph));
  };
  // A border of walls looks like a row, and has to be counted as one.
  const drawn = sample.flatMap((pieces, row) => (rows.includes(row) || isRow(pieces) ? [row] : []));
  const cut = memoized((styled) => {
    const pieces = cutter(styled);
    // A message without a line break runs into the first row.
    const end = pieces.slice(-width);
    const endsInRow = end.length === width && !glyphs.has('') && newIn(squaresOf(end)) === 0;
    return { row: isRow(pieces) ? squaresOf(pieces) : undefined, end: endsInRow ? squaresOf(end) : undefined };
  });
  const placesInRun = rows.map((row) => drawn.indexOf(row));
  const rowsAtStartOf = (lines: Line[]): number => {
    const rowOf = (line: Line): string[] | undefined => cut(splitOffSideText(line, layout.row).styled).row;
    const drawing = takeWhile(lines, (line) => rowOf(line) !== undefined || isSeparator(line.text));
    return drawing.map(rowOf).filter((row) => row && newIn(row) === 0).length;
  };
  return (output) => {
    const screen: Screen = { boards: [], passages: [[]] };
    let run: { line: Line; squares: string[]; isWhole: boolean }[] = [];
    const asText = (lines: Line[]): unknown => screen.passages.at(-1)?.push(...lines.filter(({ text }) => text.trim()));
    const endRun = (): unknown => asText(run.splice(0).map(({ line }) => line));
    const lines = linesOf(output).filter(({ text }) => text !== '');
    for (const [index, line] of lines.entries()) {
      const { row, end } = cut(splitOffSideText(line, layout.row).styled);
      const isText = !row && !isSeparator(line.text);
      if (isText && run.length > 0) endRun();
      const squares = isText ? end : row;
      if (squares) run.push({ line, squares, isWhole: !isText });
      else if (isText) asText([line]);
      if (run.length < drawn.length) continue;
      const cells = ([] as string[]).concat(...placesInRun.map((at) => run[at]?.squares ?? []));
      // Text right above the board may look like a row, or end like one. Then a true row is left over below.
      const isDoubtful = run[0]?.isWhole === false || newIn(run[0]?.squares ?? []) > 0;
      const fitsLower = isDoubtful && rowsAtStartOf(lines.slice(index + 1)) % drawn.length > 0;
      if (newIn(cells) > MOST_NEW_GLYPHS || fitsLower) {
        asText(run.splice(0, 1).map((one) => one.line));
        continue;
      }
      screen.boards.push({ columns: columns.length, cells });
      const sideTexts = compact(run.map((one) => splitOffSideText(one.line, layout.row).sideText));
      screen.passages.push(sideTexts.map((text) => ({ text, styled: text })));
      run = [];
    }
    endRun();
    return screen;
  };
}

/** The lines that are not part of a board. */
export function textLinesOf({ passages }: Screen): string[] {
  const lines: string[] = [];
  for (const passage of passages) for (const { text } of passage) lines.push(text);
  return lines;
}

export function isSameBoard(a: Board, b: Board): boolean {
  return a.cells.every((glyph, place) => glyph === b.cells[place]);
}
