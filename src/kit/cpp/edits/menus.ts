import { scalarSize, type Variable } from '../source/declarations.ts';
import { child, type SyntaxNode } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';
import type { Term } from './terms.ts';
import type { Vocabulary } from './vocabulary.ts';

/**
 * The terms that a declaration makes possible. Each is compiled once, into a function that gives it by number, and then
 * serves every edit in that scope.
 */
export interface Menu {
  id: number;
  /** A function's definition, a declaration, or a range-for. */
  node: SyntaxNode;
  outer: Menu | undefined;
  terms: MenuTerm[];
}

export interface MenuTerm extends Term {
  menu: number;
  /** Nothing for a term that only the compiler can use, such as a struct. */
  entry: number | undefined;
}

const MOST_ENTRIES = 90;

export function menuOf(
  { source, vocabulary }: { source: TypedSource; vocabulary: Vocabulary },
  node: SyntaxNode,
  outer: Menu | undefined,
  id: number,
): Menu {
  const globals = source.known.globals.filter(
    (global) => !global.isConstant && global.node.file === node.file && global.node.start < node.start,
  );
  const fresh = [...(outer ? [] : globals), ...source.declaredBy(node)].filter(({ name }) => /^\w+$/.test(name));
  const scope = new Map([...globals, ...source.scopeAt(node).values(), ...fresh].map((one) => [one.name, one]));
  const isFresh = ({ variables }: Term): boolean => variables.some((variable) => fresh.includes(variable));
  let entries = 0;
  const terms = vocabulary
    .termsAt(child(node, 'body') ?? node, [...scope.values()])
    .filter(isFresh)
    .map((term): MenuTerm => {
      const isUsable = term.kind === 'statement' || scalarSize(source.known, term.type) !== undefined;
      return { ...term, menu: id, entry: isUsable && entries < MOST_ENTRIES ? entries++ : undefined };
    });
  return { id, node, outer, terms };
}

/** The terms of a menu and those around it, less any whose variable an inner one hides. */
export function termsOf(menu: Menu | undefined, source: TypedSource, hidden: Variable[] = []): MenuTerm[] {
  if (!menu) return [];
  const isHidden = ({ name }: Variable): boolean => hidden.some((inner) => inner.name === name);
  return [
    ...menu.terms.filter(({ variables }) => !variables.some(isHidden)),
    ...termsOf(menu.outer, source, [...hidden, ...source.declaredBy(menu.node)]),
  ];
}
