import * as z from 'zod';

/** The `generated` key of assignment.yaml, for a game that has a model. */
export const GENERATED_FIELD = z
  .strictObject({
    games: z
      .int('expected a whole number')
      .min(0)
      .max(100_000)
      .default(200)
      .describe('Random games that every grade includes'),
    seed: z.int().min(0).default(1),
    hidden: z.boolean().default(false).describe("Keeps them out of students' reports"),
  })
  .prefault({});
