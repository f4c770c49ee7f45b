import { describe, expect, test } from 'vitest';
import { learnMoveList } from '../../src/games/maze/play/move-list.ts';
import { directionsOfPairs, hasPair } from '../../src/games/maze/screen/coordinates.ts';
import { numbersIn, scoresIn } from '../../src/games/maze/screen/scores.ts';
import {
  dangersIn,
  isPause,
  offersAnotherGame,
  soundsFinal,
  spelledOut,
  templateOf,
} from '../../src/games/maze/screen/wording.ts';
import { textLinesOf } from '../../src/kit/console/screen/layout.ts';
import { recording } from '../console/recordings.ts';

const emoji = recording('emoji-typed');
const boxed = recording('boxed-chase');
const words = recording('words-menu');

const linesAfter = (game, input) => textLinesOf(game.read(game.afterInput(input)));
const pointsIn = (lines, pattern) => Object.fromEntries(scoresIn(lines, pattern));

describe('points', () => {
  test.for([
    ['sentences', emoji, 17, { Robinendson: 251, Blinkyendson: 0, Clydeendson: 0 }],
    ['a table', words, 6, { You: 0, Grub: 100, Snag: 0 }],
    ['a running score', boxed, 3, { Score: 200 }],
  ])('are read from %s', ([, game, input, points]) => {
    expect(pointsIn(linesAfter(game, input))).toEqual(points);
  });

  test('lives and the numbers of a menu are numbers but not points', () => {
    const lines = linesAfter(words, 1).slice(-4);
    expect(numbersIn(lines)).toEqual([2, 1, 2]);
    expect(pointsIn(lines)).toEqual({});
  });

  test('a label that is repeated keeps both values, the later under the plain label', () => {
    expect(pointsIn([...linesAfter(boxed, 2), ...linesAfter(boxed, 3)])).toEqual({ Score: 200, 'Score+': 100 });
  });

  test('a hinted pattern alone decides what is read', () => {
    expect(pointsIn(linesAfter(emoji, 17), /Robin ends on (\d+)/gi)).toEqual({ Robinendson: 251 });
  });

  test.for([
    ['Enemy 2: 100', [100]],
    ['Ann-100', [100]],
    ['Ann: -100', [-100]],
    ['Ann has 201 points after 12 turns', [201]],
    ['Ann is at (2, 3)', []],
  ])('in "%s" are %j', ([line, points]) => {
    expect([...scoresIn([line]).values()]).toEqual(points);
  });
});

describe('listed moves', () => {
  const positionIn = (game, output) => {
    const screen = game.read(output);
    return { screen, board: screen.boards.at(-1) };
  };
  /** Learns from openings, where the human is in the top left corner and only a wall can close down or right. */
  const learnFrom = (game, wall) =>
    learnMoveList(
      game.openings.map((output) => {
        const position = positionIn(game, output);
        const { cells, columns } = position.board;
        const legal = { up: false, left: false, down: cells[columns] !== wall, right: cells[1] !== wall };
        return { position, place: 0, legal };
      }),
    );

  test.for([
    ['capitals', emoji, '🧱', emoji.afterInput(16), ['up', 'down', 'left']],
    ['a sentence above a prompt for keys', boxed, '#{1;36}', boxed.afterInput(3), ['up', 'left', 'right']],
    ['a menu of compass points', words, 'rock', words.afterInput(1), ['down', 'left']],
  ])('are learnt at the start and read later in %s', ([, game, wall, output, moves]) => {
    const { readMoves, agreement } = learnFrom(game, wall);
    expect(agreement).toBe(1);
    expect(readMoves(positionIn(game, output), 0)).toEqual(moves);
  });

  test.for([
    ['compass letters', 'wall-border', '#', 3, ['right']],
    ['arrows', 'wide-emoji', '🌲', 8, ['down']],
    ['a line above help that names all four', 'side-panel', '#', 1, ['down', 'right']],
  ])('are read from %s', ([, name, wall, seed, moves]) => {
    const game = recording(name);
    const { readMoves, agreement } = learnFrom(game, wall);
    expect(agreement).toBe(1);
    expect(readMoves(positionIn(game, game.opening(seed)), 0)).toEqual(moves);
  });

  test('help on both sides of the list is ignored', () => {
    const help = 'Moves: UP DOWN LEFT RIGHT';
    const openings = emoji.openings.map((output) => output.replace(/^Open to .*$/m, `${help}\n$&\n${help}`));
    const { readMoves } = learnFrom({ ...emoji, openings }, '🧱');
    expect(readMoves(positionIn(emoji, openings[2]), 0)).toEqual(['right']);
  });

  test('"left" after a count of turns is no direction', () => {
    expect(spelledOut('Go north or left. Turns left: 3')).toEqual(['up', 'left']);
  });
});

describe('wording', () => {
  test('a message has one template whichever moves it lists', () => {
    const [robin, robinLater, blinky] = [4, 7, 2].map((input) => templateOf(linesAfter(emoji, input)[0]));
    expect(robinLater).toBe(robin);
    expect(blinky).not.toBe(robin);
  });

  test('of the opening lines of three games, only "Press Enter" is a pause', () => {
    const lines = [emoji, boxed, words].flatMap((game) => textLinesOf(game.read(game.opening(1))));
    expect(lines.filter(isPause)).toEqual(['Press Enter to begin.']);
  });

  test('a question that mentions Enter is no pause', () => {
    expect(isPause('Type your name and press Enter')).toBe(false);
  });

  test('lives and pits are dangers, and a refusal is not', () => {
    expect(dangersIn(linesAfter(words, 1))).toEqual(['lives: 2']);
    expect(dangersIn(['You fall into a pit.'])).toEqual(['pit']);
    expect(dangersIn(linesAfter(boxed, 1))).toEqual([]);
  });

  test('an offer of another game is told from a request to try again', () => {
    expect(offersAnotherGame('Play again? (y/n) ')).toBe(true);
    expect(offersAnotherGame('Invalid move, try again: ')).toBe(false);
  });

  test('an ending sounds final, and a refusal does not', () => {
    expect(soundsFinal('You were caught. Game over!')).toBe(true);
    expect(soundsFinal(emoji.afterInput(1))).toBe(false);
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
