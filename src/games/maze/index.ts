import { defineGame } from '../../api/game.ts';
import { kitWithConstants } from '../../api/kit-constants.ts';
import { HINT_FIELDS } from './hints.ts';
import { playing } from './playing.ts';
import { PARTS, RULES } from './rules.ts';
import { readScript, referenceTranscript, SCENARIO_FIELDS, writeScript } from './script.ts';
import { SETTINGS } from './settings.ts';
import { isHintedBy, recognises } from './signs.ts';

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
  hintFields: HINT_FIELDS,
  expectedFiles: ['main.cpp', 'Maze.h', 'Maze.cpp', 'Player.h', 'Player.cpp', 'Makefile'],
  recognises,
  isHintedBy,
  kit: ({ settings }) => kitWithConstants(settings.constants, MANUAL),
  // The referee is large, and every command loads this file.
  examine: async (examination) => (await import('./examine.ts')).examine(examination),
  withPlayable: async (work, use) => (await import('./by-hand.ts')).withPlayable(work, use),
});
