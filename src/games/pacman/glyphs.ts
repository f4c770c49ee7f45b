import * as z from 'zod';
import { CAPSULE, FOOD, LIVE_GHOST, PACMAN, SCARED_GHOST, WALL } from '../../../reference/pacman/index.ts';

const HANDOUT_GLYPHS = {
  pacman: PACMAN,
  wall: WALL,
  food: FOOD,
  capsule: CAPSULE,
  ghost: LIVE_GHOST,
  scaredGhost: SCARED_GHOST,
};

export type Glyphs = Record<keyof typeof HANDOUT_GLYPHS, string>;

const glyph = z
  .string()
  .regex(/^[!-~]$/, 'expected one ASCII character')
  .optional();

export const GLYPHS_FIELD = z
  .strictObject({ pacman: glyph, wall: glyph, food: glyph, capsule: glyph, ghost: glyph, scaredGhost: glyph })
  .optional()
  .describe("Characters in place of the handout's");

export function glyphsOf({ glyphs }: { glyphs?: Partial<Glyphs> }): Glyphs {
  return { ...HANDOUT_GLYPHS, ...glyphs };
}
