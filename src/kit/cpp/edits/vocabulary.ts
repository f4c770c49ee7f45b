// What an edit may be made of: the variables in scope, and what the student wrote elsewhere in the same program.

import { group } from 'd3-array';
import { partition, uniq, uniqBy } from 'es-toolkit';
import { elementOf, type FunctionDeclaration, type Variable } from '../source/declarations.ts';
import { child, descendants, namedChildren, type SyntaxNode, textOf } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';
import { callsOf, isFree, likeCalls } from './calls.ts';
import { Phrasebook } from './phrases.ts';
import { copies, frees, listChanges } from './statements.ts';
import { joined, lastName, type Term, termOf } from './terms.ts';

export class Vocabulary {
  readonly #source: TypedSource;
  readonly #helpers: FunctionDeclaration[];
  readonly #phrasebook: Phrasebook;
  /** Names that go together as a row and a column do, by the first. */
  readonly #pairs: Map<string, [string, string][]>;
  readonly #unusedNumbers: string[];

  constructor(source: TypedSource, functions: FunctionDeclaration[], entryPoints: string[]) {
    const nodes = functions.flatMap(({ body }) => (body ? descendants(body) : []));
    this.#source = source;
    this.#helpers = functions.filter(({ name, node }) => !entryPoints.includes(name) && isFree(name, node));
    this.#phrasebook = new Phrasebook(source, nodes);
    this.#pairs = group(
      uniqBy(
        [
          ...nodes.flatMap(pairsIn),
          ...functions.flatMap(({ parameters }) => neighbours(parameters.map(({ name }) => name))),
        ],
        String,
      ),
      ([row]) => row,
    );
    const used = new Set(nodes.filter(({ type }) => type === 'identifier').map(textOf));
    this.#unusedNumbers = source.known.constants
      .flatMap(({ name, type }) => (type === 'int' && !used.has(name) ? name : []))
      .slice(0, 2);
  }

  /** All that can be written at a node, with these variables in scope. */
  termsAt(at: SyntaxNode, scope: Variable[]): Term[] {
    const paths = scope.flatMap((variable) => this.#withMembers(termOf(variable), true));
    const borrowed = this.#phrasebook.termsAt(at, scope);
    const seen = uniqBy([...paths, ...borrowed.flatMap((term) => this.#withMembers(term, false))], ({ text }) => text);
    const pairs = this.#pairsOf(seen);
    const terms = [...seen, ...this.#elements(seen, pairs)];
    const source = this.#source;
    const callable = this.#helpers.filter((helper) => this.#phrasebook.isKnownAt(helper.name, at));
    const calls = callable.flatMap((helper) => callsOf(source, helper, terms, pairs));
    const made = [
      ...this.#ranges(pairs),
      ...this.#sums(paths),
      ...listChanges(source, paths),
      ...likeCalls(source, borrowed, paths),
      ...calls,
      ...copies(source, [...terms, ...calls]),
      ...frees(source, at, terms),
    ];
    return uniqBy([...terms, ...made], ({ text }) => text);
  }

  #withMembers(term: Term, followsPointer: boolean): Term[] {
    const isPointer = /[*^]$/.test(term.type);
    if (term.kind === 'statement' || term.text.endsWith(')') || (isPointer && !followsPointer)) return [term];
    const members = this.#source.membersOf(term.type).map(({ name, type, isConstant }): Term => {
      const kind = isConstant ? 'value' : term.kind;
      return { ...term, text: `${term.text}${isPointer ? '->' : '.'}${name}`, type, kind };
    });
    return [term, ...members.flatMap((member) => this.#withMembers(member, false))];
  }

  #pairsOf(terms: Term[]): [Term, Term][] {
    const numbers = terms.filter(({ type, text }) => type === 'int' && /^[^ (]*\w$/.test(text));
    const byText = new Map(numbers.map((term) => [term.text, term]));
    return numbers.flatMap((row) => {
      const name = lastName(row.text);
      const columns = this.#pairs
        .get(name)
        ?.flatMap(([, column]) => byText.get(row.text.slice(0, -name.length) + column) ?? []);
      return uniq(columns ?? []).map((column): [Term, Term] => [row, column]);
    });
  }

  /** Each table at each pair, and each list at the indexes that its neighbours are used with. */
  #elements(terms: Term[], pairs: [Term, Term][]): Term[] {
    const arrays = terms.filter(({ type, text }) => elementOf(type) && !type.endsWith('^') && !/[\])]$/.test(text));
    const indexed = terms.flatMap((term) => {
      const [, owner, index] = /^([\w.>-]*?)\w+(\[[^[\]]+\])$/.exec(term.text) ?? [];
      return index && !elementOf(term.type) ? [{ owner, index, term }] : [];
    });
    return arrays.flatMap((array): Term[] => {
      const [row = '', cell] = [elementOf(array.type), elementOf(elementOf(array.type))];
      const at = (index: string, type: string, ...parts: Term[]): Term => ({
        ...joined([array, ...parts], array.text + index, type),
        kind: array.kind,
      });
      if (cell) return pairs.map((pair) => at(`[${pair[0].text}][${pair[1].text}]`, cell, ...pair));
      const neighbours = indexed.filter(({ owner }) => owner && owner === array.text.replace(/\w+$/, ''));
      return neighbours.map(({ index, term }) => at(index, row, term));
    });
  }

  /** Whether a row, a column or both lie outside a pair of sizes. */
  #ranges(pairs: [Term, Term][]): Term[] {
    const [sizes, cells] = partition(pairs, ([{ text }]) =>
      new RegExp(String.raw`(<|>=)[\s\w.>-]*\b${lastName(text)}\b\s*[;)|&]`).test(this.#source.code),
    );
    return sizes.slice(0, 1).flatMap((size) =>
      cells.flatMap((cell) => {
        const tests = cell.map(({ text }, axis) => `${text} < 0 || ${text} >= ${size[axis]?.text}`);
        return [...tests, tests.join(' || ')].map((text) => joined([...cell, ...size], text, 'bool'));
      }),
    );
  }

  /** A named number that is used nowhere was probably in what is missing, perhaps added to something. */
  #sums(paths: Term[]): Term[] {
    return this.#unusedNumbers.flatMap((name) =>
      paths.flatMap((term) =>
        term.type === 'int' && term.text.includes('>') ? joined([term], `${term.text} + ${name}`, 'int') : [],
      ),
    );
  }
}

function pairsIn(node: SyntaxNode): [string, string][] {
  if (node.type !== 'argument_list' && node.type !== 'subscript_expression') return [];
  const indexOf = (subscript: SyntaxNode | undefined): SyntaxNode[] => namedChildren(child(subscript, 'indices'));
  const list =
    node.type === 'argument_list' ? namedChildren(node) : [...indexOf(child(node, 'argument')), ...indexOf(node)];
  return neighbours(list.map((one) => lastName(textOf(one))));
}

function neighbours(names: string[]): [string, string][] {
  return names.slice(1).map((name, index) => [names[index] ?? '', name]);
}
