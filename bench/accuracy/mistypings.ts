// What a student might have typed in place of one token.
import type { Token } from './tokens.ts';

interface Mistyping {
  /** How often it is drawn, beside the others. Without weights, names would crowd out the rest. */
  weight: number;
  replacements(token: Token, index: number, tokens: Token[]): string[];
}

const COMPARISONS = {
  '<': ['<=', '>'],
  '<=': ['<', '>='],
  '>': ['>=', '<'],
  '>=': ['>', '<='],
  '==': ['!='],
  '!=': ['=='],
};
const ARITHMETIC = {
  '+': ['-'],
  '-': ['+'],
  '*': ['+'],
  '/': ['%'],
  '%': ['/'],
  '++': ['--'],
  '--': ['++'],
  '+=': ['-=', '='],
  '-=': ['+=', '='],
};
const GLYPHS = [...' #.oC@X'].map((glyph) => `'${glyph}'`);
const LOOKALIKES = { "'o'": ["'O'", "'0'"], "'C'": ["'c'"], "'X'": ["'x'"] };
const ENUMS = [
  ['up', 'down', 'left', 'right', 'idle'],
  ['losing', 'onGoing', 'winning'],
];
const KEYWORDS = `auto bool break case char const continue default define delete else false for if int namespace new
  nullptr return sizeof static std switch true using vector void while`.split(/\s+/);

export const MISTYPINGS: Mistyping[] = [
  { weight: 4, replacements: lookUpIn(COMPARISONS) },
  { weight: 3, replacements: lookUpIn(ARITHMETIC) },
  { weight: 2, replacements: lookUpIn({ '&&': ['||'], '||': ['&&'] }) },
  { weight: 1, replacements: lookUpIn({ '==': ['='] }) },
  { weight: 2, replacements: lookUpIn({ true: ['false'], false: ['true'] }) },
  { weight: 2, replacements: lookUpIn({ '&': [''], '!': [''] }) },
  { weight: 3, replacements: neighbouringNumbers },
  { weight: 2, replacements: otherCharacters },
  { weight: 2, replacements: ({ text }) => ENUMS.find((names) => names.includes(text)) ?? [] },
  { weight: 1, replacements: otherConstants },
  // These two often fail to compile, so they end up rarer than their weights.
  { weight: 5, replacements: otherVariables },
  { weight: 4, replacements: otherMembers },
];

function lookUpIn(table: Record<string, string[]>): (token: Token) => string[] {
  const replacements = new Map(Object.entries(table));
  return ({ text }) => replacements.get(text) ?? [];
}

function neighbouringNumbers({ text }: Token): string[] {
  if (!/^\d+$/.test(text)) return [];
  return [Number(text) - 1, Number(text) + 1].filter((number) => number >= 0).map(String);
}

function otherCharacters(token: Token): string[] {
  return GLYPHS.includes(token.text) ? [...GLYPHS, ...lookUpIn(LOOKALIKES)(token)] : [];
}

function otherConstants(token: Token, _index: number, tokens: Token[]): string[] {
  const isConstant = (text: string) => /^[A-Z][A-Z_]+$/.test(text);
  return isConstant(token.text) && token.depth > 0 ? tokens.map(({ text }) => text).filter(isConstant) : [];
}

function otherVariables(token: Token, index: number, tokens: Token[]): string[] {
  const isVariable = (at: number) => isName(tokens, at) && ownerOf(tokens, at) === undefined;
  if (token.depth === 0 || !isVariable(index)) return [];
  return tokens.filter((other, at) => other.block === token.block && isVariable(at)).map(({ text }) => text);
}

function otherMembers(_token: Token, index: number, tokens: Token[]): string[] {
  const owner = ownerOf(tokens, index);
  if (owner === undefined || !isName(tokens, index)) return [];
  return tokens.filter((_, at) => ownerOf(tokens, at) === owner && isName(tokens, at)).map(({ text }) => text);
}

/** A variable or a member: no keyword, enumerator, type, constant or function. */
function isName(tokens: Token[], index: number): boolean {
  const text = tokens[index]?.text ?? '';
  const isReserved = KEYWORDS.includes(text) || ENUMS.some((names) => names.includes(text));
  return /^[a-z]/.test(text) && !isReserved && tokens[index + 1]?.text !== '(';
}

/** For a member, the token before its `.` or `->`. */
function ownerOf(tokens: Token[], index: number): string | undefined {
  return ['.', '->'].includes(tokens[index - 1]?.text ?? '') ? tokens[index - 2]?.text : undefined;
}
