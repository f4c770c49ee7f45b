// A script taken apart into lines and tokens, each labelled with the part that it plays.
import type { Dialogue, Outcome } from '../dialogue.ts';
import type { Script } from '../script.ts';
import { isNumber } from './numbers.ts';

/** A scenario, with what the model does in it. */
export interface Example {
  id: string;
  hidden: boolean;
  script: Script;
  outcome: Outcome;
  dialogue: Dialogue;
}

export interface Token {
  /** The blanks before it. */
  gap: string;
  text: string;
  /** Tokens of one role mean the same, such as the amount of a deposit. Empty for one that is never varied. */
  role: string;
}

export interface Line {
  /** `INPUT`, `ARGUMENTS`, or a file's name after a slash. */
  source: string;
  tokens: Token[];
  /** The blanks after the last token. */
  tail: string;
  /** What the model asked before it, with `#` for each number. */
  prompt: string;
  /** Lines of one kind have the same roles. */
  kind: string;
  /** What the model is waiting for. All between two lines of one state can be dropped or repeated. Empty if unknown. */
  state: string;
}

export interface Sample {
  /** The scenario that it was made from. */
  base: Example;
  lines: Line[];
}

/** In characters. */
const SHORT_INPUT = 1000;

export const INPUT = 'input';
export const ARGUMENTS = 'arguments';

/** With no labels yet. */
export function takeApart(base: Example): Sample {
  const { args, input, files } = base.script;
  const rows = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
  const lines = [
    ...args.map((text) => lineOf(ARGUMENTS, text)),
    ...Object.entries(files).flatMap(([name, text]) => rows(text).map((row) => lineOf(`/${name}`, row))),
    ...rows(input).map((row) => lineOf(INPUT, row)),
  ];
  return { base, lines };
}

export function scriptOf({ base: { script }, lines }: Sample): Script {
  const rows = (source: string): string[] => lines.filter((line) => line.source === source).map(textOfLine);
  const text = (source: string, was: string): string =>
    rows(source).join('\n') + (was.endsWith('\n') && rows(source).length > 0 ? '\n' : '');
  return {
    args: rows(ARGUMENTS),
    input: text(INPUT, script.input),
    files: Object.fromEntries(Object.entries(script.files).map(([name, was]) => [name, text(`/${name}`, was)])),
  };
}

export function keyOf(sample: Sample): string {
  return JSON.stringify(scriptOf(sample));
}

/** So many tries, or fewer for a long input, where each costs more. */
export function affordable(most: number, sample: Sample): number {
  return Math.ceil(most * Math.min(1, SHORT_INPUT / keyOf(sample).length));
}

export function textOfLine({ tokens, tail }: Line): string {
  return tokens.map(({ gap, text }) => gap + text).join('') + tail;
}

export function tokensOf({ lines }: Sample): Token[] {
  return lines.flatMap(({ tokens }) => tokens);
}

/** `#` for a number; otherwise its punctuation, with `a` for each run of letters. */
export function shapeOf({ text }: Token): string {
  return isNumber(text) ? '#' : text.replace(/[\p{L}\d]+/gu, 'a');
}

/** A number or a word, and not punctuation alone. */
export function isItem({ text }: Token): boolean {
  return /[\p{L}\d]/u.test(text);
}

export function withTexts(sample: Sample, texts: Map<Token, string>): Sample {
  const retyped = (token: Token): Token => ({ ...token, text: texts.get(token) ?? token.text });
  return { ...sample, lines: sample.lines.map((line) => ({ ...line, tokens: line.tokens.map(retyped) })) };
}

/** Lines and tokens are told apart by identity, so one that is repeated has to be a copy. */
export function copyOf(line: Line): Line {
  return { ...line, tokens: line.tokens.map((token) => ({ ...token })) };
}

function lineOf(source: string, text: string): Line {
  const body = text.trimEnd();
  const tokens = [...body.matchAll(/(\s*)(\S+)/g)].flatMap(([, gap = '', word = '']) =>
    piecesOf(word).map((piece, index) => ({ gap: index === 0 ? gap : '', text: piece, role: '' })),
  );
  return { source, tokens, tail: text.slice(body.length), prompt: '', kind: '', state: '' };
}

/** `12:30` and `ada,7` hold numbers; `b2` and `1e-9` are words. */
function piecesOf(word: string): string[] {
  if (!/\d/.test(word) || /^-?[\d.]+e[-+]?\d+$/i.test(word)) return [word];
  return word.match(/(?<![\p{L}\d)])-\d[\p{L}\d.]*|[\p{L}\d][\p{L}\d._]*|./gsu) ?? [word];
}
