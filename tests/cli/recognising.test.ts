import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { UsageError } from '../../src/api/errors.ts';
import { gradeSubmission } from '../../src/app/library.ts';
import { targetOf } from '../../src/app/pipeline/target.ts';
import { under } from '../support/class.ts';
import { example, fileWith, folderWith, grade, gradeJson, testOnLinux, zipOf } from '../support/index.ts';

const SUM = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }\n';
const PYTHON = 'print(sum(map(int, input().split())))\n';

const gameOf = async (path) => (await targetOf(path, { sandbox: false })).assignment.gameName;

async function compiled(source, flags = []) {
  const cwd = folderWith({ 'main.c': source });
  await execa('gcc', ['-w', '-include', 'stdio.h', '-include', 'stdlib.h', '-include', 'time.h', ...flags, 'main.c'], {
    cwd,
  });
  return join(cwd, 'a.out');
}

describe('a program with no sign of either game', () => {
  test.each([
    ['a C file', () => fileWith('sum.c', SUM)],
    ['one that does not compile', () => fileWith('sum.c', SUM.replace(';', ''))],
    ['one that is amazed', () => fileWith('sum.c', `// Be amazed\n${SUM}`)],
    ['a whole program called game.cpp', () => fileWith('game.cpp', SUM)],
    ['a zip', () => fileWith('lab6.zip', zipOf({ 'src/main.cpp': SUM, Makefile: 'all:\n\tg++ src/main.cpp\n' }))],
    ['a Python file', () => fileWith('sum.py', PYTHON)],
    ['a zip of JavaScript', () => fileWith('work.zip', zipOf({ 'sum.js': 'console.log(3);' }))],
    ['a folder of Java', () => folderWith({ 'Main.java': 'class Main {}' })],
    ['a script', () => fileWith('sum', '#!/bin/sh\nread a b; echo $((a + b))\n')],
  ])('%s is refused', async (_, pathOf) => {
    await expect(gameOf(pathOf())).rejects.toThrow(/no sign of being Pac-Man or Maze.*--assignment/);
  });

  testOnLinux().each([[[]], [['-s']], [['-static']]])('an executable built with %j is refused', async (flags) => {
    await expect(gameOf(await compiled(SUM, flags))).rejects.toThrow('no sign');
  });

  testOnLinux()('so is a game of chance that has no moves', async () => {
    const source = 'int main() { srand(time(0)); puts(rand() % 9 ? "Wrong guess" : "Right! Your score is 1"); }';
    await expect(gameOf(await compiled(source))).rejects.toThrow('no sign');
  });

  test('run and fuzz exit 2, and the library rejects', async () => {
    const path = fileWith('sum.c', SUM);
    for (const command of ['run', 'fuzz'])
      expect(await grade([command, path])).toMatchObject({
        exitCode: 2,
        stdout: '',
        stderr: expect.stringContaining('--assignment'),
      });
    await expect(gradeSubmission(path)).rejects.toThrow(UsageError);
  });

  test('it is graded once the game is named', async () => {
    const report = await gradeJson([fileWith('sum.py', PYTHON), '--assignment', 'maze']);
    expect(report).toMatchObject({ score: 0, maxScore: 85, exitCode: 1 });
  });

  test('a class of them gets no grades, even if one mentions an enemy', async () => {
    const students = Array.from({ length: 14 }, (_, index) => [`s${index}/sum.${index % 2 ? 'py' : 'c'}`, SUM]);
    const cwd = folderWith(under('in/', { ...Object.fromEntries(students), 'ada/sum.c': `// enemy\n${SUM}` }));
    const { exitCode, stderr } = await grade(['class', 'in', '--out', 'out'], { cwd });
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/hardly any sign.*--assignment/)]);
    expect(existsSync(join(cwd, 'out', 'grades.csv'))).toBe(false);
  });

  test('a class with some work on a game is graded as that game', async () => {
    const cwd = folderWith(under('in/', { 'ada/a.py': PYTHON, 'bob/b.py': PYTHON, 'eve/Maze.cpp': 'class Maze {' }));
    await grade(['class', 'in', '--out', 'out', '--no-sandbox'], { cwd });
    expect((await execa('cat', ['out/grades.csv'], { cwd })).stdout).toMatch(/^eve,.*\b85\b/m);
  });
});

