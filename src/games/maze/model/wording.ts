import { escapeRegExp, mapValues, partition, uniq } from 'es-toolkit';
import { DIRECTIONS, type Direction } from '../../../../reference/maze/index.ts';
import { memoized } from '../../../kit/console/screen/memoized.ts';
import type { Hints } from '../hints.ts';

/** Every English word that the referee knows. A match suggests something to try, and play decides. */
const ENGLISH = {
  /** Sets of names, each in the order up, down, left, right. */
  names: [
    ['up', 'down', 'left', 'right'],
    ['north', 'south', 'west', 'east'],
  ],
  yes: 'y',
  no: 'n',
  patterns: {
    /** A prompt that only waits. */
    pause:
      /^(?!.*\b(name|direction|move|choice|choose|then)\b|.*\d.*\d)(.*(?<!\band )\b(press|hit|push|tap)\b.{0,12}\b(enter|return|key)\b|.*\b(enter|any ?key|anything)\W* to (continue|start|begin|go on))/i,
    anotherGame:
      /\b(play(ing)?|go) again|another (game|round|maze|go)|new game|replay|restart|rematch|again\b.{0,8}\by(es)?\W+no?\b/i,
    /** An option at the start that starts no game. */
    leave: /^(q|quit|exit)$/i,
    /** A word that comes and goes with the length of a list. */
    filler: /\b(or|and|to|default|min|max)\b/i,
    lives: /\b(lives|life|health|hp)\b/i,
    /** A score of 0 in words. */
    zero: /\b(no|zero|any)\b.{0,12}\b(points?|pts|score|treasures?|gold)\b|\b(nothing|none|nil)\b/i,
    // What a start-up question asks for.
    name: /\bname|\bcall(ed)? you|who are you/i,
    size: /size|rows|col(umn)?s|width|height|wide|tall|dimension/i,
    enemies: /enem|monster|ghost|opponent/i,
    rate: /percent|%|chance|densit|probab|how many (walls|treasure)/i,
  },
};

/** Finds the directions that a text names, in order. */
export type Vocabulary = (text: string) => Direction[];

export type Wording = Omit<typeof ENGLISH, 'patterns'> &
  typeof ENGLISH.patterns & {
    spelledOut: Vocabulary;
    /** A line without its directions, numbers and single letters, so that repeats of one message compare equal. */
    shapeOf(line: string): string;
  };

export function wordingOf({ wording = {} }: Hints): Wording {
  const hinted = DIRECTIONS.map((direction) => [wording[direction] ?? []].flat());
  const sets = Math.max(...hinted.map((own) => own.length));
  const names =
    sets === 0
      ? ENGLISH.names
      : Array.from({ length: sets }, (_, set) =>
          DIRECTIONS.map((direction, index) => hinted[index]?.[set] ?? hinted[index]?.[0] ?? direction),
        );
  const patterns = mapValues(ENGLISH.patterns, (pattern, key) => new RegExp(wording[key] ?? pattern, 'i'));
  const [directions, fillers] = [patternFor(names.flat()), new RegExp(patterns.filler, 'gi')];
  return {
    ...patterns,
    names,
    yes: String(wording.yes ?? ENGLISH.yes),
    no: String(wording.no ?? ENGLISH.no),
    spelledOut: vocabularyOf(names),
    shapeOf: memoized((line) =>
      line
        .replace(directions, '')
        .replace(fillers, '')
        .toLowerCase()
        .replace(/(?<!\p{L})\p{L}(?!\p{L})|\P{L}/gu, ''),
    ),
  };
}

/** With `isLoose`, a name also counts inside a longer word. */
export function vocabularyOf(sets: readonly (readonly string[])[], isLoose = false): Vocabulary {
  const meanings = new Map(sets.flatMap((set) => set.map((name, index) => [name.toLowerCase(), DIRECTIONS[index]])));
  const pattern = patternFor(sets.flat(), isLoose);
  return memoized((text) => (text.match(pattern) ?? []).flatMap((word) => meanings.get(word.toLowerCase()) ?? []));
}

export function patternFor(words: readonly string[], isLoose = false): RegExp {
  return new RegExp(isLoose ? inAnyCase(words) : wholeWords(words), 'gu');
}

export function wholeWords(words: readonly string[]): string {
  const [spelled, signs] = partition(uniq(words), (word) => /^[\p{L}\d]/u.test(word));
  const bounded = `(?<![\\p{L}\\d'])(?:${inAnyCase(spelled)})(?![\\p{L}\\d'])`;
  return [...(spelled.length > 0 ? [bounded] : []), ...signs.map(escapeRegExp)].join('|');
}

/** Spelt out, because the `i` flag makes each `\p{L}` in a pattern take milliseconds to compile. */
function inAnyCase(words: readonly string[]): string {
  const eitherCase = (letter: string): string => `[${letter.toLowerCase()}${letter.toUpperCase()}]`;
  return words.map((word) => escapeRegExp(word).replace(/\p{L}/gu, eitherCase)).join('|');
}
