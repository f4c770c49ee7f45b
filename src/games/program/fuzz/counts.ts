// Finds the numbers that say how much follows them, and keeps them true.
import { groupBy, takeWhile, uniq } from 'es-toolkit';
import { isItem, type Line, type Sample, type Token, withTexts } from './sample.ts';

interface Place {
  token: Token;
  /** In its line. */
  rest: Token[];
  below: Line[];
}

type Measure = (place: Place) => number | undefined;

/** By role, each way in which the scenarios bear out its value. */
export type Counts = Map<string, Measure[]>;

const widthOf = (tokens: Token[]): number => tokens.filter(isItem).length;
const runOf = (lines: Line[]): Line[] => takeWhile(lines, ({ state }) => state === lines[0]?.state);

const MEASURES: Measure[] = [
  ({ rest }) => widthOf(rest),
  ({ below }) => below.length,
  ({ below }) => runOf(below).length,
  ({ below }) => widthOf(below[0]?.tokens ?? []),
  ({ below }) => {
    const widths = uniq(runOf(below).map(({ tokens }) => widthOf(tokens)));
    return widths.length === 1 ? widths[0] : undefined;
  },
  ({ rest, below }) => widthOf([...rest, ...below.flatMap(({ tokens }) => tokens)]),
  ({ rest, below }) => (rest[0] ?? below[0]?.tokens[0])?.text.length,
];

/** An item may take several tokens or lines, and a few others may follow the last. */
const SCALES = [1, 2, 3].flatMap((each) => [0, 1, 2].map((more) => ({ each, more })));

export function countsIn(samples: Sample[]): Counts {
  const byRole = groupBy(samples.flatMap(placesIn), ({ token }) => token.role);
  const counts: Counts = new Map();
  for (const [role, places] of Object.entries(byRole)) {
    // One value fits some scale by chance.
    const scales = uniq(places.map(({ token }) => token.text)).length > 1 ? SCALES : SCALES.slice(0, 1);
    const fitting = MEASURES.flatMap((measure) =>
      scales.map(
        ({ each, more }): Measure =>
          (place) =>
            ((measure(place) ?? Number.NaN) - more) / each,
      ),
    ).filter((measure) => places.every((place) => measure(place) === Number(place.token.text)));
    if (fitting.length > 0) counts.set(role, fitting);
  }
  return counts;
}

/** With each count set to what now follows it. Nothing if no number would be right. */
export function recounted(sample: Sample, counts: Counts): Sample | undefined {
  const texts = new Map<Token, string>();
  for (const place of counts.size > 0 ? placesIn(sample) : []) {
    const [value, other] = uniq(counts.get(place.token.role)?.map((measure) => measure(place)) ?? []);
    if (value === undefined) continue;
    if (other !== undefined || !Number.isInteger(value) || value < 0) return undefined;
    texts.set(place.token, String(value));
  }
  return withTexts(sample, texts);
}

function placesIn({ lines }: Sample): Place[] {
  return lines.flatMap(({ tokens, source }, row) =>
    tokens.flatMap((token, index) => {
      if (!token.role.endsWith('#')) return [];
      return {
        token,
        get rest(): Token[] {
          return tokens.slice(index + 1);
        },
        get below(): Line[] {
          return lines.slice(row + 1).filter((line) => line.source === source);
        },
      };
    }),
  );
}
