// Types are texts: a name, then `*` for a pointer, `[]` for an array and `<>` for a standard container of it;
// or `^` for an iterator.

import { isCompilable } from '../../../api/submission.ts';
import { child, descendants, enclosing, namedChildren, operatorOf, type SyntaxNode, textOf } from './syntax.ts';

export interface Variable {
  name: string;
  type: string;
  isReference: boolean;
  isConstant: boolean;
  /** The declaration, and the name in it. */
  node: SyntaxNode;
  nameNode: SyntaxNode;
  initialiser: SyntaxNode | undefined;
}

/** `type` is what it returns. */
export interface FunctionDeclaration extends Variable {
  parameters: Variable[];
  body: SyntaxNode | undefined;
}

/** An enumerator, a macro or a global constant whose value is plain to see. */
export interface Constant {
  name: string;
  type: string;
  value: number;
  node: SyntaxNode;
  literal?: SyntaxNode;
}

export interface Declarations {
  /** By a typedef's name: the type that it stands for. */
  aliases: Map<string, string>;
  structs: Map<string, Variable[]>;
  enums: Set<string>;
  /** Prototypes too. */
  functions: FunctionDeclaration[];
  globals: Variable[];
  constants: Constant[];
}

const SEQUENCE = /^(?:std::)?(?:vector|deque|array|list)\s*<\s*(.+?)\s*(?:,[^<>]*)?>$/;
const SIZED = /\b(long|short|char)\b|^(?:std::)?(size_t)$/;
const ESCAPES: Record<string, number> = { n: 10, t: 9, 0: 0 };

export function readDeclarations(roots: SyntaxNode[]): Declarations {
  const known: Declarations = {
    aliases: new Map(),
    structs: new Map(),
    enums: new Set(),
    functions: [],
    globals: [],
    constants: [],
  };
  const nodes = roots.flatMap((root) => descendants(root));
  const outside = nodes.filter((node) => !enclosing(node, 'compound_statement'));
  for (const node of outside) {
    if (node.type === 'type_definition')
      for (const { name, type } of variablesOf(known, node)) if (name !== type) known.aliases.set(name, type);
    if (node.type === 'alias_declaration')
      known.aliases.set(textOf(child(node, 'name')), typeNamed(known, child(node, 'type')));
  }
  for (const node of outside) enter(known, node);
  for (const node of nodes)
    if (node.type === 'template_type' && textOf(child(node, 'name')) === 'pair') enterPair(known, node);
  return known;
}

function enter(known: Declarations, node: SyntaxNode): void {
  const body = child(node, 'body');
  if (node.type === 'enum_specifier' && body) enterEnum(known, node, body);
  if (/^(struct|class)_specifier$/.test(node.type) && body) {
    const fields = body.children.filter(({ type }) => type === 'field_declaration');
    const members = fields.flatMap((field) => variablesOf(known, field)).filter((one) => !('parameters' in one));
    known.structs.set(typeNamed(known, node), members);
  }
  if (node.type === 'preproc_def') {
    const literal = child(node, 'value');
    enterConstant(known, { name: textOf(child(node, 'name')), node, literal });
  }
  if (!['declaration', 'function_definition'].includes(node.type)) return;
  for (const variable of variablesOf(known, node)) {
    if ('parameters' in variable) known.functions.push(variable as FunctionDeclaration);
    else known.globals.push(variable);
    if (variable.isConstant) enterConstant(known, { name: variable.name, node, literal: variable.initialiser });
  }
}

function enterPair(known: Declarations, node: SyntaxNode): void {
  const members = namedChildren(child(node, 'arguments')).map((argument, index) => ({
    name: index === 0 ? 'first' : 'second',
    type: typeNamed(known, argument),
    isReference: false,
    isConstant: false,
    node,
    nameNode: argument,
    initialiser: undefined,
  }));
  known.structs.set(typeNamed(known, node), members);
}

function enterConstant(known: Declarations, { name, node, literal }: Omit<Constant, 'type' | 'value'>): void {
  const read = literalIn(textOf(literal));
  if (read) known.constants.push({ name, node, literal, ...read });
}

function enterEnum(known: Declarations, node: SyntaxNode, body: SyntaxNode): void {
  const type = typeNamed(known, node);
  const isScoped = node.children.some((one) => one.type === 'class' || one.type === 'struct');
  known.enums.add(type);
  let value = -1;
  for (const enumerator of namedChildren(body)) {
    const given = child(enumerator, 'value');
    value = given ? (literalIn(textOf(given))?.value ?? Number.NaN) : value + 1;
    const name = `${isScoped ? `${type}::` : ''}${textOf(child(enumerator, 'name'))}`;
    if (!Number.isNaN(value)) known.constants.push({ name, type, value, node });
  }
}

