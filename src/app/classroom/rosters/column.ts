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

/** The column for the grade: the only one, or the one that --column names in whole or in part. */
export function chooseColumn(table: Table, wanted: string | undefined, { usual, added = [], suffix }: Choice): number {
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
  if (found.length > 1) refuse(table, `say with --column which one takes the grade: ${titles(found)}`);
  const advice = usual.length > 0 ? `use ${titles(usual)}` : 'export the sheet again, with the assignment in it';
  if (!word)
    refuse(
      table,
      `no column takes a grade; ${added.length > 0 ? `name ${titles(added)} with --column, or ` : ''}${advice}`,
    );
  if (named.length === 0) refuse(table, `no column is called "${wanted}"; ${advice}`);
  return refuse(table, `--column names ${titles(named, 'and')}, where no grade in points can go; ${advice}`);
}
