import { DIRECTIONS, HANDOUT_CONSTANTS } from '../../../../../reference/pacman/index.ts';
import type { Settings } from '../../settings.ts';

/** Where a piece went, as an index into DIRECTIONS. Nothing if it is gone, or went any other way. */
export type Move = number | undefined;

/** The directions that lead somewhere, and the one that does not. */
export const STEPS = [0, 1, 2, 3];
export const IDLE = DIRECTIONS.indexOf('idle');

const SIDE = 5;
const CENTRE = 2 * SIDE + 2;
const CELL_AFTER = [CENTRE - SIDE, CENTRE + SIDE, CENTRE - 1, CENTRE + 1, CENTRE];
const BOARD = [`NewGame ${SIDE} ${SIDE}`, 'AddFood 0 0'];
/** By step: where a piece from the centre would come back in. */
const FAR_SIDES = ['4 2', '0 2', '2 4', '2 0'];
/** Longer power is not waited out. */
const MOST_WAITED = 100;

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
export function ghostGame(step: number, look: string, { variants = {} }: Settings): string[] {
  // Pacman walks into the edge, or at worst along it, since the value of idle may not be known yet.
  const turn = ['MovePacman down', 'MoveGhosts'];
  // Where pieces wrap around, a wall across the edge stops them as the edge would.
  const walls = [...(variants.wrapAround ? ['0 4', '4 0'] : []), ...(variants.ghostsWrap ? [FAR_SIDES[step]] : [])];
  const pieces = [...walls.map((cell) => `AddWall ${cell}`), 'AddPacman 4 4', `AddGhost 2 2 ${DIRECTIONS[step]}`];
  return [...BOARD, ...pieces, look, ...turn, look, ...turn, ...turn, look];
}

/** Whether power has run out by the end of the waiting game. */
export function outwaitsPower({ constants }: Settings): boolean {
  return constants.capsuleDuration <= MOST_WAITED;
}

/** Eats a capsule and repeats a move. `idle` stays, costs points and uses up power; a meaningless value may do less. */
export function waitingGame(move: string, look: string, settings: Settings): string[] {
  const power = Math.max(
    HANDOUT_CONSTANTS.capsuleDuration,
    outwaitsPower(settings) ? settings.constants.capsuleDuration : 0,
  );
  // Whole laps of the board would bring a Pacman who wraps around back to the centre, as if he had stayed.
  const turns = (Math.ceil(power / SIDE) + 1) * SIDE + (settings.variants?.wrapAround ? 2 : 0);
  const setup = ['AddCapsule 2 2', 'AddPacman 2 1', 'AddGhost 4 0 right'];
  const waiting = Array.from({ length: turns }, () => [move, 'MoveGhosts']).flat();
  return [...BOARD, ...setup, 'MovePacman right', 'MoveGhosts', look, ...waiting, look];
}
