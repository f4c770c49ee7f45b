import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MOST_SHOWN, screensOf } from '../../src/app/review/play/screens.ts';

/** `^` stands for the escape character. Each later output follows a typed `go`. */
const shown = (...outputs) =>
  screensOf(
    outputs.map((output, index) => ({ input: index ? 'go' : undefined, output: output.replaceAll('^', '\x1b') })),
  ).map(({ text }) => text);

test.for([
  ['only what is new, without the echo', ['one\n> ', 'two\n> '], ['one\n>', 'two\n>']],
  ['no colours or titles', ['^]0;title\x07^[1;31mred^[0m ^[?25lplain'], ['red plain']],
  ['a line that is written over', ['10%\r20%\rdone^[K!\nab\bc\td'], ['done!\nac      d']],
  ['a cleared screen without the last one', ['a long line\nb\n', '^[2J^[Hc\n'], ['a long line\nb', 'c']],
  ['a message that was cleared before the next prompt', ['a\n', 'Treasure!\n^[H^[Jb'], ['a', 'Treasure!\nb']],
  ['the whole window when one square is redrawn', ['H.\n..\n', '^[1;1H.^[2;2HH^[3;1H^[K'], ['H.\n..', '..\n.H']],
  ['a board that is redrawn by moving up past the echo', ['H.\n> ', '^[2A.H\n^[2K> '], ['H.\n>', '.H\n>']],
  ['wide characters in two columns', ['🧱🧱x^[1;3H👻'], ['🧱👻x']],
  ['joined emoji whole', ['🧑🏽‍🚀⬜️é'], ['🧑🏽‍🚀⬜️é']],
  ['coloured blanks as shades', ['^[41m  ^[42m  ^[41m  ^[0m  ^[44ma b^[0m'], ['░░██░░  a b']],
  ['curses with no echo', ['^[?1049h^[H^[2J^(0lq^[2bk^(B\nH', '\b.H'], ['┌───┐\nH', '┌───┐\n.H']],
  ['marks that reorder text as text', ['a\u202eb'], ['a\\u202eb']],
])('a screen shows %s', ([, outputs, expected]) => {
  expect(shown(...outputs)).toEqual(expected);
});

test('no control character reaches a screen', () => {
  const pieces = [...'^^^[[];?0129HJKAPb@m(\\ a\n\r\b\t\0\x07\x9b🧱\u0301', '999999999999'];
  const output = fc.array(fc.constantFrom(...pieces), { maxLength: 60 }).map((parts) => parts.join(''));
  fc.assert(fc.property(output, output, (...outputs) => !/[^\P{Cc}\n]/u.test(shown(...outputs).join(''))));
});

test('a flood keeps its end, and a long game its last screens', () => {
  const flood = `${'0123456789\n'.repeat(30_000)}the end`;
  const [text] = shown(flood);
  expect(text).toMatch(/^…\n0123456789\n[\s\S]*the end$/);
  expect(text.length).toBeLessThanOrEqual(MOST_SHOWN.screen);
  const game = shown(...Array(120).fill(`${'x'.repeat(400)}\n`.repeat(60)));
  expect([game[0], game.at(-1).length > 19_000]).toEqual(['…', true]);
  expect(game.join('').length).toBeLessThan(MOST_SHOWN.game + 120);
});
