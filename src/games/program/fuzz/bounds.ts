// What holds of every scenario's input is taken for a promise of the assignment, until a scenario breaks it.
import { groupBy, uniq } from 'es-toolkit';
import { count } from '../../../api/words.ts';
import type { Counts } from './counts.ts';
import { familyOf, isInList } from './labels.ts';
import { amountOf, ascending, isNumber } from './numbers.ts';
import { isItem, type Line, type Sample, type Token, textOfLine, tokensOf } from './sample.ts';

/** Says how an input breaks it, as a clause. */
export type Bound = (sample: Sample) => string | undefined;

export interface Range {
  least: bigint;
  most: bigint;
}

/** One pair is in some order, whatever the assignment says. */
const LEAST_PAIRS = 2;
const LEAST_SORTED_STEPS = 4;
const LEAST_EDGES = 4;
const DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const LEAST_BINARY_DIGITS = 10;
/** Only so many roles are held against each other, since the pairs grow with the square. */
const MOST_RELATED_ROLES = 24;

export function rangesIn(samples: Sample[]): Map<string, Range> {
  const numbers = samples.flatMap(tokensOf).filter(({ role, text }) => role !== '' && isNumber(text));
  const families = groupBy(numbers, ({ role }) => familyOf(role));
  const amountsOf = (tokens: Token[] = []): bigint[] => tokens.map(({ text }) => amountOf(text)).sort(ascending);
  return new Map(
    Object.entries(groupBy(numbers, ({ role }) => role)).map(([role, tokens]) => {
      const [own = 0n] = amountsOf(tokens);
      // Another command's numbers widen the range, but do not bring it a zero or a sign.
      const all = amountsOf(families[familyOf(role)]).filter((one) => one >= own || one > 0n);
      return [role, rangeOf(all)];
    }),
  );
}

export function rangeOf(amounts: bigint[]): Range {
  const sorted = amounts.toSorted(ascending);
  return { least: sorted[0] ?? 0n, most: sorted.at(-1) ?? 0n };
}

export function boundsOf(samples: Sample[], ranges: Map<string, Range>, counts: Counts): Bound[] {
  const byRole = groupBy(
    samples.flatMap(tokensOf).filter(({ role }) => role !== ''),
    ({ role }) => role,
  );
  const candidates = [
    withinRanges(ranges),
    ...sizes(samples),
    ...Object.entries(byRole).flatMap(([role, tokens]) => habitsOf(role, tokens, samples)),
    ...relations(samples, [...ranges.keys()].slice(0, MOST_RELATED_ROLES), counts),
    ...precedences(samples),
    ...simpleGraph(samples),
    ...calendar(samples),
  ];
  return candidates.filter((bound) => samples.every((sample) => bound(sample) === undefined));
}

function withinRanges(ranges: Map<string, Range>): Bound {
  return (sample) => {
    for (const { role, text } of tokensOf(sample)) {
      const range = ranges.get(role);
      if (!range) continue;
      if (amountOf(text) > range.most) return `no scenario has a number as high as ${text} in that place`;
      if (amountOf(text) < range.least) return `no scenario has a number as low as ${text} in that place`;
    }
    return undefined;
  };
}

function sizes(samples: Sample[]): Bound[] {
  const kinds = groupBy(
    samples.flatMap(({ lines }) => lines),
    ({ kind }) => kind,
  );
  const ofLines = Object.entries(kinds).flatMap(([kind, seen]): Bound[] => {
    const within = (measure: (line: Line) => number, says: (line: Line) => string): Bound => {
      const values = uniq(seen.map(measure));
      const [least, most] = [Math.min(...values), Math.max(...values)];
      return ({ lines }) => {
        const odd = lines.find((line) => line.kind === kind && (measure(line) < least || measure(line) > most));
        return odd && says(odd);
      };
    };
    const items = ({ tokens }: Line): number => tokens.filter(isItem).length;
    const hasSigns = seen.some((line) => items(line) < line.tokens.length);
    const balance = (line: Line): number => (hasSigns ? 2 * items(line) - line.tokens.length : 0);
    const lengths = ({ tokens }: Line): number[] => tokens.flatMap(({ text }) => (isNumber(text) ? text.length : []));
    const isLengthOpen = uniq(seen.filter((line) => lengths(line).length > 1).flatMap(lengths)).length > 1;
    const variety = (line: Line): number => Number(isLengthOpen && uniq(lengths(line)).length > 1);
    return [
      ...(seen.some(variety) ? [] : [within(variety, () => 'the numbers of such a line always have the same length')]),
      within(items, (line) => `no scenario has ${count(items(line), 'item')} in such a line`),
      within(balance, (line) => `no scenario has a line with the pattern of "${textOfLine(line)}"`),
    ];
  });
  const ofStates = uniq(samples.flatMap(({ lines }) => lines.flatMap(({ state }) => state || []))).map(
    (state): Bound => {
      const times = ({ lines }: Sample): number =>
        lines.filter((line) => line.state === state && isVaried(line)).length;
      const isNeeded = samples.every((sample) => times(sample) > 0);
      return (sample) =>
        isNeeded && times(sample) === 0 ? 'it lacks a kind of line that every scenario has' : undefined;
    },
  );
  return [...ofLines, ...ofStates];
}

