import { memoize } from 'es-toolkit';
import {
  type Constant,
  classOf,
  type Declarations,
  elementOf,
  type FunctionDeclaration,
  isLogical,
  literalIn,
  readDeclarations,
  typeNamed,
  type Variable,
  variablesOf,
} from './declarations.ts';
import { child, descendants, enclosing, namedChildren, operatorOf, type SyntaxNode, textOf } from './syntax.ts';

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='];

/** Names and types, as far as first-year C++ needs. What it cannot work out is `undefined`, and is left alone. */
export class TypedSource {
  readonly roots: SyntaxNode[];
  readonly known: Declarations;
  /** Every file's text, without comments. */
  readonly code: string;

  constructor(roots: SyntaxNode[]) {
    this.roots = roots;
    this.known = readDeclarations(roots);
    this.code = roots.map(({ file }) => file.code).join('\n');
  }

  /** The variables that a node brings into scope for what follows it, or for its body. */
  readonly declaredBy = memoize((node: SyntaxNode): Variable[] => {
    if (node.type === 'function_definition') return [...this.#ownMembers(node), ...this.#parameters(node)];
    if (node.type !== 'declaration' && node.type !== 'for_range_loop') return [];
    return variablesOf(this.known, node).flatMap((variable) => {
      if ('parameters' in variable) return [];
      if (!variable.type.startsWith('auto')) return variable;
      const range = child(node, 'right');
      const type = range ? elementOf(this.typeOf(range)) : this.typeOf(variable.initialiser);
      const bound = descendants(variable.nameNode).find((one) => one.type === 'structured_binding_declarator');
      if (!bound) return { ...variable, type: type ?? 'auto' };
      const members = this.membersOf(type);
      return namedChildren(bound).map((nameNode, index) => ({
        ...variable,
        name: textOf(nameNode),
        nameNode,
        type: members[index]?.type ?? 'auto',
        initialiser: undefined,
      }));
    });
  });

  /** The local variables in scope just before a node, by name. */
  readonly scopeAt = memoize((node: SyntaxNode): Map<string, Variable> => {
    const { parent } = node;
    if (!parent || !enclosing(parent, 'function_definition')) return new Map();
    const earlier = parent.children.slice(0, parent.children.indexOf(node));
    const declaring = node.field === 'body' ? [parent, ...earlier] : earlier;
    const own = declaring.flatMap((one) => (one === parent || one.type === 'declaration' ? this.declaredBy(one) : []));
    const outer = this.scopeAt(parent);
    return own.length === 0 ? outer : new Map([...outer, ...own.map((one) => [one.name, one] as const)]);
  });

  readonly typeOf = memoize((node: SyntaxNode | undefined): string | undefined => node && this.#inferType(node));

  variableOf(node: SyntaxNode): Variable | undefined {
    const name = textOf(node);
    return this.scopeAt(node).get(name) ?? this.known.globals.find((global) => global.name === name);
  }

  constantOf(node: SyntaxNode): Constant | undefined {
    const name = textOf(node);
    if (this.scopeAt(node).has(name)) return undefined;
    return this.known.constants.find((one) => one.name === name || name.endsWith(`::${one.name}`));
  }

  /** The members of a struct, or of the one that a pointer points to. */
  membersOf(type: string | undefined): Variable[] {
    return this.known.structs.get(type?.replace(/[*^]$/, '') ?? '') ?? [];
  }

  calleeOf(call: SyntaxNode): FunctionDeclaration | undefined {
    const callee = child(call, 'function');
    const name = textOf(child(callee, 'field') ?? callee);
    const count = namedChildren(child(call, 'arguments')).length;
    return this.known.functions.findLast((one) => one.name === name && one.parameters.length === count);
  }

  functionAround(node: SyntaxNode): FunctionDeclaration | undefined {
    const definition = enclosing(node, 'function_definition');
    return this.known.functions.find((one) => one.node === definition);
  }

  #parameters(definition: SyntaxNode): Variable[] {
    return this.functionAround(definition)?.parameters.filter(({ name }) => /^\w+$/.test(name)) ?? [];
  }

  #ownMembers(method: SyntaxNode): Variable[] {
    const inside = enclosing(method, 'struct_specifier', 'class_specifier');
    const owner = inside
      ? typeNamed(this.known, inside)
      : /^(\w+)::/.exec(this.functionAround(method)?.name ?? '')?.[1];
    const isConstant = /\)\s*const$/.test(textOf(child(method, 'declarator')));
    return this.membersOf(this.known.aliases.get(owner ?? '') ?? owner).map((member) => ({ ...member, isConstant }));
  }

  #inferType(node: SyntaxNode): string | undefined {
    const of = (field: string): string | undefined => this.typeOf(child(node, field));
    switch (node.type) {
      case 'identifier':
      case 'qualified_identifier':
        return this.variableOf(node)?.type ?? this.constantOf(node)?.type;
      case 'field_expression':
        return this.membersOf(of('argument')).find(({ name }) => name === textOf(child(node, 'field')))?.type;
      case 'subscript_expression':
        return elementOf(of('argument'));
      case 'pointer_expression':
        return operatorOf(node) === '*' ? elementOf(of('argument')) : of('argument')?.concat('*');
      case 'parenthesized_expression':
        return this.typeOf(namedChildren(node)[0]);
      case 'cast_expression':
        return typeNamed(this.known, child(node, 'type'));
      case 'unary_expression':
        return /!|not/.test(operatorOf(node)) ? 'bool' : of('argument');
      case 'update_expression':
        return of('argument');
      case 'assignment_expression':
        return of('left');
      case 'conditional_expression':
        return of('consequence') === of('alternative') ? of('consequence') : undefined;
      case 'binary_expression':
        if (isLogical(node) || COMPARISONS.includes(operatorOf(node))) return 'bool';
        return [of('left'), of('right')].every((type) => classOf(type) === 'int') ? 'int' : undefined;
      case 'call_expression':
        return this.calleeOf(node)?.type ?? this.#libraryResult(child(node, 'function'));
      default:
        return literalIn(textOf(node))?.type;
    }
  }

  #libraryResult(callee: SyntaxNode | undefined): string | undefined {
    const element = elementOf(this.typeOf(child(callee, 'argument')));
    const method = textOf(child(callee, 'field'));
    if (!element) return undefined;
    return { size: 'long', empty: 'bool', at: element, front: element, back: element, begin: `${element}^` }[method];
  }
}
