import { uniq } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { visibleLine } from '../../../api/visible.ts';

/** A row of a platform's sheet. */
export interface Person {
  /** The row's index, for `withColumn`. */
  index: number;
  line: number;
  name: string;
  id: string;
  /** The name in each order, student numbers, logins, e-mail addresses and their local parts. */
  aliases: string[];
  group?: string;
  isExcused: boolean;
  /** The platform would not take a new grade. */
  isLocked: boolean;
  /** What the column holds now. */
  cell: string;
  /** From Moodle. `status` and `modified` are as it wrote them, or empty. */
  handIn?: { state: 'submitted' | 'draft' | 'none' | 'unknown'; status: string; modified: string };
}

export interface Row {
  index: number;
  line: number;
  cells: string[];
}

/** A sheet from its heading on, without blank rows. */
export interface Table {
  path: string;
  heading: Row;
  rows: Row[];
}

/** What one platform's reader finds in a table. */
export interface Reading {
  column: number;
  outOf: number | undefined;
  people: Person[];
  testStudent?: Person;
}

export function refuse({ path, heading }: Table, problem: string, line = heading.line): never {
  throw new UsageError(visibleLine(`${path}:${line}: ${problem}`));
}

export function columnsTitled({ cells }: Row, title: RegExp): number[] {
  return cells.flatMap((cell, index) => (title.test(cell.replace(/[\s_]+/g, ' ')) ? [index] : []));
}

export function cellAt({ cells }: Row, column: number | undefined): string {
  return cells[column ?? -1] ?? '';
}

/** An id without the decimals that a spreadsheet gave it. */
export function plainId(cell: string): string {
  return cell.replace(/^(\d+)[.,]0{1,2}$/, '$1');
}

/** What every platform's row gives. Nobody is excused or locked until that platform's reader says so. */
export function personIn(
  row: Row,
  { name, id }: Pick<Person, 'name' | 'id'>,
  column: number,
  idColumns: number[],
): Person {
  const ids = idColumns.map((at) => cellAt(row, at));
  const { index, line } = row;
  return {
    index,
    line,
    name,
    id,
    aliases: aliasesOf(name, ids),
    isExcused: false,
    isLocked: false,
    cell: cellAt(row, column),
  };
}

export function aliasesOf(name: string, ids: string[]): string[] {
  // Without the comma, either name may come first.
  const turned = name.replace(/^([^,]+), *(.+)$/, '$2 $1');
  return uniq([
    name,
    turned,
    name.replace(/, */, ' '),
    ...ids.flatMap((id) => [plainId(id), plainId(id).replace(/@.*/, '')]),
  ]).filter(Boolean);
}
