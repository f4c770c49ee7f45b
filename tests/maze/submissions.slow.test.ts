import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import {
  BIN,
  edited,
  fileWith,
  folderWith,
  grade,
  gradeJson,
  shownFailure,
  testOnLinux,
  zipOf,
} from '../support/index.ts';
import { BASE, FAULTS, hintFile, LETTERS, NO_ENEMIES, ONE_TREASURE, unsettled, variant } from './variants.ts';

const test = testOnLinux();
const pending = (report) => report.rules.filter(({ standing }) => standing === 'pending').map(({ id }) => id);
const program = (body) => fileWith('maze.cpp', `#include <cstdio>\nint main() { ${body} }\n`);

test('what only another machine forgave is forgiven and named, and stale files are not used', async () => {
  const { 'main.cpp': main, ...rest } = edited(BASE, [
    ['Maze.cpp', '#include <cstdlib>', ''],
    ['Player.cpp', '"Player.h"', '"player.h"'],
    ['Makefile', 'maze: main.o', 'maze: main.cpp'],
  ]);
  const files = { ...rest, 'Main.cpp': main, 'main (2).cpp': 'int main() {}', 'Maze.o': 'stale', maze: '\0\0stale' };
  const report = await gradeJson([fileWith('hw1.zip', zipOf(files))]);
  expect(report.score).toBe(85);
  expect(report.notes.join('\n')).toMatch(/used Player\.h[\s\S]*used Main\.cpp[\s\S]*standard header/);
});

test('a program that does not compile says so first and goes to a person', async () => {
  const report = await gradeJson([program('maze;')]);
  expect(report).toMatchObject({ assignment: 'maze', status: 'not-built', brokenRules: [], exitCode: 1 });
  expect(report.problem).toMatch(/does not compile[\s\S]*maze\.cpp:2/);
  expect(report.deductions).toMatchObject([{ reason: 'does-not-compile', points: 30 }]);
  expect(pending(report)).toHaveLength(20);
});

test.for([
  ['crashes', '*(volatile int *)0 = 1;', 'crashed'],
  ['floods', 'for (;;) std::puts("maze");', 'output-limit'],
  ['hangs', 'for (volatile int spin = 0;;) spin = 1;', 'timeout'],
])('a program that %s at once does not run', async ([, body, verdict]) => {
  const report = await gradeJson([program(body)]);
  expect(report).toMatchObject({ status: 'needs-review', brokenRules: ['keeps-running'] });
  expect(report.deductions).toMatchObject([{ reason: 'does-not-run', points: 30 }]);
  expect(shownFailure(report).verdict).toBe(verdict);
});

test('a static executable is left pending and not failed', async () => {
  const report = await gradeJson([variant([], ['-static'])]);
  expect(report).toMatchObject({ brokenRules: [], deductions: [], exitCode: 4 });
  expect(report.problem).toContain('statically');
  expect(pending(report)).toHaveLength(20);
});

test('words that cannot be guessed leave the rules pending until the hint draft is filled in', async () => {
  const game = variant([
    LETTERS,
    ['Display.cpp', '{"up", "down", "left", "right"}', '{"haut", "bas", "gauche", "droite"}'],
  ]);
  const unhinted = await gradeJson([game]);
  expect(unhinted).toMatchObject({ score: 7, brokenRules: [], exitCode: 4 });
  const hints = hintFile(`${unhinted.hintDraft}\nwords: { up: haut, down: bas, left: gauche, right: droite }\n`);
  expect(unsettled(await gradeJson([game, '--hints', hints]))).toEqual([]);
});

test('no enemies and no feature are for a person to decide', async () => {
  const game = variant([...NO_ENEMIES, ONE_TREASURE]);
  const report = await gradeJson([game]);
  expect(pending(report)).toEqual([
    'enemy-start',
    'human-meets-enemy',
    'enemy-catches-human',
    'enemy-meets-enemy',
    'step-2-feature',
  ]);
  expect(report.exitCode).toBe(4);
  const settled = await gradeJson([game, '--hints', hintFile('feature: none\n'), '--filter', 'step-2']);
  expect(settled).toMatchObject({ brokenRules: ['step-2-feature'], score: 0, maxScore: 5, partial: true });
});

test('a misspelt hint is a usage error', async () => {
  const { exitCode, stderr } = await grade([variant([]), '--hints', hintFile('anwsers: [Ann]\n')]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('did you mean "answers"');
});

test('the replay command shows the same failure when pasted into a shell', async () => {
  const { evidence } = shownFailure(await gradeJson([variant(FAULTS['input-invalid'])]));
  const folder = folderWith();
  writeFileSync(join(folder, 'grade'), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`);
  chmodSync(join(folder, 'grade'), 0o755);
  const env = { PATH: `${folder}:${process.env.PATH}` };
  const { stdout, exitCode } = await execa('sh', ['-c', `${evidence.replay} --format json`], {
    cwd: folder,
    env,
    reject: false,
  });
  const replayed = JSON.parse(stdout);
  expect(exitCode).toBe(1);
  expect(replayed).toMatchObject({ brokenRules: ['input-invalid'], maxScore: 4 });
  expect(shownFailure(replayed).evidence).toMatchObject({
    seed: evidence.seed,
    inputs: evidence.inputs,
    screens: evidence.screens,
  });
});
