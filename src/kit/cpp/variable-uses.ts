import { escapeRegExp } from 'es-toolkit';
import type { StaticVariable } from './static-variable.ts';

/** Source text with comments and literals blanked, by path. */
export type CodeByFile = Map<string, string>;

/** A mention of a variable: the subscripts and members that follow it, and the code on either side. */
interface Use {
  before: string;
  path: string;
  after: string;
}

const SUBSCRIPT = String.raw`\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\]]*\])*\])*\]`;
const TEMPLATE_ARGUMENTS = String.raw`<[\w\s:,*]*>`;
const READING_METHODS = 'size|length|empty|count|c_str|substr|find|compare';
const WRITING_METHODS = /\b(push|pop|emplace|insert|erase|clear|resize|assign|append)\w*$/;
const CONTEXT = 40;

/** Matches the name, but not a member that shares it. */
export function mentionOf(identifier: string): RegExp {
  return new RegExp(String.raw`(?<![\w.]|->)${escapeRegExp(identifier)}(?!\w)`);
}

/** Whether the code plainly only reads the variable. Whatever might write it, such as passing it whole, counts. */
export function isNeverWritten(variable: StaticVariable, codeByFile: CodeByFile): boolean {
  // A name that a macro puts together is written where no search can see.
  if (![...codeByFile.values()].some((code) => mentionOf(variable.identifier).test(code))) return false;
  return usesOf(variable, codeByFile).every((use) => {
    const { before, path, after } = use;
    const isAliased = /(>>|(?<!&)&|&\s*\w+\s*[=:])[\s(]*$/.test(before);
    const isCalledOn = /^\s*\(/.test(after) && !new RegExp(`\\b(${READING_METHODS})$`).test(path);
    const isPassedWhole =
      path === '' &&
      !variable.pointsToConstant &&
      (variable.isArrayOrPointer || (/(?<!\b(?:if|while|switch)\s*)[(,]\s*$/.test(before) && /^\s*[,)]/.test(after)));
    return !isAssigned(use) && !isAliased && !isCalledOn && !isPassedWhole;
  });
}

/** Whether the code plainly changes what the variable points to. */
export function isWrittenThrough(variable: StaticVariable, codeByFile: CodeByFile): boolean {
  return usesOf(variable, codeByFile).some((use) => {
    // After a word, a star declares another pointer of that name, or multiplies.
    const isDereferenced = /(?:^|[^\w\s*>]|\belse)\s*\*+\s*$/.test(use.before);
    if (use.path === '' && !isDereferenced) return false;
    const before = use.before.replace(/[*\s(]+$/, '');
    return isAssigned({ ...use, before }) || (WRITING_METHODS.test(use.path) && /^\s*\(/.test(use.after));
  });
}

function isAssigned({ before, after }: Use): boolean {
  return /^[\s)]*(\+\+|--|([-+*/%&|^]|<<|>>)?=(?!=))/.test(after) || /(\+\+|--)[\s(]*$/.test(before);
}

/** Every mention but the declaration. */
function usesOf(variable: StaticVariable, codeByFile: CodeByFile): Use[] {
  const pattern = new RegExp(
    String.raw`${mentionOf(variable.identifier).source}(?:${TEMPLATE_ARGUMENTS})?((?:\s*(?:${SUBSCRIPT}|(?:\.|->)\s*\w+))*)`,
    'g',
  );
  return [...codeByFile].flatMap(([file, code]) => {
    const matches = [...code.matchAll(pattern)];
    const declaration = file === variable.file && matches.find(({ index }) => lineAt(code, index) === variable.line);
    return matches
      .filter((match) => match !== declaration)
      .map(({ 0: whole, 1: path = '', index }) => ({
        before: code.slice(Math.max(0, index - CONTEXT), index),
        path,
        after: code.slice(index + whole.length, index + whole.length + CONTEXT),
      }));
  });
}

export function lineAt(code: string, index: number): number {
  return code.slice(0, index).split('\n').length;
}
