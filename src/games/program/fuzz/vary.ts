import { range, sortBy } from 'es-toolkit';
import { createRandom, type Random } from '../../../../reference/random.ts';
import { completed, departureOf, type Form } from './form.ts';
import { isCommand } from './labels.ts';
import { amountOf, isNumber, numbersIn, ONE, stepOf, writtenLike } from './numbers.ts';
import { itemsIn, recordsIn, withLines, withTokens } from './pieces.ts';
import { affordable, keyOf, type Line, type Sample, type Token, tokensOf, withTexts } from './sample.ts';

interface Setting {
  form: Form;
  random: Random;
}

/** Nothing where the input has no such part. */
type Change = (sample: Sample, setting: Setting) => Sample | undefined;

const TRIES_FOR_EACH = 8;
const MOST_CHANGES = 6;
const SHARE_NEIGHBOURS = 0.4;
/** Random changes stay within what the scenarios show once this share of the inputs goes beyond it. */
const SHARE_BEYOND = 0.15;

/** At most `wanted` inputs, all different, those with the fewest changes first. Any beyond the form come last. */
export function variationsOf(form: Form, seed: number, wanted: number): Sample[] {
  const most = Math.max(...form.samples.map((sample) => affordable(wanted, sample)));
  const random = createRandom(seed);
  const seen = new Set(form.samples.map(keyOf));
  const [within, beyond]: [Sample[], Sample[]] = [[], []];
  const setting = { form, random };
  const keep = (sample: Sample): void => {
    const key = keyOf(sample);
    if (!seen.has(key)) (departureOf(sample, form) ? beyond : within).push(sample);
    seen.add(key);
  };
  for (const sample of neighboursOf(setting, Math.floor(most * SHARE_NEIGHBOURS))) keep(sample);
  for (let tries = 0; tries < most * TRIES_FOR_EACH; tries++) {
    if (within.length + beyond.length >= most) break;
    const base = form.samples[tries % form.samples.length] as Sample;
    const progress = Math.max(within.length / most, tries / (most * TRIES_FOR_EACH));
    const changes = random.between(1, 1 + Math.floor(MOST_CHANGES * Math.sqrt(progress)));
    const mayDepart = beyond.length < Math.floor(most * SHARE_BEYOND) && random.chance(2 * SHARE_BEYOND);
    let sample = base;
    for (const _ of range(changes)) sample = changed(sample, setting, mayDepart);
    keep(sample);
  }
  return [...within, ...sortBy(beyond, [(sample) => keyOf(sample).length])];
}

/** Each scenario with one number a step up or down, so that none of these is left to chance unless they are many. */
function neighboursOf({ form, random }: Setting, most: number): Sample[] {
  const steps = form.samples.flatMap((sample) =>
    freeNumbers(sample, form).flatMap((token) =>
      [1n, -1n].map((sign) => ({ sample, token, sign, lot: random.fraction() })),
    ),
  );
  return sortBy(steps, ['lot'])
    .slice(0, most)
    .flatMap(({ sample, token, sign }) => {
      const text = writtenLike(amountOf(token.text) + sign * stepOf(token.text), token.text);
      return completed(withTexts(sample, new Map([[token, text]])), form) ?? [];
    });
}

function changed(sample: Sample, setting: Setting, mayDepart: boolean): Sample {
  for (const _ of range(TRIES_FOR_EACH)) {
    const draft = setting.random.pick(CHANGES)(sample, setting);
    const result = draft && completed(draft, setting.form);
    if (result && (mayDepart || !departureOf(result, setting.form))) return result;
  }
  return sample;
}

function oneOf<Item>(items: Item[], random: Random): Item | undefined {
  return items.length > 0 ? random.pick(items) : undefined;
}

function freeNumbers(sample: Sample, { counts }: Form): Token[] {
  return tokensOf(sample).filter(({ role, text }) => role !== '' && isNumber(text) && !counts.has(role));
}

