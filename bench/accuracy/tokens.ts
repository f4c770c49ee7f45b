// Just enough of C++ to find places for slips. The compiler throws out whatever this gets wrong.

export interface Token {
  text: string;
  /** From 1. */
  line: number;
  /** From 0. */
  column: number;
  /** How many braces are open before it. */
  depth: number;
  /** The same number for a function's head and body, and another for the next function. */
  block: number;
}

const SKIPPED = /\/\/.*|\/\*[\s\S]*?\*\/|#\s*include.*/;
const TOKEN = /'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*"|\w+|->|::|\+\+|--|&&|\|\||[-+*/<>=!]=|\S/;

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  let block = 0;
  for (const match of source.matchAll(new RegExp(`(${SKIPPED.source})|${TOKEN.source}`, 'g'))) {
    const [text, skipped] = match;
    if (skipped) continue;
    const before = source.slice(0, match.index);
    const column = before.length - before.lastIndexOf('\n') - 1;
    tokens.push({ text, line: before.split('\n').length, column, depth, block });
    if (text === '{') depth++;
    if (text === '}' && --depth === 0) block++;
  }
  return tokens;
}

/** Walks from `start` and returns the index of the first token that is one of `stops`, or ends the enclosing bracket. */
export function boundary(tokens: Token[], start: number, step: 1 | -1, stops: string[] = []): number {
  const [entering, leaving] = step === 1 ? ['([{', ')]}'] : [')]}', '([{'];
  let nesting = 0;
  for (let index = start; ; index += step) {
    const text = tokens[index]?.text;
    if (text === undefined || (nesting === 0 && (stops.includes(text) || leaving.includes(text)))) return index;
    if (entering.includes(text)) nesting++;
    if (leaving.includes(text)) nesting--;
  }
}
