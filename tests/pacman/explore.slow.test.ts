import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { HANDOUT_CONSTANTS } from '../../reference/pacman/index.ts';
import { generateGame } from '../../src/games/pacman/model/generate.ts';
import { example, failures, fileWith, folderWith, grade, gradeJson } from '../support/index.ts';
import { sourceDoing, sourceWith } from '../support/pacman.ts';

async function json(words) {
  const { stdout, exitCode } = await grade([...words, '--format', 'json']);
  return { ...JSON.parse(stdout), exitCode };
}

function expectSmall({ scenario }) {
  const { board, input = '' } = parse(scenario);
  expect(board.replaceAll('\n', '').length).toBeLessThanOrEqual(12);
  expect(input.length).toBeLessThanOrEqual(15);
}

test('fuzz finds two faults, shrinks each, and saves scenarios that catch them and pass a correct program', async () => {
  const faulty = sourceWith([
    ['game.cpp', 'game->powerLeft = CAPSULE_DURATION;', 'game->powerLeft += CAPSULE_DURATION;'],
    ['game.cpp', 'if (game->foodCount == 0)', 'if (game->foodCount == 0 && item == FOOD)'],
  ]);
  const folder = folderWith();
  const { findings, exitCode } = await json(['fuzz', faulty, '--games', '600', '--save', folder]);
  expect([findings.map(({ rule }) => rule).toSorted(), exitCode]).toEqual([['power-refresh', 'win'], 1]);
  findings.forEach(expectSmall);
  expect(readdirSync(folder)).toHaveLength(4);
  expect((await gradeJson([faulty, '--cases', folder])).brokenRules.toSorted()).toEqual(['power-refresh', 'win']);
  expect((await gradeJson([example('pacman', 'correct'), '--cases', folder])).exitCode).toBe(0);
});

test('a crash shrinks too, and the same seed gives the same findings', async () => {
  const words = [
    'fuzz',
    sourceDoing('MoveGhosts', 'if (game->ghostCount > 1 && game->powerLeft == 3) abort();'),
    '--games',
    '200',
    '--seed',
    '9',
  ];
  const first = await json(words);
  expect(first.findings.map(({ check }) => check.verdict)).toEqual(['crashed']);
  expectSmall(first.findings[0]);
  expect(await json(words)).toEqual(first);
});

/** A test, in C, for a state that first comes up in a game of seed 9 after the first `skipped`. */
function lateCondition(skipped) {
  const seen = new Set();
  for (let index = 0; ; index++) {
    const { rows, columns, calls } = generateGame(9, index, HANDOUT_CONSTANTS);
    const conditions = calls
      .filter(({ name }) => name === 'AddPacman')
      .map(
        ({ row, column }) => `game->rows == ${rows} && game->columns == ${columns} && r == ${row} && c == ${column}`,
      );
    const fresh = conditions.find((condition) => !seen.has(condition));
    if (fresh && index >= skipped) return fresh;
    for (const condition of conditions) seen.add(condition);
  }
}

// Once enough games have passed, a batch is only checked for whether anything in it fails.
test.each([
  ['wrong play', 'game->score++;'],
  ['a leak', 'new int;'],
  ['a crash', 'abort();'],
])('fuzz finds %s that only a late game meets, and counts each game once', async (_, slip) => {
  const source = sourceDoing('AddPacman', `if (${lateCondition(2100)}) ${slip}`);
  const fuzz = (games) => json(['fuzz', source, '--games', games, '--seed', '9']);
  expect(await fuzz('2100')).toMatchObject({ games: 2100, findings: [], exitCode: 0 });
  expect(await fuzz('4321')).toMatchObject({ games: 4321, exitCode: 1 });
});

test.each([
  [5, 9],
  [6, 7],
])(
  'a fault on going left on a %i by %i board, which no published scenario meets, is caught by the generated games',
  async (rows, columns) => {
    // The whole games are the only scenarios of 5 by 9.
    const course = join(folderWith(), 'course');
    await grade(['init', 'pacman', course]);
    rmSync(join(course, 'whole-games'), { recursive: true });
    const slip = `if (game->rows == ${rows} && game->columns == ${columns} && direction == left) game->score++;`;
    const report = await gradeJson([sourceDoing('MovePacman', slip), '--assignment', course]);
    expect(report.score).toBeLessThan(120);
    expect(failures(report).filter(({ id }) => !id.startsWith('generated/'))).toEqual([]);
    expect((await grade(['show', report.causes[0].check, '--assignment', course])).stdout).toContain(
      `NewGame ${rows} ${columns}`,
    );
  },
);

test('the built-in suite kills the whole catalogue and exercises every rule', async () => {
  const audit = await json(['audit']);
  expect(audit).toMatchObject({ survivors: [], mistagged: [], exitCode: 0 });
  expect(audit.rules.filter(({ exercisedBy }) => exercisedBy === 0)).toEqual([]);
});

test('a weak suite is told what it misses, and the scenarios offered make it whole', async () => {
  const text = 'title: A step\nassignment: pacman\nrules: [ghost-bounce]\nboard: C_.\ninput: d\n';
  const [weak, offered] = [folderWith({ 'a.yaml': text, 'b.yaml': text }), folderWith()];
  const audit = await json(['audit', '--cases', weak, '--save', offered]);
  expect(audit.exitCode).toBe(1);
  expect(audit.rules.find(({ id }) => id === 'ghost-bounce')).toMatchObject({ exercisedBy: 0, taggedBy: 2 });
  expect(audit.redundant).toHaveLength(1);
  expect(await json(['audit', weak, offered])).toMatchObject({ survivors: [], exitCode: 0 });
});

test('fuzz refuses a count that is no number', async () => {
  expect((await grade(['fuzz', fileWith('game.cpp', 'x'), '--games', 'many'])).exitCode).toBe(2);
});
