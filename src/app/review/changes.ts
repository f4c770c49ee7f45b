// What the page may ask the server to save.
import * as z from 'zod';

export const LONGEST_TEXT = 10_000;

const text = z.string().max(LONGEST_TEXT, `a text may have at most ${LONGEST_TEXT} characters`);
const name = z.string().max(1000);
/** What a change is meant to replace. It is refused if the file has something else by then. */
const seen = z.string();

/** Each is worked out against the files as they are when it arrives, so that keys pressed in quick succession add up. */
export const CHANGE = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('cells'), cells: z.record(name, text), over: z.record(name, seen).optional() }),
  z.object({ kind: z.literal('start'), mark: name, start: name }),
  z.object({ kind: z.literal('toggle'), item: name }),
  z.object({ kind: z.literal('suggested') }),
  z.object({ kind: z.literal('full') }),
  z.object({
    kind: z.literal('verdict'),
    rules: z.union([z.array(name), z.enum(['first', 'all'])]),
    passes: z.boolean(),
  }),
  z.object({ kind: z.literal('accept') }),
  z.object({ kind: z.literal('overrule'), tokens: z.array(text), isOverruled: z.boolean() }),
  z.object({ kind: z.literal('withdraw'), topics: z.array(name) }),
  z.object({
    kind: z.literal('line'),
    file: name.min(1),
    line: z.int().min(1),
    code: text,
    text,
    over: seen.optional(),
  }),
  z.object({ kind: z.literal('hints'), text, over: seen.optional() }),
]);

export type Change = z.infer<typeof CHANGE>;

export const CHANGE_REQUEST = z.object({ about: name, change: CHANGE });

/** Without `id`, a new item. */
export const ITEM_CHANGE = z.object({
  id: name.optional(),
  mark: name,
  points: name,
  text: z.string().trim().min(1, 'an item needs a text').max(300, 'an item may have at most 300 characters'),
  isRemoved: z.boolean().optional(),
});

export type ItemChange = z.infer<typeof ITEM_CHANGE>;
