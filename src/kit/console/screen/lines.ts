import { memoized } from './memoized.ts';

/** One character as a reader sees it, with the colours that it is drawn in. */
export interface StyledCharacter {
  text: string;
  style: string;
}

export interface Line {
  /** Without escape codes. */
  text: string;
  /** With the colour codes that apply to it, so that it can be read alone. */
  styled: string;
  /** Text that stands beside a row of the board. */
  sideText?: string;
}

const ESCAPE = '\u001b';
const COLOUR = new RegExp(`${ESCAPE}\\[([\\d;]*)m`, 'g');
const NEW_LINE = new RegExp(`${ESCAPE}\\[[\\d;]*[HfJ]|${ESCAPE}c|\\f|\\r*\\n`);
const OTHER_CODES = new RegExp(`${ESCAPE}(\\[[\\d;?]*[A-Za-ln-z]|\\(B)|[\\r\\0\\u0007]`, 'g');
// Not Intl.Segmenter, which is slow and joins a stray joiner to the next square.
const CHARACTER = /\p{RI}\p{RI}|.(?:\p{M}|\p{Emoji_Modifier}|\u200d(?:[♀♂⚕⚖✈☠❤⬛]|\p{Extended_Pictographic})?)*/gsu;
const MOST_LINES = 600;
const LONGEST_LINE = 4000;

const readLine = memoized((raw): Line & { styleAfter: string } => {
  const styled = raw.replace(OTHER_CODES, '');
  let styleAfter = '';
  for (const [, codes = ''] of styled.matchAll(COLOUR)) styleAfter = restyled(styleAfter, codes);
  return { text: styled.replace(COLOUR, ''), styled, styleAfter };
});

export function linesOf(output: string): Line[] {
  let style = '';
  return output.split(NEW_LINE, MOST_LINES).map((part) => {
    const line = readLine((style ? `${ESCAPE}[${style}m` : '') + part.slice(0, LONGEST_LINE));
    style = line.styleAfter;
    return line;
  });
}

/** The pattern's first group becomes the line's `styled`, and the rest its `sideText`. */
export function splitOffSideText(line: Line, row: RegExp | undefined): Line {
  const own = row?.exec(line.styled)?.[1];
  return own === undefined ? line : { text: line.text, styled: own, sideText: plainText(line.styled.replace(own, '')) };
}

export function plainText(output: string): string {
  return linesOf(output)
    .map(({ text }) => text)
    .join('\n');
}

export function charactersOf(styled: string): StyledCharacter[] {
  let style = '';
  const characters: StyledCharacter[] = [];
  for (const [index, part] of styled.split(COLOUR).entries()) {
    if (index % 2 === 1) style = restyled(style, part);
    else
      for (const text of part.match(CHARACTER) ?? [])
        characters.push({ text, style: style && /^\s/.test(text) ? backgroundOf(style) : style });
  }
  return characters;
}

/** The style is kept in one order, so that the same look always has the same name. */
export function restyled(style: string, codes: string): string {
  return styleOf(`${style};${codes || '0'}`);
}

const styleOf = memoized((codes) => {
  const slots = new Map<string, string>();
  for (const code of codes.match(/[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+/g) ?? []) {
    const number = Number.parseInt(code, 10);
    if (number === 0) slots.clear();
    else if (number === 39) slots.delete('ink');
    else if (number === 49) slots.delete('paper');
    else if (number >= 22 && number <= 29) slots.delete(String(number === 22 ? 1 : number - 20));
    else slots.set(slotOf(number), code);
  }
  return [...slots.values()].sort().join(';');
});

function slotOf(code: number): string {
  const tens = Math.floor(code / 10);
  return tens === 3 || tens === 9 ? 'ink' : tens === 4 || tens === 10 ? 'paper' : String(code);
}

/** Only the background shows on a blank. */
export function backgroundOf(style: string): string {
  const codes: string[] = style.match(/[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+/g) ?? [];
  return codes.includes('7') ? style : (codes.find((code) => slotOf(Number.parseInt(code, 10)) === 'paper') ?? '');
}
