import * as z from 'zod';
import { type AddedItem, type Glyphs, HANDOUT_GLYPHS } from '../../../reference/pacman/index.ts';

export type { Glyphs };

const RESERVED: Record<string, string> = {
  ' ': 'a space is an empty cell',
  _: '_ is an empty cell in a drawn board',
  '|': '| divides the rows of a frame',
  '\\': '\\ begins an escape in the protocol',
};

/** YAML reads a bare digit as a number, and a bare # or ~ as nothing. */
export const GLYPH = z
  .union([z.string(), z.int()], "expected one character in quotes, as in '#'")
  .transform(String)
  .superRefine((glyph, context) => {
    if (Object.hasOwn(RESERVED, glyph)) context.addIssue(`${RESERVED[glyph]}; choose another character`);
    else if (!/^[!-~]$/.test(glyph))
      context.addIssue("expected one ASCII character in quotes, as in '#', since a cell is a char");
  });

type GlyphsField = z.ZodOptional<z.ZodType<Partial<Glyphs>>>;

/** `added` has the glyph that a course's module gives each of its items. */
export function glyphsField(added: readonly Pick<AddedItem, 'name' | 'glyph'>[] = []): GlyphsField {
  const defaults: Record<string, string> = { ...HANDOUT_GLYPHS };
  for (const { name, glyph } of added) defaults[name] = glyph;
  return z
    .strictObject(Object.fromEntries(Object.keys(defaults).map((thing) => [thing, GLYPH.optional()])))
    .superRefine((given, context) => {
      const glyphs = Object.entries({ ...defaults, ...given });
      for (const [thing, glyph] of glyphs.filter(([one]) => one in given)) {
        const [other] = glyphs.find(([one, its]) => one !== thing && its === glyph) ?? [];
        const problem = other ? `${other} is drawn as ${glyph} too; give each a character of its own` : undefined;
        const message = problem ?? (thing in HANDOUT_GLYPHS ? undefined : problemOfAddedGlyph(glyph ?? ''));
        if (message) context.addIssue({ code: 'custom', path: [thing], message });
      }
    })
    .optional()
    .describe("Characters in place of the handout's");
}

/** An added item has no character of the handout's to stand for it in a scenario's board. */
export function problemOfAddedGlyph(glyph: string): string | undefined {
  return [...'#.oC^v<>'].includes(glyph)
    ? `${glyph} has a meaning in a scenario's board already; choose another character`
    : undefined;
}

export function glyphsOf({ glyphs }: { glyphs?: Partial<Glyphs> }): Glyphs {
  return { ...HANDOUT_GLYPHS, ...glyphs };
}

/** The things that a course draws otherwise than the handout does. */
export function redrawn(glyphs: Glyphs): (keyof Glyphs)[] {
  return (Object.keys(HANDOUT_GLYPHS) as (keyof Glyphs)[]).filter((thing) => glyphs[thing] !== HANDOUT_GLYPHS[thing]);
}

/** Such as `a C` or `an X`, as the character is said aloud. */
export function aGlyph(glyph: string): string {
  return `${/[aefhilmnorsx8@*&!=]/i.test(glyph) ? 'an' : 'a'} ${glyph}`;
}
