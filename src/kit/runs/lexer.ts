// Enough of C, C++, Python and JavaScript to tell code from strings and comments.
import { isSource, type SubmittedFile } from '../../api/submission.ts';
import { languageOf } from '../../host/submission/scripts.ts';

export type Syntax = 'c' | 'python' | 'javascript';

export interface Lexeme {
  kind: 'string' | 'number' | 'word' | 'sign';
  text: string;
  /** In bytes. */
  start: number;
  end: number;
}

const QUOTED = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'`;
const SLASH_COMMENT = String.raw`//.*|/\*[^]*?\*/`;
const REGULAR_EXPRESSION = String.raw`/(?<=(?:[(,=:[!&|?{;>]|\breturn)\s{0,20}/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+/`;
const CODE = [
  String.raw`(?<number>\.?\d(?:[eE][-+]|[\w.])*)`,
  String.raw`(?<word>[\w$\x80-\xff]+)`,
  String.raw`(?<sign>[=!]==?|=>|->|\+\+|--|&&|\|\||::|(?:<<|>>>?|\*\*|//|[-+*/%<>&|^])=?|\S)`,
].join('|');

const patternOf = (comment: string, string: string): RegExp =>
  new RegExp(`${comment}|(?<string>${string})|${CODE}`, 'g');

const PATTERNS: Record<Syntax, RegExp> = {
  c: patternOf(SLASH_COMMENT, String.raw`R"\([^]*?\)"|${QUOTED}`),
  python: patternOf('#.*', `"""[^]*?"""|'''[^]*?'''|${QUOTED}`),
  javascript: patternOf(`^#!.*|${SLASH_COMMENT}`, `\`(?:\\\\[^]|[^\`\\\\])*\`|${QUOTED}|${REGULAR_EXPRESSION}`),
};

export function syntaxOf(file: SubmittedFile): Syntax | undefined {
  const language = languageOf(file);
  return isSource(file.path) ? 'c' : language === 'other' ? undefined : language;
}

/** A file in another language is read as C. */
export function lexemesOf(file: SubmittedFile): Lexeme[] {
  return [...file.bytes.toString('latin1').matchAll(PATTERNS[syntaxOf(file) ?? 'c'])].flatMap((match) => {
    const kind = (['string', 'number', 'word', 'sign'] as const).find((one) => match.groups?.[one]);
    return kind ? { kind, text: match[0], start: match.index, end: match.index + match[0].length } : [];
  });
}
