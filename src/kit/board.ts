import * as z from 'zod';
import type { Path, ScenarioFile } from '../api/scenario.ts';
import { listed } from '../api/words.ts';

export const MOST_SIDE = 200;
const MOST_TURNS = 20_000;
/** Cells times turns: the size of a transcript. */
const MOST_CELLS_DRAWN = 20_000_000;

export const BOARD_FIELD = z.union([z.string(), z.array(z.string())], 'expected "|" and the rows under it');

/**
 * The rows of a drawn board, with a space for each empty cell. Rows may stand between bars, as in a golden. Without
 * `glyphs`, any character is a cell.
 */
export function readBoard(
  drawn: string | string[],
  glyphs: string | undefined,
  file: ScenarioFile,
  path: Path,
): string[] | undefined {
  const lines =
    typeof drawn === 'string'
      ? drawn
          .trimEnd()
          .split('\n')
          .map((line) => line.trimEnd())
      : drawn;
  const problemsBefore = file.problems.length;
  const complain = (row: number, column: number, message: string): void =>
    typeof drawn === 'string' ? file.complain(path, message, { row, column }) : file.complain([...path, row], message);
  const rows = lines.map((line) => [...withoutBars(line).replaceAll('_', ' ')]);
  const width = rows[0]?.length ?? 0;
  if (width === 0 || width > MOST_SIDE || rows.length > MOST_SIDE) {
    complain(
      0,
      0,
      width === 0
        ? 'the first row is empty; write _ for each empty cell'
        : `the board is over the limit of ${MOST_SIDE} cells a side`,
    );
    return undefined;
  }
  for (const [index, row] of rows.entries()) {
    const odd = row.findIndex((glyph) => glyph !== ' ' && glyphs?.includes(glyph) === false);
    if (odd >= 0) complain(index, odd, `unknown cell "${row[odd]}"; use ${listed([...`_${glyphs}`], 'or')}`);
    else if (row.length !== width) {
      complain(
        index,
        Math.min(row.length, width),
        `ragged board: this row has ${row.length} cells and the first has ${width}; write _ for an empty cell`,
      );
    }
  }
  return file.problems.length > problemsBefore ? undefined : rows.map((row) => row.join(''));
}

export function withoutBars(row: string): string {
  return row.replace(/^\|(.*)\|$/, '$1');
}

export function writeBoard(rows: string[]): string {
  return rows.map((row) => `${row.replaceAll(' ', '_')}\n`).join('');
}

/** Complains of a game too long to record, and says whether it is within the limits. */
export function isWithinTurnLimit(turns: number, cells: number, file: ScenarioFile): boolean {
  const most = Math.min(MOST_TURNS, Math.floor(MOST_CELLS_DRAWN / cells));
  if (turns > most) file.complain(['input'], `${turns} turns are over the limit of ${most} for this board`);
  return turns <= most;
}
