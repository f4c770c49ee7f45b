import { defineGame } from '../../api/game.ts';
import { isSource, type Submission } from '../../api/submission.ts';
import { kitWithConstants } from '../../kit/cpp/constants.ts';
import { playing } from './playing.ts';
import { PARTS, RULES } from './rules.ts';
import { readScript, referenceTranscript, SCENARIO_FIELDS, writeScript } from './script.ts';
import { SETTINGS } from './settings.ts';

const MANUAL = `A Maze game in C++ that is played in a terminal. Hand in its sources, and the Makefile if it has one. The names and the
drawing are yours to choose: the grader plays the game as a person would, and reads its screens.`;

export const maze = defineGame({
  name: 'maze',
  parts: Object.values(PARTS),
  rules: RULES,
  settings: SETTINGS,
  scenario: { fields: SCENARIO_FIELDS, read: readScript, write: writeScript },
  replay: (script, { constants }) => referenceTranscript(script, constants),
  playing,
  expectedFiles: ['main.cpp', 'Maze.h', 'Maze.cpp', 'Player.h', 'Player.cpp', 'Makefile'],
  recognises,
  kit: ({ settings }) => kitWithConstants(settings.constants, MANUAL),
  // The referee is large, and every command loads this file.
  examine: async (examination) => (await import('./examine.ts')).examine(examination),
});

/** The handout fixes no names, so the confidence stays below that of a game that matches on required names. */
function recognises(submission: Submission): number {
  if (submission.kind !== 'source') return submission.kind === 'executable' ? 1 : 0;
  const clue = /maze|treasure|enem(y|ies)|SquareType/i;
  const isClue = submission.files.some(
    ({ path, bytes }) => isSource(path) && clue.test(path + bytes.toString('latin1')),
  );
  return isClue ? 4 : 0;
}
