import { describe, expect, test } from 'vitest';
import { compare } from '../../src/kit/model/compare.ts';
import { resultOf } from '../../src/kit/model/evidence.ts';
import { mistakeCalled, model, scriptOf, trialWith } from '../support/model.ts';

const WALK = scriptOf('C_._.', 'ddd');
const RIGHT = ['0 2 onGoing |C . .|', '-1 2 onGoing | C. .|', '8 1 onGoing |  C .|', '7 1 onGoing |   C.|'];

const compared = (script, frames, more) => compare(model, trialWith(script, frames, more));
const sentenceOn = (trial) => resultOf(model, trial, { kind: 'play', comparison: compare(model, trial) }).message;

test('the right frames agree to the end', () => {
  expect(compared(WALK, RIGHT)).toMatchObject({ first: undefined, reach: Infinity, agreedTurns: [0, 1, 2, 3] });
});

test('a wrong cell is the first difference, and ends the comparison', () => {
  const trial = trialWith(WALK, RIGHT.with(1, '-1 2 onGoing |CC. .|'));
  expect(compare(model, trial)).toMatchObject({
    first: { kind: 'frame', turn: 1, facts: [], cells: [{ row: 0, column: 0 }] },
    reach: 4,
    agreedTurns: [0],
  });
  expect(sentenceOn(trial)).toBe("Row 0, column 0 holds 'C'; it should hold a blank.");
});

test('a counter is held to its change, so one wrong amount spoils one turn', () => {
  const trial = trialWith(WALK, [...RIGHT.slice(0, 2), '3 1 onGoing |  C .|', '2 1 onGoing |   C.|']);
  expect(compare(model, trial)).toMatchObject({ first: { turn: 2, facts: ['score'] }, agreedTurns: [0, 1, 3] });
  expect(sentenceOn(trial)).toBe('The score changed by +4; it should change by +9.');
});

test('any other fact is held to its value', () => {
  const trial = trialWith(WALK, RIGHT.with(2, '8 1 winning |  C .|'));
  expect(compare(model, trial)).toMatchObject({ first: { turn: 2, facts: ['state'] }, agreedTurns: [0, 1] });
  expect(sentenceOn(trial)).toBe('The state is winning; it should be onGoing.');
});

test.each([
  ['a shorter row', '0 2 onGoing |C . |'],
  ['a longer row', '0 2 onGoing |C . . |'],
  ['one more row, though it is empty', '0 2 onGoing |C . .||'],
])('%s differs', (_, frame) => {
  expect(compared(WALK, RIGHT.with(0, frame)).first).toMatchObject({ kind: 'frame', turn: 0 });
});

test('a wrong result is blamed on its call, and a missing frame on its turn', () => {
  expect(compared(WALK, RIGHT, { results: [true, false, true] }).first).toMatchObject({ kind: 'result', call: 1 });
  expect(compared(WALK, RIGHT, { results: [true] }).first).toMatchObject({ kind: 'fault', call: 1 });
  expect(compared(WALK, RIGHT.slice(0, 2)).first).toMatchObject({ kind: 'fault', turn: 2 });
});

test('with a mistake made the rule, a program that makes it agrees and a correct one does not', () => {
  const free = [mistakeCalled('turn-cost/free-always')];
  const frames = ['0 2 onGoing |C . .|', '0 2 onGoing | C. .|', '10 1 onGoing |  C .|', '10 1 onGoing |   C.|'];
  expect(compare(model, trialWith(WALK, frames), free).first).toBeUndefined();
  expect(compare(model, trialWith(WALK, RIGHT), free).first).toMatchObject({ turn: 1, facts: ['score'] });
});

describe("Pac-Man's open readings", () => {
  const CAUGHT = scriptOf('C<.>_', 'i');
  const START = '0 1 onGoing |C@.@ |';

  test.each([
    ['as the reference draws it', '|@ . @|', true],
    ['Pacman drawn over his killer', '|C . @|', true],
    ['later ghosts left where they were', '|@ .@ |', true],
    ['both at once', '|C .@ |', true],
    ['the killer left where it was', '|C@. @|', false],
    ['Pacman drawn over another ghost', '|@ . C|', false],
  ])('a losing frame with %s', (_, rows, isAllowed) => {
    expect(compared(CAUGHT, [START, `-1 1 losing ${rows}`]).first === undefined).toBe(isAllowed);
  });

  test('ghosts may look either way in a winning frame, and only there', () => {
    expect(compared(scriptOf('Co#^', 'd'), ['0 1 onGoing |Co#@|', '49 0 winning | C#@|']).first).toBeUndefined();
    expect(compared(scriptOf('Co.#^', 'd'), ['0 2 onGoing |Co.#@|', '49 1 onGoing | C.#@|']).first.cells).toEqual([
      { row: 0, column: 4 },
    ]);
  });
});
