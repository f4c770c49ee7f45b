import { describe, expect, test } from 'vitest';
import { directionsOfPairs, hasPair } from '../../src/games/maze/model/coordinates.ts';
import { learnMoveList } from '../../src/games/maze/model/move-list.ts';
import { figuresIn, slotsOf } from '../../src/games/maze/model/numbers.ts';
import { wordingOf } from '../../src/games/maze/model/wording.ts';
import { textLinesOf } from '../../src/kit/console/screen/layout.ts';
import { recording } from '../console/recordings.ts';

const emoji = recording('emoji-typed');
const boxed = recording('boxed-chase');
const words = recording('words-menu');
const wording = wordingOf({});

const linesAfter = (game, input) => textLinesOf(game.read(game.afterInput(input)));
const valuesIn = (lines, pattern) => figuresIn(lines, pattern).map(({ value }) => value);

describe('numbers', () => {
  test.for([
    ['sentences', emoji, 17, { 'last 1 after Robin': 251, 'last 1 after Blinky': 0, 'last 1 after Clyde': 0 }],
    ['a table', words, 6, { 'last 1 after You': 0, 'last 1 after Grub': 100, 'last 1 after Snag': 0 }],
    ['a running score', boxed, 3, { 'last 1 after Score': 200 }],
  ])('can be found by the words before them in %s', ([, game, input, points]) => {
    const slots = slotsOf(figuresIn(linesAfter(game, input)));
    expect(Object.keys(points).map((slot) => slots.get(slot)?.value)).toEqual(Object.values(points));
  });

  test('a label that is repeated keeps its first and its last value', () => {
    const slots = slotsOf(figuresIn([...linesAfter(boxed, 2), ...linesAfter(boxed, 3)]));
    expect(['first', 'last'].map((end) => slots.get(`${end} 1 after Score`).value)).toEqual([100, 200]);
  });

  test('a hinted pattern alone decides what is read', () => {
    expect(valuesIn(linesAfter(emoji, 17), /Robin ends on (\d+)/dgi)).toEqual([251]);
  });

  test.for([
    ['Ann-100', [100]],
    ['Ann: -100', [-100]],
    ['Ann has 201 points after 12 turns', [201, 12]],
  ])('in "%s" are %j', ([line, values]) => {
    expect(valuesIn([line])).toEqual(values);
  });

  test('a digit that ends a name is told from a score', () => {
    expect(figuresIn(['enemy2: 100']).map(({ isInName }) => isInName)).toEqual([true, false]);
  });
});

describe('listed moves', () => {
  const promptIn = (game, output) => {
    const screen = game.read(output);
    return { screen, board: screen.boards.at(-1), place: 0 };
  };
  /** Learns from openings, where the human is in the top left corner and only a wall can close down or right. */
  const learnFrom = (game, wall) =>
    learnMoveList(
      game.openings.map((output, index) => {
        const prompt = promptIn(game, output);
        const { cells, columns } = prompt.board;
        const legal = { up: false, left: false, down: cells[columns] !== wall, right: cells[1] !== wall };
        return { ...prompt, seed: index + 1, isOpening: true, legal };
      }),
      { wording },
    );

  test.for([
    ['capitals', emoji, '🧱', emoji.afterInput(16), ['up', 'down', 'left']],
    ['a sentence above a prompt for keys', boxed, '#{1;36}', boxed.afterInput(3), ['up', 'left', 'right']],
    ['a menu of compass points', words, 'rock', words.afterInput(1), ['down', 'left']],
  ])('are learnt at the start and read later in %s', ([, game, wall, output, moves]) => {
    expect(learnFrom(game, wall)(promptIn(game, output)).offered).toEqual(moves);
  });

  test.for([
    ['compass letters', 'wall-border', '#', 3, ['right']],
    ['arrows', 'wide-emoji', '🌲', 8, ['down']],
    ['a line above help that names all four', 'side-panel', '#', 1, ['down', 'right']],
  ])('are read from %s', ([, name, wall, seed, moves]) => {
    const game = recording(name);
    expect(learnFrom(game, wall)(promptIn(game, game.opening(seed))).offered).toEqual(moves);
  });

  test('help on both sides of the list is ignored', () => {
    const help = 'Moves: UP DOWN LEFT RIGHT';
    const openings = emoji.openings.map((output) => output.replace(/^Open to .*$/m, `${help}\n$&\n${help}`));
    expect(learnFrom({ ...emoji, openings }, '🧱')(promptIn(emoji, openings[2])).offered).toEqual(['right']);
  });
});

describe('wording', () => {
  test('a message has one shape whichever moves it lists', () => {
    const [robin, robinLater, blinky] = [4, 7, 2].map((input) => wording.shapeOf(linesAfter(emoji, input)[0]));
    expect(robinLater).toBe(robin);
    expect(blinky).not.toBe(robin);
  });

  test('of the opening lines of three games, only "Press Enter" is a pause', () => {
    const lines = [emoji, boxed, words].flatMap((game) => textLinesOf(game.read(game.opening(1))));
    expect(lines.filter((line) => wording.pause.test(line))).toEqual(['Press Enter to begin.']);
  });

  test('a question that mentions Enter is no pause', () => {
    expect('Type your name and press Enter').not.toMatch(wording.pause);
  });

  test('an offer of another game is told from a request to try again', () => {
    expect('Play again? (y/n) ').toMatch(wording.anotherGame);
    expect('Invalid move, try again: ').not.toMatch(wording.anotherGame);
  });

  test('hints replace the English', () => {
    const spanish = wordingOf({ wording: { up: 'arriba', down: 'abajo', pause: 'pulsa' } });
    expect(spanish.spelledOut('Puedes ir ABAJO o arriba, not up')).toEqual(['down', 'up']);
    expect(['Pulsa Intro', 'Press Enter'].map((line) => spanish.pause.test(line))).toEqual([true, false]);
  });
});

describe('coordinates', () => {
  // Five rows of six.
  const [board] = words.read(words.opening(1)).boards;
  const [row, column] = [2, 3];
  const from = row * 6 + column;

  test('each (row, column) next to a place is a direction', () => {
    expect(directionsOfPairs('(1, 3) (3,3) [2, 2] ( 2 , 4 )', board, from)).toEqual(['up', 'down', 'left', 'right']);
  });

  test('a pair that is no neighbour keeps its position in the list', () => {
    expect(directionsOfPairs('1: (1, 2)  2: (2, 4)', board, from)).toEqual([undefined, 'right']);
  });

  test('brackets around anything else are no pair', () => {
    expect(['Go to (0, 1)', 'Key (w/a/s/d): ', 'Choose (small, large)'].map(hasPair)).toEqual([true, false, false]);
  });
});
