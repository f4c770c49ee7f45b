// A watch on each real game, and on each form that work can take.

import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapeRegExp } from 'es-toolkit';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../src/host/package.ts';
import { under } from '../support/class.ts';
import { edited, example, filesOf, folderWith, grade, testOnLinux, testWithPython } from '../support/index.ts';
import { CORRECT, executableOf, GAME, inGame, SCORE_SET, sourceDoing, sourceWith } from '../support/pacman.ts';
import { courseWith, editIn, NO_RISING_DIAGONAL, solutionWith } from '../support/plug-in.ts';
import { watching } from './session.ts';

const LONG = { timeout: 120_000 };
const [onLinux, withPython] = [testOnLinux(), testWithPython()];

test('the session in docs/watch.md is what a student sees', async () => {
  const cwd = folderWith(under('lab6/', filesOf(example('pacman', 'ghost-waits-at-wall'))));
  const watch = watching(['lab6'], { cwd });
  await watch.next();
  for (const line of ['game->score--;', 'game->score--', '']) {
    writeFileSync(join(cwd, 'lab6', 'game.cpp'), edited(CORRECT, [inGame('game->score--;', line)])['game.cpp']);
    await watch.next();
  }
  const [, shown] = /^```text\n(.*?)^```/ms.exec(readFileSync(packagePath('docs', 'watch.md'), 'utf8'));
  const untimed = (text) => text.replace(/^── \S+/gm, '──');
  const pattern = untimed(shown).split('…\n').map(escapeRegExp).join('.*');
  expect(untimed(watch.heard.stdout)).toMatch(new RegExp(`^${pattern}$`, 's'));
});

onLinux('work that begins broken, and a deduction that comes and goes', async () => {
  const lab = sourceWith([inGame('game->score--;', 'game->score--')]);
  const watch = watching([lab]);
  expect(await watch.next()).toContain('Score 0/120 (not built)');
  editIn(lab, 'game.cpp', 'game->score--', 'game->score-');
  expect(await watch.next()).toMatch(/game.cpp\nIt still does not compile.\nScore 0\/120/);
  writeFileSync(join(lab, 'game.cpp'), `int counter = 0;\n${GAME}`);
  expect(await watch.next()).toMatch(
    /It compiles now.\nScore 0\/120 → 110\/120\n\nStill wrong\n +-10 {2}global-variable/,
  );
  writeFileSync(join(lab, 'game.cpp'), GAME);
  expect(await watch.next()).toMatch(/Score 110\/120 → 120\/120\nFixed: global-variable \(\+10\)$/);
});

test('a watch whose temporary files were cleared away gives no wrong score, and grades the next save', async () => {
  const lab = sourceWith();
  const watch = watching([lab]);
  await watch.next();
  for (const name of readdirSync(watch.temporary)) rmSync(join(watch.temporary, name), { recursive: true });
  editIn(lab, ...SCORE_SET);
  expect(await watch.next()).toContain('No score');
  editIn(lab, 'game.cpp', 'game->score--;', 'game->score -= 1;');
  expect(await watch.next()).toContain('Score 120/120 → 115/120');
});

onLinux('an executable that is built again', async () => {
  const lab = sourceWith();
  const watch = watching([await executableOf(lab)]);
  expect(await watch.next()).toMatch(/^Score 1\d\d\/120/);
  editIn(lab, ...SCORE_SET);
  const built = await executableOf(sourceWith([SCORE_SET]));
  rmSync(join(lab, 'lab6'));
  cpSync(built, join(lab, 'lab6'));
  expect(await watch.next()).toMatch(/lab6\nScore .* → .*\nBroke: /);
});

withPython('a command, by the file that it names and a module beside that', async () => {
  const source = readFileSync(example('pacman', 'protocol', 'game.py'), 'utf8');
  const cwd = folderWith({
    'game.py': source.replace('GHOST_SCORE = 200', 'from scores import GHOST_SCORE'),
    'scores.py': 'GHOST_SCORE = 200\n',
  });
  const watch = watching(['--', 'python3', 'game.py'], { cwd });
  await watch.next();
  writeFileSync(join(cwd, 'scores.py'), 'GHOST_SCORE = 20\n');
  expect(await watch.next()).toMatch(/ {2}scores.py\nScore .* → .*\nBroke: /);
  rmSync(join(cwd, 'game.py'));
  expect(await watch.next()).toContain('No score   game.py: no such file or folder');
  writeFileSync(join(cwd, 'game.py'), source);
  expect(await watch.next()).toMatch(/\nFixed: /);
});

