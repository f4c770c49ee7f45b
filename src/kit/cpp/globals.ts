import { attribute, type DebugEntry, type DebugInfo, declarationOf, plainTypeOf, typeChain } from './dwarf.ts';
import { outlineOf } from './outline.ts';
import type { StaticVariable } from './static-variable.ts';
import type { ProgramSymbol } from './symbols.ts';
import { type CodeByFile, isWrittenThrough, lineAt, mentionOf } from './variable-uses.ts';

export interface ObjectFile {
  debugInfo: DebugInfo;
  symbols: ProgramSymbol[];
}

const LINE_DIRECTIVE = /^[ \t]*(?:#|%:)[ \t]*(?:line\b|\d)/m;
const RESERVED = /^(std::|_[_A-Z])/;
const BINDINGS = /([^;{}]*\bauto\b[\w\s&]*)\[([\w\s,]+)\]/g;
const REFERENCES = ['reference_type', 'rvalue_reference_type'];
const AROUND_CONST = ['typedef', 'volatile_type', 'restrict_type', 'atomic_type', 'array_type', ...REFERENCES];

/**
 * The variables with static storage that the given code declares and can change. The debug information knows what is
 * `const`; a symbol table does not.
 */
export function mutableStatics({ debugInfo: info, symbols }: ObjectFile, code: CodeByFile): StaticVariable[] {
  const variables = [...info.entries.values()].filter(
    (entry) =>
      entry.tag === 'variable' &&
      /DW_OP_addr|tls_address/.test(entry.attributes.get('location') ?? '') &&
      !attribute(info, entry, 'artificial'),
  );
  const described = variables.flatMap((entry) =>
    namesOf(info, entry).flatMap((named) => {
      const variable = placedIn(code, describe(info, named, entry));
      if (!variable || !isConstant(info, named)) return variable ?? [];
      const type = plainTypeOf(info, named);
      const canChange =
        hasMutableMember(info, type, code) || (holdsPointer(info, type) && isWrittenThrough(variable, code));
      return canChange ? { ...variable, isConstInNameOnly: true } : [];
    }),
  );
  return [...described, ...structuredBindings(symbols, code)];
}

/** Whether the files define something else of this name, such as a local, so that a mention need not mean the global. */
export function isShadowed({ identifier }: StaticVariable, info: DebugInfo, files: string[]): boolean {
  return [...info.entries.values()].some(
    (entry) =>
      entry.attributes.get('name') === identifier &&
      !entry.attributes.has('declaration') &&
      files.includes(placeOf(info, entry.tag === 'enumerator' ? (entry.parent ?? entry) : entry).file),
  );
}

/** The variable itself, or the members of an anonymous union. */
function namesOf(info: DebugInfo, variable: DebugEntry): DebugEntry[] {
  if (attribute(info, variable, 'name')) return [variable];
  const type = plainTypeOf(info, variable);
  return type?.tag === 'union_type' ? membersOf(type).filter(({ attributes }) => attributes.has('name')) : [];
}

function describe(info: DebugInfo, named: DebugEntry, storage: DebugEntry): StaticVariable {
  const declaration = declarationOf(info, storage) ?? storage;
  const isLocal = isInFunction(declaration);
  const scopes = isLocal ? [] : scopesOf(declaration);
  // A template is one declaration, however often it is instantiated.
  const nameOf = (entry: DebugEntry): string => attribute(info, entry, 'name')?.replace(/<.*/, '') ?? '';
  const type = plainTypeOf(info, named);
  const pointsToConstant = type?.tag === 'pointer_type' && isConstant(info, type);
  return {
    name: [...scopes, named].map(nameOf).filter(Boolean).join('::'),
    identifier: nameOf(named),
    ...placeOf(info, named),
    isLocal,
    pointsToConstant,
    isArrayOrPointer: !pointsToConstant && ['array_type', 'pointer_type'].includes(type?.tag ?? ''),
    isConstInNameOnly: false,
  };
}

/** The variable at its true place in the code, or nothing if it is a library's. After `#line` its place is made up. */
function placedIn(code: CodeByFile, variable: StaticVariable): StaticVariable | undefined {
  const mention = mentionOf(variable.identifier);
  if (mention.test(lineOf(code, variable))) return variable;
  const renumbered = RESERVED.test(variable.name) ? [] : [...code].filter(([, text]) => LINE_DIRECTIVE.test(text));
  for (const [file, text] of renumbered) {
    const start = text.search(LINE_DIRECTIVE);
    const offset = (variable.isLocal ? text : outlineOf(text)).slice(start).search(mention);
    const anywhere = offset < 0 && !code.has(variable.file) ? text.slice(start).search(mention) : offset;
    if (anywhere >= 0) return { ...variable, file, line: lineAt(text, start + anywhere) };
  }
  return code.has(variable.file) ? variable : undefined;
}

/** The debug information leaves out their names. The symbol has them all, and shows that the line was compiled. */
function structuredBindings(symbols: ProgramSymbol[], code: CodeByFile): StaticVariable[] {
  const mangled = symbols.filter(({ symbol }) => /^_Z.*DC\d/.test(symbol));
  if (mangled.length === 0) return [];
  return [...code].flatMap(([file, text]) =>
    [...outlineOf(text).matchAll(BINDINGS)].flatMap(({ 1: specifiers = '', 2: list = '', index }) => {
      const names = list.split(',').map((name) => name.trim());
      const joined = `DC${names.map((name) => name.length + name).join('')}E`;
      if (/\bconst\b/.test(specifiers) || !mangled.some(({ symbol }) => symbol.includes(joined))) return [];
      const line = lineAt(text, index + specifiers.length);
      const plain = { isLocal: false, isArrayOrPointer: false, pointsToConstant: false, isConstInNameOnly: false };
      return names.map((name) => ({ ...plain, name, identifier: name, file, line }));
    }),
  );
}

function isConstant(info: DebugInfo, variable: DebugEntry): boolean {
  const chain = typeChain(info, variable, AROUND_CONST);
  const refersToFunction = REFERENCES.includes(chain[0]?.tag ?? '') && chain.at(-1)?.tag === 'subroutine_type';
  return refersToFunction || chain.some((type) => type.tag === 'const_type');
}

/** Compilers do not record `mutable`, so the member's line is read. A library's own are thus passed over. */
function hasMutableMember(info: DebugInfo, type: DebugEntry | undefined, code: CodeByFile): boolean {
  return partsOf(info, type).some((part) => {
    const name = part.tag === 'member' && part.attributes.get('name');
    const declarations = name ? lineOf(code, placeOf(info, part)).split(/[;{}]/) : [];
    return declarations.some((text) => /\bmutable\b/.test(text) && mentionOf(name || '').test(text));
  });
}

function holdsPointer(info: DebugInfo, type: DebugEntry | undefined): boolean {
  // A library's class may be only declared in the debug information.
  return partsOf(info, type).some(({ tag, attributes }) => tag === 'pointer_type' || attributes.has('declaration'));
}

/** The type, and the members and types that are stored within it. */
function partsOf(info: DebugInfo, whole: DebugEntry | undefined): DebugEntry[] {
  const parts = new Set(whole ? [whole] : []);
  for (const part of parts) {
    const inner = part.tag === 'pointer_type' ? undefined : plainTypeOf(info, part);
    for (const next of [...membersOf(part), ...(inner ? [inner] : [])]) parts.add(next);
  }
  return [...parts];
}

/** With the bases, and without the static members. */
function membersOf(type: DebugEntry): DebugEntry[] {
  return type.children.filter(
    ({ tag, attributes }) => ['member', 'inheritance'].includes(tag) && !attributes.has('declaration'),
  );
}

function placeOf(info: DebugInfo, entry: DebugEntry): { file: string; line: number } {
  return {
    file: info.files.get(Number(attribute(info, entry, 'decl_file'))) ?? '',
    line: Number(attribute(info, entry, 'decl_line')),
  };
}

function lineOf(code: CodeByFile, { file, line }: { file: string; line: number }): string {
  return code.get(file)?.split('\n')[line - 1] ?? '';
}

function isInFunction(entry: DebugEntry): boolean {
  return scopesOf(entry).some((scope) => scope.tag === 'subprogram');
}

/** Outermost first. */
function scopesOf(entry: DebugEntry): DebugEntry[] {
  return entry.parent && entry.parent.tag !== 'compile_unit' ? [...scopesOf(entry.parent), entry.parent] : [];
}
