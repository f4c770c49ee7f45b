import * as z from 'zod';

const FUNCTIONS = [
  'NewGame',
  'EndGame',
  'AddWall',
  'AddFood',
  'AddPacman',
  'MovePacman',
  'AddCapsule',
  'AddGhost',
  'MoveGhosts',
];

const name = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, 'expected a C++ name')
  .optional();

export const NAMES_FIELD = z
  .strictObject(Object.fromEntries(FUNCTIONS.map((handouts) => [handouts, name])))
  .optional()
  .describe("Names of functions in place of the handout's");

/** This year's name for one of the handout's functions. */
export function nameOf(handouts: string, { names }: { names?: Record<string, string | undefined> }): string {
  return names?.[handouts] ?? handouts;
}
