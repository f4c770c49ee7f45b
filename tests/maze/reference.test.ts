import { sum } from 'es-toolkit';
import { expect, test } from 'vitest';
import {
  generateBoard,
  HANDOUT_CONSTANTS,
  isSolvable,
  placesOf,
  RULE_IDS,
  replay,
} from '../../reference/maze/index.ts';
import { createRandom } from '../../reference/random.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { loadSuite } from '../../src/app/games/scenarios.ts';
import { judgeRates } from '../../src/games/maze/judge/rates.ts';
import { fileWith, grade } from '../support/index.ts';

const boards = (count, seed, feature, constants = HANDOUT_CONSTANTS) =>
  Array.from({ length: count }, (_, index) => generateBoard(createRandom(seed, index), constants, feature));
const LEGEND = new Map([
  ...['human', 'exit', 'empty', 'wall', 'enemy', 'treasure', 'trap', 'gem'].map((square) => [square, square]),
  ['crown', 'gem'],
]);
const ratesOf = (sample) =>
  judgeRates({
    starts: sample.map((board, seed) => ({ turn: { seed }, board })),
    legend: new Map([...LEGEND].filter(([glyph]) => sample.some(({ cells }) => cells.includes(glyph)))),
    undecided: [],
    constants: HANDOUT_CONSTANTS,
  }).map(({ kind }) => kind);

test('the suite names every rule, each scenario fires the rules it names, and the goldens are current', async () => {
  const assignment = loadAssignment('maze');
  const suite = loadSuite(assignment, {});
  expect(new Set(suite.flatMap(({ rules }) => rules))).toEqual(new Set(RULE_IDS));
  for (const { id, rules, script } of suite) {
    expect(
      replay(script, HANDOUT_CONSTANTS).flatMap((moment) => moment.rules),
      id,
    ).toEqual(expect.arrayContaining(rules));
  }
  expect(sum(assignment.shares.map(({ maxPoints }) => maxPoints))).toBe(85);
  expect((await grade(['record', '--check', assignment.folder])).exitCode).toBe(0);
});

test('generated boards keep their corners, and are all solvable only with that feature', () => {
  const plain = boards(500, 1);
  expect(
    plain.every(
      (board) => board.cells[0] === 'human' && board.cells.at(-1) === 'exit' && placesOf(board, 'enemy').length === 2,
    ),
  ).toBe(true);
  expect(plain.every(isSolvable)).toBe(false);
  expect(boards(500, 1, 'always-solvable').every(isSolvable)).toBe(true);
});

test.for([undefined, 'always-solvable', 'treasure-kinds', 'traps'])(
  'the rates of a correct generator (%s) are never accused',
  (feature) => {
    for (let seed = 0; seed < 25; seed++) expect(ratesOf(boards(500, seed, feature))).toEqual(['pass', 'pass']);
  },
);

test.for([
  [{ wallPercent: 10 }, ['fault', 'pass']],
  [{ wallPercent: 30 }, ['fault', 'pass']],
  [{ treasurePercent: 3 }, ['pass', 'fault']],
  [{ treasurePercent: 20 }, ['pass', 'fault']],
])('a generator with %o is accused of that rate alone', ([change, verdicts]) => {
  expect(ratesOf(boards(500, 1, undefined, { ...HANDOUT_CONSTANTS, ...change }))).toEqual(verdicts);
});

test('walls that are only kept off the squares next to start and exit go to a person', () => {
  const opened = boards(500, 1).map(({ columns, cells }) => ({
    columns,
    cells: cells.map((square, place) => (square === 'wall' && [1, 4, 11, 14].includes(place) ? 'empty' : square)),
  }));
  expect(ratesOf(opened)[0]).toBe('unclear');
});

test.for([
  ['input: [down]', 'give a "board" or a "seed"'],
  ['board: |\n  _X\n', 'exactly one H'],
  ['board: |\n  HX\ninput: [right, left]', 'input after the game has ended'],
  ['board: |\n  H$X\ninput: [right]\nexpect: { points: [0] }', 'the reference gives [100]'],
])('a bad scenario is explained: %j', async ([body, complaint]) => {
  const { exitCode, stderr } = await grade([
    'show',
    fileWith('bad.yaml', `title: Bad\nassignment: maze\nrules: [move-step]\n${body}\n`),
  ]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain(complaint);
});
