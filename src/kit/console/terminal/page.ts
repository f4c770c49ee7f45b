// A terminal's rows of cells and its cursor. It knows no escape code.

import { clamp } from 'es-toolkit';

/** Larger than any real window, so that nothing wraps or scrolls away that the student's would have shown. */
const SIZE = { rows: 100, columns: 500 };
const MOST_ROWS_KEPT = 1000;
/** The second half of a wide character. */
const FILLER = '';

type Cells = (string | undefined)[];

export class Page {
  /** Those that have scrolled off the top, and then those in the window. */
  #rows: Cells[] = [[]];
  #top = 0;
  #row = 0;
  #column = 0;
  /** The first row that has not been read yet. */
  #unread = 0;
  #hasLostRows = false;
  #isRedrawn = false;

  /** In the window, from 0. */
  get cursor(): { row: number; column: number } {
    return { row: this.#row - this.#top, column: this.#column };
  }

  put(character: string, width: number): void {
    if (width === 0) {
      const cells = this.#cells();
      const at = this.#column - (cells[this.#column - 1] === FILLER ? 2 : 1);
      // Enough for any real accent or emoji, and a bound on a flood of them.
      if (at >= 0 && (cells[at] ?? '').length < 8) cells[at] = (cells[at] ?? ' ') + character;
      return;
    }
    if (this.#column + width > SIZE.columns) this.newLine();
    const cells = this.#cellsToChange();
    cells[this.#column++] = character;
    if (width > 1) cells[this.#column++] = FILLER;
  }

  newLine(): void {
    this.#row += 1;
    this.#column = 0;
    this.#top = Math.max(this.#top, this.#row - SIZE.rows + 1);
    this.#cells();
    this.#forgetOldRows();
  }

  moveTo(row: number, column: number): void {
    this.#row = this.#top + clamp(row, 0, SIZE.rows - 1);
    this.#column = clamp(column, 0, SIZE.columns - 1);
  }

  /** Blanks the cursor's row from one column up to another. */
  erase(from: number, to = SIZE.columns): void {
    this.#cellsToChange().fill(undefined, from, to);
  }

  /** Takes cells out at the cursor and puts blanks in, and the rest of the row shifts. */
  splice(removed: number, added: number): void {
    const cells = this.#cellsToChange();
    cells.splice(this.#column, removed, ...Array(Math.min(added, SIZE.columns)));
    cells.length = Math.min(cells.length, SIZE.columns);
  }

  eraseBelow(): void {
    const { row, column } = this.cursor;
    if (row === 0 && column === 0) this.clear();
    this.erase(column);
    this.#rows.length = this.#row + 1;
  }

  /** What has not been read stays above the new window: a person had time to see it, where we skip the pause. */
  clear(): void {
    const { row, column } = this.cursor;
    this.#rows.splice(0, this.#unread);
    while (this.#rows.length > 0 && !this.#rows.at(-1)?.some((cell) => cell?.trim())) this.#rows.pop();
    [this.#top, this.#unread, this.#isRedrawn] = [this.#rows.length, 0, false];
    this.moveTo(row, column);
    this.#forgetOldRows();
  }

  /** The rows that are new since `markRead`; or the whole window, if the program drew over older ones. */
  read(isWhole: boolean): string[] {
    const from = isWhole || this.#isRedrawn ? Math.min(this.#top, this.#unread) : this.#unread;
    const rows = this.#rows.slice(from).map((cells) =>
      Array.from(cells, (cell) => cell ?? ' ')
        .join('')
        .trimEnd(),
    );
    const shown = rows.slice(Math.max(0, rows.findIndex(Boolean)), rows.findLastIndex(Boolean) + 1);
    return this.#hasLostRows ? ['…', ...shown] : shown;
  }

  markRead(): void {
    this.#cells();
    [this.#unread, this.#hasLostRows, this.#isRedrawn] = [this.#rows.length, false, false];
    // The row on which the next output starts is new, if it is the last and still empty.
    if (this.#row === this.#rows.length - 1 && this.#cells().length === 0) this.#unread = this.#row;
  }

  #cells(): Cells {
    while (this.#rows.length <= this.#row) this.#rows.push([]);
    return this.#rows[this.#row] as Cells;
  }

  #cellsToChange(): Cells {
    this.#isRedrawn ||= this.#row < this.#unread;
    return this.#cells();
  }

  #forgetOldRows(): void {
    if (this.#top < 2 * MOST_ROWS_KEPT) return;
    const lost = this.#top - MOST_ROWS_KEPT;
    this.#rows.splice(0, lost);
    this.#hasLostRows ||= this.#unread < lost;
    [this.#top, this.#row, this.#unread] = [this.#top - lost, this.#row - lost, Math.max(0, this.#unread - lost)];
  }
}
