import { expect, test } from 'vitest';
import { replayScenario } from '../../dist/index.js';
import { example, fileWith } from '../support/index.ts';

const replay = (body) =>
  replayScenario(fileWith('case.yaml', `title: A case\nrules: [block]\n${body}\n`), {
    assignment: example('tictactoe'),
  });

const PLAIN = 'setup: [Block 9]\ninput: [5, 1]';

test('a scenario gives its calls, NewGame first, and a frame a turn', () => {
  expect(replay(PLAIN)).toMatchObject({
    setup: [{ call: 'NewGame' }, { call: 'Block 9', result: 'true' }],
    turns: [{}, { input: '5', rules: ['place-mark'] }, { input: '1', frame: { rows: ['O  ', ' X ', '  #'] } }],
  });
});

test.each([
  'setup: [NewGame, block(9)]\ninput: 5 1',
  'setup: Block 9\ninput: 5, 1',
  'Setup: |\n  Block 9\nInput: |\n  5\n  1',
  'setup: [Block 9]\ninput: 51',
  `${PLAIN}\nexpect:\n  Player: X\n  results: [true]\n  board: |\n    O__\n    | X |\n    __#`,
])('%j reads the same', (body) => {
  expect(replay(body)).toEqual(replay(PLAIN));
});

test.each([
  ['setup: [Blok 1]', /:3:9: unknown call "Blok"; did you mean "Block"/],
  ['setup: [Block]', /:3:9: Block takes 1 value/],
  ['setup: [Block a]', /:3:9: "a" is wrong for Block/],
  ['setup: [Block 1, NewGame]', /:3:18: NewGame comes once, and first/],
  ['input: [5, 0]', /:3:12: unknown input "0"/],
  ['input: 1 4 2 5 3 6', /input after the game has ended on turn 5 of 6/],
  ['expect: { stat: draw }', /unknown key "stat"; did you mean "state"/],
  ['expect: { state: draw }', /:3:18: expect.state is draw, but the reference gives playing/],
  ['expect: { board: [X__, ___, ___] }', /but the reference gives ___ \/ ___ \/ ___/],
])('%j is reported with its place and cause', (body, message) => {
  expect(() => replay(body)).toThrow(message);
});
