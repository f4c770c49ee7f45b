import { memoize, uniqBy } from 'es-toolkit';
import { Info } from 'luxon';

/** One way to read a date. */
export interface WrittenDate {
  /** Undefined where none is written. It may have two digits. */
  year: number | undefined;
  month: number;
  day: number;
  /** Monday is 1. */
  weekday?: number;
  /** An order so rare that it counts only where it falls near the deadline. */
  isUnusual?: boolean;
}

const LANGUAGES =
  'de fr es pt it nl ca gl sv da nb fi et lv lt pl cs sk sl hr hu ro bg ru uk el tr id ms he ar zh zh-TW ja ko'.split(
    ' ',
  );
/** What stands between the parts of a date and time, and says nothing. */
const FILLERS = new Set('at by on of the de del d a à às la las alle ore um uhr om kl klo o v г р в о'.split(' '));

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

/** Every date that the text could mean; none if it holds a word that is not understood. */
export function datesIn(text: string): WrittenDate[] {
  const marked = /(?:(\d{4}) ?[年년] ?)?(\d\d?) ?[月월] ?(\d\d?) ?[日号일]/.exec(text);
  const rest = marked ? text.replace(marked[0], ' ') : text.replace(/(?<=\d)(st|nd|rd|th|er)\b/gi, '');
  const numbers = rest.match(/\d+/g) ?? [];
  if (numbers.some(({ length }) => length === 3 || length > 4)) return [];
  const datesOf = (month: number | undefined): WrittenDate[] => {
    if (!marked) return month ? aroundMonth(month, numbers) : inAnyOrder(numbers);
    const [, year, markedMonth, day] = marked;
    return numbers.length > 0 ? [] : [dateOf(year, markedMonth, day)];
  };
  const words = wordsIn(rest).filter((word) => !FILLERS.has(word));
  if (words.length === 0) return datesOf(undefined);
  const readIn = (language: string): WrittenDate[] =>
    meaningsOf(words, language).flatMap(({ month, weekday }) => datesOf(month).map((date) => ({ ...date, weekday })));
  const english = readIn('en');
  return uniqBy(english.length > 0 ? english : LANGUAGES.flatMap(readIn), (date) => JSON.stringify(date));
}

function dateOf(year: string | undefined, month: string | number | undefined, day: string | undefined): WrittenDate {
  return { year: year === undefined ? undefined : Number(year), month: Number(month), day: Number(day) };
}

function inAnyOrder(numbers: string[]): WrittenDate[] {
  const [first = '', second, third] = numbers;
  if (numbers.length < 2 || numbers.length > 3) return [];
  if (first.length === 4) return third ? [dateOf(first, second, third)] : [];
  if (third?.length === 1 || second?.length === 4) return [];
  const yearFirst = third?.length === 2 ? [{ ...dateOf(first, second, third), isUnusual: true }] : [];
  return [dateOf(third, first, second), dateOf(third, second, first), ...yearFirst];
}

function aroundMonth(month: number, numbers: string[]): WrittenDate[] {
  const [first, second] = numbers;
  if (!first || numbers.length > 2 || (first.length === 4 && !second)) return [];
  if (first.length === 4) return [dateOf(first, month, second)];
  return second?.length === 1 ? [] : [dateOf(second, month, first)];
}

/** At most one word is a month and the others are a weekday's. Spanish "mar" is either. */
function meaningsOf(words: string[], language: string): { month?: number; weekday?: number }[] {
  const { months, weekdays } = namesIn(language);
  return [-1, ...words.keys()].flatMap((at) => {
    const month = months.findIndex((names) => names.has(words[at] ?? '')) + 1;
    const others = words.filter((_, index) => index !== at);
    const weekday = weekdays.findIndex((names) => others.every((word) => names.has(word))) + 1;
    if ((at >= 0 && !month) || !weekday) return [];
    return [{ month: month || undefined, weekday: others.length > 0 ? weekday : undefined }];
  });
}

const namesIn = memoize((locale: string): { months: Set<string>[]; weekdays: Set<string>[] } => {
  const gathered = (lists: string[][]): Set<string>[] =>
    (lists[0] ?? []).map((_, index) => new Set(lists.flatMap((names) => wordsIn(names[index] ?? ''))));
  const lengths = ['long', 'short'] as const;
  const options = { locale, outputCalendar: 'gregory' } as const;
  const months = gathered(
    lengths.flatMap((length) => [Info.months(length, options), Info.monthsFormat(length, options)]),
  );
  if (locale === 'en') months[8]?.add('sept');
  return {
    // Where a month is a number and a sign, as in Chinese, the sign names none of them.
    months: months.map((names) => new Set([...names].filter((name) => !/^[月월]$/.test(name)))),
    weekdays: gathered(
      lengths.flatMap((length) => [Info.weekdays(length, options), Info.weekdaysFormat(length, options)]),
    ),
  };
});
