import * as z from 'zod';
import { messageOf } from '../../../api/errors.ts';

const flag = z.boolean('expected true or false').optional();
const margin = z.number().min(0, 'expected a number from 0 up');

const TOLERANCE = z.union(
  [
    margin,
    z
      .strictObject({ absolute: margin.optional(), relative: margin.optional() })
      .refine((given) => Object.keys(given).length > 0, 'expected "absolute", "relative" or both'),
  ],
  'expected a number such as 0.01, or { absolute: 0.01, relative: 1e-6 } with either or both',
);

const PATTERN = z
  .string('expected a pattern in single quotes')
  .min(1, 'an empty pattern ignores nothing')
  .superRefine((pattern, context) => {
    try {
      new RegExp(pattern, 'u');
    } catch (error) {
      const reason = messageOf(error).split(': ').at(-1)?.toLowerCase();
      const message = `not a regular expression (${reason}); put \\ before any of ()[]{}*+?.^$|\\ that is meant as it stands, and before no other mark`;
      context.addIssue({ code: 'custom', message });
    }
  });

export const COMPARISON_FIELDS = {
  compare: z
    .enum(['exact', 'lines', 'tokens'], 'expected exact, lines or tokens')
    .default('lines')
    .describe('How output is held against the golden'),
  ignoreCase: flag.describe('With true, capital and small letters are the same'),
  tolerance: TOLERANCE.optional().describe('How far a number may be from the expected one. A bare number is absolute.'),
  checkExitStatus: flag.describe("With true, the exit status must be the golden's"),
  ignore: z
    .union([PATTERN, z.array(PATTERN)], 'expected a list of patterns, each in single quotes')
    .optional()
    .describe('Regular expressions for text that is not compared, such as prompts'),
};

export type Comparing = z.infer<z.ZodObject<typeof COMPARISON_FIELDS>>;
export type Tolerance = z.infer<typeof TOLERANCE>;
