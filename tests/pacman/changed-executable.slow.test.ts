// An executable with no debug information, whose members and enums have to be found from its play.
import { expect } from 'vitest';
import { courseWith, FRUIT } from '../support/changed-lab.ts';
import { CHANGED_LAB, CHANGED_SOLUTION } from '../support/changed-solution.ts';
import { edited, folderWith, gradeJson, lostRules, testOnLinux } from '../support/index.ts';
import { CORRECT, executableOf, inGame } from '../support/pacman.ts';

const SHUFFLED = [
  ['lab6.h', '    char** grid;', '    GameState state;\n    char** terrain;\n    int score;\n    char** grid;'],
  ['lab6.h', '    int score;\n    GameState state;\n\n    char** terrain;', ''],
  ['lab6.h', '{ losing, onGoing, winning }', '{ onGoing, winning, losing }'],
];
const KEYS = [
  'lab6.h',
  '{ up, down, left, right, idle }',
  "{ up = 'w', down = 's', left = 'a', right = 'd', idle = 'i' }",
];
const SCATTERED = ['lab6.h', '{ up, down, left, right, idle }', '{ up = 11, down, left, right, idle = 90 }'];
const ELSE_RIGHT = inGame(
  'default: return from;',
  'case idle: return from;\n        default: return {from.r, from.c + 1};',
);

const gradeBuilt = async (files, edits, course) =>
  gradeJson([await executableOf(folderWith(edited(files, edits))), '--assignment', course]);
const changed = await courseWith(CHANGED_LAB, FRUIT);

testOnLinux().each([
  ['letters', [KEYS], 'up = 119'],
  ['scattered values, and right for any other', [SCATTERED, ELSE_RIGHT], 'right = 14, idle = 90'],
])('under new glyphs, names, variants and a fruit, one with %s is read', async (_, edits, values) => {
  const report = await gradeBuilt(CHANGED_SOLUTION, [...SHUFFLED, ...edits], changed);
  expect([report.score, report.exitCode]).toEqual([126, 0]);
  expect(report.notes.join()).toContain(values);
});

testOnLinux()("one that keeps last year's glyphs is read too, though two of them have changed places", async () => {
  const report = await gradeBuilt(CORRECT, [...SHUFFLED, KEYS], await courseWith("glyphs: { pacman: '@', ghost: C }"));
  expect([report.status, lostRules(report).length]).toEqual(['graded', 1]);
  expect(report.causes[0].explanation).toContain('drawn as');
});

testOnLinux()('long power and free turns do not hide the value of idle', async () => {
  const course = folderWith({
    'assignment.yaml': `game: pacman
points: { B: { move-step: 1, eat-food: 1, power-length: 1 } }
constants: { capsuleDuration: 22, turnCost: 0 }`,
    'wait.yaml': `title: Waits\nrules: [power-length]\nboard: Co.#>\ninput: d${'i'.repeat(23)}d\n`,
  });
  const edits = [SCATTERED, ELSE_RIGHT, ['lab6.h', 'DURATION = 10', 'DURATION = 22'], inGame('game->score--;', '')];
  expect(await gradeBuilt(CORRECT, [...SHUFFLED, ...edits], course)).toMatchObject({ score: 3, exitCode: 0 });
});

testOnLinux()('a value that play does not give away leaves the points pending', async () => {
  const tens = [
    'lab6.h',
    '{ up, down, left, right, idle }',
    '{ up = 10, down = 20, left = 30, right = 40, idle = 90 }',
  ];
  expect(await gradeBuilt(CORRECT, [tens, ELSE_RIGHT], 'pacman')).toMatchObject({ exitCode: 4, brokenRules: [] });
});
