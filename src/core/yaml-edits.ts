import { isScalar, isSeq, type Node, parseDocument, type Scalar, type YAMLSeq } from 'yaml';
import type { TextEdit } from '../host/edit-text.ts';

type Word = string | number | boolean;

/** The least edits that give a node of `source` another value, in the style that it was written in. */
export function editsFor(source: string, node: Node, value: Word | Word[]): TextEdit[] {
  if (isSeq(node) && Array.isArray(value)) return listEdits(source, node, value);
  if (isScalar(node) && node.type?.startsWith('BLOCK') && typeof value === 'string')
    return blockEdits(source, node, value);
  return [{ ...stretchOf(source, node), text: written(value, node) }];
}

function listEdits(source: string, list: YAMLSeq, values: Word[]): TextEdit[] {
  const items = list.items as Node[];
  const lastKept = items[Math.min(items.length, values.length) - 1];
  if (!lastKept) {
    const { start, end } = stretchOf(source, list);
    // A block list may stand level with its key, and one in brackets may not.
    return [{ start, end, text: `${list.flow ? '' : ' '}${written(values)}` }];
  }
  const changed = items.flatMap((item, index) => {
    const value = values[index];
    return value === undefined || (isScalar(item) && item.value === value) ? [] : editsFor(source, item, value);
  });
  if (items.length === values.length) return changed;
  const after = (item: Node): number => {
    const { end } = stretchOf(source, item);
    return list.flow ? end : end + source.slice(end).search(/\n|$/);
  };
  const separator = list.flow ? ', ' : `\n${marginAt(source, stretchOf(source, list).start)}- `;
  const text = values.slice(items.length).map((value) => separator + written(value, lastKept));
  return [...changed, { start: after(lastKept), end: after(items.at(-1) ?? lastKept), text: text.join('') }];
}

/** Only the lines under `|` change, so its own line keeps any comment. */
function blockEdits(source: string, block: Scalar, value: string): TextEdit[] {
  const { start: heading, end } = stretchOf(source, block);
  const below = source.indexOf('\n', heading);
  const start = below + source.slice(below).search(/\S/);
  const margin = marginAt(source, start);
  const [before, after] = [source.slice(start, end).split(`\n${margin}`), value.trimEnd().split('\n')];
  if (before.length !== after.length) return [{ start, end, text: after.join(`\n${margin}`) }];
  let at = start;
  return before.map((line, index) => {
    const edit = { start: at, end: at + line.trimEnd().length, text: after[index] ?? '' };
    at += line.length + 1 + margin.length;
    return edit;
  });
}

function stretchOf(source: string, { range }: Node): { start: number; end: number } {
  const [start = 0, end = 0] = range ?? [];
  return { start, end: start + source.slice(start, end).trimEnd().length };
}

function marginAt(source: string, offset: number): string {
  return ' '.repeat(offset - source.lastIndexOf('\n', offset - 1) - 1);
}

function written(value: Word | Word[], like?: Node): string {
  if (Array.isArray(value)) return `[${value.map((item) => written(item)).join(', ')}]`;
  const [text, style] = [String(value), isScalar(like) ? like.type : undefined];
  if (style === 'QUOTE_SINGLE' && !text.includes('\n')) return `'${text.replaceAll("'", "''")}'`;
  const isQuoted = style === 'QUOTE_DOUBLE' || (typeof value === 'string' && !canStandBare(value));
  return isQuoted ? JSON.stringify(text) : text;
}

function canStandBare(text: string): boolean {
  const { errors, contents } = parseDocument(`[${text}]`, { logLevel: 'silent' });
  const [first] = isSeq(contents) ? contents.items : [];
  return errors.length === 0 && isScalar(first) && first.type === 'PLAIN' && first.value === text;
}
