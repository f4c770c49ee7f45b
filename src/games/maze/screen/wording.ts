import { DIRECTIONS, type Direction } from '../../../../reference/maze/index.ts';

import { memoized } from '../../../kit/console/screen/memoized.ts';

/** Finds the directions that a text names, in order. */
export type Vocabulary = (text: string) => Direction[];

const SPELLED_OUT = /\b(up|down|left|right|north|south|west|east)(wards?)?\b/gi;
const REMAINING = /\b(turns?|moves?|li(fe|ves)|time|steps?|seconds?|\d+) left\b(?=\s*([:.!)\]|]|$))/gi;
const DANGER =
  /(\d+ )?\b(lives|life|health|hp|hearts?)\b( left| remaining)?[ :=]*[^\sa-z]*|[♥❤][♥❤\s]*|\b(trap\w*|ouch|damage\w*|burn\w*|spikes?|pit|lava|bomb|teleport\w*|portal|respawn\w*)\b/gi;

export const spelledOut = vocabulary(SPELLED_OUT, ['up north', 'down south', 'left west', 'right east']);

export const VOCABULARIES: Vocabulary[] = [
  spelledOut,
  vocabulary(/(UP|DOWN|LEFT|RIGHT|Up|Down|Left|Right)/g, DIRECTIONS),
  ...['udlr', 'wsad', 'nswe', 'ikjl', 'kjhl', '8246'].map((keys) =>
    vocabulary(new RegExp(`(?<![\\w'])([${keys}])(?![\\w'])`, 'gi'), [...keys]),
  ),
  vocabulary(/([↑⬆▲^↓⬇▼←⬅◀<→➡▶>]|\bv\b)/g, ['↑ ⬆ ▲ ^', '↓ ⬇ ▼ v', '← ⬅ ◀ <', '→ ➡ ▶ >']),
];

/** A line without what changes from turn to turn, so that repeats of one message compare equal. */
export const templateOf = memoized((line) =>
  line
    .replace(SPELLED_OUT, '')
    .toLowerCase()
    .replace(/\b(\p{L}|or|and)\b|[^\p{L}]/gu, ''),
);

/** Mentions of traps or lives. These Step 2 features can override the basic rules. */
export function dangersIn(lines: string[]): string[] {
  return lines.flatMap((line) => line.toLowerCase().match(DANGER) ?? []);
}

export function isPause(line: string): boolean {
  if (/\b(name|direction|choice|choose|then)\b|\d.*\d/i.test(line) || spelledOut(line).length > 0) return false;
  return /(?<!\band )\b(press|hit|push|tap)\b.{0,12}\b(enter|return|key)\b|\b(enter|any ?key|anything)\W* to (continue|start|begin|go on)/i.test(
    line,
  );
}

export function offersAnotherGame(text: string): boolean {
  return /\b(play(ing)?|go) again|another (game|round|maze|go)|new game|replay|restart|rematch|again\b.{0,8}\by(es)?\W+no?\b/i.test(
    text,
  );
}

export function soundsFinal(text: string): boolean {
  return /game over|\b(wins?|won|lose|lost|died|dead|escaped|final|congrat\w*|destroyed|caught)\b/i.test(text);
}

function vocabulary(pattern: RegExp, names: readonly string[]): Vocabulary {
  const meanings = new Map(
    DIRECTIONS.flatMap((direction, index) => (names[index] ?? '').split(' ').map((name) => [name, direction])),
  );
  return (text) =>
    [...text.replace(REMAINING, '').matchAll(pattern)].flatMap(
      ([, word = '']) => meanings.get(word.toLowerCase()) ?? [],
    );
}
