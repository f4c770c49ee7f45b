import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { classOf, under } from '../support/class.ts';
import {
  example,
  fileWith,
  folderWith,
  grade,
  gradeJson,
  lostRules,
  shownFailure,
  testIfWorks,
  testOnLinux,
  testWithPython,
  zipOf,
} from '../support/index.ts';
import { courseWith, editIn, executableWith, NO_RISING_DIAGONAL, solutionWith } from '../support/plug-in.ts';

const test = testOnLinux();
const COURSE = ['--assignment', example('tictactoe')];
const json = async (words) => JSON.parse((await grade([...words, '--format', 'json'])).stdout);

test("the example's goldens are current, and its suite kills its catalogue", async () => {
  expect((await grade(['record', '--check', example('tictactoe')])).exitCode).toBe(0);
  expect(await json(['audit', example('tictactoe')])).toMatchObject({ mistakes: 13, survivors: [], mistagged: [] });
});

test('two known mistakes are each named and charged once, and the command in the report works', async () => {
  const program = await executableWith(NO_RISING_DIAGONAL, [
    " || game.board[cell - 1] != ' ') return false",
    ') return false',
  ]);
  const report = await gradeJson([program, ...COURSE]);
  expect(report.causes.map(({ mistake }) => mistake).toSorted()).toEqual(['block/twice', 'win-diagonal/misses-357']);
  expect([report.score, lostRules(report)]).toEqual([16, ['block', 'win-diagonal']]);
  const [, ...words] = shownFailure(report).evidence.replay.split(' ');
  expect(await grade(words)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(report.brokenRules[0]) });
});

test.for([
  ['forfeit', 'MarkOf(1 - game.player) +', 'MarkOf(game.player) +'],
  ['new-game', "std::string(9, ' ')", "std::string(8, ' ') + '.'"],
  ['new-game', 'game = Game();', '{ int kept = game.player; game = Game(); game.player = kept; }'],
  [
    'taken-cell',
    "if (game.board[cell - 1] != ' ') {",
    "if (game.board[cell - 1] != ' ' && game.board[cell - 1] != '#') {",
  ],
  ['draw', 'game.state = "draw"', 'game.state = "tie"'],
  ['block', 'cell > 9 ||', 'cell > 8 ||'],
  ['taken-cell', 'game.strikes[game.player]++;', "game.strikes[game.player]++; game.board[cell - 1] = '?';"],
])('a slip in %s that the catalogue lacks costs that rule', async ([rule, ...edit]) => {
  const report = await gradeJson([await executableWith(edit), ...COURSE]);
  expect([report.brokenRules, report.causes[0].mistake]).toEqual([[rule], undefined]);
});

test('a crash is blamed on its turn, and a program for another game is told so', async () => {
  const crashing = await executableWith(['game.state = "draw"', '*(volatile int*)0 = 1']);
  expect(shownFailure(await gradeJson([crashing, ...COURSE]))).toMatchObject({
    verdict: 'crashed',
    rules: ['draw'],
    evidence: { turn: 9 },
  });
  expect((await gradeJson([...COURSE, '--', 'echo', '@grade hello 1 pacman'])).problem).toContain(
    'not "@grade hello 1 tictactoe"',
  );
});

test("a fault in the game's own code is no student's zero", async () => {
  const course = courseWith([['game.js', 'return super.lines().filter(', 'return super.linez().filter(']]);
  expect(await gradeJson([await executableWith(NO_RISING_DIAGONAL), '--assignment', course])).toMatchObject({
    status: 'error',
    score: null,
    exitCode: 3,
  });
});

test('fuzz shrinks a fault to the fewest moves, and saves a scenario that a correct program passes', async () => {
  const [faulty, correct, saved] = [await executableWith(NO_RISING_DIAGONAL), await executableWith(), folderWith()];
  const { findings } = await json(['fuzz', faulty, ...COURSE, '--save', saved]);
  expect(findings.map(({ rule, check }) => [rule, check.evidence.turn])).toEqual([['win-diagonal', 5]]);
  expect((await gradeJson([faulty, ...COURSE, '--cases', saved])).score).toBe(0);
  expect((await gradeJson([correct, ...COURSE, '--cases', saved])).exitCode).toBe(0);
  expect(await json(['fuzz', correct, ...COURSE])).toMatchObject({ games: 2000, findings: [] });
});

test('audit finds what a weak suite misses, and its scenarios make the suite whole', async () => {
  const course = courseWith();
  for (const name of readdirSync(join(course, 'scenarios')).filter((file) => !file.startsWith('two-moves')))
    rmSync(join(course, 'scenarios', name));
  expect((await json(['audit', course, '--save', join(course, 'offered')])).survivors).toHaveLength(13);
  expect((await json(['audit', course])).survivors).toEqual([]);
});

test('play saves what was typed, with an undo, and proposes the rule', async () => {
  const path = join(folderWith(), 'column.yaml');
  const { stdout } = await grade(['play', ...COURSE, '--save', path], { input: '1 2 4 9u5 7' });
  expect(parse(readFileSync(path, 'utf8'))).toMatchObject({
    assignment: 'tictactoe',
    rules: ['win-column'],
    input: '1 2 4 5 7',
  });
  expect(stdout).toContain('--assignment');
  expect((await grade(['record', '--check', path, ...COURSE])).exitCode).toBe(0);
});

test('inputs of several words are played a line at a time', async () => {
  const course = courseWith([
    ['game.js', 'inputs: CELLS.map(String)', "inputs: CELLS.map((cell) => 'cell ' + cell)"],
    ['game.js', 'Number(input)', 'Number(input.slice(5))'],
  ]);
  const path = join(folderWith(), 'words.yaml');
  await grade(['play', '--assignment', course, '--save', path], { input: 'cell 5\ncell 2\nu\nCell 1\nq\ncell 9\n' });
  expect(parse(readFileSync(path, 'utf8')).input).toEqual(['cell 5', 'cell 1']);
});

