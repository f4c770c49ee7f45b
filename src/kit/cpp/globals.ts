import { attribute, type DebugEntry, type DebugInfo, declarationOf, plainTypeOf, typeChain } from './dwarf.ts';

export interface StaticVariable {
  name: string;
  file: string;
  line: number;
  /** Declared `static` inside a function. */
  isLocal: boolean;
  /** An array, or a pointer to something mutable: a function that is given it can write through it. */
  isArrayOrPointer: boolean;
  /** Such as `const char*`: what it points to is constant, though it is not. */
  pointsToConstant: boolean;
}

const SUBSCRIPT = String.raw`\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\]]*\])*\])*\]`;
const READING_METHODS = 'size|length|empty|count|c_str|substr|find|compare';

/** The variables with static storage that are not `const`. The debug information knows; a symbol table does not. */
export function mutableStatics(info: DebugInfo): StaticVariable[] {
  return [...info.entries.values()].flatMap((entry) => {
    if (entry.tag !== 'variable' || !/DW_OP_addr|tls_address/.test(entry.attributes.get('location') ?? '')) return [];
    const name = attribute(info, entry, 'name');
    if (!name || attribute(info, entry, 'artificial') || isConstant(info, entry)) return [];
    const scopes = scopesOf(declarationOf(info, entry) ?? entry);
    const isLocal = scopes.some((scope) => scope.tag === 'subprogram');
    const qualifiers = isLocal ? [] : scopes.flatMap((scope) => scope.attributes.get('name') ?? []);
    const type = plainTypeOf(info, entry);
    const pointsToConstant = type?.tag === 'pointer_type' && isConstant(info, type);
    return {
      pointsToConstant,
      name: [...qualifiers, name].join('::'),
      file: info.files.get(Number(attribute(info, entry, 'decl_file'))) ?? '',
      line: Number(attribute(info, entry, 'decl_line')),
      isLocal,
      isArrayOrPointer: !pointsToConstant && ['array_type', 'pointer_type'].includes(type?.tag ?? ''),
    };
  });
}

/**
 * Whether the code, with comments and literals blanked, plainly only reads the variable. Whatever might write it, such
 * as passing it whole to a function, counts as writing.
 */
export function isNeverWritten(variable: StaticVariable, codeByFile: Map<string, string>): boolean {
  const name = variable.name.split('::').at(-1)?.replace(/\W/g, '\\$&');
  const use = new RegExp(String.raw`(?<![\w.]|->)${name}\b((?:\s*(?:${SUBSCRIPT}|(?:\.|->)\s*\w+))*)`, 'g');
  return [...codeByFile].every(([file, code]) => {
    let isDeclarationAhead = file === variable.file;
    return [...code.matchAll(use)].every(({ 0: whole, 1: path = '', index }) => {
      if (isDeclarationAhead && code.slice(0, index).split('\n').length === variable.line) {
        isDeclarationAhead = false;
        return true;
      }
      const [before, after] = [
        code.slice(Math.max(0, index - 40), index),
        code.slice(index + whole.length, index + whole.length + 40),
      ];
      const isAssigned =
        /^[\s)]*(\+\+|--|([-+*/%&|^]|<<|>>)?=(?!=))/.test(after) ||
        /(\+\+|--|>>|(?<!&)&|&\s*\w+\s*[=:])[\s(]*$/.test(before);
      const isCalledOn = /^\s*\(/.test(after) && !new RegExp(`\\b(${READING_METHODS})$`).test(path);
      const isPassedWhole =
        path === '' &&
        !variable.pointsToConstant &&
        (variable.isArrayOrPointer || (/(?<!\b(?:if|while|switch)\s*)[(,]\s*$/.test(before) && /^\s*[,)]/.test(after)));
      return !isAssigned && !isCalledOn && !isPassedWhole;
    });
  });
}

function isConstant(info: DebugInfo, variable: DebugEntry): boolean {
  const chain = typeChain(info, variable, ['typedef', 'volatile_type', 'array_type', 'reference_type']);
  return chain.some((type) => type.tag === 'const_type');
}

/** Outermost first. */
function scopesOf(entry: DebugEntry): DebugEntry[] {
  return entry.parent && entry.parent.tag !== 'compile_unit' ? [...scopesOf(entry.parent), entry.parent] : [];
}
