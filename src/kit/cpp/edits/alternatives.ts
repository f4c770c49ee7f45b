// The edits that only the compiler can make, each as a copy of one expression.

import { partition } from 'es-toolkit';
import { isDeclaredBefore, isLogical, scalarSize } from '../source/declarations.ts';
import { child, descendants, operatorOf, type SyntaxNode, textOf } from '../source/syntax.ts';
import { COMPARISONS, type TypedSource } from '../source/types.ts';
import { isDiscarded, isLvalue, isOnlyRead, isTest, isWholeTest } from './contexts.ts';
import { type Replacement, replacing, textWith } from './patch.ts';
import type { Term } from './terms.ts';

export interface Alternative {
  code: string;
  /** Nothing for an assignment whose operator and target are chosen when it runs. */
  replacement?: Replacement;
}

const MOST_OF_A_KIND = 4;

export function alternativesTo(node: SyntaxNode, source: TypedSource, terms: () => Term[]): Alternative[] {
  const replacements = [
    ...(isWholeTest(node) ? otherConnectives(node) : []),
    ...otherSteps(node, source),
    ...otherOrderings(node, source),
    ...otherFunctions(node, source).slice(0, MOST_OF_A_KIND),
    ...otherStructs(node, source, terms),
    ...(isDiscarded(node) && operatorOf(node) === '==' && isLvalue(child(node, 'left') ?? node)
      ? [withOperator(node, '=')]
      : []),
  ];
  const copies = replacements.map((replacement) => ({ code: textWith(node, replacement), replacement }));
  const store = storeOf(node, source);
  if (!store) return copies;
  return [
    { code: `grade_store((long)&(${store.target}), sizeof(${store.target}), (long)(${store.value}))` },
    ...copies,
  ];
}

/** A statement that assigns a number, a character or a pointer, read as `target operator value`. */
export function storeOf(
  node: SyntaxNode,
  source: TypedSource,
): { target: string; operator: string; value: string; type: string } | undefined {
  const isStore = /^(assignment|update)_expression$/.test(node.type) && isDiscarded(node);
  const type = isStore ? source.typeOf(node) : undefined;
  const operator = { '++': '+=', '--': '-=' }[operatorOf(node)] ?? operatorOf(node);
  if (!type || !scalarSize(source.known, type) || !/^[-+]?=$/.test(operator)) return undefined;
  const [target, value] = [child(node, 'left') ?? child(node, 'argument'), child(node, 'right')];
  if (value?.type === 'initializer_list') return undefined;
  return { target: textOf(target), operator, value: value ? textOf(value) : '1', type };
}

export function withOperator(node: SyntaxNode, operator: string): Replacement {
  return replacing(child(node, 'operator') ?? node, operator);
}

/** `&&` for `||`, and `==` for `=`. Both change how the rest is read. */
function otherConnectives(test: SyntaxNode): Replacement[] {
  return descendants(test).flatMap((node) => {
    if (isLogical(node)) return withOperator(node, /&&|and/.test(operatorOf(node)) ? '||' : '&&');
    return node.type === 'assignment_expression' && operatorOf(node) === '=' ? withOperator(node, '==') : [];
  });
}

/** `==` for an `=` whose value is used, and the opposite step for what cannot be stored to, such as an iterator. */
function otherSteps(node: SyntaxNode, source: TypedSource): Replacement[] {
  if (!/^(assignment|update)_expression$/.test(node.type) || storeOf(node, source)) return [];
  const operator = operatorOf(node);
  const isCompared = operator === '=' && !isDiscarded(node) && !isTest(node);
  const other = isCompared ? '==' : { '++': '--', '--': '++', '+=': '-=', '-=': '+=' }[operator];
  return other ? [withOperator(node, other)] : [];
}

/** Where an operand's type is unknown, its value cannot be tapped, so the compiler has to compare. */
function otherOrderings(node: SyntaxNode, source: TypedSource): Replacement[] {
  const isOrdering = node.type === 'binary_expression' && /^[<>]=?$/.test(operatorOf(node));
  const isUnknown = (field: string): boolean => !scalarSize(source.known, source.typeOf(child(node, field)));
  const others = isOrdering && ['left', 'right'].some(isUnknown) ? COMPARISONS : [];
  return others.flatMap((other) => (other === operatorOf(node) ? [] : withOperator(node, other)));
}

function otherFunctions(node: SyntaxNode, source: TypedSource): Replacement[] {
  const name = node.type === 'call_expression' ? child(node, 'function') : undefined;
  const callee = name?.type === 'identifier' ? source.calleeOf(node) : undefined;
  if (!name || !callee) return [];
  const shapeOf = ({ type, isReference, parameters }: typeof callee): string =>
    [type, isReference, ...parameters.map((one) => [one.type, one.isConstant, one.isReference])].join();
  const others = source.known.functions.filter(
    (other) => shapeOf(other) === shapeOf(callee) && isDeclaredBefore(other.node, node) && /^\w+$/.test(other.name),
  );
  const isDefined = (other: string): boolean => source.known.functions.some((one) => one.name === other && one.body);
  const names = new Set(others.map((other) => other.name).filter(isDefined));
  for (const own of [callee, source.functionAround(node)]) names.delete(own?.name ?? '');
  return [...names].map((other) => replacing(name, other));
}

/** Another struct or container. Not where only a struct's member is used: that can be changed without the compiler. */
function otherStructs(node: SyntaxNode, source: TypedSource, terms: () => Term[]): Replacement[] {
  const type = (isLvalue(node) && node.field !== 'declarator' && source.typeOf(node)) || '';
  const isWhole = source.known.structs.has(type) ? node.field !== 'argument' : /[^<]>$/.test(type);
  if (!isWhole) return [];
  const others = terms().filter(
    (term) => term.type === type && (term.kind === 'place' || isOnlyRead(node, source)) && term.text !== textOf(node),
  );
  return partition(others, ({ text }) => !text.endsWith(')')).flatMap((alike) =>
    alike.slice(0, MOST_OF_A_KIND).map(({ text }) => replacing(node, text)),
  );
}
