import * as z from 'zod';
import { type AddedItem, HANDOUT_CONSTANTS } from '../../../reference/pacman/index.ts';
import type { GameSettings } from '../../api/assignment.ts';
import { GENERATED_FIELD } from '../../kit/model/generated.ts';
import type { Extension } from './extension/spec.ts';
import { glyphsField } from './glyphs.ts';
import { namesField } from './names.ts';

export const whole = (least: number, fallback: number): z.ZodDefault<z.ZodInt> =>
  z.int('expected a whole number').min(least).max(100_000).default(fallback);

const variant = (meaning: string): z.ZodOptional<z.ZodBoolean> =>
  z.boolean('expected true or false').optional().describe(meaning);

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
  glyphs: glyphsField(),
  names: namesField(),
  variants: z
    .strictObject({
      wrapAround: variant('Pacman leaves by one edge and enters at the opposite one; ghosts still bounce'),
      ghostsWrap: variant('Ghosts leave by one edge and enter at the opposite one'),
      fastScaredGhosts: variant('Scared ghosts move in every turn'),
      doublingGhostScore: variant('Each further ghost since the last capsule is worth double, up to eight times'),
    })
    .optional()
    .describe("Rules in place of the handout's"),
  deductions: z
    .strictObject({
      globalVariable: whole(0, 10).describe('For each mutable global variable'),
      waiveUnwrittenGlobals: z.boolean().default(false).describe('Spares a global that only lacks its const'),
    })
    .prefault({}),
  generated: GENERATED_FIELD,
});

export type Settings = z.infer<typeof SETTINGS> &
  Pick<GameSettings, 'ownPoints'> & {
    /** Items that a course's module adds. Each has a call of the form `bool AddFruit(Game*, int r, int c)`. */
    addedItems?: AddedItem[];
    /** What a course's module changes. */
    extension?: Extension;
  };
