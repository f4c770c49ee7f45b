import * as z from 'zod';
import { COMPARISON_FIELDS } from './compare/settings.ts';
import { RUNNING_FIELDS } from './running/settings.ts';

export const SETTINGS = z.object({
  constants: z.strictObject({}).prefault({}),
  model: z.string().min(1).optional().describe("The model solution: a file or a folder within the course's folder"),
  ...COMPARISON_FIELDS,
  ...RUNNING_FIELDS,
});

export type Settings = z.infer<typeof SETTINGS>;
