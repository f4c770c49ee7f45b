import { expect, test } from 'vitest';
import { example, gradeJson, testOnLinux } from './support/index.ts';

test('a Pac-Man source is built and graded', async () => {
  expect(await gradeJson([example('pacman', 'leaky-with-global')])).toMatchObject({
    assignment: 'pacman',
    score: 107,
    brokenRules: ['end-game'],
  });
});

testOnLinux()('a Maze source is built and graded', async () => {
  expect(await gradeJson([example('maze', 'emoji-typed')])).toMatchObject({
    assignment: 'maze',
    score: 85,
    exitCode: 0,
  });
});

test("a source for a course's own game is built and graded", async () => {
  expect(await gradeJson([example('tictactoe', 'solution'), '--assignment', example('tictactoe')])).toMatchObject({
    assignment: 'tictactoe',
    score: 20,
    exitCode: 0,
  });
});
