// YAML reads these without complaint, but the program would not be given what the author typed.
import { isMap, isScalar, isSeq, parseDocument, type Scalar, visit } from 'yaml';
import type { Path } from '../../api/scenario.ts';

/** The traps in the values of some keys of a file. */
export function trapsIn(text: string, keys: string[]): { path: Path; message: string }[] {
  const document = parseDocument(text, { schema: 'failsafe', logLevel: 'silent' });
  const aliased = new Set<string>();
  visit(document, { Alias: (_, { source }) => void aliased.add(source) });
  const within = (node: unknown, path: Path): { path: Path; message: string }[] => {
    if (isSeq(node)) return node.items.flatMap((item, index) => within(item, [...path, index]));
    if (isMap(node)) return node.items.flatMap(({ key, value }) => within(value, [...path, String(key)]));
    const message = isScalar(node) && trapIn(node, text, aliased);
    return message ? [{ path, message }] : [];
  };
  const pairs = isMap(document.contents) ? document.contents.items : [];
  return pairs.flatMap(({ key, value }) =>
    keys.includes(String(key).toLowerCase()) ? within(value, [String(key)]) : [],
  );
}

function trapIn({ type, range, tag, anchor, value }: Scalar, text: string, aliased: Set<string>): string | undefined {
  const [start = 0, end = 0] = range ?? [];
  const typed = text.slice(start, end).trim();
  if (tag) return 'YAML drops a word that begins with "!"; put the line in quotes';
  if (anchor && !aliased.has(anchor)) return 'YAML drops a word that begins with "&"; put the line in quotes';
  if (type?.startsWith('BLOCK') && value === '')
    return `YAML takes "${typed[0]}" for the start of a block, which is empty; indent its lines, or put "${typed[0]}" in quotes`;
  if (type === 'BLOCK_FOLDED' || (type === 'PLAIN' && typed.includes('\n')))
    return 'YAML would join these lines into one; begin a block with "|", as in "input: |", or each line with "- "';
  const isCut = type === 'PLAIN' && /^[ \t]*#\S/.test(text.slice(end, text.indexOf('#', end) + 2));
  return isCut
    ? 'YAML drops all from " #" on; put the line in quotes, or a space after the "#" of a comment'
    : undefined;
}
