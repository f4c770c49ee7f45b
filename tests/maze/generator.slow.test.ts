import { execa } from 'execa';
import { expect, test } from 'vitest';
import { compare, type MazeReport, shortfalls } from '../../bench/accuracy/maze/compare.ts';
import { FAULT_NAMES, FAULTS } from '../../bench/accuracy/maze/faults.ts';
import { generateGame, type Truth } from '../../bench/accuracy/maze/generate.ts';
import { compileGame } from '../../bench/accuracy/maze/running.ts';
import { CHOICES } from '../../bench/accuracy/maze/traits.ts';
import { createWorkspace, removeWorkspace } from '../../src/host/workspace.ts';
import { testOnLinux } from '../support/index.ts';

const games = Array.from({ length: 900 }, (_, index) => generateGame(1, index));

test('the same seed gives the same game', () => {
  expect(generateGame(1, 7)).toEqual(games[7]);
  expect(generateGame(2, 7).files).not.toEqual(games[7].files);
});

test('every value of every trait occurs', () => {
  for (const [name, weights] of Object.entries(CHOICES))
    expect(new Set(games.map(({ traits }) => traits[name])), name).toEqual(new Set(Object.keys(weights)));
});

test('every fault occurs, and none shares a rule with another in its game', () => {
  expect(new Set(games.flatMap(({ truth }) => truth.faults.map(({ name }) => name)))).toEqual(new Set(FAULT_NAMES));
  for (const { truth } of games) {
    const rules = truth.faults.flatMap((fault) => fault.rules);
    expect(new Set(rules).size).toBe(rules.length);
  }
});

test('a fault is kept apart only from faults and rules that exist', () => {
  const known = [...FAULT_NAMES, ...Object.values(FAULTS).flatMap(({ rules }) => rules)];
  const named = Object.values(FAULTS).flatMap(({ apartFrom = [], onlyWith = [] }) => [...apartFrom, ...onlyWith]);
  expect(named.filter((name) => !known.includes(name))).toEqual([]);
});

testOnLinux()('a dozen games compile and start', async () => {
  for (const game of games.filter(({ traits }) => traits.endOfInput === 'quits').slice(0, 12)) {
    const folder = createWorkspace();
    const { stdout } = await execa(await compileGame(game, folder), { input: '' });
    removeWorkspace(folder);
    expect(stdout).not.toBe('');
  }
});

test('a report is held against the truth', () => {
  const truth: Truth = {
    feature: 'turn-limit',
    strategy: 'typed',
    faults: (['crash-before-report', 'trail'] as const).map((name) => ({ name, rules: FAULTS[name].rules })),
  };
  const report: MazeReport = {
    status: 'needs-review',
    rules: [
      { id: 'move-step', part: 'Step 1', maxPoints: 8, pendingPoints: 2, standing: 'pending' },
      { id: 'step-2-feature', part: 'Step 2', maxPoints: 5, pendingPoints: 0, standing: 'earned' },
    ],
    brokenRules: ['final-report', 'keeps-running', 'wall-rate'],
    notes: ['Step 2 is traps: a life was lost.'],
    manual: [],
  };
  expect(compare(truth, report).decidedShare).toBe(0.75);
  expect(shortfalls(compare(truth, report))).toEqual([
    'false-accusation wall-rate',
    'missed trail',
    'charged-twice crash-before-report',
    'feature-wrongly-awarded',
    'feature-not-found',
    'pending move-step',
  ]);
});
