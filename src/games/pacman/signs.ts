// What marks work as this lab's.

import { isSource, type Submission, type SubmittedFile } from '../../api/submission.ts';
import { baseName } from '../../kit/cpp/includes.ts';
import { defines, GAME_FILE } from './program/choose-files.ts';

const TITLE = /pac[-_ ]?man|lab6\.h|吃豆/i;
const CODE = /Game\s*\*\s*NewGame|NewGameii|AddWall|AddCapsule|AddGhost|MoveGhosts|@grade/;
const READING = /\b(cin|scanf|fgets|getchar)\b/;

export function recognises(submission: Submission): number {
  if (submission.kind === 'command') return 10;
  const contents =
    submission.kind === 'executable'
      ? [submission.bytes]
      : submission.files.flatMap(({ path, bytes }) => (isSource(path) ? [bytes] : []));
  const clues = { MovePacman: 10, AddPacman: 10, '@grade ': 10, 'lab6.h': 5, 'Pacman died': 5, 'Food left: ': 2 };
  return Math.max(
    ...Object.entries(clues).map(([clue, weight]) => (contents.some((bytes) => bytes.includes(clue)) ? weight : 0)),
  );
}

export function isHintedBy(file: SubmittedFile): boolean {
  const text = `${file.path}\n${file.bytes}`;
  // Any guessing game may be called game.cpp too, but that is a whole program with a main that reads.
  const isLabsFile = baseName(file.path) === GAME_FILE && !(defines(file, 'main') && READING.test(text));
  return isLabsFile || TITLE.test(text) || CODE.test(text);
}