describe('work that is broken or barely begun keeps its game', () => {
  test.each([
    ['pacman', { 'game.cpp': '' }],
    ['pacman', { 'game.cpp': 'int main() { return 0 }' }],
    ['pacman', { 'mine.cpp': 'Game *NewGame(int rows, int columns) {' }],
    ['pacman', { 'main.cpp': SUM, 'lab6.h': '' }],
    ['pacman', { 'game.txt': 'void MoveGhosts(Game* game) {}', 'build.sh': 'g++ game.cpp' }],
    ['pacman', { 'report.pdf': '%PDF-1.4\0' }],
    ['pacman', { 'main.cpp': '\n' }],
    ['maze', { 'main.cpp': 'int main() {}', 'Maze.h': '' }],
    ['maze', { 'main.cpp': 'int main() {}', Makefile: 'maze: main.cpp\n' }],
    ['maze', { 'main.cpp': '// 迷宫\nint main() {' }],
    ['maze', { 'Game.cpp': 'void AddWall(); int treasure' }],
  ])('%s: %j', async (game, files) => {
    expect(await gameOf(folderWith(files))).toBe(game);
  });

  testOnLinux()('a stripped Maze that draws only symbols', async () => {
    const source = 'int main() { puts(rand() % 5 ? "H." : "H#"); puts("w/a/s/d?"); }';
    expect(await gameOf(await compiled(source, ['-s']))).toBe('maze');
  });

  testOnLinux().each([
    ['maze', 'words-menu', ['main.cpp']],
    ['pacman', 'correct', ['game.cpp', 'main.cpp']],
  ])('a stripped %s with words of its own', async (game, name, sources) => {
    const path = join(folderWith(), 'a.out');
    await execa('g++', ['-std=c++17', '-w', '-s', ...sources, '-o', path], { cwd: example(game, name) });
    expect(await gameOf(path)).toBe(game);
  });

  test('a script that only starts a program that speaks the protocol', async () => {
    const path = fileWith('start', '#!/bin/sh\necho "@tenqr uryyb 1 cnpzna" | tr a-z n-za-m\n');
    chmodSync(path, 0o755);
    expect(await gameOf(path)).toBe('pacman');
  });
});

describe('a kit that is not in use', () => {
  const KIT = { 'assignment.yaml': 'game: ./game.js\n', 'game.js': "console.log('loaded');" };
  const WORK = { 'game.cpp': '' };
  const warningOf = async (files, words, folder = '.') => {
    const { stderr, all } = await grade(words, { cwd: join(folderWith(files), folder) });
    expect(all).not.toContain('loaded');
    return /^warning: the kit.* not in use.* add (.*)$/m.exec(stderr)?.[1];
  };
  const apart = { ...under('kit/', KIT), ...under('work/', WORK) };

  test.each([
    ['beside the work', apart, ['work'], '.', './kit'],
    ['beside the folder that the student is in', apart, ['.'], 'work', '../kit'],
    ['that the student is in', apart, ['../work'], 'kit', './'],
    ['unpacked among the work', { ...KIT, ...WORK }, ['game.cpp'], '.', './'],
    ['inside the work', { ...under('work/kit/', KIT), ...under('work/', WORK) }, ['work'], '.', './work/kit'],
    ['beside a plain program', { ...apart, 'sum.c': SUM }, ['sum.c'], '.', './kit'],
    ['for fuzz', apart, ['fuzz', 'work'], '.', './kit'],
    ['for show', apart, ['show', 'ghosts/turn-at-wall'], '.', './kit'],
  ])('%s is pointed out, and not loaded', async (_, files, words, folder, kit) => {
    expect(await warningOf(files, words, folder)).toBe(`--assignment ${kit}`);
  });

  test("nothing is said once an assignment is named, or of another tool's file", async () => {
    expect(await warningOf(apart, ['work', '--assignment', 'pacman'])).toBeUndefined();
    expect(await warningOf({ ...apart, 'kit/assignment.yaml': 'due: Friday\n' }, ['work'])).toBeUndefined();
  });
});
