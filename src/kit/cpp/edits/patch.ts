import type { SubmittedFile } from '../../../api/submission.ts';
import { type SyntaxNode, textOf } from '../source/syntax.ts';

/** Offsets are in bytes. The text has a character for each byte. */
export interface Replacement {
  path: string;
  start: number;
  end: number;
  text: string;
}

export function replacing({ file, start, end }: SyntaxNode, text: string): Replacement {
  return { path: file.path, start, end, text };
}

export function inserting({ file }: SyntaxNode, offset: number, text: string): Replacement {
  return { path: file.path, start: offset, end: offset, text };
}

/** Puts one expression in place of another, in parentheses where it could otherwise bind differently. */
export function substituting(node: SyntaxNode, text: string): Replacement {
  const isOperand = /^(binary|unary|cast|pointer|field|subscript)_expression$/.test(node.parent?.type ?? '');
  return replacing(node, isOperand ? asOperand(text) : text);
}

export function asOperand(text: string): string {
  const outside = (rest: string): string => {
    const shorter = rest.replace(/\([^()]*\)|\[[^[\]]*\]|'\\?.'/g, '_');
    return shorter === rest ? rest : outside(shorter);
  };
  return /^!?(\w|->|\.|::)+$/.test(outside(text)) ? text : `(${text})`;
}

/** A node's text, on one line, with a replacement inside it. */
export function textWith(node: SyntaxNode, { start, end, text }: Replacement): string {
  return `${textOf({ ...node, end: start })}${text}${textOf({ ...node, start: end })}`;
}

export function overlaps(a: Replacement, b: Replacement): boolean {
  return a.path === b.path && a.start < b.end && b.start < a.end;
}

/** Every line keeps its number. */
export function patched(file: SubmittedFile, replacements: Replacement[]): SubmittedFile {
  const own = replacements.filter(({ path }) => path === file.path);
  let code = file.bytes.toString('latin1');
  for (const { start, end, text } of own.toSorted((a, b) => a.start - b.start || a.end - b.end).reverse())
    code = code.slice(0, start) + text + code.slice(start, end).replace(/[^\n]/g, '') + code.slice(end);
  return own.length > 0 ? { ...file, bytes: Buffer.from(code, 'latin1') } : file;
}
