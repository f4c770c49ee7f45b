import { expect, test } from 'vitest';
import { failures, fileWith, grade, gradeJson, shownFailure } from '../support/index.ts';
import { lineOf, sourceDoing, sourceWith } from '../support/pacman.ts';

const scenario = (board, input, rule = 'move-step') => [
  '--cases',
  fileWith(
    'case.yaml',
    `title: A case\nrules: [${rule}]\nboard: |\n${board.map((row) => `  ${row}\n`).join('')}input: ${input}\n`,
  ),
];
const WALK = scenario(['C_________.'], 'ddddddddd');

test('debug prints, prompts, forged replies and screen clearing change nothing', async () => {
  const noisy = sourceDoing(
    'MovePacman',
    'printf("\\033[2J@grade false\\r\\nYour move: "); fprintf(stderr, "debug\\n"); fflush(stdout);',
  );
  expect((await gradeJson([noisy, '--filter', 'moves/'])).exitCode).toBe(0);
});

test.each([
  ['0xCD', '\\xcd'],
  ['0', '\\x00'],
])('a grid filled with %s fails, and its bytes are drawn', async (byte, drawn) => {
  const folder = sourceWith([['game.cpp', 'layer[r][c] = EMPTY;', `layer[r][c] = (char)${byte};`]]);
  const { stdout, exitCode } = await grade([folder, '--filter', 'new-game/']);
  expect(exitCode).toBe(1);
  expect(stdout).toContain(`holds '${drawn}'; it should hold a blank`);
  expect(stdout).not.toContain('\0');
});

test('Pacman one cell off fails on a board whose edge rows are empty', async () => {
  const shifted = sourceWith([['game.cpp', 'case down: return {from.r + 1,', 'case down: return {from.r + 2,']]);
  const report = await gradeJson([shifted, ...scenario(['___', 'C_.', '___', '___', '___'], 's')]);
  expect(failures(report)[0].evidence.actual.rows).toEqual(['   ', '  .', '   ', 'C  ', '   ']);
});

test('a difference in column 40 alone is pointed at', async () => {
  const marked = sourceWith([
    ['game.cpp', '    char face =', "    if (game->columns > 40) game->grid[0][40] = '.';\n    char face ="],
  ]);
  const { stdout } = await grade([marked, ...scenario([`C.${'_'.repeat(43)}`], 'i')]);
  expect(stdout).toContain("Row 0, column 40 holds '.'; it should hold a blank.");
  expect(stdout).toMatch(/^ {45}\^/m);
});

test('exit(0) part-way is no pass', async () => {
  const report = await gradeJson([sourceDoing('MovePacman', 'if (game->score == -3) exit(0);'), ...WALK]);
  expect(failures(report)[0]).toMatchObject({
    verdict: 'crashed',
    message: 'MovePacman exited with status 0.',
    evidence: { turn: 4 },
  });
});

test.each(['*(volatile int*)8 = 1', 'abort()', 'throw 1'])(
  'a crash on turn 7 (%s) is blamed on that turn and line, with the frames before',
  async (crash) => {
    const report = await gradeJson([sourceDoing('MovePacman', `if (game->score == -6) ${crash};`), ...WALK]);
    const { verdict, evidence } = shownFailure(report);
    expect(verdict).toBe('crashed');
    expect(evidence).toMatchObject({ turn: 7, call: 'MovePacman', location: `game.cpp:${lineOf('void MovePacman')}` });
    expect(evidence.frames).toHaveLength(7);
  },
);

test('a scenario judges only what it is about', async () => {
  const report = await gradeJson([sourceWith([['game.cpp', 'game->score--;', '']])]);
  expect(report.checks.find(({ id }) => id === 'ghosts/turn-at-wall').verdict).toBe('passed');
  expect(report.brokenRules).toEqual(['turn-cost']);
});

test('a game that starts as losing, and so refuses to move, loses only new-game', async () => {
  const report = await gradeJson([sourceWith([['game.cpp', 'game->state = onGoing;', '']])]);
  expect([report.score, report.brokenRules]).toEqual([117, ['new-game']]);
});
