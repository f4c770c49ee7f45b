import { escapeRegExp } from 'es-toolkit';
import { listed } from '../../../api/words.ts';
import { foldName } from '../same-name.ts';
import { cellAt, refuse, type Table } from './table.ts';

export interface Choice {
  /** The columns that the platform made for grades. */
  usual: number[];
  /** Others that may take one if they are named in full. */
  added?: number[];
  /** What the platform puts after an assignment's name. */
  suffix?: RegExp;
}

/** What a column is sought for. */
export interface Wanted {
  /** In whole or in part. */
  title?: string;
  /** The mark by hand that it is for. Without one, it is for the grade. */
  mark?: string;
  /** The columns that marks by hand have already. */
  taken?: { column: number; marks: string[] }[];
}

/** The only column that is free, or the one that is named. */
export function chooseColumn(table: Table, { title: wanted, mark, taken = [] }: Wanted, choice: Choice): number {
  const isFree = (at: number): boolean => !taken.some(({ column }) => column === at);
  const [usual, added, { suffix }] = [choice.usual.filter(isFree), (choice.added ?? []).filter(isFree), choice];
  const [flag, what] = mark === undefined ? ['--column', 'the grade'] : ['--mark-column', `the ${mark} mark`];
  const titles = (columns: number[], conjunction = 'or'): string =>
    listed(
      columns.map((at) => `"${cellAt(table.heading, at)}"`),
      conjunction,
    );
  const allowed = [...usual, ...added];
  const word = foldName(wanted ?? '');
  const matching = (test: (title: string, name: string) => boolean): number[] =>
    table.heading.cells.flatMap((title, at) =>
      test(foldName(title), foldName(suffix ? title.replace(suffix, '') : title)) ? [at] : [],
    );
  // "Lab 1" is no part of "Lab 10", and nor is "lab" of "Syllabus".
  const edge = (character = ''): string => (/\d/.test(character) ? '\\d' : /[a-z]/.test(character) ? '[a-z]' : '\\n');
  const part = new RegExp(`(?<!${edge(word[0])})${escapeRegExp(word)}${/\d$/.test(word) ? '(?!\\.?\\d)' : ''}`);
  const exact = matching((title, name) => title === word || name === word);
  const partial = matching(
    (title, name) => part.test(name) || title.slice(name.length).match(/\d+(?=\)?$)/)?.[0] === word,
  );
  const named = exact.length > 0 ? exact : partial;
  const found = word ? named.filter((at) => (exact.length > 0 ? allowed : usual).includes(at)) : usual;
  if (found.length === 1 && found[0] !== undefined) return found[0];
  if (found.length > 1) refuse(table, `say with ${flag} which one takes ${what}: ${titles(found)}`);
  const clash = taken.find(({ column }) => (word ? named.includes(column) : true));
  if (clash) {
    const remedy = usual.length > 0 ? `name ${titles(usual)} with --column` : 'export a sheet with a column for each';
    refuse(
      table,
      `${titles([clash.column])} takes the ${listed(clash.marks)} mark, and the rest of the grade needs another column; ${remedy}, or add --forget mark-column`,
    );
  }
  const advice = usual.length > 0 ? `use ${titles(usual)}` : 'export the sheet again, with the assignment in it';
  if (!word)
    refuse(
      table,
      `no column takes a grade; ${added.length > 0 ? `name ${titles(added)} with --column, or ` : ''}${advice}`,
    );
  if (named.length === 0) refuse(table, `no column is called "${wanted}"; ${advice}`);
  return refuse(table, `${flag} names ${titles(named, 'and')}, where no grade in points can go; ${advice}`);
}
