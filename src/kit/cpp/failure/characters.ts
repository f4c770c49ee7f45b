// Characters that come with text pasted from a page or typed with another keyboard, and that no reader can tell from code.

import { uniqBy } from 'es-toolkit';
import { isSource, type SubmittedFile } from '../../../api/submission.ts';
import { count, listed } from '../../../api/words.ts';
import { errorsIn } from '../diagnostics.ts';
import { codeOnly, sourceText } from '../source-text.ts';

const INVISIBLE = /(?![ \t\n\r\f\v])[\p{Z}\p{Cf}\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;
const NOT_CODE = /[^ -~\t\n\r\f\v]/gu;
const MOST_NAMED = 3;

/** The name, and what was meant. */
const KNOWN: Record<string, [string, string?]> = {
  '\u00a0': ['a no-break space'],
  '\u202f': ['a narrow no-break space'],
  '\u3000': ['a full-width space'],
  '\u200b': ['a zero-width space'],
  '\u200c': ['a zero-width non-joiner'],
  '\u200d': ['a zero-width joiner'],
  '\u2060': ['a word joiner'],
  '\u00ad': ['a soft hyphen'],
  '\ufeff': ['a byte order mark'],
  '\u2028': ['a line separator'],
  '\u2018': ['a curly quote', "'"],
  '\u2019': ['a curly quote', "'"],
  '\u201c': ['a curly double quote', '"'],
  '\u201d': ['a curly double quote', '"'],
  '\u00b4': ['an acute accent', "'"],
  '\u2032': ['a prime', "'"],
  '\u2010': ['a typeset hyphen', '-'],
  '\u2011': ['a no-break hyphen', '-'],
  '\u2013': ['an en dash', '-'],
  '\u2014': ['an em dash', '--'],
  '\u2212': ['a minus sign', '-'],
  '\u2217': ['an asterisk operator', '*'],
  '\u00d7': ['a multiplication sign', '*'],
  '\u2026': ['an ellipsis', '...'],
  '\u2260': ['a not-equal sign', '!='],
  '\u2264': ['a less-or-equal sign', '<='],
  '\u2265': ['a greater-or-equal sign', '>='],
  '\u2192': ['an arrow', '->'],
  '\u037e': ['a Greek question mark', ';'],
  '\u3001': ['an ideographic comma', ','],
  '\u3002': ['an ideographic full stop', '.'],
  '\u3010': ['a lenticular bracket', '['],
  '\u3011': ['a lenticular bracket', ']'],
};
const FULL_WIDTH: Record<string, string> = {
  ';': 'semicolon',
  ',': 'comma',
  ':': 'colon',
  '(': 'parenthesis',
  ')': 'parenthesis',
  '{': 'brace',
  '}': 'brace',
  '!': 'exclamation mark',
  '?': 'question mark',
};

/** Names those that have to do with the errors: on a line with one, or in a name that one is about. */
export function oddCharacters(messages: string, files: SubmittedFile[]): string[] {
  const errors = errorsIn(messages);
  const said = messages.replace(/^\s.*/gm, '');
  const found = files
    .filter(({ path }) => isSource(path))
    .flatMap(({ path, bytes }) => {
      const faulty = new Set(errors.flatMap((error) => (error.path === path ? [error.line] : [])));
      const lines = codeOnly(sourceText(bytes)).split('\n');
      return lines.flatMap((text, index) =>
        [...text.slice(0, 2000).matchAll(NOT_CODE)].flatMap(({ 0: character, index: column }) => {
          const description = describe(character, text.slice(Math.max(0, column - 1), column + 2));
          if (!description) return [];
          // A compiler takes some of them for letters, and then misses the name where it is spelt without.
          const name = `${/\w*$/.exec(text.slice(Math.max(0, column - 60), column))?.[0]}${/^\w*/.exec(text.slice(column + 1))?.[0]}`;
          const isInName = !/^\s*#\s*pragma/.test(text) && name.length > 1 && new RegExp(`\\b${name}\\b`).test(said);
          return faulty.has(index + 1) || isInName
            ? [{ description, place: `${path}:${index + 1}:${column + 1}` }]
            : [];
        }),
      );
    });
  const named = uniqBy(found, ({ description }) => description).slice(0, MOST_NAMED);
  const more =
    found.length > named.length
      ? ` There ${found.length - named.length === 1 ? 'is' : 'are'} ${count(found.length - named.length, 'more such character')}.`
      : '';
  return named.length > 0
    ? [`${listed(named.map(({ description, place }) => `${place} has ${description}`))}.${more}`]
    : [];
}

export function withInvisiblesDrawn(text: string): string {
  return text.replace(INVISIBLE, (character) => (/\p{Cc}/u.test(character) ? character : `<${codePoint(character)}>`));
}

/** Nothing for a letter that looks like what it is. */
function describe(character: string, neighbourhood: string): string | undefined {
  const plain = character.normalize('NFKC');
  const [name, meant] =
    KNOWN[character] ??
    (/[\uff01-\uff5e]/.test(character)
      ? [`a full-width ${FULL_WIDTH[plain] ?? 'character'}`, plain]
      : [kindOf(character, neighbourhood)]);
  return name && `${name} (${codePoint(character)})${meant ? ` in place of ${meant}` : ''}`;
}

function kindOf(character: string, neighbourhood: string): string | undefined {
  if (/\p{Z}/u.test(character)) return 'a typeset space';
  if (character.search(INVISIBLE) === 0) return 'an invisible character';
  if (!/[\p{L}\p{M}\p{N}]/u.test(character)) return `the sign ${character}`;
  const script = ['Cyrillic', 'Greek'].find((name) => new RegExp(`\\p{Script=${name}}`, 'u').test(character));
  return script && /[a-z]/i.test(neighbourhood) ? `the ${script} letter ${character}` : undefined;
}

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
