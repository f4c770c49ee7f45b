import { DIRECTIONS } from '../../../../../reference/pacman/index.ts';

/** Where a piece went, as an index into DIRECTIONS. Nothing if it is gone, or went any other way. */
export type Move = number | undefined;

/** The directions that lead somewhere, and the one that does not. */
export const STEPS = [0, 1, 2, 3];
export const IDLE = DIRECTIONS.indexOf('idle');

const SIDE = 5;
const CENTRE = 2 * SIDE + 2;
const CELL_AFTER = [CENTRE - SIDE, CENTRE + SIDE, CENTRE - 1, CENTRE + 1, CENTRE];
const BOARD = [`NewGame ${SIDE} ${SIDE}`, 'AddFood 0 0'];
const TURNS_PAST_POWER = 15;

/** Each of these games ends with its piece at most one step from the centre. */
export function moveIn(cells: string | undefined, glyph: 'C' | '@'): Move {
  const move = CELL_AFTER.indexOf(cells?.indexOf(glyph) ?? -1);
  return move < 0 ? undefined : move;
}

/** `move` and `look` are requests. MoveGhosts follows each move, since a program may redraw only there. */
export function pacmanGame(move: string, look: string): string[] {
  return [...BOARD, 'AddPacman 2 2', move, look, 'MoveGhosts', look];
}

/** Looks after one step, and again when the ghost has turned at the edge and is back on that cell. */
export function ghostGame(direction: string, look: string): string[] {
  // Pacman walks into the edge, or at worst along it, since the value of idle may not be known yet.
  const turn = ['MovePacman down', 'MoveGhosts'];
  return [...BOARD, 'AddPacman 4 4', `AddGhost 2 2 ${direction}`, look, ...turn, look, ...turn, ...turn, look];
}

/** Eats a capsule and repeats a move. `idle` stays, costs points and uses up power; a meaningless value may do less. */
export function waitingGame(move: string, look: string): string[] {
  const setup = ['AddCapsule 2 2', 'AddPacman 2 1', 'AddGhost 4 0 right'];
  const waiting = Array.from({ length: TURNS_PAST_POWER }, () => [move, 'MoveGhosts']).flat();
  return [...BOARD, ...setup, 'MovePacman right', 'MoveGhosts', look, ...waiting, look];
}
