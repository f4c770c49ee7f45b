// Source as tokens that renaming, comments and layout do not change.
import type { TreeCursor } from 'web-tree-sitter';
import { isSource } from '../../../api/submission.ts';
import { withCursor } from '../../../kit/cpp/source/syntax.ts';
import { lexemesOf, syntaxOf } from '../../../kit/runs/lexer.ts';
import type { SourceFile } from './types.ts';

export interface Token {
  /** A keyword, a sign or a number as written; otherwise `name` or `string`. */
  kind: string;
  /** Offsets in the file's text. */
  start: number;
  end: number;
}

/** A function or a declaration. No fingerprint spans two, so their order and their files do not matter. */
export type Unit = Token[];

export const NAME = 'name';
const STRING = 'string';

const NODE_KINDS = new Map([
  ...['', 'field_', 'type_', 'namespace_', 'statement_'].map((role) => [`${role}identifier`, NAME] as const),
  ...['string_literal', 'raw_string_literal', 'concatenated_string', 'char_literal'].map(
    (type) => [type, STRING] as const,
  ),
]);
const SKIPPED_NODES = new Set(['comment', 'preproc_include', 'using_declaration']);
const FILE_SCOPES = new Set(['translation_unit', 'declaration_list', 'preproc_ifdef', 'preproc_if', 'preproc_else']);
/** A formatter or a moment's editing adds and removes these. */
const OPTIONAL = new Set(['{', '}', 'const', 'static', 'inline', 'std', '::', '\n', '\\']);
const OPENS_UNIT = new Set(['def', 'function', 'class', 'fn', 'func']);
/** Of Python, JavaScript and the languages that resemble C. Any other word is a name. */
const KEYWORDS = new Set(
  `and as async await bool boolean break case catch char class continue def default del do double elif else except
  False false finally float fn for from func function if import in int is lambda long match new None not null of or
  pass raise return struct switch this throw True true try typeof void while with yield`.split(/\s+/),
);
const OPTIONAL_IN_SCRIPTS = new Set([...OPTIONAL, ';', 'let', 'var']);

/** All that decides how a file is read, besides its text. */
export function grammarOf({ path, text }: SourceFile): string {
  return isSource(path) ? 'tree-sitter' : (syntaxOf({ path, bytes: Buffer.from(text.slice(0, 256)) }) ?? 'other');
}

export async function unitsOf({ path, text: written }: SourceFile): Promise<Unit[]> {
  const text = withoutOpenComments(written);
  const parsed = isSource(path) && (await withCursor(text, (cursor, types) => unitsInTree(cursor, types, text)));
  return parsed || unitsByLexer({ path, text });
}

/** Each `/*` that is never closed would cost a search to the end of the file. Every character keeps its place. */
function withoutOpenComments(text: string): string {
  const lastEnd = text.lastIndexOf('*/');
  const closed = lastEnd < 0 ? 0 : lastEnd + 2;
  return text.slice(0, closed) + text.slice(closed).replace(/(?<!\/)\/\*/g, '  ');
}

/** A loop, since a student's code may nest deeper than the stack allows. */
function unitsInTree(cursor: TreeCursor, types: string[], text: string): Unit[] {
  let unit: Unit = [];
  const units = [unit];
  const startUnit = (): void => {
    unit = [];
    units.push(unit);
  };
  const parents: string[] = [];
  for (;;) {
    const type = types[cursor.nodeTypeId] ?? 'ERROR';
    // A stray brace leaves the rest of a function at file scope, as statements.
    const isDeclaration = FILE_SCOPES.has(parents.at(-1) ?? '') && !/_statement$|^ERROR$|^comment$/.test(type);
    if (isDeclaration || type === 'function_definition') startUnit();
    if (!SKIPPED_NODES.has(type) && !OPTIONAL.has(type)) {
      const known = NODE_KINDS.get(type);
      if (!known && cursor.gotoFirstChild()) {
        parents.push(type);
        continue;
      }
      unit.push(...tokensOfLeaf(known ?? type, text, cursor.startIndex, cursor.endIndex));
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return units;
      if (parents.pop() === 'function_definition') startUnit();
    }
  }
}

function tokensOfLeaf(type: string, text: string, start: number, end: number): Token[] {
  const written = text.slice(start, end);
  // The parser makes up an empty token where one is missing.
  if (written === '' || OPTIONAL.has(written)) return [];
  // The grammar reads `-1` as one token, and `- 1` as two.
  if (type === 'number_literal' && /^[-+]/.test(written))
    return [{ kind: written.charAt(0), start, end: start + 1 }, ...tokensOfLeaf(type, text, start + 1, end)];
  return [{ kind: type === 'number_literal' || type === 'primitive_type' ? written : type, start, end }];
}

function unitsByLexer({ path, text }: SourceFile): Unit[] {
  // The lexer counts bytes, so each character becomes one.
  const narrow = text.replace(/[\u0100-\uffff]/g, (wide) => String.fromCharCode(0x80 | (wide.charCodeAt(0) & 0x7f)));
  const units: Unit[] = [[]];
  for (const { kind, text: written, start, end } of lexemesOf({ path, bytes: Buffer.from(narrow, 'latin1') })) {
    if (OPENS_UNIT.has(written)) units.push([]);
    if (OPTIONAL_IN_SCRIPTS.has(written)) continue;
    const isName = kind === 'word' && !KEYWORDS.has(written);
    units.at(-1)?.push({ kind: isName ? NAME : kind === 'string' ? STRING : written, start, end });
  }
  return units;
}
