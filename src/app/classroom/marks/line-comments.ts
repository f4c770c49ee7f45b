import { readSheet } from '../csv.ts';
import { numberIn } from '../number-in.ts';
import type { Objection } from '../objection.ts';
import type { MarksContext } from './read.ts';
import { titledRows } from './titled-rows.ts';

export interface LineComment {
  slug: string;
  file: string;
  line: number;
  text: string;
  /** The line as the marker saw it. */
  code: string;
  marker: string;
  when: string;
  path: string;
}

export const COMMENT_COLUMNS = ['student', 'id', 'file', 'line', 'comment', 'code', 'marker', 'when'] as const;
export const NEEDED_COMMENT_COLUMNS = ['student', 'file', 'line', 'comment'] as const;

/** A comment changes no grade, so one that cannot be placed holds nobody back. */
export function readLineComments(
  paths: string[],
  { directory, encoding }: MarksContext,
): { comments: LineComment[]; objections: Objection[] } {
  const comments: LineComment[] = [];
  const objections: Objection[] = [];
  const object = (text: string): void => void objections.push({ text: `${text} The comment was not used.`, holds: [] });
  for (const path of paths) {
    const { rows } = titledRows(path, readSheet(path, encoding), COMMENT_COLUMNS, NEEDED_COMMENT_COLUMNS);
    for (const { values, where, problem } of rows.filter((row) => row.values.comment)) {
      const { student, id, file, comment, code, marker, when } = values;
      const found = directory.find(student, id);
      const line = numberIn(values.line) ?? 0;
      if (problem) object(`${where}: ${problem}.`);
      else if (!('slug' in found)) object(`${where}: ${found.why.replace(/(?<!\?)$/, '.')}`);
      else if (!file || !Number.isInteger(line) || line < 1) object(`${where}: it needs a file, and a line from 1.`);
      else comments.push({ slug: found.slug, file, line, text: comment, code, marker, when, path });
    }
  }
  return { comments, objections };
}
