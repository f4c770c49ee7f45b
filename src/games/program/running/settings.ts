import * as z from 'zod';

export const RUNNING_FIELDS = {
  sanitizers: z.boolean().default(true).describe('Whether a memory error or undefined behaviour fails a scenario'),
};
