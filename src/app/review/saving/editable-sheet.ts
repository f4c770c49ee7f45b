import { existsSync } from 'node:fs';
import { UsageError } from '../../../api/errors.ts';
import { writeWhole } from '../../../host/files.ts';
import { asText, csvOf, readSheet, type Sheet } from '../../classroom/csv.ts';
import { columnNamed } from '../../classroom/marks/columns.ts';
import { hasSlipped, SLIPPED } from '../../classroom/marks/slipped.ts';

const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,10})(\.\d{0,5}[1-9])?$/;
const WITH_DECIMAL_COMMA = /^\d{1,3},\d\d?$/;

/** A file of ours that a spreadsheet may have saved since. Rows and columns that we do not touch stay. */
export class EditableSheet {
  readonly path: string;
  readonly rows: Sheet['rows'];
  /** Saving squares the sheet off, after which such a row would pass for a sound one. */
  readonly #slippedLine: number | undefined;

  constructor(path: string, columns: readonly string[], encoding: string | undefined) {
    this.path = path;
    const found = existsSync(path) ? readSheet(path, encoding).rows : [];
    this.rows = found.some(({ cells }) => cells.some(Boolean)) ? found : [{ cells: [...columns], line: 1 }];
    const heading = this.rows.find(({ cells }) => cells.some((title) => columnNamed(title, columns)));
    this.#slippedLine = heading && this.rows.find(({ cells }) => hasSlipped(cells, heading.cells.length))?.line;
  }

  addRow(): string[] {
    const cells: string[] = [];
    this.rows.push({ cells, line: (this.rows.at(-1)?.line ?? 0) + 1 });
    return cells;
  }

  removeRow(cells: string[]): void {
    this.#refuseSlipped();
    this.rows.splice(
      this.rows.findIndex((row) => row.cells === cells),
      1,
    );
  }

  get(heading: string[], cells: string[], column: string): string {
    return cells[placeOf(heading, column)] ?? '';
  }

  /** A column that the heading lacks is added to it. */
  set(heading: string[], cells: string[], values: Record<string, string>): void {
    this.#refuseSlipped();
    for (const [column, value] of Object.entries(values)) {
      if (placeOf(heading, column) < 0) heading[Math.max(...this.rows.map((row) => row.cells.length))] = column;
      cells[placeOf(heading, column)] = value;
    }
  }

  save(): void {
    const width = Math.max(...this.rows.map(({ cells }) => cells.length));
    writeWhole(
      this.path,
      sheetText(this.rows.map(({ cells }) => Array.from({ length: width }, (_, at) => cells[at] ?? ''))),
    );
  }

  #refuseSlipped(): void {
    if (this.#slippedLine) throw new UsageError(`${this.path}:${this.#slippedLine}: ${SLIPPED}. Mend that first.`);
  }
}

/** Numbers stay numbers for a spreadsheet, and all else stays text. */
export function sheetText(rows: string[][]): string {
  return csvOf(
    rows.map((cells) =>
      cells.map((cell) =>
        PLAIN_NUMBER.test(cell) ? Number(cell) : WITH_DECIMAL_COMMA.test(cell) ? cell : asText(cell),
      ),
    ),
    { keepsLines: true },
  );
}

function placeOf(heading: string[], column: string): number {
  return heading.findIndex((title = '') => columnNamed(title, [column]));
}
