import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/host/package.ts';

/** The text of each file, by its name. */
export type Files = Record<string, string>;

export interface Solution {
  name: string;
  files: Files;
}

export const OWN_SOLUTIONS = packagePath('bench', 'accuracy', 'solutions');

// Sorted, because a seed must give the same slips on every file system.
export function solutionsIn(folder: string): Solution[] {
  return readdirSync(folder)
    .sort()
    .map((name) => ({ name, files: readFiles(join(folder, name)) }));
}

export function sourceNames(files: Files): string[] {
  return Object.keys(files).filter((name) => name.endsWith('.cpp'));
}

function readFiles(folder: string): Files {
  const names = readdirSync(folder).sort();
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}
