// What an edit may be made of: the variables in scope, and what the student wrote elsewhere in the same program.

import { group } from 'd3-array';
import { partition, uniq, uniqBy } from 'es-toolkit';
import {
  classOf,
  elementOf,
  type FunctionDeclaration,
  isDeclaredBefore,
  isLogical,
  scalarSize,
  type Variable,
} from '../source/declarations.ts';
import { child, descendants, enclosing, namedChildren, type SyntaxNode, textOf } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';

/** An expression that can be assigned to, one that can only be read, or a statement. */
export interface Term {
  text: string;
  kind: 'place' | 'value' | 'statement';
  type: string;
  variables: Variable[];
}

/** Something that the student wrote, with the local variables and the other names in it. */
interface Phrase extends Term {
  node: SyntaxNode;
  names: string[];
}

const MOST_CALLS_OF_A_FUNCTION = 4;
const UNBORROWABLE = /^(declaration|lambda_expression|ERROR|(return|break|continue|goto)_statement)$/;

export class Vocabulary {
  readonly #source: TypedSource;
  readonly #helpers: FunctionDeclaration[];
  readonly #phrases: Phrase[];
  /** Names that go together as a row and a column do, by the first. */
  readonly #pairs: Map<string, [string, string][]>;
  readonly #code: string;
  readonly #unusedNumbers: string[];
  readonly #declared: Map<string, { node: SyntaxNode }[]>;

  constructor(source: TypedSource, functions: FunctionDeclaration[], entryPoints: string[]) {
    const nodes = functions.flatMap(({ body }) => (body ? descendants(body) : []));
    this.#source = source;
    this.#helpers = functions.filter(({ name, node }) => !entryPoints.includes(name) && isFree(name, node));
    const { globals, constants } = source.known;
    this.#declared = group([...source.known.functions, ...globals, ...constants], ({ name }) => name);
    const phrases = nodes.flatMap((node) => this.#phraseOf(node) ?? []);
    this.#phrases = uniqBy(phrases, ({ text, variables }) =>
      [text, ...variables.map(({ type, isConstant }) => type + isConstant)].join(),
    );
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
    this.#code = source.roots.map(({ file }) => file.code).join('\n');
    const used = new Set(nodes.filter(({ type }) => type === 'identifier').map(textOf));
    this.#unusedNumbers = constants
      .flatMap(({ name, type }) => (type === 'int' && !used.has(name) ? name : []))
      .slice(0, 2);
  }

