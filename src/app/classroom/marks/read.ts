import { dirname } from 'node:path';
import { uniq } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { unknownName } from '../../../api/words.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { readSheet, type Sheet } from '../csv.ts';
import type { Objection } from '../objection.ts';
import { columnNamed, columnsOf, isMisspelt, isNotRead, WHO } from './columns.ts';
import type { Directory, Finding } from './directory.ts';

/** One filled cell. */
export interface Word {
  text: string;
  /** The file and line. */
  where: string;
  /** The file's folder, from which a path is read. */
  folder: string;
}

/** By column. */
export type Words = Record<string, Word>;

export interface MarksFile {
  /** By slug. */
  words: Map<string, Words>;
  objections: Objection[];
}

export interface MarksContext {
  assignment: Assignment;
  directory: Directory;
  encoding?: string;
}

interface Line {
  cells: string[];
  where: string;
  words: Words;
  finding: Finding;
}

const SUMMARY_ROW = /^((grand |class )?totals?|sum|(class )?average|avg|mean|median):?$/i;

/** What a sheet says of whom. Only a file that cannot be read at all is refused whole. */
export function readMarks(path: string, { assignment, directory, encoding }: MarksContext): MarksFile {
  const sheet = readSheet(path, encoding);
  const valid = columnsOf(assignment);
  const rows = sheet.rows.filter(({ cells }) => cells.some(Boolean));
  const heading = rows.find(({ cells }) => cells.some((cell) => columnNamed(cell, WHO)));
  if (!heading) throw new UsageError(`${path}:1: the first row must name the columns, "student" among them`);
  const columns = heading.cells.map((cell) => columnNamed(cell, valid));
  const cellOf = (cells: string[], column: string): string => cells[columns.indexOf(column)] ?? '';
  const keepsZeros = rows.some(({ cells }) => WHO.some((column) => /^0\d+$/.test(cellOf(cells, column))));
  const isUnknown = (at: number): boolean => !columns[at] && !isNotRead(heading.cells[at] ?? '');
  const saysSomething = (cells: string[]): boolean =>
    cells.some((cell, at) => cell && (isUnknown(at) || (columns[at] && !WHO.includes(columns[at]))));

  const linesOf = (some: Sheet['rows']): Line[] =>
    some
      .filter(({ cells }) => saysSomething(cells) && cells.join() !== heading.cells.join())
      .map(({ cells, line }) => {
        const where = `${path}:${line}`;
        const filled = valid.filter((column) => !WHO.includes(column) && cellOf(cells, column));
        const words = filled.map((column) => [column, { text: cellOf(cells, column), where, folder: dirname(path) }]);
        const finding = directory.find(cellOf(cells, 'student'), cellOf(cells, 'id'), keepsZeros);
        return { cells, where, words: Object.fromEntries(words), finding };
      })
      .filter(({ cells, finding }) => 'slug' in finding || !SUMMARY_ROW.test(cells.find(Boolean) ?? ''));
  // Above the heading stands a title, or else the rows that sorting has carried past it.
  const above = linesOf(rows.slice(0, rows.indexOf(heading)));
  const lines = [
    ...(above.some(({ finding }) => 'slug' in finding) ? above : []),
    ...linesOf(rows.slice(rows.indexOf(heading) + 1)),
  ];

  const file: MarksFile = { words: new Map(), objections: [] };
  const object = (text: string, holds: string[], isMistake = true): void =>
    void file.objections.push({ text, holds, isMistake });
  const filling = (isAmong: (at: number) => boolean): string[] =>
    uniq(
      lines.flatMap(({ cells, finding }) =>
        'slug' in finding && cells.some((cell, at) => cell && isAmong(at)) ? finding.slug : [],
      ),
    );
  heading.cells.forEach((title, at) => {
    if (!isUnknown(at)) return;
    const holds = filling((other) => other === at);
    const where = `${path}:${heading.line}`;
    const advice = 'If it is your own, begin its title with "notes"';
    if (!title && holds.length > 0) object(`${where}: column ${at + 1} has no title. ${advice}`, holds, false);
    else if (title && isMisspelt(title, valid)) object(`${where}: ${unknownName('column', title, valid)}`, holds);
    else if (title) object(`${where}: the column "${title}" is not one that grade reads. ${advice}`, holds, false);
  });
  for (const name of valid.filter((one) => columns.indexOf(one) !== columns.lastIndexOf(one)))
    object(
      `${path}:${heading.line}: two columns are called "${name}"`,
      filling((at) => columns[at] === name),
    );
  for (const { cells, where, words, finding } of lines) {
    if (!('slug' in finding)) continue;
    if (file.words.has(finding.slug)) object(`${where}: a second row for ${finding.name}`, [finding.slug]);
    else file.words.set(finding.slug, words);
    if (cells.slice(columns.length).some(Boolean))
      object(`${where}: this row has more cells than the first; a cell that holds the separator needs quotes`, [
        finding.slug,
      ]);
  }
  for (const { cells, where, words, finding } of lines) {
    if ('slug' in finding) continue;
    const isGarbled = sheet.isGuessed && /[^ -~]/.test(cellOf(cells, 'student'));
    const advice = isGarbled ? ' If the name is garbled, save the sheet as UTF-8, or give --encoding.' : '';
    // It is hardly about someone whose own row already fills the same columns.
    const lacksIt = (slug: string): boolean =>
      Object.keys(words).length === 0 || Object.keys(words).some((column) => !file.words.get(slug)?.[column]);
    const why = finding.why.replace(/(?<!\?)$/, '.');
    object(
      `${where}: ${why} The row was not used.${advice}`,
      finding.couldBe ?? directory.slugs.filter(lacksIt),
      false,
    );
  }
  return file;
}
