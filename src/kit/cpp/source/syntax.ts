import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { bisectLeft } from 'd3-array';
import { memoize, once } from 'es-toolkit';
import type * as TreeSitter from 'web-tree-sitter';
import type { SubmittedFile } from '../../../api/submission.ts';
import { packagePath } from '../../../host/package.ts';
import { commentsBlanked } from '../source-text.ts';

/** A node of tree-sitter's C++ grammar, copied out of WebAssembly. Comments are left out. */
export interface SyntaxNode {
  type: string;
  /** Its role in its parent, such as `condition`. */
  field: string | null;
  isNamed: boolean;
  start: number;
  end: number;
  line: number;
  endLine: number;
  children: SyntaxNode[];
  parent: SyntaxNode | undefined;
  file: CodeFile;
}

export interface CodeFile {
  path: string;
  /** A character for each byte, so that offsets hold in the file itself. Comments are blanked. */
  code: string;
}

/** The grammar reads `new char*[n]` as a product, so those stars are hidden from it. */
const ARRAY_OF_POINTERS = /\*(?<=\bnew\s[\w\s:]{1,80}\*)[\s*]*(?=\[)/g;
const BYTE_ORDER_MARK = /^\xef\xbb\xbf/;
/** Twenty times what a source of 128 KB takes. Text that is hardly C++ can take minutes. */
const MOST_PARSER_SECONDS = 2;

/** Few commands need the parser, so it lies in files of its own. */
const loadParser = once(async (): Promise<TreeSitter.Parser> => {
  const { Parser, Language }: typeof TreeSitter = createRequire(packagePath('dist', 'grade.js'))('./tree-sitter.cjs');
  await Parser.init({ wasmBinary: readFileSync(packagePath('dist', 'web-tree-sitter.wasm')) });
  return new Parser().setLanguage(await Language.load(readFileSync(packagePath('dist', 'tree-sitter-cpp.wasm'))));
});

export async function parseSource({ path, bytes }: SubmittedFile): Promise<SyntaxNode> {
  const file = { path, code: commentsBlanked(bytes.toString('latin1')).replace(BYTE_ORDER_MARK, '   ') };
  const tree = (await loadParser()).parse(readable(file.code)) as TreeSitter.Tree;
  const cursor = tree.walk();
  try {
    return copyOf(cursor, tree.language, file);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** For a reader that needs no copy of the tree. Gives nothing if parsing takes more processor time than allowed. */
export async function withCursor<Result>(
  code: string,
  read: (cursor: TreeSitter.TreeCursor, types: string[]) => Result,
): Promise<Result | undefined> {
  const parser = await loadParser();
  const [started, used] = [performance.now(), process.cpuUsage()];
  // The clock is much cheaper to ask, but runs on while a busy machine does other work.
  const isTooSlow = (): boolean =>
    performance.now() - started > MOST_PARSER_SECONDS * 1e3 && process.cpuUsage(used).user > MOST_PARSER_SECONDS * 1e6;
  const tree = parser.parse(readable(code), null, { progressCallback: isTooSlow });
  if (!tree) {
    // It would otherwise resume this text in place of the next.
    parser.reset();
    return undefined;
  }
  const cursor = tree.walk();
  try {
    return read(cursor, tree.language.types);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function readable(code: string): string {
  return code.replace(ARRAY_OF_POINTERS, (stars) => stars.replaceAll('*', ' '));
}

/** Each question to the cursor crosses into WebAssembly, so as few as possible are asked. */
function copyOf(cursor: TreeSitter.TreeCursor, language: TreeSitter.Language, file: CodeFile): SyntaxNode {
  const isNamed = memoize((id: number) => language.nodeTypeIsNamed(id));
  const breaks = [...file.code.matchAll(/\n/g)].map(({ index }) => index);
  const copy = (parent: SyntaxNode | undefined): SyntaxNode => {
    const [id, start, end] = [cursor.nodeTypeId, cursor.startIndex, cursor.endIndex];
    const node: SyntaxNode = {
      type: language.types[id] || 'ERROR',
      field: cursor.currentFieldName,
      isNamed: isNamed(id),
      start,
      end,
      line: bisectLeft(breaks, start) + 1,
      endLine: bisectLeft(breaks, end) + 1,
      children: [],
      parent,
      file,
    };
    if (!cursor.gotoFirstChild()) return node;
    do node.children.push(copy(node));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  };
  return copy(undefined);
}

export function rawText({ file, start, end }: SyntaxNode): string {
  return file.code.slice(start, end);
}

/** On one line. */
export function textOf(node: SyntaxNode | undefined): string {
  if (!node) return '';
  return node.line === node.endLine ? rawText(node) : rawText(node).replace(/\s*[\r\n]\s*/g, ' ');
}

export function child(node: SyntaxNode | undefined, field: string): SyntaxNode | undefined {
  return node?.children.find((one) => one.field === field);
}

export function namedChildren(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(({ isNamed }) => isNamed) ?? [];
}

export function operatorOf(node: SyntaxNode | undefined): string {
  return child(node, 'operator')?.type ?? '';
}

/** The node and all under it, outer before inner. */
export function descendants(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  for (const one of node.children) descendants(one, found);
  return found;
}

export function enclosing(node: SyntaxNode | undefined, ...types: string[]): SyntaxNode | undefined {
  return !node || types.includes(node.type) ? node : enclosing(node.parent, ...types);
}

export function withoutParentheses(node: SyntaxNode): SyntaxNode {
  const [inner] = node.type === 'parenthesized_expression' ? namedChildren(node) : [];
  return inner ? withoutParentheses(inner) : node;
}
