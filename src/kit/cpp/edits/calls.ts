// Calls of the student's own functions.

import { classOf, elementOf, type FunctionDeclaration, scalarSize, type Variable } from '../source/declarations.ts';
import { enclosing, type SyntaxNode } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';
import { BLANK, joined, type Term } from './terms.ts';

const MOST_CALLS_OF_A_FUNCTION = 4;

/** The last argument of a statement is left blank if it is a plain value, such as the glyph to draw. */
export function callsOf(
  { known }: TypedSource,
  { name, type, parameters }: FunctionDeclaration,
  terms: Term[],
  pairs: [Term, Term][],
): Term[] {
  const last = parameters.at(-1);
  const isPlain = last && !last.isReference && !last.type.endsWith('*') && scalarSize(known, last.type);
  const endsPair = last?.type === 'int' && parameters.at(-2)?.type === 'int' && parameters.at(-3)?.type !== 'int';
  const blank = type === 'void' && isPlain && !endsPair ? last.type : undefined;
  return argumentLists(blank ? parameters.slice(0, -1) : parameters, terms, pairs).map((list): Term => {
    const texts = [...list.map(({ text }) => text), ...(blank ? [BLANK] : [])];
    const call = joined(list, `${name}(${texts.join(', ')})`, type);
    return type === 'void' ? { ...call, kind: 'statement', text: `${call.text};`, blank } : call;
  });
}

/** A call that the student wrote, for another table or struct than theirs. */
export function likeCalls(source: TypedSource, borrowed: Term[], paths: Term[]): Term[] {
  const large = paths.filter(({ type }) => elementOf(type) ?? source.known.structs.has(type));
  return borrowed.flatMap((call) => {
    const [, opening, list, closing] = /^(\w+\()([^()]*)(\);)$/.exec(call.text) ?? [];
    const given = list?.split(',').map((text) => text.trim()) ?? [];
    return given.flatMap((text, index) => {
      const type = large.find((term) => term.text === text)?.type;
      const others = large.filter((term) => term.type === type && term.kind === 'place');
      return others.map(
        (other): Term => ({
          ...joined([call, other], opening + given.with(index, other.text).join(', ') + closing, ''),
          kind: 'statement',
        }),
      );
    });
  });
}

function argumentLists(parameters: Variable[], terms: Term[], pairs: [Term, Term][]): Term[][] {
  const [first, second] = parameters;
  if (!first) return [[]];
  const isWritten = !first.isConstant && (first.isReference || first.type.endsWith('*'));
  const fits = ({ type, kind, text }: Term): boolean =>
    classOf(type) === classOf(first.type) && (kind === 'place' || (kind === 'value' && !isWritten && /\w$/.test(text)));
  const isPair = first.type === 'int' && second?.type === 'int';
  // The variables that were declared last are the likeliest to be meant.
  const age = (list: Term[]): number =>
    -Math.max(...list.flatMap(({ variables }) => variables.map(({ node }) => node.start)));
  const heads: Term[][] = isPair ? pairs.filter(([row]) => fits(row)) : terms.filter(fits).map((term) => [term]);
  const tails = argumentLists(parameters.slice(isPair ? 2 : 1), terms, pairs);
  const ranked = heads.toSorted((a, b) => age(a) - age(b));
  return ranked
    .flatMap((head, rank) => tails.map((tail, tailRank) => ({ list: [...head, ...tail], rank: rank + tailRank })))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_CALLS_OF_A_FUNCTION)
    .map(({ list }) => list);
}

export function isFree(name: string, node: SyntaxNode): boolean {
  return /^\w+$/.test(name) && !enclosing(node, 'field_declaration_list');
}
