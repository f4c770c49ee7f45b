import { expect, test } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { checkHints, takesHints } from '../../src/app/review/play/hints.ts';
import { canPlay } from '../../src/app/review/play/player.ts';
import { draftHints } from '../../src/games/maze/hints.ts';
import { courseWith } from '../support/runs.ts';

const [maze, pacman, program] = ['maze', 'pacman', courseWith()].map((name) => loadAssignment(name));

test('Maze takes hints, and it and a plain program can be played', () => {
  expect([maze, pacman, program].map(takesHints)).toEqual([true, false, false]);
  expect([maze, pacman, program].map(canPlay)).toEqual([true, false, true]);
  expect(checkHints('answers: []', pacman)).toEqual(['pacman takes no hints']);
});

test("the referee's draft is good, also with its examples in force", () => {
  const draft = draftHints({});
  expect(checkHints(draft, maze)).toEqual([]);
  expect(checkHints(draft.replace(/^# (?!feature)/gm, ''), maze)).toEqual([]);
});

test.for([
  ['answers: []\nlegnd: {}', /^line 2: .*legend/],
  ['answers: []\n\nfeature: lasers', /^line 3: "feature" is wrong/],
  ['patterns:\n  moves: "("', /^line 2: "patterns.moves" .*regular expression/],
  ["layout:\n  square: '\\#'", /^line 2: "layout.square" .*regular expression/],
  ['legend:\n  wall: *', /^line 2: \* needs quotes/],
  ['', /^line 1: expected lines/],
  [`# ${'x'.repeat(2 ** 20)}`, /over the limit/],
])('bad hints are refused with their line: %#', ([text, problem]) => {
  expect(checkHints(text, maze)).toEqual([expect.stringMatching(problem)]);
});
