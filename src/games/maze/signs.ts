// What marks work as this homework's.

import { isSource, type Submission, type SubmittedFile } from '../../api/submission.ts';

const WORDS = /maze(?<!amaze)|treasure|enem(y|ies)|SquareType/i;
const OTHER_WORDS = /labyrinth|laberinto|labirinto|迷宫|迷宮|迷路|미로|宝藏/i;
/** As an executable names them. */
const CHANCE = /\0(s?rand(om)?|arc4random\w*)[\0@]|random_device|mersenne_twister/;
const DIRECTIONS = [/up|north/i, /down|south/i, /left|west/i, /right|east/i];

/** The handout fixes no names, so the confidence stays below that of a game that matches on required names. */
export function recognises(submission: Submission): number {
  if (submission.kind === 'command') return 0;
  if (submission.kind === 'executable') return WORDS.test(submission.bytes.toString('latin1')) ? 1 : 0;
  const isClue = submission.files.some(
    ({ path, bytes }) => isSource(path) && WORDS.test(path + bytes.toString('latin1')),
  );
  return isClue ? 4 : 0;
}

/** A stripped executable may draw all in symbols. It still needs chance for its board, and names the moves. */
export function isHintedBy({ path, bytes }: SubmittedFile): boolean {
  const text = `${path}\n${bytes}`;
  const namesMoves = /w\W{0,3}a\W{0,3}s\W{0,3}d/i.test(text) || DIRECTIONS.every((word) => word.test(text));
  return WORDS.test(text) || OTHER_WORDS.test(text) || (CHANCE.test(text) && namesMoves);
}
