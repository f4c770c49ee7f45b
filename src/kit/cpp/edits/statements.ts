// Statements that are often left out, made to fit the variables at hand.

import { elementOf } from '../source/declarations.ts';
import { enclosing, type SyntaxNode, textOf } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';
import { joined, type Term } from './terms.ts';

/** What is done to a vector: an element or its members are added, or one is erased. */
export function listChanges(source: TypedSource, paths: Term[]): Term[] {
  const variables = paths.filter(({ text }) => /^\w+$/.test(text));
  return paths.flatMap((list) => {
    const element = list.kind === 'place' && list.type.endsWith('<>') ? elementOf(list.type) : undefined;
    const doing = (parts: Term[], call: string): Term => ({
      ...joined([list, ...parts], `${list.text}.${call};`, ''),
      kind: 'statement',
    });
    const unused = [...variables];
    const members: Term[] = [];
    for (const { type } of source.membersOf(element)) {
      const index = unused.findIndex((one) => one.type === type);
      if (index < 0) break;
      members.push(...unused.splice(index, 1));
    }
    return [
      ...(members.length > 0 ? [doing(members, `push_back({${members.map(({ text }) => text).join(', ')}})`)] : []),
      ...variables.flatMap((one) => {
        if (one.type === element) return doing([one], `push_back(${one.text})`);
        if (one.type === `${element}^`) return doing([one], `erase(${one.text})`);
        const isIndex = element && source.code.includes(`${list.text}[${one.text}]`);
        return isIndex ? doing([one], `erase(${list.text}.begin() + ${one.text})`) : [];
      }),
    ];
  });
}

/** Assignments of one struct to another, or of what a function makes of it. */
export function copies(source: TypedSource, terms: Term[]): Term[] {
  const structs = terms.filter(({ type, kind }) => kind !== 'statement' && source.known.structs.has(type));
  return structs.flatMap((to) =>
    structs.flatMap((from): Term[] =>
      to.kind === 'place' &&
      from !== to &&
      from.type === to.type &&
      (!from.text.endsWith(')') || from.text.includes(to.text))
        ? [{ ...joined([to, from], `${to.text} = ${from.text};`, ''), kind: 'statement' }]
        : [],
    ),
  );
}

/** Each in the way that matches how the program allocates that type. */
export function frees(source: TypedSource, at: SyntaxNode, terms: Term[]): Term[] {
  const around = textOf(enclosing(at, 'function_definition'));
  const isFreeing = /\b(delete|free)\b/.test(around) || !/\breturn\s*[^;\s]/.test(around);
  return terms.flatMap((term): Term[] => {
    if (!isFreeing || term.kind !== 'place' || !/^\w+\*+$/.test(term.type)) return [];
    const names = [...source.known.aliases].flatMap(([alias, type]) => (term.type === `${type}*` ? alias : []));
    const element = [term.type.slice(0, -1).replaceAll('*', String.raw`\s*\*`), ...names].join('|');
    const allocation = new RegExp(String.raw`\bnew\s+(?:${element})\s*([[;({])`).exec(source.code)?.[1];
    if (!allocation && !/\b[cm]alloc\b/.test(source.code)) return [];
    const text = allocation ? `delete${allocation === '[' ? '[]' : ''} ${term.text};` : `free(${term.text});`;
    return [{ ...term, kind: 'statement', text }];
  });
}
