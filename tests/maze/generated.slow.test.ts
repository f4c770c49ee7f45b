// Generated games that each invite one kind of misreading.
import { expect } from 'vitest';
import { compare, shortfalls } from '../../bench/accuracy/maze/compare.ts';
import { generateGame } from '../../bench/accuracy/maze/generate.ts';
import { compileGame, gradeGame } from '../../bench/accuracy/maze/running.ts';
import { folderWith, testOnLinux } from '../support/index.ts';

testOnLinux().for([
  ['an enemy that follows at the heels is no floor', 2, 6, { strategy: 'random-walk' }, ['many-walls']],
  ['a rule between rows is no row', 2, 29, { border: 'rules' }, ['crowded-with-treasure']],
  ['words of any length stand on a blank floor', 2, 67, { glyphs: 'words', blankFloor: 'yes' }, []],
  ['no column is dropped from the middle', 2, 82, { size: 'square' }, ['exit-in-other-corner']],
  ['no row is dropped from the end', 3, 150, { listForm: 'line-each' }, ['exit-in-other-corner']],
  ['the middle of "(1-3)" is tried', 2, 91, { asksDifficulty: 'walls' }, []],
  ['an unusual question for a name is answered with one', 2, 180, { asksName: 'yes' }, []],
  [
    'enemies that move after a refused key are automatic',
    2,
    211,
    { strategy: 'shortest-path' },
    ['invalid-costs-turn'],
  ],
  ['a lone treasure is not the exit under an enemy', 3, 1364, {}, ['enemy-always-on-exit', 'counted-treasure']],
  ['swapped keys show in a game that draws once a round', 2, 248, { drawing: 'each-round' }, ['swapped-axes']],
  [
    'a trap is trodden on until unshown lives run out',
    2,
    9,
    { improvement: 'visible-traps', showsRemaining: 'no' },
    [],
  ],
  [
    'a short line of words is no row of blank floor',
    4,
    4,
    { blankFloor: 'yes', listForm: 'line-each' },
    [],
    ['feature-not-found'],
  ],
  ['an enemy that drifts past the human may still be able to catch', 4, 209, { strategy: 'drift' }, []],
  ["an enemy's 0 is not the human's points at the exit", 5, 84, { runningScore: 'everyone' }, []],
  ["an enemy's list is not taken for the human's empty one", 6, 34, {}, ['enemy-square-refused']],
  [
    'the basic treasure is the one that pays 100, however late that shows',
    7,
    39,
    { improvement: 'kinds-sharing' },
    ['exit-pays-hundred'],
  ],
  ["an enemy's points that fit a few wins are not the human's", 7, 74, { strategy: 'greedy' }, []],
  ['the exit is judged where enemies always take treasure', 7, 134, {}, ['exit-pays-hundred', 'crowded-with-treasure']],
  ['no move is called legal after enemies have changed places', 7, 58, {}, ['enemies-swap', 'crash-at-edge']],
  ['keys are found past boards that crash', 7, 93, { drawing: 'each-round' }, ['crash-on-some-boards']],
  ['keys are found past boards with one way out', 7, 5, { drawing: 'each-round' }, ['crowded-with-treasure']],
  [
    'a pause in unknown words is passed while the keys are sought',
    7,
    159,
    { pause: 'yes', keys: 'index' },
    ['report-is-fixed-text'],
    ['pending treasure-points,exit-point'],
  ],
  [
    'a last screen without a number is no report, whoever has treasure',
    7,
    170,
    {},
    ['never-seeded', 'report-is-fixed-text'],
    ['pending wall-rate,treasure-rate,exit-ends,exit-point'],
  ],
  [
    'a chaser is not taken for a human who starts in another corner',
    8,
    24,
    { strategy: 'greedy' },
    ['start-in-other-corner'],
  ],
  ['another mode is read with the layout that was played', 8, 225, { asksDifficulty: 'walls', blankFloor: 'yes' }, []],
  ['an enemy that the human had covered has not moved', 8, 249, { strategy: 'typed' }, ['enemy-does-not-kill']],
  ['a round is finished past a key that crashes', 8, 185, { drawing: 'each-round' }, ['crash-at-edge']],
  [
    'the exit is reached over treasure',
    8,
    209,
    {},
    ['crowded-with-treasure'],
    ['pending treasure-points,exit-point,final-report'],
  ],
  [
    '"DOWN" above a board of letters is no row of it',
    9,
    18,
    { glyphs: 'letters', listPlace: 'before-board' },
    ['exit-in-other-corner'],
    ['feature-not-found'],
  ],
  [
    'the column that holds a misplaced exit is not dropped',
    9,
    287,
    { separator: 'brackets' },
    ['exit-in-other-corner'],
  ],
  [
    'a menu without the step onto an enemy refuses it, also where a wrong number is fatal',
    9,
    48,
    { keys: 'index' },
    ['enemy-square-refused', 'invalid-costs-turn'],
  ],
  [
    'the last row is not dropped for having a glyph of its own',
    100,
    1996,
    { glyphs: 'words' },
    ['exit-in-other-corner'],
    ['pending exit-point'],
  ],
  [
    'a line of five words is no row of a board five wide',
    100,
    2691,
    { showsRemaining: 'yes' },
    ['exit-in-other-corner'],
  ],
  ['a border is no row', 100, 5173, { border: 'ascii' }, ['start-in-other-corner']],
  ['a key that a list leaves out is typed all the same', 100, 5575, { keys: 'numbers' }, ['list-omits-treasure']],
  ['a line that ends in "left..." is not the row "t..."', 101, 4068, { glyphs: 'letters', separator: 'none' }, []],
  [
    'two squares are not run together to make a corner unique',
    101,
    4626,
    { enemyGlyphs: 'shared' },
    ['enemy-always-on-exit'],
  ],
  ['points that do not add up are no measure of a return or of the exit', 101, 2364, {}, ['treasure-sets-score']],
  [
    '"All right" lists no move for an enemy that never has it',
    10,
    228,
    { placing: 'fixed' },
    ['left-and-right-swapped'],
  ],
  ['a crash that some moves bring is no turn limit', 10, 273, { improvement: 'none' }, ['crash-going-back-to-top']],
  [
    'a menu is followed through a round that ends in a pause',
    10,
    282,
    { keys: 'index', drawing: 'each-round', pause: 'yes' },
    [],
  ],
  [
    'a step onto an enemy that ends as a refusal does goes to a person',
    10,
    246,
    {},
    ['enemy-square-refused', 'blocked-costs-turn'],
    ['missed enemy-square-refused', 'pending human-meets-enemy'],
  ],
  [
    "the keys in an enemy's list are no count of lives",
    11,
    97,
    { keys: 'numbers', narration: 'list', improvement: 'none' },
    [],
  ],
  ['a pause is passed before a prompt that refuses in silence', 11, 240, { pause: 'yes', invalidMessage: 'no' }, []],
  ['floor is what the human leaves behind, however rare', 12, 41, {}, ['crowded-with-treasure'], ['feature-not-found']],
  ['a digit in a name is no score', 3, 11, { names: 'short' }, []],
  ['the exit is tried with treasure left', 3, 10, {}, ['exit-wants-all-treasure']],
  ['an enemy that is asked for ever does not hold up the referee', 3, 186, {}, ['enemy-asked-again', 'trail']],
])('%s', async ([, seed, index, traits, faults, known = []]) => {
  const game = generateGame(seed, index);
  // A change to the generator must not turn these into other games unnoticed.
  expect(game.traits).toMatchObject(traits);
  expect(game.truth.faults.map(({ name }) => name)).toEqual(expect.arrayContaining(faults));
  const { report } = await gradeGame(await compileGame(game, folderWith()));
  expect(shortfalls(compare(game.truth, report))).toEqual(known);
});

testOnLinux().for([
  ['cannot be steered', 143],
  ['leaves too few moves to trust the reading', 203],
])('one board for every launch is a fault in a game that %s', async ([, index]) => {
  const game = generateGame(7, index);
  expect(game.truth.faults.map(({ name }) => name)).toContain('never-seeded');
  const { report } = await gradeGame(await compileGame(game, folderWith()));
  expect(report.brokenRules).toEqual(['board-varies']);
  expect(compare(game.truth, report).pendingRules).toContain('exit-ends');
});

testOnLinux()("a report that shows only the exit's point is not blamed for treasure that pays nothing", async () => {
  const game = generateGame(12, 92);
  expect(game.truth.faults.map(({ name }) => name)).toEqual(['treasure-pays-nothing']);
  const { report } = await gradeGame(await compileGame(game, folderWith()));
  expect(report.brokenRules).toEqual([]);
  expect(compare(game.truth, report).pendingRules).toContain('treasure-points');
});
