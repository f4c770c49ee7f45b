import * as z from 'zod';
import { HANDOUT_CONSTANTS } from '../../../reference/maze/index.ts';

const whole = (most: number, fallback: number): z.ZodDefault<z.ZodInt> =>
  z.int('expected a whole number').min(0).max(most).default(fallback);

export const SETTINGS = z.object({
  constants: z
    .strictObject({
      wallPercent: whole(100, HANDOUT_CONSTANTS.wallPercent),
      treasurePercent: whole(100, HANDOUT_CONSTANTS.treasurePercent),
      treasurePoints: whole(100_000, HANDOUT_CONSTANTS.treasurePoints),
      exitPoints: whole(100_000, HANDOUT_CONSTANTS.exitPoints),
    })
    .prefault({}),
  deductions: z
    .strictObject({
      doesNotCompile: whole(100_000, 30).describe('For a program that does not compile'),
      doesNotRun: whole(100_000, 30).describe('For one that crashes or hangs before it shows a board'),
    })
    .prefault({}),
  withoutEnemies: z
    .enum(['undetermined', 'passed', 'failed'])
    .default('undetermined')
    .describe('The verdict on the enemy rules in a game that has no enemies'),
});

export type Settings = z.infer<typeof SETTINGS>;
