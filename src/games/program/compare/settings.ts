import * as z from 'zod';

export const COMPARISON_FIELDS = {
  compare: z.enum(['exact', 'lines', 'tokens']).default('lines').describe('How output is held against the golden'),
};

export type Comparing = z.infer<z.ZodObject<typeof COMPARISON_FIELDS>>;