function isVaried({ tokens }: Line): boolean {
  return tokens.some(({ role }) => role !== '');
}

function textsOf(role: string, lines: Line[]): string[] {
  return lines.flatMap(({ tokens }) => tokens.filter((token) => token.role === role).map(({ text }) => text));
}

function habitsOf(role: string, tokens: Token[], samples: Sample[]): Bound[] {
  const unless = (says: string, holds: (sample: Sample) => boolean): Bound => {
    return (sample) => (holds(sample) ? undefined : says);
  };
  const runs = ({ lines }: Sample): string[][] =>
    isInList(role) ? lines.map((line) => textsOf(role, [line])) : [textsOf(role, lines)];
  const isIntroduced = ({ lines }: Sample): boolean => {
    const known = new Set<string>();
    return lines.every((line) => {
      const isKnown = textsOf(role, [line]).every((text) => known.has(text));
      for (const token of line.tokens) if (token.role !== role) known.add(token.text);
      return isKnown;
    });
  };
  const introduced = unless('it names something that no earlier line brings in', isIntroduced);
  const distinct = unless('it repeats a name, which no scenario does there', (sample) =>
    runs(sample).every((run) => uniq(run).length === run.length),
  );
  if (!role.endsWith('#')) return isInList(role) ? [introduced] : [introduced, distinct];
  const steps = (sample: Sample): number[] =>
    runs(sample).flatMap((run) => run.slice(1).map((text, at) => ascending(amountOf(run[at] ?? ''), amountOf(text))));
  const sorted = [1, -1].map((wrong) =>
    unless("its numbers are out of order, and every scenario's are in order", (one) => !steps(one).includes(wrong)),
  );
  const binary = unless('it has a digit other than 0 and 1', ({ lines }) => !/[2-9]/.test(textsOf(role, lines).join()));
  return [
    ...(tokens.length >= LEAST_PAIRS ? [introduced] : []),
    ...(samples.flatMap(steps).filter(Boolean).length >= LEAST_SORTED_STEPS ? sorted : []),
    ...(tokens.map(({ text }) => text).join('').length >= LEAST_BINARY_DIGITS ? [binary] : []),
  ];
}

/** Between two numbers of a line, or a number and a heading's: the ends of a range, or an index and a size. */
function relations(samples: Sample[], roles: string[], counts: Counts): Bound[] {
  const lines = samples.flatMap((sample) => sample.lines);
  const isHeading = (role: string): boolean =>
    counts.has(role) || lines.every((line) => line.state === '' || textsOf(role, [line]).length === 0);
  const headings = new Set(roles.filter(isHeading));
  return roles.flatMap((low) =>
    roles.flatMap((high): Bound[] => {
      if (low === high || isInList(high) || (counts.has(low) && !headings.has(high))) return [];
      const pairs = (sample: Sample): [string, string][] =>
        (headings.has(high) ? [sample.lines] : sample.lines.map((line) => [line])).flatMap((scope) => {
          const [limit, other] = textsOf(high, scope);
          return limit && !other ? textsOf(low, scope).map((text): [string, string] => [text, limit]) : [];
        });
      const seen = samples.flatMap(pairs);
      if (seen.length < LEAST_PAIRS) return [];
      const never = (breaks: (a: string, b: string) => boolean, says: string): Bound => {
        return (sample) => {
          const pair = pairs(sample).find(([a, b]) => breaks(a, b));
          return (
            pair && `in no scenario is the number in the place of ${pair[0]} ${says} that in the place of ${pair[1]}`
          );
        };
      };
      const mayBeIndex = counts.has(high) || seen.length > samples.length;
      return [
        never((a, b) => amountOf(a) > amountOf(b), 'above'),
        ...(mayBeIndex && headings.has(high) ? [never((a, b) => amountOf(a) >= amountOf(b), 'as high as')] : []),
      ];
    }),
  );
}

