// One copy of a C or C++ program in which any of its edits can be switched on, so that they all share a compile.
import { groupBy } from 'es-toolkit';
import type { SubmittedFile } from '../../../api/submission.ts';
import { child, descendants, enclosing, parseSource, type SyntaxNode, textOf } from '../../../kit/cpp/source/syntax.ts';
import { TypedSource } from '../../../kit/cpp/source/types.ts';
import { type Edit, editedText } from './edits.ts';

/** An edit, and the statement or whole expression of which it is a version. */
export interface Switch extends Edit {
  id: number;
  host: Host;
}

interface Host {
  node: SyntaxNode;
  /** What gives each version the same type. Nothing for a statement. */
  cast?: string;
}

/** In the program's folder: the ids of the edits to switch on. */
export const SWITCH_FILE = '.grade-edits';

const label = (id: number): string => `\n#line 1 "grade-edit-${id}"\n`;

/** The edits that a compiler's messages blame. */
export function refusedIn(messages: string): number[] {
  return [...messages.matchAll(/^grade-edit-(\d+):.*\berror\b/gm)].map(([, id]) => Number(id));
}

/** Those of the edits that are in code which runs, and not in a type or a constant. */
export async function switchesFor(edits: Edit[], files: SubmittedFile[], isStatusChecked: boolean): Promise<Switch[]> {
  const source = new TypedSource(await Promise.all(files.map(parseSource)));
  return edits.flatMap((edit, id) => {
    const node = nodeAround(edit, source.roots[files.indexOf(edit.file)] as SyntaxNode);
    const host = enclosing(node.parent, 'compound_statement') && hostOf(node);
    if (!host || !fits(edit, node, source) || descendants(host.node).some(({ type }) => type === 'lambda_expression'))
      return [];
    const isStatus = host.node.type === 'return_statement' && source.functionAround(node)?.name === 'main';
    return isStatus && !isStatusChecked ? [] : { ...edit, id, host };
  });
}

function nodeAround(edit: Edit, node: SyntaxNode): SyntaxNode {
  const inner = node.children.find(({ start, end }) => start <= edit.start && edit.end <= end);
  return inner ? nodeAround(edit, inner) : node;
}

function fits({ kind, text }: Edit, node: SyntaxNode, source: TypedSource): boolean {
  if (kind === 'statement' || kind === 'trap') return node.type.endsWith('_statement');
  if (kind !== 'sign' || node.type === 'number_literal') return !enclosing(node, 'template_argument_list');
  const operation = node.parent as SyntaxNode;
  const isText = (one: SyntaxNode | undefined): boolean =>
    one !== undefined &&
    (one.type === 'string_literal' ||
      source.typeOf(one) === 'char<>' ||
      isText(child(one, 'left')) ||
      isText(child(one, 'right')));
  return /^(binary|unary|assignment)_expression$/.test(operation.type) && !(text.startsWith('-') && isText(operation));
}

function hostOf(node: SyntaxNode): Host | undefined {
  const { parent, field, type } = node;
  if (/^(expression|return|break|continue)_statement$/.test(type)) return { node };
  if (!parent || /_statement$|^declaration$|^init_declarator$/.test(type)) return undefined;
  if (parent.type === 'condition_clause') return { node, cast: parent.parent?.type === 'switch_statement' ? '' : '!!' };
  if (parent.field === 'condition' && parent.parent?.type === 'do_statement') return { node, cast: '!!' };
  if (parent.type === 'for_statement') return { node, cast: field === 'condition' ? '!!' : '(void)' };
  if (parent.type !== 'init_declarator' || field !== 'value') return hostOf(parent);
  const isConstant = /^(static|constexpr|const\b[^=]*=[^a-zA-Z]*$)/.test(textOf(parent.parent));
  return isConstant || type.endsWith('_list') ? undefined : { node, cast: '' };
}

export function withSwitches(file: SubmittedFile, switches: Switch[]): SubmittedFile {
  const own = switches.filter((one) => one.file === file);
  if (own.length === 0) return file;
  const choices = Object.values(groupBy(own, ({ host }) => host.node.start)).map((versions) => {
    const { node, cast } = (versions[0] as Switch).host;
    const version = (edits: Edit[]): string => editedText(file, edits, node.start, node.end);
    const tests = versions.map((one) => {
      const code = label(one.id) + version([one]);
      return cast === undefined
        ? `if (grade_is_on(${one.id})) {${code}} else `
        : `grade_is_on(${one.id}) ? ${cast}(${code}) : `;
    });
    const original = `\n#line ${node.line} "model"\n${version([])}`;
    const text = cast === undefined ? `{${tests.join('')}{${original}}}` : `(${tests.join('')}${cast}(${original}))`;
    return { start: node.start, end: node.end, text };
  });
  const body = editedText(file, choices).replace(/^\xef\xbb\xbf/, '');
  const size = Math.max(...switches.map(({ id }) => id)) + 1;
  return { ...file, bytes: Buffer.from(`static int grade_is_on(int id);\n${body}\n${readerOf(size)}`, 'latin1') };
}

/** It comes last, so that the program's own includes and macros come first. The file is read at first use, after any fork. */
function readerOf(size: number): string {
  return `
#ifndef GRADE_IS_ON
#define GRADE_IS_ON
#include <errno.h>
#include <stdio.h>
static int grade_is_on(int grade_id) {
  static char grade_on[${size}], grade_is_read;
  if (!grade_is_read) {
    int grade_next, grade_errno = errno;
    FILE *grade_file = fopen("${SWITCH_FILE}", "r");
    while (grade_file && fscanf(grade_file, "%d", &grade_next) == 1) grade_on[grade_next] = 1;
    if (grade_file) fclose(grade_file);
    errno = grade_errno;
    grade_is_read = 1;
  }
  return grade_on[grade_id];
}
#endif
`;
}
