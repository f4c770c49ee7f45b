import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { execa } from 'execa';
import { expect } from 'vitest';
import { classOf, under } from '../support/class.ts';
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
import { editIn } from '../support/plug-in.ts';
import { BASE, FAULTS, pending, unsettled, variant } from './variants.ts';

const test = testOnLinux();
const program = (body) => fileWith('maze.cpp', `#include <cstdio>\nint main() { ${body} }\n`);

/** The names of all processes below one. Any of them may end meanwhile. */
function namesUnder(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [readFileSync(`/proc/${pid}/comm`, 'utf8').trim(), ...children.flatMap(namesUnder)];
  } catch {
    return [];
  }
}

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

test('a game reads the files that were handed in with it, and what one game writes no other sees', async () => {
  const files = edited(BASE, [
    ['main.cpp', '#include <ctime>', '#include <ctime>\n#include <fstream>'],
    [
      'main.cpp',
      '  Maze maze;',
      `  if (!std::ifstream("art/banner.txt") || std::ifstream("played.txt")) std::abort();
  std::ofstream("played.txt") << "once";
  Maze maze;`,
    ],
  ]);
  expect(unsettled(await gradeJson([folderWith({ ...files, 'art/banner.txt': 'Welcome\n' })]))).toEqual([]);
});

test('a game runs when its compiler keeps its libraries outside the system', async () => {
  const prefix = folderWith({ 'lib/runtime.c': 'int runtime;\n' });
  await execa('gcc', ['-shared', '-fPIC', 'runtime.c', '-o', 'libruntime.so'], { cwd: join(prefix, 'lib') });
  const CXX = join(prefix, 'bin', 'g++');
  const linking = `-L${prefix}/lib -Wl,-rpath,${prefix}/lib,--no-as-needed -lruntime`;
  mkdirSync(dirname(CXX));
  writeFileSync(CXX, `#!/bin/sh\nexec /usr/bin/g++ "$@" ${linking}\n`, { mode: 0o755 });
  expect(unsettled(await gradeJson([folderWith(BASE)], { env: { CXX } }))).toEqual([]);
});

test('a grader that is paused gives an error, and no grade', async () => {
  const course = join(folderWith(), 'course');
  await grade(['init', 'maze', course]);
  editIn(course, 'assignment.yaml', '  run:\n', '  run:\n    wallSeconds: 1\n');
  const run = grade([variant([]), '--assignment', course, '--format', 'json']);
  while (!namesUnder(run.pid).includes('maze')) await setTimeout(10);
  run.kill('SIGSTOP');
  await setTimeout(6000);
  run.kill('SIGCONT');
  const report = JSON.parse((await run).stdout);
  expect(report).toMatchObject({ status: 'error', brokenRules: [], deductions: [] });
  expect(report.problem).toContain('the grader was paused');
});

/** Runs a command in a shell that has `grade`, and gives the report. */
async function pasted(command, cwd) {
  const folder = folderWith();
  writeFileSync(join(folder, 'grade'), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`, { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}` };
  const { stdout, exitCode } = await execa('sh', ['-c', `${command} --format json`], { cwd, env, reject: false });
  return { ...JSON.parse(stdout), exitCode };
}

test('the replay command shows the same failure when pasted into a shell', async () => {
  const { evidence } = shownFailure(await gradeJson([variant(FAULTS['input-invalid'])]));
  const replayed = await pasted(evidence.replay, folderWith());
  expect(replayed).toMatchObject({ brokenRules: ['input-invalid'], maxScore: 4, exitCode: 1 });
  expect(shownFailure(replayed).evidence).toMatchObject({
    seed: evidence.seed,
    inputs: evidence.inputs,
    screens: evidence.screens,
  });
});

test("the replay command of a class run works in the student's own folder", async () => {
  const files = edited(BASE, FAULTS['exit-point']);
  const download = folderWith(under('ada/', files));
  const results = classOf(download, '--assignment', 'maze');
  await results.run();
  const { evidence } = shownFailure(JSON.parse(results.read('students/ada.json')));
  rmSync(download, { recursive: true });
  const replayed = await pasted(evidence.replay, folderWith(files));
  expect(shownFailure(replayed).evidence.screens).toEqual(evidence.screens);
});
