import { withoutDirectives } from './outline.ts';

export interface DefinedFunction {
  /** With its class and namespace. */
  name: string;
  /** The same for two definitions that a linker would not take together. */
  signature: string;
  /** Static, inline or in a nameless namespace, so that another file may have one too. */
  isPrivate: boolean;
  /** It does nothing but return a constant, or give up. */
  isStub: boolean;
  /** Where its body lies in the code. */
  start: number;
  end: number;
}

const LONGEST_HEAD = 600;
const SCOPE = /\b(?:namespace\b([\w\s:]*)|extern\s*)$/;
const HEAD = /^([^=(]*?)((?:\w+::)*~?\w+) ?\(([^()]*)\)/;
const STUB =
  /^(\(void\)\w+;|return\(?(true|false|-?[01]|NULL|nullptr|\{\})?\)?;|throw[\w:]*(\(\))?;|assert\((false|0)\);|;)*$/;

/** The functions that blanked code defines outside any class. It reads no macro, and is far quicker than a parser. */
export function definedFunctions(code: string): DefinedFunction[] {
  const text = withoutDirectives(code);
  const found: DefinedFunction[] = [];
  const scopes: string[] = [];
  let [start, depth, head] = [0, 0, ''];
  for (const { 0: mark, index } of text.matchAll(/[{};]/g)) {
    if (depth > 0) {
      depth += Number(mark === '{') - Number(mark === '}');
      if (depth > 0) continue;
      found.push(...functionOf(head, text.slice(start, index), start, scopes));
    } else if (mark === '}') scopes.pop();
    else if (mark === '{') {
      head = text.slice(start, index).replace(/\s+/g, ' ').slice(-LONGEST_HEAD);
      const scope = SCOPE.exec(head);
      if (scope) scopes.push(scope[1] === undefined ? '' : `${scope[1].trim()}::`);
      else depth = 1;
    }
    start = index + 1;
  }
  return found;
}

function functionOf(head: string, body: string, start: number, scopes: string[]): DefinedFunction[] {
  const [, before = '', own, parameters = ''] = HEAD.exec(head) ?? [];
  if (!own) return [];
  const name = /^(_t|w)main$/.test(own) ? 'main' : scopes.join('') + own;
  const types = parameters.replace(/(?<=[\w*&>] ?[ *&])\w+ ?(?=,|$)|^ ?void ?$/g, '').replaceAll(' ', '');
  return [
    {
      name,
      signature: name === 'main' ? name : `${name}(${types})`,
      // A bare word before a block is a macro, such as a test framework's.
      isPrivate:
        /\b(static|inline|template|constexpr)\b/.test(before) || scopes.includes('::') || /^[A-Z_]+$/.test(own),
      start,
      end: start + body.length,
      isStub: body.length < 2000 && STUB.test(body.replace(/\s+/g, '')),
    },
  ];
}