function numberChange(choose: (token: Token, sample: Sample, setting: Setting) => bigint | undefined): Change {
  return (sample, setting) => {
    const token = oneOf(freeNumbers(sample, setting.form), setting.random);
    const amount = token && choose(token, sample, setting);
    return token && amount !== undefined
      ? withTexts(sample, new Map([[token, writtenLike(amount, token.text)]]))
      : undefined;
  };
}

function atOrBeside(texts: string[], random: Random): bigint | undefined {
  const text = oneOf(texts, random);
  return text === undefined ? undefined : amountOf(text) + random.pick([0n, 0n, 1n, -1n]) * stepOf(text);
}

const toNeighbour = numberChange(
  ({ text }, _, { random }) => amountOf(text) + random.pick([1n, -1n]) * random.pick([ONE, stepOf(text)]),
);

const toAnother = numberChange((token, sample, { form, random }) => {
  const other = oneOf(
    freeNumbers(sample, form).filter(({ text }) => text !== token.text),
    random,
  );
  return other && amountOf(other.text);
});

/** A number that the model prints, such as a balance, is often a boundary. */
const toPrinted = numberChange((_, { base }, { random }) => atOrBeside(numbersIn(base.outcome.output), random));

const toConstant = numberChange((_, __, { form, random }) => atOrBeside([...form.constants, '0'], random));

/** So that a total meets a limit of the model's. */
const toMakeTotal = numberChange((token, sample, { form, random }) => {
  const others = freeNumbers(sample, form).filter((one) => one !== token && one.role === token.role);
  const rest = others.reduce((total, { text }) => total + amountOf(text), 0n);
  const limit = atOrBeside(
    form.constants.filter((text) => amountOf(text) > rest),
    random,
  );
  return limit === undefined || others.length === 0 ? undefined : limit - rest;
});

/** As the third side of a flat triangle is. */
const toSumOfTwo = numberChange((token, sample, { form, random }) => {
  const others = freeNumbers(sample, form).filter((one) => one !== token);
  const a = oneOf(others, random);
  const b = oneOf(
    others.filter((one) => one !== a),
    random,
  );
  return a && b && amountOf(a.text) + random.pick([1n, -1n]) * amountOf(b.text);
});

const toZeroOrOpposite = numberChange(({ text }, _, { random }) => random.pick([0n, -amountOf(text)]));

const toAnyInRange = numberChange(({ role }, _, { form, random }) => {
  const { least = 0n, most = 0n } = form.ranges.get(role) ?? {};
  const fraction = random.pick([0, 1, random.fraction(), random.fraction(), random.fraction() ** 4]);
  return least + ((most - least) * BigInt(Math.round(fraction * 2 ** 40))) / 2n ** 40n;
});

/** Some faults need every number to be negative, or all to be equal. */
const changeAll: Change = (sample, { form, random }) => {
  const one = oneOf(freeNumbers(sample, form), random);
  if (!one) return undefined;
  const amount = random.pick([amountOf(one.text), form.ranges.get(one.role)?.least ?? 0n]);
  const alike = freeNumbers(sample, form).filter(({ role }) => role === one.role);
  return withTexts(sample, new Map(alike.map((token) => [token, writtenLike(amount, token.text)])));
};

const swapTokens: Change = (sample, { form, random }) => {
  const tokens = tokensOf(sample).filter(({ role }) => role !== '' && !form.counts.has(role));
  const a = oneOf(tokens, random);
  const b = oneOf(
    tokens.filter(({ role, text }) => role === a?.role && text !== a.text),
    random,
  );
  return (
    a &&
    b &&
    withTexts(
      sample,
      new Map([
        [a, b.text],
        [b, a.text],
      ]),
    )
  );
};

function textsLike({ role }: Token, donors: Sample[]): string[] {
  return donors.flatMap(tokensOf).flatMap((token) => (token.role === role ? token.text : []));
}

const borrowToken: Change = (sample, { form, random }) => {
  const token = oneOf(
    tokensOf(sample).filter(({ role }) => role !== ''),
    random,
  );
  const text = token && oneOf(textsLike(token, form.samples), random);
  return token && text ? withTexts(sample, new Map([[token, text]])) : undefined;
};