test("record --from takes a course's own program as the authority", async () => {
  const [course, tie] = [courseWith(), await executableWith(['game.state = "draw"', 'game.state = "tie"'])];
  expect((await grade(['record', course, '--from', tie, '--update'])).stdout).toContain(
    'draw.yaml: the program and the reference disagree at turn 9',
  );
  expect((await gradeJson([tie, '--assignment', course])).score).toBe(20);
  expect((await gradeJson([await executableWith(), '--assignment', course])).brokenRules).toEqual(['draw']);
});

test("a changed constant reaches the rules, and the course's provided files a submission", async () => {
  const [logic, main] = solutionWith(['STRIKES = 3', 'STRIKES = 2'])['main.cpp'].split(/(?=int main)/);
  const course = courseWith([['assignment.yaml', 'strikes: 3', 'strikes: 2']], {
    'provided/main.cpp': `#include "game.cpp"\n${main}`,
  });
  expect((await grade(['record', '--update', course])).stdout).toMatch(
    /edit them by hand:\n.*taken-cell.yaml.*end before their input does.*forfeit.yaml/s,
  );
  const report = await gradeJson([folderWith({ 'game.cpp': logic }), '--assignment', course]);
  expect([report.score, report.rules.find(({ id }) => id === 'forfeit').statement]).toEqual([
    20,
    expect.stringContaining('once 2 of'),
  ]);
});

test('a class is graded, and graded again when the code changes', async () => {
  const course = courseWith();
  const download = folderWith({ ...under('ada/', solutionWith()), ...under('ben/', solutionWith(NO_RISING_DIAGONAL)) });
  const { run, grades } = classOf(download, '--assignment', course, '--no-sandbox');
  await run();
  expect(grades()).toMatchObject({ ada: { score: '20' }, ben: { score: '18' } });
  expect((await run()).stdout).toContain('0 graded now');
  editIn(course, 'game.js', 'do not win; they should', 'should win');
  expect((await run()).stdout).toContain('2 graded now');
});

const SPLIT = [
  [['game.js', "const BLOCKED = '#';", "import { BLOCKED } from './lib/marks.js';"]],
  { 'lib/marks.js': "export const BLOCKED = '#';", 'answers.js': '' },
];

test("the code travels in the students' export, and nothing beside it does", async () => {
  const out = join(folderWith(), 'kit.zip');
  await grade(['export', 'student', '--assignment', courseWith(...SPLIT), '--out', out]);
  const files = unzipSync(readFileSync(out));
  expect(Object.keys(files).filter((name) => name.endsWith('.js'))).toEqual(['game.js', 'lib/marks.js']);
  expect((await gradeJson([await executableWith(), '--assignment', folderWith(files)])).score).toBe(20);
});

testIfWorks('unzip', '-v')('the Gradescope export grades with it', async () => {
  const root = folderWith({ 'results/.keep': '' });
  chmodSync(root, 0o755);
  cpSync(folderWith(solutionWith(NO_RISING_DIAGONAL)), join(root, 'submission'), { recursive: true });
  await grade(['export', 'gradescope', '--assignment', courseWith(...SPLIT), '--out', join(root, 'export.zip')]);
  await execa('unzip', ['-q', 'export.zip', '-d', 'source'], { cwd: root });
  await execa(join(root, 'source', 'run_autograder'));
  expect(JSON.parse(readFileSync(join(root, 'results', 'results.json'), 'utf8')).score).toBe(18);
});

test('a reference that never ends is stopped, and what a game prints stays out of the report', async () => {
  const course = courseWith([['game.js', "this.fire('draw');", "console.log('here'); for (;;);"]]);
  const { stdout, stderr, exitCode } = await grade([
    await executableWith(),
    '--assignment',
    course,
    '--format',
    'json',
  ]);
  expect([stdout, stderr, exitCode]).toEqual(['', expect.stringMatching(/^here\n.*a loop that never ends/), 3]);
});

test('a reply of the wrong form is told the right one', async () => {
  const report = await gradeJson([await executableWith(['next + " " + game.state', 'game.state']), ...COURSE]);
  expect(shownFailure(report).message).toContain('it should be "frame <player> <state> |<row>|');
});

testWithPython()('a script is found in a folder, a zip or a class, with the modules beside it', async () => {
  const course = folderWith({
    'game.js': readFileSync(example('tictactoe', 'game.js')),
    'assignment.yaml': 'game: ./game.js\npoints: { Rules: { new-game: 2 } }\ngenerated: { games: 0 }\n',
    'start.yaml': 'title: Starts\nrules: [new-game]\n',
  });
  const files = {
    'play.py': '#!/usr/bin/env python3\nfrom lib.replies import ALL\nfor reply in ALL: print("@grade", reply)\n',
    'lib/replies.py': 'ALL = ["hello 1 tictactoe", "ok", "frame X playing |   |   |   |", "ok"]\n',
  };
  for (const submission of [folderWith(files), fileWith('ada.zip', zipOf(files))])
    expect((await gradeJson([submission, '--assignment', course])).score).toBe(2);
  const { run, grades } = classOf(
    folderWith({ 'ada.zip': zipOf(files), 'ben.py': 'print()' }),
    '--assignment',
    course,
    '--no-sandbox',
  );
  await run();
  expect(grades()).toMatchObject({
    ada: { score: '2' },
    ben: { status: 'not-built', notes: expect.stringContaining('#!') },
  });
});
