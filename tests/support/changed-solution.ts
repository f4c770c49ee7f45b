// A lab with every kind of change at once, to go with the fruit's module, and a solution to it.
import { mapValues } from 'es-toolkit';
import { edited, example, filesOf } from './index.ts';
import { CORRECT, inGame } from './pacman.ts';

const NAMES = { NewGame: 'play', AddWall: 'PutAWallOnTheBoard', MovePacman: 'show', MoveGhosts: 'StepGhosts' };

export const CHANGED_LAB = `names: ${JSON.stringify(NAMES)}
glyphs: { pacman: P, ghost: G, scaredGhost: '@', wall: '=' }
variants: { wrapAround: true, ghostsWrap: true }`;

const wrapped = (step) => inGame(`= ${step}`, `= Wrapped(game, ${step})`);
const EDITS = [
  inGame("= 'C'", "= 'P'"),
  inGame("'X' : '@'", "'@' : 'G'"),
  inGame("'#'", "'='"),
  inGame(
    'static bool IsOnBoard(',
    'static Cell Wrapped(Game* g, Cell at) { return {(at.r + g->rows) % g->rows, (at.c + g->columns) % g->columns}; }\nstatic bool IsOnBoard(',
  ),
  wrapped('Neighbour(game->pacman, direction)'),
  wrapped('Neighbour(ghost.cell, ghost.heading)'),
  wrapped('Neighbour(ghost.cell, ghost.heading)'),
];

export const CHANGED_SOLUTION = mapValues(
  edited({ ...CORRECT, ...filesOf(example('pacman-fruit', 'solution')) }, EDITS),
  (text) => text.replace(/\b[A-Z]\w+/g, (word) => NAMES[word] ?? word),
);
