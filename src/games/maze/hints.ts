import { stringify } from 'yaml';
import * as z from 'zod';
import { FEATURES, type Square } from '../../../reference/maze/index.ts';
import { TYPED_LINE } from './script.ts';

const glyphs = z.union([z.string(), z.array(z.string())], 'expected a glyph or a list of them').optional();
const names = z.union([z.string(), z.array(z.string())], 'expected a word or a list of them').optional();
const side = z.int().min(3).max(200).optional();
const pattern = patternWith('');
/** Squares and rows are matched by whole characters, under which fewer escapes are allowed. */
const boardPattern = patternWith('u');

export const HINT_FIELDS = z.object({
  answers: z.array(TYPED_LINE).optional(),
  layout: z.strictObject({ rows: side, columns: side, square: boardPattern }).optional(),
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
  patterns: z
    .strictObject({ row: boardPattern, moves: pattern, points: pattern, pause: pattern, over: pattern })
    .optional(),
  wording: z
    .strictObject({
      ...{ up: names, down: names, left: names, right: names },
      ...{ yes: TYPED_LINE.optional(), no: TYPED_LINE.optional() },
      ...{ pause: pattern, anotherGame: pattern, leave: pattern, filler: pattern, lives: pattern, zero: pattern },
      ...{ name: pattern, size: pattern, enemies: pattern, rate: pattern },
    })
    .optional(),
  feature: z.enum([...FEATURES, 'none']).optional(),
});

/** What staff tell the referee about one submission. Whatever is left out is still learnt. */
export type Hints = z.infer<typeof HINT_FIELDS>;

export function patternOf(hints: Hints, name: keyof NonNullable<Hints['patterns']>, flags = 'i'): RegExp | undefined {
  const source = hints.patterns?.[name];
  return source === undefined ? undefined : new RegExp(source, flags);
}

export function hintedGlyphs({ legend = {} }: Hints): [glyph: string, kind: Square][] {
  return Object.entries(legend).flatMap(([kind, glyphs]) =>
    [glyphs ?? []].flat().map((glyph): [string, Square] => [glyph, kind as Square]),
  );
}

/** What is known, then a comment for each thing that is not. */
export function draftHints(known: Hints): string {
  const { answers = [], legend, words, patterns, feature, layout, wording } = known;
  return [
    stringify({ answers, layout, legend, words, patterns, wording, feature }, { collectionStyle: 'block' }).trimEnd(),
    !legend && !layout && "# layout: { rows: 4, columns: 4, square: '\\S+' }",
    !legend && '# legend: { human: H, exit: X, empty: ".", wall: "#", enemy: [E], treasure: [$], trap: [] }',
    !words && '# words: { up: w, down: s, left: a, right: d }',
    !patterns &&
      "# patterns: { row: '^(.{8})', moves: 'can go:(.*)', points: 'has (\\d+)', pause: 'press enter', over: 'game over' }",
    !feature && `# feature: ${[...FEATURES, 'none'].join(' | ')}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function patternWith(flags: string): z.ZodOptional<z.ZodString> {
  return z
    .string()
    .refine((source) => isPattern(source, flags), 'expected a regular expression')
    .optional();
}

function isPattern(source: string, flags: string): boolean {
  try {
    return Boolean(new RegExp(source, flags));
  } catch {
    return false;
  }
}