  /** All that can be written at a node, with these variables in scope. */
  termsAt(at: SyntaxNode, scope: Variable[]): Term[] {
    const paths = scope.flatMap((variable) => this.#withMembers(termOf(variable), true));
    const borrowed = this.#phrases.flatMap((phrase) => this.#borrow(phrase, at, scope));
    const seen = uniqBy([...paths, ...borrowed.flatMap((term) => this.#withMembers(term, false))], ({ text }) => text);
    const pairs = this.#pairsOf(seen);
    const terms = [...seen, ...this.#elements(seen, pairs)];
    const made = [
      ...this.#ranges(pairs),
      ...this.#sums(paths),
      ...this.#listChanges(paths),
      ...this.#likeCalls(borrowed, paths),
      ...this.#calls(at, terms, pairs),
      ...this.#copies(terms),
      ...this.#frees(at, terms),
    ];
    return uniqBy([...terms, ...made], ({ text }) => text);
  }

  #phraseOf(node: SyntaxNode): Phrase | undefined {
    const kind = this.#kindOf(node);
    const parts = kind ? descendants(node) : [];
    if (!kind || parts.some(({ type }) => UNBORROWABLE.test(type))) return undefined;
    if (kind !== 'statement' && parts.some(({ type }) => /^(update|assignment)_/.test(type))) return undefined;
    const identifiers = parts.filter(({ type }) => type === 'identifier');
    const locals = this.#source.scopeAt(node);
    const names = identifiers.map(textOf);
    // A name that was declared where we cannot see, as by a macro or a lambda, may be out of scope elsewhere.
    const isKnown = (one: SyntaxNode): boolean =>
      locals.has(textOf(one)) || one.field === 'function' || one.field === 'name' || this.#declared.has(textOf(one));
    if (!identifiers.every(isKnown) || enclosing(node, 'lambda_expression')) return undefined;
    const variables = names.flatMap((name) => locals.get(name) ?? []);
    const type = this.#source.typeOf(node) ?? '';
    return { text: textOf(node), kind, type, variables, node, names: names.filter((name) => !locals.has(name)) };
  }

  #kindOf(node: SyntaxNode): Term['kind'] | undefined {
    if (node.type === 'if_statement') return node.endLine - node.line < 3 ? 'statement' : undefined;
    if (node.type === 'expression_statement') return this.#isPlainStore(node) ? undefined : 'statement';
    const type = this.#source.typeOf(node);
    if (!type || type === 'void' || node.parent?.type === 'expression_statement') return undefined;
    if (/^(field|subscript)_expression$/.test(node.type)) return 'place';
    const isWholeCondition = isLogical(node) && !isLogical(node.parent);
    const isSum = node.type === 'binary_expression' && type === 'int';
    return isWholeCondition || isSum || node.type === 'call_expression' ? 'value' : undefined;
  }

  /** Such statements are put together from their parts, so borrowing them would add nothing. */
  #isPlainStore(statement: SyntaxNode): boolean {
    const [expression] = namedChildren(statement);
    const isPlain = (node: SyntaxNode | undefined): boolean =>
      Boolean(scalarSize(this.#source.known, this.#source.typeOf(node))) &&
      !/^(cast|conditional)/.test(node?.type ?? '');
    if (!expression || /^(std::)?(cout|cerr|printf)\b/.test(textOf(expression))) return true;
    return expression.type === 'update_expression' || isPlain(child(expression, 'right'));
  }

  #borrow(phrase: Phrase, at: SyntaxNode, scope: Variable[]): Term[] {
    const own = (theirs: Variable): Variable | undefined =>
      scope.find(({ name, type }) => name === theirs.name && type === theirs.type);
    if (!phrase.variables.every(own) || !phrase.names.every((name) => this.#isKnownAt(name, at))) return [];
    const variables = phrase.variables.map(own) as Variable[];
    const losesWriting = variables.some((own, index) => own.isConstant && !phrase.variables[index]?.isConstant);
    if (losesWriting && (phrase.kind === 'statement' || phrase.node.type === 'call_expression')) return [];
    const isConstant = variables[0]?.isConstant || this.#isConstantGlobal(/^\w+/.exec(phrase.text)?.[0]);
    const kind = phrase.kind === 'place' && isConstant ? 'value' : phrase.kind;
    return [{ text: phrase.text, type: phrase.type, kind, variables }];
  }

  #isConstantGlobal(name: string | undefined): boolean {
    return this.#source.known.globals.some((global) => global.name === name && global.isConstant);
  }

  #isKnownAt(name: string, at: SyntaxNode): boolean {
    return this.#declared.get(name)?.some(({ node }) => isDeclaredBefore(node, at)) ?? true;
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

  #calls(at: SyntaxNode, terms: Term[], pairs: [Term, Term][]): Term[] {
    const around = this.#source.functionAround(at);
    const callable = this.#helpers.filter((helper) => helper !== around && this.#isKnownAt(helper.name, at));
    return callable.flatMap(({ name, type, parameters }) =>
      argumentLists(parameters, terms, pairs).map((list): Term => {
        const call = joined(list, `${name}(${list.map(({ text }) => text).join(', ')})`, type);
        return type === 'void' ? { ...call, kind: 'statement', text: `${call.text};` } : call;
      }),
    );
  }

  /** Whether a row, a column or both lie outside a pair of sizes. */
  #ranges(pairs: [Term, Term][]): Term[] {
    const [sizes, cells] = partition(pairs, ([{ text }]) =>
      new RegExp(String.raw`(<|>=)[\s\w.>-]*\b${lastName(text)}\b\s*[;)|&]`).test(this.#code),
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

  /** What is done to a vector: an element or its members are added, or one is erased. */
  #listChanges(paths: Term[]): Term[] {
    const variables = paths.filter(({ text }) => /^\w+$/.test(text));
    return paths.flatMap((list) => {
      const element = list.kind === 'place' && list.type.endsWith('<>') ? elementOf(list.type) : undefined;
      const doing = (parts: Term[], call: string): Term => ({
        ...joined([list, ...parts], `${list.text}.${call};`, ''),
        kind: 'statement',
      });
      const unused = [...variables];
      const members = this.#source.membersOf(element).flatMap(({ type }) => {
        const index = unused.findIndex((one) => one.type === type);
        return index < 0 ? [] : unused.splice(index, 1);
      });
      return [
        ...(members.length > 0 ? [doing(members, `push_back({${members.map(({ text }) => text).join(', ')}})`)] : []),
        ...variables.flatMap((one) => {
          if (one.type === element) return doing([one], `push_back(${one.text})`);
          if (one.type === `${element}^`) return doing([one], `erase(${one.text})`);
          const isIndex = element && this.#code.includes(`${list.text}[${one.text}]`);
          return isIndex ? doing([one], `erase(${list.text}.begin() + ${one.text})`) : [];
        }),
      ];
    });
  }

  /** A call that the student wrote, for another table or struct than theirs. */
  #likeCalls(borrowed: Term[], paths: Term[]): Term[] {
    const large = paths.filter(({ type }) => elementOf(type) ?? this.#source.known.structs.has(type));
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

  /** Assignments of one struct to another. */
  #copies(terms: Term[]): Term[] {
    const structs = terms.filter(({ type, kind }) => kind !== 'statement' && this.#source.known.structs.has(type));
    return structs.flatMap((to) =>
      structs.flatMap((from): Term[] =>
        to.kind === 'place' && from !== to && from.type === to.type && !from.text.endsWith(')')
          ? [{ ...joined([to, from], `${to.text} = ${from.text};`, ''), kind: 'statement' }]
          : [],
      ),
    );
  }

  /** Each in the way that matches how the program allocates that type. */
  #frees(at: SyntaxNode, terms: Term[]): Term[] {
    const around = textOf(enclosing(at, 'function_definition'));
    const isFreeing = /\b(delete|free)\b/.test(around) || !/\breturn\s*[^;\s]/.test(around);
    return terms.flatMap((term): Term[] => {
      if (!isFreeing || term.kind !== 'place' || !/^\w+\*+$/.test(term.type)) return [];
      const names = [...this.#source.known.aliases].flatMap(([alias, type]) => (term.type === `${type}*` ? alias : []));
      const element = [term.type.slice(0, -1).replaceAll('*', String.raw`\s*\*`), ...names].join('|');
      const allocation = new RegExp(String.raw`\bnew\s+(?:${element})\s*([[;({])`).exec(this.#code)?.[1];
      if (!allocation && !/\b[cm]alloc\b/.test(this.#code)) return [];
      const text = allocation ? `delete${allocation === '[' ? '[]' : ''} ${term.text};` : `free(${term.text});`;
      return [{ ...term, kind: 'statement', text }];
    });
  }
}

function termOf(variable: Variable): Term {
  const { name, type, isConstant } = variable;
  return { text: name, type, kind: isConstant ? 'value' : 'place', variables: [variable] };
}

function joined(parts: Term[], text: string, type: string): Term {
  return { text, type, kind: 'value', variables: parts.flatMap(({ variables }) => variables) };
}

function isFree(name: string, node: SyntaxNode): boolean {
  return /^\w+$/.test(name) && !enclosing(node, 'field_declaration_list');
}

function lastName(text: string): string {
  return /\w*$/.exec(text)?.[0] ?? '';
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
