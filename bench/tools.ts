import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median as middleOf } from 'es-toolkit';
import { packagePath } from '../src/host/package.ts';
import { createWorkspace, writeReadable } from '../src/host/workspace.ts';

export const GRADE = [process.execPath, packagePath('dist', 'grade.js')];
export const CLEAN_ENV = { PATH: process.env.PATH, GRADE_CACHE: createWorkspace() };

const EXAMPLE = packagePath('examples', 'pacman', 'correct');
export const CORRECT = Object.fromEntries(
  readdirSync(EXAMPLE).map((name) => [name, readFileSync(join(EXAMPLE, name), 'utf8')]),
);

/** Edits of the example's game.cpp, and the score that each leaves. */
export const MISTAKES = [
  { edit: ['game->powerLeft = CAPSULE_DURATION', 'game->powerLeft += CAPSULE_DURATION'], score: 116 },
  { edit: ['game->score--;', ''], score: 118 },
  { edit: ['if (game->foodCount == 0)', 'if (game->foodCount == 0 && item == FOOD)'], score: 118 },
];

/** The same, for slips that no known mistake reproduces. */
export const UNCATALOGUED = [
  { edit: ['game->ghosts[i + 1]', 'game->ghosts[index + 1]'], score: 115 },
  { edit: ['case right: return left;', 'case right: return up;'], score: 116 },
  { edit: ['cell.c < game->columns', 'cell.c < game->rows'], score: 117 },
  { edit: ['a.c == b.c', 'a.c >= b.c'], score: 118 },
];

/** The baseline of every target that speaks of compiling. */
export const HANDOUT_LINE = 'g++ -std=c++1z game.cpp main.cpp -o lab6 -I -lm';

export function gameWith(mistakes) {
  return mistakes.reduce((text, { edit }) => text.replace(...edit), CORRECT['game.cpp']);
}

/** A student's files, with `<iostream>` in both that are compiled. No two students share a source or a header. */
export function sourcesOf(student, mistakes = []) {
  const game = gameWith(mistakes).replace('"lab6.h"', '"lab6.h"\n#include <iostream>');
  return {
    ...CORRECT,
    'game.cpp': `${game}\nvoid Sign() { std::cout << ${student}; }\n`,
    'lab6.h': `// Student ${student}\n${CORRECT['lab6.h']}`,
  };
}

export function folderWith(files) {
  const folder = createWorkspace();
  for (const [name, content] of Object.entries(files)) writeReadable(join(folder, name), content);
  return folder;
}

/** Runs a command, which must end with one of the given statuses, and returns its output and the seconds it took. */
export function run([program, ...words], { statuses = [0], ...options } = {}) {
  const started = performance.now();
  const result = spawnSync(program, words, { env: CLEAN_ENV, encoding: 'utf8', maxBuffer: 1 << 28, ...options });
  if (!statuses.includes(result.status))
    throw new Error(
      `${program} ${words.join(' ')}: ${result.error ?? result.status}\n${result.stdout}${result.stderr}`,
    );
  return { ...result, seconds: (performance.now() - started) / 1000 };
}

/** The median of a few runs, after one that warms the caches. */
export function median(command, options = {}, runs = 5) {
  run(command, options);
  return middleOf(Array.from({ length: runs }, () => run(command, options).seconds));
}

/** The median seconds of each measurement. They take turns, so that a change in the machine's speed touches all alike. */
export function sideBySide(measurements, rounds = 11) {
  const round = () => measurements.map((measure) => measure().seconds);
  // Two rounds warm the caches, since a header is precompiled on its second use.
  const kept = Array.from({ length: rounds + 2 }, round).slice(2);
  return measurements.map((_, index) => middleOf(kept.map((seconds) => seconds[index])));
}

export function executableOf(game) {
  const cwd = folderWith({ ...CORRECT, 'game.cpp': game });
  run(['g++', '-std=c++1z', '-w', 'game.cpp', 'main.cpp', '-o', 'lab6'], { cwd });
  return join(cwd, 'lab6');
}

export function report(work, ours, theirs, target = '') {
  const ratio = ours / theirs;
  const text = ratio < 0.25 ? `${(1 / ratio).toFixed(1)}x faster` : `${ratio.toFixed(2)}x the time`;
  console.log(`| ${work} | ${ours.toFixed(2)} s | ${theirs.toFixed(2)} s | ${text} | ${target} |`);
}
