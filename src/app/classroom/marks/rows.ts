import { dirname } from 'node:path';
import { UsageError } from '../../../api/errors.ts';
import type { MarkItem } from '../../../core/marking/report-fields.ts';
import type { Sheet } from '../csv.ts';
import { columnNamed, isNotRead, SIGNATURE, WHO } from './columns.ts';
import type { Directory, Finding } from './directory.ts';

/** One filled cell. */
export interface Word {
  text: string;
  /** The file and line. */
  where: string;
  path: string;
  /** The file's folder, from which a path is read. */
  folder: string;
  marker?: string;
  when?: string;
  /** Of a mark that is made of items. `text` is then what they come to. */
  itemised?: { start: number; items: (MarkItem & { id: string })[] };
  /** Of an adjustment: the reason in its own row. */
  reason?: string;
}

/** By column. */
export type Words = Record<string, Word>;

export interface Line {
  cells: string[];
  where: string;
  name: string;
  words: Words;
  finding: Finding;
}

export interface MarksTable {
  heading: Sheet['rows'][number];
  /** Ours that each title names. */
  columns: (string | undefined)[];
  isUnknown(column: number): boolean;
  /** The rows that say something. */
  lines: Line[];
  /** Whom the `marker` column names for a student, also on a row that is yet to be filled in. */
  markers: { slug: string; marker: string }[];
}

const SUMMARY_ROW = /^((grand |class )?totals?|sum|(class )?average|avg|mean|median):?$/i;
const OTHER_SEPARATOR = /[,;\t\uff0c\uff1b\u3001|]|\s(?=\d|yes\b|\S+=)/gi;
const LONGEST_NAME = 100;

export function tableOf(path: string, sheet: Pick<Sheet, 'rows'>, valid: string[], directory: Directory): MarksTable {
  const rows = sheet.rows.filter(({ cells }) => cells.some(Boolean));
  const columnsOf = (cells: string[]): (string | undefined)[] => cells.map((cell) => columnNamed(cell, valid));
  const namesStudents = (cells: string[]): boolean => cells.some((cell) => columnNamed(cell, WHO));
  const heading = rows.find(({ cells }) => namesStudents(cells));
  if (!heading) throw new UsageError(`${path}:1: the first row must name the columns, "student" among them`);
  const columns = columnsOf(heading.cells);
  const isHeading = (cells: string[]): boolean => namesStudents(cells) && columnsOf(cells).filter(Boolean).length > 1;
  const other = rows.find(
    ({ cells }) => isHeading(cells) && columnsOf(cells).some((name, at) => name && name !== columns[at]),
  );
  if (other)
    throw new UsageError(
      `${path}:${other.line}: a second heading, with other columns. Give each sheet a file and a --marks of its own.`,
    );

  const cellOf = (cells: string[], column: string): string => cells[columns.indexOf(column)] ?? '';
  const [markerAt, whenAt] = SIGNATURE.map((name) =>
    heading.cells.findIndex((title, at) => !columns[at] && columnNamed(title, [name])),
  );
  const signatureOf = (cells: string[]): Pick<Word, 'marker' | 'when'> => ({
    marker: cells[markerAt ?? -1] || undefined,
    when: cells[whenAt ?? -1] || undefined,
  });
  const keepsZeros = rows.some(({ cells }) => WHO.some((column) => /^0\d+$/.test(cellOf(cells, column))));
  const isUnknown = (at: number): boolean => !columns[at] && !isNotRead(heading.cells[at] ?? '');
  const lineOf = ({ cells, line }: Sheet['rows'][number]): Line[] => {
    const [name = '', id = ''] = WHO.map((column) => cellOf(cells, column));
    const where = `${path}:${line}`;
    const filled = valid.filter((column) => !WHO.includes(column) && cellOf(cells, column));
    if (filled.length === 0 && !cells.some((cell, at) => cell && isUnknown(at))) {
      const finding = runTogether(name, directory) ?? runTogether(id, directory);
      return finding ? [{ cells, where, name, words: {}, finding }] : [];
    }
    const origin = { where, path, folder: dirname(path), ...signatureOf(cells) };
    const words = filled.map((column) => [column, { text: cellOf(cells, column), ...origin }]);
    const finding = directory.find(name, id, keepsZeros);
    const isAboutNobody = isHeading(cells) || (!('slug' in finding) && SUMMARY_ROW.test(cells.find(Boolean) ?? ''));
    return isAboutNobody ? [] : [{ cells, where, name, words: Object.fromEntries(words), finding }];
  };
  // Above the heading stands a title, or else the rows that sorting has carried past it.
  const above = rows.slice(0, rows.indexOf(heading)).flatMap(lineOf);
  const isSorted = above.some(({ finding }) => 'slug' in finding || finding.couldBe);
  const markers = rows.flatMap(({ cells }) => {
    const { marker } = signatureOf(cells);
    const found =
      marker && cells !== heading.cells && directory.find(cellOf(cells, 'student'), cellOf(cells, 'id'), keepsZeros);
    return marker && found && 'slug' in found ? { slug: found.slug, marker } : [];
  });
  return {
    heading,
    markers,
    columns,
    isUnknown,
    lines: [...(isSorted ? above : []), ...rows.slice(rows.indexOf(heading) + 1).flatMap(lineOf)],
  };
}

/** A row that was typed with another separator than the sheet's is all in one cell. */
function runTogether(cell: string, directory: Directory): Finding | undefined {
  const cuts = [...cell.slice(0, LONGEST_NAME).matchAll(OTHER_SEPARATOR)].map(({ index }) => index);
  if (cuts.length === 0 || 'slug' in directory.find(cell, '')) return undefined;
  const couldBe = cuts.flatMap((cut) => {
    const found = directory.find(cell.slice(0, cut), '');
    return 'slug' in found && /[\p{L}\p{N}]/u.test(cell.slice(cut)) ? found.slug : [];
  });
  return couldBe.length > 0
    ? { why: `"${cell}" is all in one cell; separate its values with the same character as in the first row`, couldBe }
    : undefined;
}
