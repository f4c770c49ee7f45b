// What the student wrote in one place, for use in another.

import { group } from 'd3-array';
import { uniqBy } from 'es-toolkit';
import { isDeclaredBefore, isLogical, scalarSize, type Variable } from '../source/declarations.ts';
import { child, descendants, enclosing, namedChildren, type SyntaxNode, textOf } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';
import type { Term } from './terms.ts';

/** Something that the student wrote, with the local variables and the other names in it. */
interface Phrase extends Term {
  node: SyntaxNode;
  names: string[];
}

const UNBORROWABLE = /^(declaration|lambda_expression|ERROR|(return|break|continue|goto)_statement)$/;

export class Phrasebook {
  readonly #source: TypedSource;
  readonly #declared: Map<string, { node: SyntaxNode }[]>;
  readonly #phrases: Phrase[];

  constructor(source: TypedSource, nodes: SyntaxNode[]) {
    const { functions, globals, constants } = source.known;
    this.#source = source;
    this.#declared = group([...functions, ...globals, ...constants], ({ name }) => name);
    const phrases = nodes.flatMap((node) => this.#phraseOf(node) ?? []);
    this.#phrases = uniqBy(phrases, ({ text, variables }) =>
      [text, ...variables.map(({ type, isConstant }) => type + isConstant)].join(),
    );
  }

  termsAt(at: SyntaxNode, scope: Variable[]): Term[] {
    return this.#phrases.flatMap((phrase) => this.#borrow(phrase, at, scope));
  }

  /** A function is not known in itself: no edit should make it call itself. */
  isKnownAt(name: string, at: SyntaxNode): boolean {
    if (this.#source.functionAround(at)?.name === name) return false;
    return this.#declared.get(name)?.some(({ node }) => isDeclaredBefore(node, at)) ?? true;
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
    if (!phrase.variables.every(own) || !phrase.names.every((name) => this.isKnownAt(name, at))) return [];
    const variables = phrase.variables.map(own) as Variable[];
    const losesWriting = variables.some((own, index) => own.isConstant && !phrase.variables[index]?.isConstant);
    const isCalling = (): boolean => descendants(phrase.node).some(({ type }) => type === 'call_expression');
    if (losesWriting && (phrase.kind === 'statement' || isCalling())) return [];
    const isConstant = variables[0]?.isConstant || this.#isConstantGlobal(/^\w+/.exec(phrase.text)?.[0]);
    const kind = phrase.kind === 'place' && isConstant ? 'value' : phrase.kind;
    return [{ text: phrase.text, type: phrase.type, kind, variables }];
  }

  #isConstantGlobal(name: string | undefined): boolean {
    return this.#source.known.globals.some((global) => global.name === name && global.isConstant);
  }
}
