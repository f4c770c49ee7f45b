import { stringify } from 'yaml';
import * as z from 'zod';
import { FEATURES } from '../../../reference/maze/index.ts';
import { TYPED_LINE } from './script.ts';

const glyphs = z.union([z.string(), z.array(z.string())], 'expected a glyph or a list of them').optional();
const pattern = z.string().refine(isPattern, 'expected a regular expression').optional();

export const HINT_FIELDS = z.object({
  answers: z.array(TYPED_LINE).optional(),
  legend: z
    .strictObject({
      human: z.string().optional(),
      exit: glyphs,
      empty: glyphs,
      wall: glyphs,
      enemy: glyphs,
      treasure: glyphs,
      trap: glyphs,
    })
    .optional(),
  words: z.strictObject({ up: TYPED_LINE, down: TYPED_LINE, left: TYPED_LINE, right: TYPED_LINE }).optional(),
  patterns: z.strictObject({ row: pattern, moves: pattern, points: pattern, pause: pattern, over: pattern }).optional(),
  feature: z.enum([...FEATURES, 'none']).optional(),
});

/** What staff tell the referee about one submission. Whatever is left out is still learnt. */
export type Hints = z.infer<typeof HINT_FIELDS>;

export function patternOf(hints: Hints, name: keyof NonNullable<Hints['patterns']>, flags = 'i'): RegExp | undefined {
  const source = hints.patterns?.[name];
  return source === undefined ? undefined : new RegExp(source, flags);
}

/** What is known, then a comment for each thing that is not. */
export function draftHints(known: Hints): string {
  const { answers = [], legend, words, patterns, feature } = known;
  return [
    stringify({ answers, legend, words, patterns, feature }, { collectionStyle: 'block' }).trimEnd(),
    !legend && '# legend: { human: H, exit: X, empty: ".", wall: "#", enemy: [E], treasure: [$], trap: [] }',
    !words && '# words: { up: w, down: s, left: a, right: d }',
    !patterns &&
      "# patterns: { row: '^(.{8})', moves: 'can go:(.*)', points: 'has (\\d+)', pause: 'press enter', over: 'game over' }",
    !feature && `# feature: ${[...FEATURES, 'none'].join(' | ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
