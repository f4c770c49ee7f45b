// What marks work as this homework's.

import { type ExecutableSubmission, isSource, type Submission, type SubmittedFile } from '../../api/submission.ts';

const WORDS = /maze(?<!amaze)|treasure|enem(y|ies)|SquareType/i;
const OTHER_WORDS = /labyrinth|laberinto|labirinto|迷宫|迷宮|迷路|미로|宝藏/i;
/** Where a new board can come from, as an executable's imports name it. */
const CHANCE =
  /\0(s?rand\w*|arc4random\w*|getrandom|time|clock_gettime|gettimeofday)\0|random_device|clock3now|urandom/;
const KEYS = /w\W{0,3}a\W{0,3}s\W{0,3}d|u\W{0,3}d\W{0,3}l\W{0,3}r/i;
const DIRECTIONS = [/up|north/i, /down|south/i, /left|west/i, /right|east/i];
/** Other games have one of these, and seldom two. */
const THEMES = [/\b(moves?|directions?|way)\b/i, /\bwalls?\b/i, /\b(points?|score)\b/i, /human|monster|escape|caught/i];

/** The handout fixes no names, so the confidence stays below that of a game that matches on required names. */
export function recognises(submission: Submission): number {
  if (submission.kind === 'command') return 0;
  if (submission.kind === 'executable') return isChase(submission) ? 1 : 0;
  const isClue = submission.files.some(
    ({ path, bytes }) => isSource(path) && WORDS.test(path + bytes.toString('latin1')),
  );
  return isClue ? 4 : 0;
}

export function isHintedBy({ path, bytes }: SubmittedFile): boolean {
  return [WORDS, OTHER_WORDS].some((words) => words.test(`${path}\n${bytes}`));
}

/** A game may have none of the handout's words. It still needs chance for its board, and talks of moving. */
function isChase({ bytes, isStatic }: ExecutableSubmission): boolean {
  const text = bytes.toString('latin1');
  const has = (word: RegExp): boolean => word.test(text);
  // The C library has all the common words itself.
  if (has(WORDS) || isStatic) return has(WORDS);
  return has(CHANCE) && (has(KEYS) || DIRECTIONS.every(has) || THEMES.filter(has).length > 1);
}
