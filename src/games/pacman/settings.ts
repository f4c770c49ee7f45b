import * as z from 'zod';
import { HANDOUT_CONSTANTS } from '../../../reference/pacman/index.ts';
import { GENERATED_FIELD } from '../../kit/model/generated.ts';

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
  deductions: z
    .strictObject({
      globalVariable: whole(0, 10).describe('For each mutable global variable'),
      waiveUnwrittenGlobals: z.boolean().default(false).describe('Spares a global that only lacks its const'),
    })
    .prefault({}),
  generated: GENERATED_FIELD,
});

export type Settings = z.infer<typeof SETTINGS>;