export function literalIn(text: string): { type: string; value: number } | undefined {
  const [, number, escaped, character] = /^\(?\s*(?:(-?(?:0|[1-9]\d{0,8}))|'(\\?)(.)')\s*\)?\s*$/.exec(text) ?? [];
  if (number) return { type: 'int', value: Number(number) };
  if (character) return { type: 'char', value: (escaped ? ESCAPES[character] : undefined) ?? character.charCodeAt(0) };
  return text === 'true' || text === 'false' ? { type: 'bool', value: Number(text === 'true') } : undefined;
}

/** What a declaration, a parameter, a member, a function or a range-for declares. */
export function variablesOf(known: Declarations, node: SyntaxNode): Variable[] {
  const base = typeNamed(known, child(node, 'type'));
  const isConstant = node.children.some((one) => one.type === 'type_qualifier' && /^const/.test(textOf(one)));
  return node.children.flatMap((declarator) => {
    if (declarator.field !== 'declarator') return [];
    const variable: Variable = {
      name: '',
      type: base,
      isReference: false,
      isConstant,
      node,
      nameNode: declarator,
      initialiser: child(declarator, 'value'),
    };
    return unwrapped(known, variable, declarator);
  });
}

function unwrapped(known: Declarations, variable: Variable, declarator: SyntaxNode): Variable {
  if (!declarator.type.endsWith('_declarator')) return { ...variable, name: textOf(declarator), nameNode: declarator };
  const next = { ...variable };
  if (declarator.type.endsWith('pointer_declarator')) next.type += '*';
  if (declarator.type.endsWith('array_declarator')) next.type += '[]';
  if (declarator.type.endsWith('reference_declarator')) next.isReference = true;
  if (declarator.type === 'function_declarator') {
    const parameters = namedChildren(child(declarator, 'parameters')).flatMap((parameter) => {
      const [named] = variablesOf(known, parameter);
      const type = typeNamed(known, child(parameter, 'type'));
      return named ?? (type === 'void' ? [] : { ...variable, name: '', type, node: parameter, nameNode: parameter });
    });
    Object.assign(next, { parameters, body: child(variable.node, 'body') });
  }
  const inner =
    child(declarator, 'declarator') ??
    (/reference|parenthesized/.test(declarator.type) && namedChildren(declarator)[0]);
  return inner ? unwrapped(known, next, inner) : next;
}

export function typeNamed(known: Declarations, node: SyntaxNode | undefined): string {
  if (node?.type === 'type_descriptor')
    return typeNamed(known, child(node, 'type')) + textOf(child(node, 'declarator')).replace(/[^*]/g, '');
  // A struct with no tag goes by its typedef's name.
  if (node && /^(struct|class|enum|union)_specifier$/.test(node.type))
    return textOf(child(node, 'name') ?? child(node.parent, 'declarator'));
  return typeOfText(known, textOf(node));
}

function typeOfText(known: Declarations, text: string): string {
  const container = /^(.*>)::(?:const_)?iterator$/.exec(text)?.[1];
  if (container) return typeOfText(known, container).replace(/<>$/, '^');
  const [, name = '', stars = ''] = /^(?:const\s+|struct\s+)*(.*?)([\s*]*)$/.exec(text) ?? [];
  const element = SEQUENCE.exec(name)?.[1];
  const [, size, unsignedSize] = name.includes('<') ? [] : (SIZED.exec(name) ?? []);
  const plain =
    size ??
    (unsignedSize ? 'long' : /^(un)?signed\b/.test(name) ? 'int' : name.replace(/\bstd::|\s(?!\w)|(?<!\w)\s/g, ''));
  const base = element ? `${typeOfText(known, element)}<>` : /^(std::)?string$/.test(name) ? 'char<>' : plain;
  return (known.aliases.get(name) ?? base) + stars.replace(/\s/g, '');
}

/** What a pointer, an array or a container holds. */
export function elementOf(type: string | undefined): string | undefined {
  return /^(.+)(\*|\[\]|<>|\^)$/.exec(type ?? '')?.[1];
}

/** The size of a value that fits a register, or nothing. Enums are taken to be ints. */
export function scalarSize(known: Declarations, type: string | undefined): number | undefined {
  if (type?.endsWith('*')) return 8;
  return known.enums.has(type ?? '') ? 4 : { bool: 1, char: 1, short: 2, int: 4, long: 8 }[type ?? ''];
}

/** Values of one class can stand in for each other. */
export function classOf(type: string | undefined): string | undefined {
  return type === 'long' || type === 'short' ? 'int' : type;
}

/** Whether code at `at` can name what `declaration` declares. */
export function isDeclaredBefore(declaration: SyntaxNode, at: SyntaxNode): boolean {
  return declaration.file === at.file ? declaration.start < at.start : !isCompilable(declaration.file.path);
}

export function isLogical(node: SyntaxNode | undefined): boolean {
  return node?.type === 'binary_expression' && /^(&&|\|\||and|or)$/.test(operatorOf(node));
}
