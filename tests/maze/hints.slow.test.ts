import { expect } from 'vitest';
import { grade, gradeJson, testOnLinux } from '../support/index.ts';
import { hintFile, LETTERS, NO_ENEMIES, ONE_TREASURE, pending, unsettled, variant } from './variants.ts';

const test = testOnLinux();

test('words that cannot be guessed raise one question, which the hint draft settles', async () => {
  const game = variant([
    LETTERS,
    ['Display.cpp', '{"up", "down", "left", "right"}', '{"haut", "bas", "gauche", "droite"}'],
  ]);
  const unhinted = await gradeJson([game]);
  expect(unhinted).toMatchObject({ brokenRules: [], exitCode: 4 });
  const earned = unhinted.rules.filter(({ standing }) => standing === 'earned').map(({ id }) => id);
  expect(earned).toEqual([
    'board-corners',
    'board-varies',
    'wall-rate',
    'treasure-rate',
    'enemy-start',
    'moves-listed',
  ]);
  expect(unhinted.questions).toMatchObject([
    { text: expect.stringMatching(/^What is typed to move\?/), screen: expect.stringContaining('Which way?') },
    { kind: 'pending-points' },
  ]);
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

test('a hinted feature outranks the one that play shows', async () => {
  const hinted = (text) => gradeJson([variant([]), '--hints', hintFile(text), '--filter', 'step-2']);
  expect((await hinted('feature: none\n')).brokenRules).toEqual(['step-2-feature']);
  expect((await hinted('feature: traps\n')).notes).toContain('Step 2 is traps: the hint file says so.');
});

test('a hinted layout reads a board whose squares run together', async () => {
  const glyphs = '{"..", "###", "Exit", "$", "Gem", "Crown", "Me", "Foe"}';
  const game = variant([[LETTERS[0], LETTERS[1], glyphs]]);
  const hints = hintFile('layout: { rows: 4, columns: 4, square: "\\\\.\\\\.|###|\\\\$|[A-Z][a-z]+" }\n');
  expect(unsettled(await gradeJson([game, '--hints', hints]))).toEqual([]);
});

test.for([
  ['legend: { trap: ["^"] }', 'The hint legend.trap ("^") is on no opening board.'],
  ['patterns: { over: fin }', 'The hint patterns.over (fin) matches no line that the game printed.'],
  ['layout: { rows: 7 }', 'The hint layout fits no board that the game printed.'],
  ['words: { up: i, down: k, left: j, right: l }', 'The hint words.down ("k") was never seen to move the human.'],
])('a hint that matches nothing is reported and accuses nobody: %s', async ([hint, note]) => {
  const report = await gradeJson([variant([]), '--hints', hintFile(`${hint}\n`)]);
  expect(report.notes).toContain(note);
  expect(report.brokenRules).toEqual([]);
});

test('a misspelt hint is a usage error', async () => {
  const { exitCode, stderr } = await grade([variant([]), '--hints', hintFile('anwsers: [Ann]\n')]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('did you mean "answers"');
});
