import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { edited, example, filesOf, folderWith } from './index.ts';

/** A copy of the tic-tac-toe course outside the checkout, with each `[file, old, new]` applied and `extra` files added. */
export function courseWith(edits = [], extra = {}) {
  const course = join(folderWith(), 'course');
  cpSync(example('tictactoe'), course, { recursive: true, filter: (path) => !path.endsWith('solution') });
  cpSync(folderWith(extra), course, { recursive: true });
  for (const edit of edits) editIn(course, ...edit);
  return course;
}

export function editIn(folder, name, before, after) {
  const path = join(folder, name);
  writeFileSync(path, edited({ [name]: readFileSync(path, 'utf8') }, [[name, before, after]])[name]);
}

export const solutionWith = (...edits) =>
  edited(
    filesOf(example('tictactoe', 'solution')),
    edits.map((edit) => ['main.cpp', ...edit]),
  );

export async function executableWith(...edits) {
  const cwd = folderWith(solutionWith(...edits));
  await execa('g++', ['main.cpp', '-o', 'game'], { cwd });
  return join(cwd, 'game');
}

/** A mistake that the game's catalogue has. */
export const NO_RISING_DIAGONAL = ['{2, 4, 6}', '{0, 4, 8}'];
