import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { example, filesOf, folderWith, grade } from './index.ts';
import { GAME, HEADER } from './pacman.ts';

export const GOOD = { 'game.cpp': GAME, 'lab6.h': HEADER };
export const WAITS = filesOf(example('pacman', 'ghost-waits-at-wall'));

export const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [prefix + name, text]));

/** One rule's scenarios keep a class quick: a good submission earns 4 of 4, and WAITS none. */
export const QUICK = ['--filter', 'ghost-bounce'];

export function classOf(download, ...flags) {
  const out = folderWith();
  const words = ['class', download, '--out', out, ...flags];
  return {
    out,
    words,
    run: (more = [], options = {}) => grade([...words, ...more], options),
    read: (name) => readFileSync(join(out, name), 'utf8'),
    mark: (text) => writeFileSync(join(out, 'marks.csv'), text),
    grades: () =>
      Object.fromEntries(
        parse(readFileSync(join(out, 'grades.csv')), { columns: true, bom: true }).map((row) => [row.student, row]),
      ),
  };
}