/** With the letters, and within the lengths, that the scenarios have there. */
const respell: Change = (sample, { form, random }) => {
  const token = oneOf(
    tokensOf(sample).filter(({ role }) => form.freeWords.has(role)),
    random,
  );
  const words = token ? textsLike(token, form.samples) : [];
  const letter = oneOf(words.join('').match(/\p{L}/gu) ?? [], random);
  const spot = oneOf([...(token?.text.matchAll(/(?<!\\)\p{L}/gu) ?? [])], random);
  if (!token || !letter || !spot) return undefined;
  const [old] = spot;
  const put = random.pick([letter, old + old, ...(/\p{L}{2}/u.test(token.text) ? [''] : [])]);
  const text = token.text.slice(0, spot.index) + put + token.text.slice(spot.index + old.length);
  const fits = words.some(({ length }) => length >= text.length) && words.some(({ length }) => length <= text.length);
  return fits ? withTexts(sample, new Map([[token, text]])) : undefined;
};

const dropOrRepeatItem: Change = (sample, { random }) => {
  const line = oneOf(sample.lines, random);
  const span = line && oneOf(itemsIn(line), random);
  if (!line || !span) return undefined;
  const item = line.tokens.slice(span.start, span.end);
  return withTokens(sample, line, span, random.pick([[], [...item, ...item]]));
};

const dropOrRepeatLines: Change = (sample, { form, random }) => {
  const span = oneOf(recordsIn(sample, form), random);
  const lines = sample.lines.slice(span?.start, span?.end);
  return span && withLines(sample, span, random.pick([[], [...lines, ...lines]]));
};

const swapLines: Change = (sample, { form, random }) => {
  const records = recordsIn(sample, form);
  const stateAt = (index = -1): string | undefined => sample.lines[index]?.state;
  const a = oneOf(records, random);
  const b =
    a &&
    oneOf(
      records.filter(({ start }) => start >= a.end && stateAt(start) === stateAt(a.start)),
      random,
    );
  if (!a || !b) return undefined;
  return withLines(withLines(sample, b, sample.lines.slice(a.start, a.end)), a, sample.lines.slice(b.start, b.end));
};

const borrowLines: Change = (sample, { form, random }) => {
  const donor = oneOf(form.samples, random);
  const span = donor && oneOf(recordsIn(donor, form), random);
  if (!donor || !span) return undefined;
  const lines = donor.lines.slice(span.start, span.end);
  const start = oneOf(
    range(sample.lines.length).filter((at) => sample.lines[at]?.state === lines[0]?.state),
    random,
  );
  return start === undefined ? undefined : withLines(sample, { start, end: start }, lines);
};

/** What follows it is a guess, so such an input is always beyond the form. */
const tryCommand: Change = (sample, { form, random }) => {
  const [line, word] = [oneOf(sample.lines.filter(isCommand), random), oneOf(form.untried, random)];
  if (!line || !word) return undefined;
  const start = sample.lines.indexOf(line);
  const end = recordsIn(sample, form).find((record) => record.start === start)?.end ?? start + 1;
  const [head, ...rest] = line.tokens as [Token, ...Token[]];
  const given = (tokens: Token[]): Line => ({ ...line, tokens: [{ ...head, text: word }, ...tokens] });
  const added = random.pick([[given([])], [given(rest), ...sample.lines.slice(start + 1, end)]]);
  const place = random.pick([start, end]);
  return withLines(sample, { start: place, end: place }, added);
};

const CHANGES: Change[] = [
  toNeighbour,
  toAnother,
  toPrinted,
  toConstant,
  toMakeTotal,
  toSumOfTwo,
  toZeroOrOpposite,
  toAnyInRange,
  changeAll,
  swapTokens,
  borrowToken,
  respell,
  dropOrRepeatItem,
  dropOrRepeatLines,
  swapLines,
  borrowLines,
  tryCommand,
];
