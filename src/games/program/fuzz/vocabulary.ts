import type { Submission } from '../../../api/submission.ts';
import { type Lexeme, lexemesOf, syntaxOf } from '../../../kit/runs/lexer.ts';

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
