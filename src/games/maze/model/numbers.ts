import { memoized } from '../../../kit/console/screen/memoized.ts';

/** A number on a screen. */
export interface Figure {
  value: number;
  /** Its line without any digits, and its place in that line. */
  label: string;
  /** It ends a name, as in "enemy0". */
  isInName: boolean;
  /** The words since the number before it. */
  words: string[];
}

/** A dash is a minus only after a gap: "Ann-100" has 100 points. */
const TOKEN = /(?<![^\s:=(])-\d+(?:\.\d+)?|\d+(?:\.\d+)?(?![\d])|[\p{L}\p{So}]+/gu;
/** How many numbers past a word, and how many from the end of a screen, one is still looked for. */
const REACH = { word: 2, end: 16 };

const tokensOf = memoized((line) =>
  [...line.matchAll(TOKEN)].map(({ 0: text, index }) => ({
    text,
    index,
    isNumber: /\d/.test(text),
    isInName: /[\p{L}_#]/u.test(line[index - 1] ?? ''),
  })),
);
const maskOf = memoized((line) => line.replace(/-?\d+|\s+/g, ''));

/** With a `hinted` pattern, only the numbers that it matches. */
export function figuresIn(lines: string[], hinted?: RegExp): Figure[] {
  const figures: Figure[] = [];
  let words: string[] = [];
  for (const line of lines) {
    const spans = hinted && [...line.matchAll(hinted)].map(({ indices }) => indices?.[1] ?? indices?.[0] ?? [0, 0]);
    for (const { text, index, isNumber, isInName } of tokensOf(line)) {
      const isWanted =
        isNumber && (spans?.some(([from = 0, to = 0]) => index + text.length > from && index < to) ?? true);
      if (!isWanted) {
        words.push(text);
        continue;
      }
      const place = tokensOf(line).filter((token) => token.isNumber && token.index < index).length;
      figures.push({ value: Number(text), label: `${maskOf(line)} ${place}`, isInName: isInName && !hinted, words });
      words = [];
    }
  }
  return figures;
}

/**
 * Every way to point at a number that may hold from screen to screen: by a word before or after it, by its line, or by
 * counting from the end. Which of them do hold is for play to show.
 */
export function slotsOf(figures: Figure[]): Map<string, Figure> {
  const slots = new Map<string, Figure>();
  for (const [index, figure] of figures.entries()) {
    const earlier = figures[index - 1];
    const names = [
      `line ${figure.label}`,
      ...figures
        .slice(Math.max(0, index + 1 - REACH.word), index + 1)
        .flatMap(({ words }, at, near) => words.map((word) => `${near.length - at} after ${word}`)),
      ...(figures[index + 1]?.words.slice(0, 4).map((word) => `before ${word}`) ?? []),
      ...(earlier ? [`after ${earlier.words.at(-1)} ${earlier.value}`] : []),
    ];
    for (const name of names) {
      slots.set(`last ${name}`, figure);
      if (!slots.has(`first ${name}`)) slots.set(`first ${name}`, figure);
    }
    if (figures.length - index <= REACH.end) slots.set(`${figures.length - index} from the end`, figure);
  }
  return slots;
}
