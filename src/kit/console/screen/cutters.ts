import { range, uniq, uniqBy } from 'es-toolkit';
import { charactersOf, plainText, type StyledCharacter } from './lines.ts';
import { memoized } from './memoized.ts';

/** A way to cut a line into squares. Each square is named by its text and colours; a blank one by ''. */
export type Cutter = (styled: string) => string[];

const BAR = /^[|│┃║]$/u;
const WIDEST_SQUARE = 12;
/** Terminals disagree on which characters fill two columns, so each convention is tried. */
const WIDE_CHARACTERS = [
  /^$/,
  /\p{Emoji_Presentation}|[\u3000-\u9fff\uff01-\uff60]/u,
  /\p{Extended_Pictographic}|[\u3000-\u9fff\uff01-\uff60]/u,
];

/** The cutters to try, simplest first. Fixed-width ones are many, so they are in later rounds that can be skipped. */
export function cutterRounds(outputs: string[]): Cutter[][] {
  const characters = memoized(charactersOf);
  const cutter = (cut: (line: StyledCharacter[]) => StyledCharacter[][]): Cutter =>
    memoized((styled) => cut(characters(styled)).map(nameOf));
  const used = uniq([...outputs.join('')]);
  const conventions = uniqBy(WIDE_CHARACTERS, (wide) => used.filter((one) => wide.test(one)).join(''));
  const byColumn = conventions.flatMap((wide) =>
    Array.from({ length: WIDEST_SQUARE }, (_, index) => index + 1).flatMap((pitch) =>
      Array.from({ length: pitch }, (_, shift) => cutter((line) => cutByColumn(line, wide, pitch, shift))),
    ),
  );
  const isGap = (character: StyledCharacter): boolean => isBlank(character) || BAR.test(character.text);
  return [
    [
      // Words first: where both fit, a cut into characters would also take "DOWN" for the row "D O W N".
      cutter((line) => splitAt(line, isGap).filter((word) => word.length > 0)),
      cutter((line) => line.filter((character) => !isBlank(character)).map((character) => [character])),
      cutter((line) => splitAt(line, ({ text }) => text === '\t')),
      cutter((line) => splitAt(line, ({ text }) => BAR.test(text))),
      cutter((line) => splitAt(line, ({ text }) => /^[\][,]$/.test(text))),
      cutter((line) =>
        splitAt(line, (character, next) => /[A-Z]/.test(next?.text ?? '') && /[a-z]/.test(character.text), true),
      ),
    ],
    byColumn,
    range(2, WIDEST_SQUARE + 1).map((pitch) => cutter((line) => cutAtBlanks(line, pitch))),
  ];
}

/** Each match of a pattern is a square, or its first group if it has one. Colours are left out. */
export function matchingCutter(square: RegExp): Cutter {
  return memoized((styled) => [...plainText(styled).matchAll(square)].map((match) => (match[1] ?? match[0]).trim()));
}

function isBlank({ text, style }: StyledCharacter): boolean {
  return style === '' && /^\s/.test(text);
}

function nameOf(characters: StyledCharacter[]): string {
  let [text, style] = ['', ''];
  for (const character of characters) {
    if (isBlank(character)) continue;
    text += character.text.trim();
    if (character.style && !style.includes(`{${character.style}}`)) style += `{${character.style}}`;
  }
  return text + style;
}

function splitAt(
  line: StyledCharacter[],
  isBreak: (character: StyledCharacter, next?: StyledCharacter) => boolean,
  keepsBreak = false,
): StyledCharacter[][] {
  const parts: StyledCharacter[][] = [[]];
  for (const [index, character] of line.entries()) {
    const breaks = isBreak(character, line[index + 1]);
    if (!breaks || keepsBreak) parts.at(-1)?.push(character);
    if (breaks) parts.push([]);
  }
  return parts;
}

/** For words of any length, each with a space after it, and a floor of `pitch` spaces. */
function cutAtBlanks(line: StyledCharacter[], pitch: number): StyledCharacter[][] {
  const outline = line.map((character) => (isBlank(character) ? ' ' : BAR.test(character.text) ? '|' : 'x')).join('');
  return [...outline.matchAll(new RegExp(`x+ ?| {${pitch}}`, 'g'))].map(({ 0: square, index }) =>
    line.slice(index, index + square.length),
  );
}

function cutByColumn(line: StyledCharacter[], wide: RegExp, pitch: number, shift: number): StyledCharacter[][] {
  const squares: StyledCharacter[][] = [];
  let column = shift;
  for (const character of line) {
    const index = Math.floor(column / pitch);
    column += character.text.charCodeAt(0) > 0x7f && wide.test(character.text) ? 2 : 1;
    while (squares.length * pitch < column) squares.push([]);
    squares[index]?.push(character);
  }
  return squares;
}
