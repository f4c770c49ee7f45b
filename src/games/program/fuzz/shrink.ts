import { chunk, sum, uniqBy } from 'es-toolkit';
import { completed, departureOf, type Form } from './form.ts';
import { amountOf, isNumber, magnitude, ONE, writtenLike } from './numbers.ts';
import { itemsIn, recordsIn, withLines, withTokens } from './pieces.ts';
import { affordable, keyOf, type Sample, type Token, tokensOf, withTexts } from './sample.ts';

/** Made only when its turn comes, since a long input has thousands. */
type Draft = () => Sample;

const BATCH = 8;

/**
 * The smallest input that still shows what `start` does, within `mostTries`. It never leaves the form, and one that
 * begins beyond it comes back if it can. `firstShowing` gives the first of some inputs that shows it.
 */
export async function shrink<Found extends { sample: Sample }>(
  start: Found,
  form: Form,
  firstShowing: (samples: Sample[]) => Promise<Found | undefined>,
  mostTries: number,
): Promise<Found> {
  const tried = new Set(form.samples.map(keyOf));
  let triesLeft = affordable(mostTries, start.sample);
  const smallerThan = async ({ sample }: Found): Promise<Found | undefined> => {
    const broken = (one: Sample): number => form.bounds.filter((bound) => bound(one)).length;
    const isAllowed = (one: Sample): boolean =>
      departureOf(sample, form) ? broken(one) <= broken(sample) : !departureOf(one, form);
    for (const drafts of chunk(reductionsOf(sample, form), BATCH)) {
      if (triesLeft <= 0) break;
      const whole = uniqBy(
        drafts.flatMap((draft) => completed(draft(), form) ?? []),
        keyOf,
      );
      const batch = whole.filter((one) => !tried.has(keyOf(one)) && isAllowed(one)).slice(0, triesLeft);
      triesLeft -= Math.max(1, batch.length);
      const found = batch.length > 0 ? await firstShowing(batch) : undefined;
      for (const one of found ? [found.sample] : batch) tried.add(keyOf(one));
      if (found) return found;
    }
    return undefined;
  };
  let best = start;
  for (let next = await smallerThan(best); next; next = await smallerThan(best)) best = next;
  return best;
}

export function sizeOf(sample: Sample): number {
  return sum(tokensOf(sample).map(({ text }) => text.length + 1));
}

/** The greatest first. */
function reductionsOf(sample: Sample, form: Form): Draft[] {
  const records = recordsIn(sample, form);
  const stateAt = (index: number): string | undefined => sample.lines[index]?.state;
  const stretches = [2, 4].flatMap((parts) =>
    chunk(records, Math.max(2, Math.ceil(records.length / parts))).flatMap((some) => {
      const start = some[0]?.start ?? 0;
      const last = some.findLast((record) => stateAt(record.start) === stateAt(start));
      return last ? [{ start, end: last.end }] : [];
    }),
  );
  const fewerItems = sample.lines.flatMap((line) =>
    itemsIn(line).flatMap(({ start, end }) => {
      const [kept, dropped] = [line.tokens[start - 1], line.tokens[end - 1]] as [Token, Token];
      return [kept.text, dropped.text].map(
        (text) => () => withTokens(sample, line, { start: start - 1, end }, [{ ...kept, text }]),
      );
    }),
  );
  return [
    ...[...stretches, ...records].map((span) => () => withLines(sample, span, [])),
    ...fewerItems,
    ...plainerNumbers(sample, form),
  ];
}

/** Equal numbers change together first, since their being equal is often the point. */
function plainerNumbers(sample: Sample, { ranges, counts }: Form): Draft[] {
  const numbers = tokensOf(sample).filter(({ role, text }) => role !== '' && isNumber(text) && !counts.has(role));
  const equals = uniqBy(numbers, ({ text }) => text).map(({ text }) => numbers.filter((one) => one.text === text));
  return [...equals.filter(({ length }) => length > 1), ...numbers.map((one) => [one])].flatMap((tokens) => {
    const { role, text } = tokens[0] as Token;
    const { least = 0n, most = 0n } = ranges.get(role) ?? {};
    const amount = amountOf(text);
    const clamped = (one: bigint): bigint => (one < least ? least : one > most ? most : one);
    const plainest = clamped(amount < 0n ? -ONE : ONE);
    const smaller = [plainest, ((amount + plainest) / 2n / ONE) * ONE].filter(
      (one) => magnitude(one) < magnitude(amount),
    );
    return (clamped(amount) === amount ? smaller : [clamped(amount), ...smaller]).map(
      (one) => () => withTexts(sample, new Map(tokens.map((token) => [token, writtenLike(one, token.text)]))),
    );
  });
}
