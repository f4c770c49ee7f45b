import { chunk, mapValues } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { isSameBoard, textLinesOf } from '../../src/kit/console/screen/layout.ts';
import { rivalLayouts } from '../../src/kit/console/screen/learn-layout.ts';
import { charactersOf, plainText } from '../../src/kit/console/screen/lines.ts';
import { recording } from './recordings.ts';

const emoji = recording('emoji-typed');
const boxed = recording('boxed-chase');
const words = recording('words-menu');
const walled = recording('wall-border');
const coloured = recording('colour-only');
const panel = recording('side-panel');
const wide = recording('wide-emoji');
const bracketed = recording('brackets-crlf');

/** The rows of each board in an output. */
const boardsIn = (game, output) => game.read(output).boards.map(({ cells, columns }) => chunk(cells, columns));
/** Rows of squares parted by spaces. `_` is a blank square, and `names` has any other abbreviations. */
const grid = (rows, names = {}) =>
  rows.map((row) => row.split(' ').map((square) => ({ _: '', ...names })[square] ?? square));

describe('learning a layout', () => {
  test.for([
    ['emoji without gaps', emoji, 4, 4, ['🧑🏽‍🚀', '🏁']],
    ['coloured letters in boxes', boxed, 6, 6, ['@{1;36}', 'X{1;36}']],
    ['words in numbered rows and columns', words, 5, 6, ['YOU', 'door']],
    ['a border drawn like the walls', walled, 4, 4, ['H', 'X']],
    ['background colours alone', coloured, 5, 5, ['{44}', '{42}']],
    ['a board with a side panel', panel, 4, 4, ['H', 'X']],
    ['wide emoji on a blank floor', wide, 6, 6, ['🐭', '🚪']],
    ['bracketed squares', bracketed, 4, 4, ['P1', 'EX']],
  ])('finds the size and the unique glyphs of %s', ([, { layout }, rows, columns, uniqueGlyphs]) => {
    expect([layout.rows.length, layout.columns.length]).toEqual([rows, columns]);
    expect(layout.uniqueGlyphs).toEqual(uniqueGlyphs);
  });

  test('takes no row or column number for a glyph', () => {
    expect(words.layout.glyphs).toEqual(new Set(['YOU', 'path', 'rock', 'troll', 'pit', 'gold', 'door']));
  });

  test('finds no board in prose', () => {
    const prose = words.openings.map((output) => output.replace(/^[\d ] {2}.*\n/gm, ''));
    expect(prose[0]).toContain('mind the trolls');
    expect([...rivalLayouts(prose)]).toEqual([]);
  });

  test('finds no board in a table of scores', () => {
    expect([...rivalLayouts(words.openings.map(() => words.afterInput(6)))]).toEqual([]);
  });
});

