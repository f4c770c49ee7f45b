// Output is compared a piece at a time: a number, a word, a run of blanks, a line end or one other character.
import { isWithin, NUMERAL } from './numbers.ts';
import type { Comparing } from './settings.ts';

export interface Piece {
  kind: 'number' | 'blank' | 'text' | 'end';
  /** What is compared, which has none of what the comparison leaves free. */
  key: string;
  /** Where it stands in the text. */
  from: number;
  to: number;
}

export interface Mismatch {
  expected: Piece;
  actual: Piece;
}

/** A no-break space is no blank: it is a slip that a student should be shown. */
export const BLANKS = ' \t\r\n\f\v';

const BLANK_PIECE = { exact: `[${BLANKS}]`, lines: `[ \t\r\f\v]+\n?|\n`, tokens: `[${BLANKS}]+` };

/** Words are cut, since V8 overflows its stack on a very long repeat. */
const PIECE = Object.fromEntries(
  Object.entries(BLANK_PIECE).map(([mode, blank]) => [
    mode,
    new RegExp(String.raw`(${NUMERAL})|(${blank})|[\p{L}\p{M}]{1,1000}|[^]`, 'gu'),
  ]),
) as Record<Comparing['compare'], RegExp>;

export function firstMismatch(expected: string, actual: string, comparing: Comparing): Mismatch | undefined {
  if (expected === actual) return undefined;
  const [wanted, got] = [piecesOf(expected, comparing), piecesOf(actual, comparing)];
  for (;;) {
    const pair = { expected: wanted.next().value as Piece, actual: got.next().value as Piece };
    if (!isMatch(pair, comparing)) return pair;
    if (pair.expected.kind === 'end') return undefined;
  }
}

/** The last is always of the kind `end`. */
export function* piecesOf(text: string, { compare, ignoreCase }: Comparing): Generator<Piece, void> {
  const end = compare === 'exact' ? text.length : endOfContent(text);
  for (const match of text.slice(0, end).matchAll(PIECE[compare])) {
    const [whole, number, blank] = match;
    const [from, to] = [match.index, match.index + whole.length];
    if (blank === undefined)
      yield { kind: number ? 'number' : 'text', key: ignoreCase ? folded(whole) : whole, from, to };
    else if (compare !== 'tokens') yield { kind: 'blank', key: blank.endsWith('\n') ? '\n' : blank, from, to };
    else if (from > 0) yield { kind: 'blank', key: ' ', from, to };
  }
  yield { kind: 'end', key: '', from: end, to: end };
}

/** After the last character that is not blank. A regular expression would take quadratic time over a run of blanks. */
export function endOfContent(text: string): number {
  let end = text.length;
  while (end > 0 && BLANKS.includes(text.charAt(end - 1))) end--;
  return end;
}

function isMatch({ expected, actual }: Mismatch, { tolerance }: Comparing): boolean {
  if (expected.key === actual.key) return true;
  const areNumbers = expected.kind === 'number' && actual.kind === 'number';
  return areNumbers && tolerance !== undefined && isWithin(expected.key, actual.key, tolerance);
}

/** By way of capitals, so that `ß` is `SS`. */
function folded(text: string): string {
  return text.toUpperCase().toLowerCase();
}
