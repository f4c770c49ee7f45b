import { UsageError } from '../../../api/errors.ts';
import { listed } from '../../../api/words.ts';
import type { Sheet } from '../csv.ts';
import { columnNamed } from './columns.ts';
import { hasSlipped, SLIPPED } from './slipped.ts';

export interface TitledRow<Column extends string> {
  /** The sheet's own array. */
  cells: string[];
  where: string;
  values: Record<Column, string>;
  /** Why its values cannot be trusted. */
  problem?: string;
}

/** The rows under the first that has all the `needed` titles. */
export function titledRows<Column extends string>(
  path: string,
  { rows }: Pick<Sheet, 'rows'>,
  columns: readonly Column[],
  needed: readonly Column[],
): { heading: string[]; rows: TitledRow<Column>[] } {
  const titlesOf = (cells: string[]): (string | undefined)[] => cells.map((cell) => columnNamed(cell, columns));
  const heading = rows.find(({ cells }) => needed.every((name) => titlesOf(cells).includes(name)));
  if (!heading) throw new UsageError(`${path}:1: the first row must name the columns ${listed(needed)}`);
  const titles = titlesOf(heading.cells);
  const below = rows.slice(rows.indexOf(heading) + 1).filter(({ cells }) => cells.some(Boolean));
  return {
    heading: heading.cells,
    rows: below.map(({ cells, line }) => {
      const values = Object.fromEntries(columns.map((name) => [name, cells[titles.indexOf(name)] ?? '']));
      const problem = hasSlipped(cells, heading.cells.length) ? SLIPPED : undefined;
      return { cells, problem, where: `${path}:${line}`, values: values as Record<Column, string> };
    }),
  };
}