describe('reading a board', () => {
  test('an emoji of several code points is one square', () => {
    expect(boardsIn(emoji, emoji.opening(3))).toEqual([
      grid(['🧑🏽‍🚀 ⬜️ 👻 ⬜️', '🧱 ⬜️ ⬜️ ⬜️', '⬜️ 🧱 💎 ⬜️', '👻 ⬜️ 🧱 🏁']),
    ]);
  });

  test('boxes are left out, and a glyph carries its colour unless it is blank', () => {
    const codes = { '@': '1;36', '#': '1;36', X: '1;36', $: '1;33', M: '1;31' };
    const colours = mapValues(codes, (code, glyph) => `${glyph}{${code}}`);
    expect(boardsIn(boxed, boxed.opening(1))).toEqual([
      grid(['@ _ $ _ _ #', '# # # _ _ $', '# M _ _ _ _', '_ _ $ _ # _', '# _ # # _ #', '_ _ M _ _ X'], colours),
    ]);
  });

  test('a word is one square, and the numbers around the board are left out', () => {
    expect(boardsIn(words, words.afterInput(3))).toEqual([
      grid([
        'path path rock rock path path',
        'path path path path rock rock',
        'rock YOU rock path path pit',
        'path path path path path troll',
        'path path rock path troll door',
      ]),
    ]);
  });

  test('a border is left out though it is drawn like the walls inside', () => {
    expect(boardsIn(walled, walled.opening(1))).toEqual([grid(['H _ # E', '_ _ _ _', '# # _ #', '_ E _ X'])]);
  });

  test('blank squares are told apart by their background', () => {
    const backgrounds = { H: '{44}', '.': '{47}', '#': '{40}', E: '{41}', $: '{43}', X: '{42}' };
    expect(boardsIn(coloured, coloured.opening(1))).toEqual([
      grid(['H . # . E', '. . . # #', '. # . $ .', '# E # . .', '# . . . X'], backgrounds),
    ]);
  });

  test('two spaces among wide emoji are one square', () => {
    expect(boardsIn(wide, wide.opening(1))).toEqual([
      grid(['🐭 _ 🌲 _ _ _', '_ 🐱 🌲 🌲 _ 🌲', '_ 👑 🌲 _ 🌲 _', '_ 🌲 _ _ _ _', '_ 🐱 _ _ _ _', '_ _ _ _ _ 🚪']),
    ]);
  });

  test('brackets and Windows line ends are left out', () => {
    expect(boardsIn(bracketed, bracketed.opening(1))).toEqual([
      grid(['P1 _ ## M!', '_ _ _ _', '## ## _ ##', '_ M! ## EX']),
    ]);
  });

  test('a side panel is text and not squares', () => {
    expect(boardsIn(panel, panel.opening(1))).toEqual([grid(['H . # E', '. . . .', '# # . #', '. E . X'])]);
    expect(textLinesOf(panel.read(panel.opening(1))).map((line) => line.trim())).toEqual([
      'Key: H is you',
      'Avoid every E',
      'Open to Robin: DOWN RIGHT',
      'Type up, down, left or right:',
    ]);
  });

  test('a prompt that runs into the first row does not hide the board', () => {
    expect(boardsIn(emoji, `Which way? ${emoji.afterInput(2).trimStart()}`)).toEqual([
      grid(['⬜️ 🧑🏽‍🚀 👻 ⬜️', '🧱 ⬜️ ⬜️ ⬜️', '⬜️ 🧱 💎 ⬜️', '👻 ⬜️ 🧱 🏁']),
    ]);
  });

  test('boards are the same only if every square is', () => {
    const [start, moved] = [emoji.opening(3), emoji.afterInput(2)].map((output) => emoji.read(output).boards[0]);
    expect(isSameBoard(start, emoji.read(emoji.opening(3)).boards[0])).toBe(true);
    expect(isSameBoard(start, moved)).toBe(false);
  });
});

describe('reading the text around boards', () => {
  const passagesIn = (game, output) => game.read(output).passages.map((lines) => lines.map(({ text }) => text));

  test('text is grouped by the board that it comes before or after', () => {
    expect(passagesIn(boxed, `${boxed.afterInput(2)}\n${boxed.afterInput(3)}`)).toEqual([
      ['Score: 100'],
      ['You may go up down right.', 'Key (w/a/s/d): ', 'Score: 200'],
      ['You may go up left right.', 'Key (w/a/s/d): '],
    ]);
  });

  test.for([
    ['a refusal', emoji, 1, ['That way is not open.', 'Which way? ']],
    ['a table of scores', words, 6, ['NAME    SCORE', 'You     0', 'Grub    100', 'Snag    0']],
  ])('%s is text and no board', ([, game, input, lines]) => {
    expect(boardsIn(game, game.afterInput(input))).toEqual([]);
    expect(passagesIn(game, game.afterInput(input))).toEqual([lines]);
  });

  test('a board that is cut off is no board', () => {
    const [threeRows] = bracketed.opening(1).split('[  ][M!][##][EX]');
    expect(boardsIn(bracketed, threeRows)).toEqual([]);
    expect(textLinesOf(bracketed.read(threeRows))).toEqual([
      '[P1][  ][##][M!]',
      '[  ][  ][  ][  ]',
      '[##][##][  ][##]',
    ]);
  });
});

describe('escape codes', () => {
  test('plain text has neither colours nor the codes that clear the terminal', () => {
    expect(plainText(boxed.afterInput(2)).trimStart().split('\n').slice(0, 3)).toEqual([
      'Score: 100',
      '+---+---+---+---+---+---+',
      '|   |   |   | # |   |   |',
    ]);
  });

  test('a colour ends at its reset, and a blank has no foreground colour', () => {
    const firstRow = boxed
      .opening(1)
      .split('\n')
      .find((line) => line.includes('@'));
    expect(charactersOf(firstRow).filter(({ style }) => style)).toEqual([
      { text: '@', style: '1;36' },
      { text: '$', style: '1;33' },
      { text: '#', style: '1;36' },
    ]);
  });
});
