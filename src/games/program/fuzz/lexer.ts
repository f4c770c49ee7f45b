// Enough of C, C++, Python and JavaScript to tell code from strings and comments.
import { isSource, type Submission, type SubmittedFile } from '../../../api/submission.ts';
import { languageOf } from '../../../host/submission/scripts.ts';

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

/** What a model's source tells of its input. */
export interface Vocabulary {
  /** In small letters: each word that could be a command. */
  words: Set<string>;
  /** The strings that are one word. */
  literals: string[];
  numbers: string[];
}

export function vocabularyOf(model: Submission): Vocabulary {
  if (model.kind === 'executable') {
    const strings = model.bytes.toString('latin1').match(/(?<=\0)[a-z-]{2,30}(?=\0)/gi) ?? [];
    return { words: new Set(strings.map((word) => word.toLowerCase())), literals: [], numbers: [] };
  }
  const files = model.kind === 'source' ? model.files : [];
  const lexemes = (files.some(syntaxOf) ? files.filter(syntaxOf) : files).flatMap(lexemesOf);
  const textsOf = (kind: Lexeme['kind']): string[] =>
    lexemes.flatMap((one) => (one.kind === kind ? Buffer.from(one.text, 'latin1').toString() : []));
  const literals = textsOf('string').flatMap(
    (text) => /^.(-{0,2}\p{L}[\p{L}\d_-]*)(?:\\n| |.$)/u.exec(text)?.[1] ?? [],
  );
  const whole = textsOf('string').flatMap((text) => /^.(-{0,2}\p{L}[\p{L}\d_-]*).$/u.exec(text)?.[1] ?? []);
  // A command may be a key of an object, or the name of a method.
  const names = textsOf('word').filter(({ length }) => length > 2);
  return {
    words: new Set([...literals, ...names].map((word) => word.toLowerCase())),
    literals: [...new Set(whole)],
    numbers: [...new Set(textsOf('number').flatMap((text) => /^(\d+(?:\.\d{1,9})?)[ulf]*$/i.exec(text)?.[1] ?? []))],
  };
}
