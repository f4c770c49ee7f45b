// What the place of an expression allows to be done to it.

import { isLogical, type Variable } from '../source/declarations.ts';
import { child, descendants, enclosing, namedChildren, operatorOf, type SyntaxNode, textOf } from '../source/syntax.ts';
import { COMPARISONS, type TypedSource } from '../source/types.ts';

const LVALUE = /^((qualified_)?identifier|(field|subscript)_expression)$/;
const CHANGING_METHOD = /^((push|pop|emplace)(_\w+)?|erase|insert|clear|assign|resize|swap)$/;

/** Has to be a constant, or is beyond what is understood here. */
export function isOpaque(node: SyntaxNode): boolean {
  const isStatic = (one: SyntaxNode): boolean => /^(static|constexpr|constinit)$/.test(textOf(one));
  return (
    /^(ERROR|lambda_expression|sizeof_expression|array_declarator|template_argument_list|preproc_.*|.*_specifier)$/.test(
      node.type,
    ) ||
    (node.field === 'value' && node.parent?.type === 'case_statement') ||
    (node.type === 'declaration' && node.children.some(isStatic))
  );
}

export function isLvalue(node: SyntaxNode): boolean {
  return LVALUE.test(node.type) || (node.type === 'pointer_expression' && operatorOf(node) === '*');
}

function parentBeyondParentheses(node: SyntaxNode): [outermost: SyntaxNode, parent: SyntaxNode | undefined] {
  const { parent } = node;
  return parent?.type === 'parenthesized_expression' ? parentBeyondParentheses(parent) : [node, parent];
}

function isNegation(node: SyntaxNode | undefined): boolean {
  return node?.type === 'unary_expression' && /!|not/.test(operatorOf(node));
}

/** The condition of an `if`, a loop or a `?:`. */
function isCondition(node: SyntaxNode): boolean {
  const [outer, parent] = parentBeyondParentheses(node);
  if (parent?.type === 'condition_clause') return outer.field === 'value' && parent.parent?.type !== 'switch_statement';
  return outer.field === 'condition' && outer.type !== 'condition_clause';
}

function isClause(node: SyntaxNode): boolean {
  const [, parent] = parentBeyondParentheses(node);
  return isLogical(parent) || isNegation(parent);
}

/** A call or a variable that a `bool` function returns, or that a `bool` starts as. */
function isKeptAsBool(node: SyntaxNode): boolean {
  if (node.type !== 'call_expression' && !LVALUE.test(node.type)) return false;
  const isReturned = node.parent?.type === 'return_statement';
  const isInitialiser = node.field === 'value' && node.parent?.type === 'init_declarator';
  const owner = isReturned ? enclosing(node, 'function_definition') : isInitialiser ? node.parent?.parent : undefined;
  return textOf(child(owner, 'type')) === 'bool' && /^\w/.test(textOf(child(owner, 'declarator')));
}

/** Only whether it is true matters. */
export function isTest(node: SyntaxNode): boolean {
  if (!node.isNamed || /^(parenthesized_expression|declaration)$/.test(node.type)) return false;
  const isComparison = node.type === 'binary_expression' && COMPARISONS.includes(operatorOf(node));
  return (
    isCondition(node) || isClause(node) || isKeptAsBool(node) || isLogical(node) || isNegation(node) || isComparison
  );
}

export function isWholeTest(node: SyntaxNode): boolean {
  return isTest(node) && !isClause(node) && !isDiscarded(node);
}

export function isDiscarded(node: SyntaxNode): boolean {
  const { parent, field, type } = node;
  if (parent?.type === 'comma_expression') return node.isNamed && (field === 'left' || isDiscarded(parent));
  if (parent?.type === 'for_statement')
    return field === 'update' || (field === 'initializer' && type !== 'declaration');
  return parent?.type === 'expression_statement';
}

/** Whether a copy of the value would do as well: it is not assigned to, and not bound to a reference. */
export function isOnlyRead(node: SyntaxNode, source: TypedSource): boolean {
  const [outer, parent] = parentBeyondParentheses(node);
  switch (parent?.type) {
    case 'binary_expression':
      return !/<<|>>/.test(operatorOf(parent));
    case 'unary_expression':
    case 'cast_expression':
    case 'condition_clause':
    case 'subscript_argument_list':
    case 'new_declarator':
    case 'initializer_list':
    case 'delete_expression':
      return true;
    case 'assignment_expression':
      return outer.field === 'right';
    case 'pointer_expression':
      return operatorOf(parent) === '*';
    case 'field_expression':
    case 'subscript_expression':
      return outer.field === 'argument' && Boolean(source.typeOf(node)?.endsWith('*'));
    case 'conditional_expression':
      return isOnlyRead(parent, source);
    case 'return_statement':
      return !source.functionAround(parent)?.isReference;
    case 'init_declarator':
      return outer.field === 'value' && child(parent, 'declarator')?.type !== 'reference_declarator';
    case 'argument_list': {
      const parameter = parameterFor(outer, source);
      const isLibraryMethod = child(parent.parent, 'function')?.type === 'field_expression';
      return parameter
        ? !parameter.isReference
        : isLibraryMethod || !isLvalue(node) || source.constantOf(node) !== undefined;
    }
    default:
      return false;
  }
}

function parameterFor(argument: SyntaxNode, source: TypedSource): Variable | undefined {
  const call = argument.parent?.parent;
  return call && source.calleeOf(call)?.parameters[namedChildren(argument.parent).indexOf(argument)];
}

/** Whether code changes a variable, a member or an element of it, and not only what it points at. */
export function isWrittenIn(code: SyntaxNode, { name, type }: Variable, source: TypedSource): boolean {
  const target = new RegExp(type.endsWith('*') ? `^${name}$` : `^${name}([.[].*)?$`);
  return descendants(code).some((node) => {
    const method = node.field === 'function' && operatorOf(node) === '.' ? textOf(child(node, 'field')) : '';
    if (CHANGING_METHOD.test(method)) return target.test(textOf(child(node, 'argument')));
    const isAssigned = node.field === 'left' && node.parent?.type === 'assignment_expression';
    const isLent = node.parent?.type === 'argument_list' && node.isNamed && parameterFor(node, source)?.isReference;
    return (isAssigned || isLent || node.parent?.type === 'update_expression') && target.test(textOf(node));
  });
}

/** Where `break` and `continue` are allowed. */
export function jumpsFrom(node: SyntaxNode | undefined): ('break' | 'continue')[] {
  if (!node || node.type === 'function_definition') return [];
  if (/^(for|while|do)_statement$|^for_range_loop$/.test(node.type)) return ['break', 'continue'];
  const outer = jumpsFrom(node.parent);
  return node.type === 'switch_statement' && outer.length === 0 ? ['break'] : outer;
}

/** The table that an expression such as `STEP[way][0]` or `STEP[way].row` reads, if it is a written-out list. */
export function tableOf(node: SyntaxNode, source: TypedSource): Variable | undefined {
  const isStep = (one: SyntaxNode | undefined): boolean =>
    one?.type === 'subscript_expression' || operatorOf(one) === '.';
  let base: SyntaxNode | undefined = node;
  while (isStep(base)) base = child(base, 'argument');
  const table = base !== node && base?.type === 'identifier' ? source.variableOf(base) : undefined;
  return table?.type.endsWith('[]') && table.initialiser?.type === 'initializer_list' ? table : undefined;
}
