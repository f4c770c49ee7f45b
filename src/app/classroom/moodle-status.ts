import type { Person } from './roster.ts';

/** Seconds, with both ends included. */
export type Span = [least: number, most: number];

/** What the Status cell of Moodle's worksheet says of time. */
export interface Status {
  isEnglish: boolean;
  /** How late Moodle finds the work: nothing if on time, and several spans where the units are in another language. */
  late: Span[] | undefined;
  /** The new deadline as it is written. */
  extension: string | undefined;
}

const UNITS = [
  { word: 'year', seconds: 365 * 86_400 },
  { word: 'day', seconds: 86_400 },
  { word: 'hour', seconds: 3600 },
  { word: 'min', seconds: 60 },
  { word: 'sec', seconds: 1 },
];
const TIME = /\d{4}|\d:\d\d/;

/** Its parts are joined by dashes. In any language only two have digits: the lateness, and the extension's date. */
export function statusOf({ state, status }: NonNullable<Person['handIn']>): Status {
  const parts = status.normalize('NFKC').split(/\s+[-–]\s+/);
  const extension = parts.find((part) => TIME.test(part))?.replace(/^\D*?(:|\buntil\b:?)\s*/i, '');
  const isEnglish = state !== 'unknown';
  const late = parts.find((part) => !TIME.test(part) && (isEnglish ? /\blate\b/i : /\d/).test(part));
  return { isEnglish, late: late === undefined ? undefined : spansOf(late, isEnglish), extension };
}

/** Moodle writes the largest unit and the next one, unless that is 0, and drops the rest. */
function spansOf(text: string, isEnglish: boolean): Span[] {
  const amounts = [...text.matchAll(/(\d+)\s*(\D*)/g)].map(([, amount, word = '']) => ({
    amount: Number(amount),
    word,
  }));
  const [first, second] = amounts;
  if (!first || amounts.length > 2) return [];
  return UNITS.flatMap(({ word, seconds }, at): Span[] => {
    const next = UNITS[at + 1];
    const isNamed = first.word.toLowerCase().startsWith(word);
    const isNextNamed = !second || second.word.toLowerCase().startsWith(next?.word ?? '-');
    if ((isEnglish && !(isNamed && isNextNamed)) || (second && !next)) return [];
    const step = next?.seconds ?? 1;
    const least = first.amount * seconds + (second?.amount ?? 0) * step;
    return [[least, least + step - 1]];
  });
}
