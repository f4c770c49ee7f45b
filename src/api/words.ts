import { minBy } from 'es-toolkit';
import { distance } from 'fastest-levenshtein';

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number} ${number === 1 ? noun : plural}`;
}

export function listed(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function indent(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}

/** The valid name that was meant, whatever the letter case. */
export function findName<Name extends string>(word: string, names: readonly Name[]): Name | undefined {
  return names.find((name) => name === word) ?? names.find((name) => name.toLowerCase() === word.toLowerCase());
}

export function editDistance(a: string, b: string): number {
  return distance(a.toLowerCase(), b.toLowerCase());
}

export function unknownName(kind: string, word: string, names: readonly string[]): string {
  const shown = word.length > 60 ? `${word.slice(0, 60)}…` : word;
  if (names.length === 0) return `unknown ${kind} "${shown}"; there is none yet`;
  const nearest = minBy(names, (name) => editDistance(shown, name));
  const isClose = nearest !== undefined && editDistance(shown, nearest) <= Math.max(2, nearest.length / 2);
  const advice = isClose || names.length > 12 ? `did you mean "${nearest}"?` : `use ${listed(names, 'or')}`;
  return `unknown ${kind} "${shown}"; ${advice}`;
}

/** A word as a POSIX shell needs it, for commands that a reader will paste. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The first `most`, and how many more. A single one more is named instead. */
export function listedUpTo(most: number, names: string[]): string {
  return listed(names.length > most + 1 ? [...names.slice(0, most), `${names.length - most} more`] : names);
}
