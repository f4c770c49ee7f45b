import { type FunctionDeclaration, scalarSize, type Variable } from '../source/declarations.ts';
import { child, descendants, enclosing, namedChildren, type SyntaxNode, textOf } from '../source/syntax.ts';
import type { TypedSource } from '../source/types.ts';
import { type Alternative, alternativesTo } from './alternatives.ts';
import { isDiscarded, isLvalue, isOnlyRead, isOpaque, isTest, isWholeTest, isWrittenIn } from './contexts.ts';
import { type Menu, menuOf, termsOf } from './menus.ts';
import { Vocabulary } from './vocabulary.ts';

/** A place where the instrumented code asks whether to do something else. */
export interface Site {
  id: number;
  /**
   * `before` a statement, or `after` the last of a block, an arm or a body. A `choice` among copies of an expression. A
   * `value` on its way. A `copy`: a variable that is written to and might have been meant as a reference.
   */
  kind: 'before' | 'after' | 'choice' | 'value' | 'copy';
  node: SyntaxNode;
  function: FunctionDeclaration;
  menu: Menu | undefined;
  /** The site whose running shows that this one ran. Values are not recorded. */
  witness: number;
  alternatives: Alternative[];
  /** For a copy: the variable, and the expressions that it is copied from. */
  copied?: { variable: Variable; origins: SyntaxNode[] };
}

export interface SitePlan {
  source: TypedSource;
  sites: Site[];
  menus: Menu[];
}

interface Surroundings {
  function: FunctionDeclaration;
  menu: Menu | undefined;
  witness: number;
}

const JUMP = /^(return|break|continue|goto)_statement$/;

function isStatement({ type, parent }: SyntaxNode): boolean {
  if (type === 'declaration') return parent?.type === 'compound_statement' || parent?.type === 'case_statement';
  const isBodyOfSwitch = parent?.type === 'switch_statement';
  return /_statement$|^for_range_loop$/.test(type) && !/^(case|labeled|init)_/.test(type) && !isBodyOfSwitch;
}

/** The one statement of an `if`, an `else` or a loop. */
export function isBody(node: SyntaxNode): boolean {
  return isStatement(node) && !/^(compound|case)_statement$/.test(node.parent?.type ?? '');
}

/** Every site in the given functions. `entryPoints` are those that the driver calls. */
export function planSites(source: TypedSource, functions: FunctionDeclaration[], entryPoints: string[]): SitePlan {
  const plan: SitePlan = { source, sites: [], menus: [] };
  const vocabulary = new Vocabulary(source, functions, entryPoints);
  const calls = functions.flatMap(({ node }) => descendants(node).filter(({ type }) => type === 'call_expression'));

  const add = (kind: Site['kind'], node: SyntaxNode, around: Surroundings, more: Partial<Site> = {}): Site => {
    const id = plan.sites.length;
    const site = {
      ...around,
      id,
      kind,
      node,
      alternatives: [],
      witness: kind === 'value' ? around.witness : id,
      ...more,
    };
    plan.sites.push(site);
    return site;
  };
  const declare = (node: SyntaxNode, around: Surroundings): Surroundings => {
    const menu = menuOf({ source, vocabulary }, node, around.menu, plan.menus.length);
    plan.menus.push(menu);
    for (const variable of source.declaredBy(node)) {
      const origins = originsOf(variable, node, source, entryPoints.includes(around.function.name) ? [] : calls);
      if (origins) add('copy', node, around, { copied: { variable, origins } });
    }
    return { ...around, menu };
  };
  const visitChildren = (node: SyntaxNode, outer: Surroundings): Surroundings => {
    let around = outer;
    for (const one of node.children) {
      if (one.field === 'body' && node.type === 'for_range_loop') around = declare(node, around);
      visit(one, around);
      // An arm of a switch cannot take another declaration: the next label would jump over it.
      if (one.type === 'declaration' && /^(compound|for)_statement$/.test(node.type)) around = declare(one, around);
    }
    return around;
  };
  const visit = (node: SyntaxNode, outer: Surroundings): void => {
    if (!node.isNamed || isOpaque(node)) return;
    const isBlock = node.type === 'compound_statement';
    let around = outer;
    // A block that is a body has a gap of its own only after `else`, where a condition may be missing.
    if (isStatement(node) && !(isBlock && isBody(node) && node.parent?.type !== 'else_clause'))
      around = { ...around, witness: add('before', node, around).id };
    const alternatives = alternativesTo(node, source, () => termsOf(around.menu, source));
    if (alternatives.length > 0 || isWholeTest(node))
      around = { ...around, witness: add('choice', node, around, { alternatives }).id };
    const inner = visitChildren(node, around);
    if (isTapped(node, source, around.menu)) add('value', node, around);
    const isSequence = (isBlock && isStatement(node)) || node.type === 'case_statement';
    const last = isSequence ? namedChildren(node).at(-1) : node;
    if ((isSequence || isBody(node)) && !JUMP.test(last?.type ?? '')) add('after', node, inner);
  };

  for (const one of functions)
    if (one.body) visit(one.body, declare(one.node, { function: one, menu: undefined, witness: plan.sites.length }));
  return plan;
}

function isTapped(node: SyntaxNode, source: TypedSource, menu: Menu | undefined): boolean {
  if (isDiscarded(node) || node.type === 'parenthesized_expression' || node.type.endsWith('_declarator')) return false;
  if (isTest(node)) return true;
  const type = source.typeOf(node);
  if (!type || !scalarSize(source.known, type) || !isOnlyRead(node, source)) return false;
  // A pointer can only be exchanged for another of its type.
  const isOther = ({ type: own, text }: { type: string; text: string }): boolean =>
    own === type && text !== textOf(node);
  return !type.endsWith('*') || (isLvalue(node) && termsOf(menu, source).some(isOther));
}

/** Nothing unless the variable is a copy of something that could be written to in its place. */
function originsOf(
  variable: Variable,
  declaration: SyntaxNode,
  source: TypedSource,
  calls: SyntaxNode[],
): SyntaxNode[] | undefined {
  const definition = enclosing(declaration, 'function_definition') as SyntaxNode;
  const isPlain = !variable.isReference && !variable.isConstant && !variable.type.endsWith('[]');
  if (!isPlain || definition.file.path.endsWith('.c') || !isWrittenIn(definition, variable, source)) return undefined;
  if (declaration.type === 'for_range_loop') return [];
  const owner = source.functionAround(declaration);
  const place = owner?.parameters.indexOf(variable) ?? -1;
  const isAlone = declaration.parent?.type === 'compound_statement' && source.declaredBy(declaration).length === 1;
  const origins =
    place < 0
      ? [isAlone ? variable.initialiser : undefined]
      : calls
          .filter((call) => source.calleeOf(call)?.name === owner?.name)
          .map((call) => namedChildren(child(call, 'arguments'))[place]);
  const isVariable = (node: SyntaxNode | undefined): node is SyntaxNode =>
    node !== undefined &&
    isLvalue(node) &&
    source.typeOf(node) === variable.type &&
    !source.constantOf(node) &&
    !/\+\+|--|\w\(/.test(textOf(node));
  return origins.length > 0 && origins.every(isVariable) ? origins : undefined;
}
