import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'csv-parse/sync';
import { folderWith, grade } from '../support/index.ts';

/** Files as release ab2bc89 stored them. They are never edited: a later format must migrate them. */
export const RELEASED = fileURLToPath(new URL('ab2bc89', import.meta.url));

export const gradesIn = (folder) => parse(readFileSync(join(folder, 'results', 'grades.csv')), { columns: true });

export function releasedCopy() {
  const folder = folderWith();
  cpSync(RELEASED, folder, { recursive: true });
  return folder;
}

/** The command with which the released class was graded. */
export function gradeReleasedClass(cwd, download) {
  const due = '2024-12-09 23:59 Asia/Shanghai';
  return grade(['class', download, '--assignment', './course', '--out', 'results', '--due', due, '--no-sandbox'], {
    cwd,
  });
}