onLinux('an empty folder that becomes a Maze game, whose hints then change', async () => {
  const [lab, hints] = [folderWith(), join(folderWith({ 'hints.yaml': 'feature: traps\n' }), 'hints.yaml')];
  const watch = watching([lab, '--hints', hints]);
  expect(await watch.next()).toContain('is empty');
  cpSync(example('maze', 'words-menu'), lab, { recursive: true });
  expect(await watch.next()).toContain('Score 85/85   Maze homework');
  writeFileSync(hints, 'feature: [');
  expect(await watch.next()).toMatch(/hints.yaml\nNo score .*hints.yaml/);
  writeFileSync(hints, 'feature: traps\n');
  editIn(lab, 'main.cpp', 'walker.score += 100', 'walker.score += 10');
  expect(await watch.next()).toMatch(/Score 85\/85 → \d+\/85.*\nBroke: treasure/);
});

test("a course's own game, with the work inside the course's folder", async () => {
  const course = courseWith([], under('work/', solutionWith(NO_RISING_DIAGONAL)));
  const watch = watching([join(course, 'work'), '--assignment', course]);
  await watch.next();
  writeFileSync(join(course, 'work', 'main.cpp'), solutionWith()['main.cpp']);
  expect(await watch.next()).toMatch(/ {2}main.cpp\nScore .* → (\d+)\/\1\nFixed: /);
});

test('a scenario that is added under --cases', async () => {
  const cases = folderWith();
  const add = (name) => {
    for (const kind of ['golden', 'yaml'])
      cpSync(packagePath('cases', 'pacman', `${name}.${kind}`), join(cases, `${name}.${kind}`));
  };
  add('moves/step-up');
  const watch = watching([example('pacman', 'ghost-waits-at-wall'), '--cases', cases]);
  expect(await watch.next()).not.toContain('ghost-bounce');
  add('ghosts/turn-at-wall');
  expect(await watch.next()).toMatch(/the assignment's files\n.*Still wrong\n +-4 {2}ghost-bounce/s);
});

withPython('a plain program: a module in a folder below, and a hidden scenario that stays hidden', async () => {
  const cwd = folderWith({
    'model.py': 'print(int(input()) * 2)\n',
    ...under('pairs/', {
      'one.in': '1\n',
      'one.out': '2\n',
      'secret-zebra.in': '4321\n',
      'secret-zebra.out': '8642\n',
    }),
    'ada/main.py': 'from lib.sums import double\nprint(double(int(input())))\n',
    'ada/lib/sums.py': 'def double(n): return n * 2\n',
  });
  await grade(['init', 'program', './course', '--from', 'model.py', '--tests', 'pairs'], { cwd, reject: true });
  const watch = watching(['ada/main.py', '--assignment', './course'], { cwd });
  await watch.next();
  editIn(cwd, 'ada/lib/sums.py', 'n * 2', 'n + 1');
  const answer = await watch.next();
  const ordinary = await grade(['ada/main.py', '--assignment', './course'], { cwd });
  const [, name] = /\nBroke: (\S+) \(-\d+\)\n/.exec(answer);
  expect(ordinary.stdout).toContain(name);
  expect(answer).toContain('A hidden scenario failed.');
  expect(watch.heard.stdout).not.toMatch(/zebra|4321|4322|8642/);
});

test('a script that is run from a copy leaves no folder behind it', async () => {
  const script = (round) => `#!/bin/sh\necho round ${round}\n`;
  const lab = folderWith({ play: script(0) });
  chmodSync(join(lab, 'play'), 0o755);
  const watch = watching([lab, '--assignment', courseWith()]);
  await watch.next();
  const counts = [];
  for (let round = 1; round <= 8; round++) {
    writeFileSync(join(lab, 'play'), script(round));
    expect(await watch.next()).toMatch(/ {2}play\n/);
    counts.push(watch.workspaces().length);
  }
  // The last round's copy may not have gone yet.
  expect(counts.at(-1)).toBeLessThanOrEqual(counts[0] + 1);
});

onLinux('Ctrl-C in the middle of a round leaves no process and no temporary folder', async () => {
  const lab = sourceWith();
  const watch = watching([lab]);
  await watch.next();
  const processes = async () =>
    (await execa('ps', ['-eww', '-o', 'args'])).stdout.split('\n').filter((line) => line.includes(watch.temporary));
  cpSync(sourceDoing('MovePacman', 'for (;;) sleep(1);'), lab, { recursive: true });
  await vi.waitFor(async () => expect(await processes()).not.toEqual([]), LONG);
  expect((await watch.stop()).exitCode).toBe(130);
  await vi.waitFor(async () => expect(await processes()).toEqual([]), LONG);
  expect(readdirSync(watch.temporary)).toEqual([]);
});
