// As much of a terminal as students' programs and curses use. Codes that move or erase are obeyed; the rest are dropped.

import { memoize } from 'es-toolkit';
import stringWidth from 'string-width';
import { backgroundOf, restyled } from '../screen/lines.ts';
import { Page } from './page.ts';

const ESCAPE = '\u001b';
const TOKEN = new RegExp(
  [
    `${ESCAPE}\\[(?<numbers>[0-?]*)[ -/]*(?<command>[@-~]?)`,
    // A window's title, or the like.
    `${ESCAPE}[\\]PX^_][^\\n\u0007${ESCAPE}]*`,
    `${ESCAPE}(?<short>[ -/]*[0-~]?)`,
    // Blanks with nothing else between two changes of colour.
    `(?<=${ESCAPE}\\[[\\d;]{0,40}m)(?<swatch> +)(?=${ESCAPE}|\\r?\\n)`,
    '(?<text>\\P{Cc}+)',
    '[^]',
  ].join('|'),
  'gu',
);
const ZERO_WIDTH = /[\p{M}\p{Cf}]/u;
const CONTROLS = /\p{Cc}/gu;
const FULL_SCREEN_MODE = /^\?(1049|1047|47)$/;
const TAB_STOP = 8;
const LONGEST_STYLE = 100;
const MOST_REPEATS = 200;
/** What curses draws boxes with. */
const LINE_DRAWING = new Map([...'ajklmnqtuvwx~'].map((letter, index) => [letter, '▒┘┐┌└┼─├┤┴┬│·'[index]]));

/** Some boards have squares that differ only in colour. Each colour gets one of these, in the order that they come. */
const SHADES = '░█▒▓▚▤▥▦▧▨';

const widthOf = memoize((character: string) => (ZERO_WIDTH.test(character) ? 0 : stringWidth(character)));

export class Terminal {
  readonly #page = new Page();
  readonly #backgrounds: string[] = [];
  #style = '';
  #saved = { row: 0, column: 0 };
  #lastCharacter = ' ';
  /** As under curses: nothing is echoed, and only what changes is drawn. */
  #isFullScreen = false;
  #drawsLines = false;

  /** A person types a line. Its echo shows only if the program later redraws round it. */
  enter(line: string): void {
    if (!this.#isFullScreen) {
      this.#write(line.replace(CONTROLS, ''));
      this.#page.newLine();
    }
    this.#page.markRead();
  }

  /** The rows that a person then has to read. */
  show(output: string): string[] {
    for (const { 0: token, groups: { numbers, command = '', short, swatch, text } = {} } of output.matchAll(TOKEN)) {
      if (numbers !== undefined) this.#obey(command, numbers);
      else if (short !== undefined) this.#obeyShort(short);
      else if (swatch) this.#repeat(this.#shade(), swatch.length);
      else if (text) this.#write(text);
      else this.#obeyControl(token);
    }
    return this.#page.read(this.#isFullScreen);
  }

  #write(text: string): void {
    for (const character of text) this.#put((this.#drawsLines && LINE_DRAWING.get(character)) || character);
  }

  #put(character: string): void {
    this.#lastCharacter = character;
    this.#page.put(character, widthOf(character));
  }

  #obeyControl(control: string): void {
    const page = this.#page;
    const { row, column } = page.cursor;
    if ('\n\v\f'.includes(control)) page.newLine();
    if (control === '\r') page.moveTo(row, 0);
    if (control === '\b') page.moveTo(row, column - 1);
    if (control === '\t') page.moveTo(row, column - (column % TAB_STOP) + TAB_STOP);
  }

  #obeyShort(code: string): void {
    const page = this.#page;
    if (code === '7') this.#saved = page.cursor;
    if (code === '8') page.moveTo(this.#saved.row, this.#saved.column);
    if (code === 'M') page.moveTo(page.cursor.row - 1, page.cursor.column);
    if (code.startsWith('(')) this.#drawsLines = code === '(0';
    if (code !== 'c') return;
    page.clear();
    page.moveTo(0, 0);
  }

  #obey(command: string, numbers: string): void {
    const page = this.#page;
    if (FULL_SCREEN_MODE.test(numbers)) this.#isFullScreen = command === 'h';
    if (!/^[\d;]*$/.test(numbers)) return;
    const { row, column } = page.cursor;
    const [first = 0, second = 0] = numbers.split(';').map(Number);
    const count = Math.max(1, first);
    const actions: Record<string, () => void> = {
      A: () => page.moveTo(row - count, column),
      B: () => page.moveTo(row + count, column),
      C: () => page.moveTo(row, column + count),
      D: () => page.moveTo(row, column - count),
      E: () => page.moveTo(row + count, 0),
      F: () => page.moveTo(row - count, 0),
      G: () => page.moveTo(row, count - 1),
      d: () => page.moveTo(count - 1, column),
      H: () => page.moveTo(count - 1, second - 1),
      f: () => page.moveTo(count - 1, second - 1),
      J: () => this.#eraseInWindow(first),
      K: () => page.erase(first === 0 ? column : 0, first === 1 ? column + 1 : undefined),
      X: () => page.erase(column, column + count),
      P: () => page.splice(count, 0),
      '@': () => page.splice(0, count),
      b: () => this.#repeat(this.#lastCharacter, Math.min(count, MOST_REPEATS)),
      m: () => this.#restyle(numbers),
      s: () => this.#obeyShort('7'),
      u: () => this.#obeyShort('8'),
    };
    actions[command]?.();
  }

  /** Part 3 is the rows that have scrolled away. */
  #eraseInWindow(part: number): void {
    if (part === 0) this.#page.eraseBelow();
    else if (part < 3) this.#page.clear();
  }

  #repeat(character: string, count: number): void {
    for (let done = 0; done < count; done++) this.#put(character);
  }

  #restyle(codes: string): void {
    const style = restyled(this.#style, codes);
    // Made-up codes would pile up.
    this.#style = style.length > LONGEST_STYLE ? '' : style;
  }

  #shade(): string {
    const background = backgroundOf(this.#style);
    if (!background) return ' ';
    const known = this.#backgrounds;
    if (!known.includes(background) && known.length < SHADES.length) known.push(background);
    return SHADES[known.indexOf(background)] ?? '?';
  }
}