/** A kind of line that never comes before some other has, as `pop` never before `push`. */
function precedences(samples: Sample[]): Bound[] {
  const looped = samples.flatMap(({ lines }) => lines.filter(({ state }) => state !== ''));
  const kinds = uniq(looped.map(({ kind }) => kind)).slice(0, MOST_RELATED_ROLES);
  const first = ({ lines }: Sample, kind: string): number => lines.findIndex((line) => line.kind === kind);
  const opens = (sample: Sample): string | undefined => sample.lines.find(({ state }) => state !== '')?.kind;
  // Of two kinds in a few scenarios, one comes first by chance. One that opens them all is likelier to be needed.
  return kinds
    .filter((opener) => samples.every((sample) => [opener, undefined].includes(opens(sample))))
    .flatMap((opener) =>
      kinds.map(
        (kind): Bound =>
          (sample) => {
            const [at, openedAt] = [first(sample, kind), first(sample, opener)];
            const line = sample.lines[at];
            return line && (openedAt < 0 || openedAt > at)
              ? `no scenario has "${textOfLine(line)}" so early`
              : undefined;
          },
      ),
    );
}

/** Lines that begin with two numbers are often a graph's edges, and most graphs have no loop and no edge twice. */
function simpleGraph(samples: Sample[]): Bound[] {
  const edgesOf = ({ lines }: Sample): string[][] =>
    lines.slice(0, -1).flatMap(({ state, tokens }) => {
      const ends = tokens.slice(0, 2).flatMap(({ text, role }) => (role && /^\d+$/.test(text) ? text : []));
      return state !== '' && tokens.length <= 3 && ends.length === 2 ? [ends.sort()] : [];
    });
  if (samples.flatMap(edgesOf).length < LEAST_EDGES) return [];
  const hasLoop = (sample: Sample): boolean => edgesOf(sample).some(([from, to]) => from === to);
  const hasTwice = (sample: Sample): boolean => uniq(edgesOf(sample).map(String)).length < edgesOf(sample).length;
  return [
    (sample) => (hasLoop(sample) ? 'no scenario pairs a number with itself' : undefined),
    (sample) => (hasTwice(sample) ? 'no scenario has the same pair twice' : undefined),
  ];
}

/** Where a day stands beside its month, each can be within its range and the two make no date. */
function calendar(samples: Sample[]): Bound[] {
  const numbersOf = (sample: Sample): Token[] => tokensOf(sample).filter(({ text }) => isNumber(text));
  const neighbours = (sample: Sample): [day: Token, month: Token][] =>
    numbersOf(sample).flatMap((day, at, all) =>
      [all[at - 1], all[at + 1]].flatMap((month): [Token, Token][] =>
        month && month.role !== day.role ? [[day, month]] : [],
      ),
    );
  const rolesOf = (pair: Token[]): string => pair.map(({ role }) => role).join();
  const isDate = ([day, month]: [Token, Token]): boolean => Number(day.text) <= (DAYS[Number(month.text) - 1] ?? 0);
  const isLeapDay = (pair: Token[]): boolean => pair.map(({ text }) => Number(text)).join() === '29,2';
  const dated = Object.entries(groupBy(samples.flatMap(neighbours), rolesOf)).flatMap(([roles, pairs]) =>
    pairs.every((pair) => isDate(pair) || isLeapDay(pair)) && pairs.some(([day]) => Number(day.text) > 28) ? roles : [],
  );
  const textOf = (sample: Sample): string =>
    numbersOf(sample)
      .map(({ text }) => text)
      .join();
  const given = new Set(samples.map(textOf));
  const isOdd = (pair: [Token, Token]): boolean => dated.includes(rolesOf(pair)) && !isDate(pair);
  if (dated.length === 0) return [];
  return [
    (sample) =>
      neighbours(sample).some(isOdd) && !given.has(textOf(sample))
        ? 'it may hold a day that its month does not have'
        : undefined,
  ];
}
