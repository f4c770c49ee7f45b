import * as z from 'zod';
import { HANDOUT_CONSTANTS } from '../../../reference/pacman/index.ts';
import { GENERATED_FIELD } from '../../kit/model/generated.ts';
import { GLYPHS_FIELD } from './glyphs.ts';
import { NAMES_FIELD } from './names.ts';

const whole = (least: number, fallback: number): z.ZodDefault<z.ZodInt> =>
  z.int('expected a whole number').min(least).max(100_000).default(fallback);

export const SETTINGS = z.object({
  constants: z
    .strictObject({
      foodScore: whole(0, HANDOUT_CONSTANTS.foodScore),
      capsuleScore: whole(0, HANDOUT_CONSTANTS.capsuleScore),
      ghostScore: whole(0, HANDOUT_CONSTANTS.ghostScore),
      turnCost: whole(0, HANDOUT_CONSTANTS.turnCost),
      capsuleDuration: whole(1, HANDOUT_CONSTANTS.capsuleDuration),
      maxGhosts: whole(1, HANDOUT_CONSTANTS.maxGhosts),
    })
    .prefault({}),
  glyphs: GLYPHS_FIELD,
  names: NAMES_FIELD,
  deductions: z
    .strictObject({
      globalVariable: whole(0, 10).describe('For each mutable global variable'),
      waiveUnwrittenGlobals: z.boolean().default(false).describe('Spares a global that only lacks its const'),
    })
    .prefault({}),
  generated: GENERATED_FIELD,
});

export type Settings = z.infer<typeof SETTINGS> & {
  /** Items that a course's module adds. Each has a call of the form `bool AddFruit(Game*, int r, int c)`. */
  addedItems?: { name: string; call: string; glyph: string }[];
};
