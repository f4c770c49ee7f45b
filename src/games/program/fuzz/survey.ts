// Learns the form of the input from the scenarios, and from how the model takes changes to them.
import { isEqual, uniqBy } from 'es-toolkit';
import { type Range, rangeOf, rangesIn } from './bounds.ts';
import { type Counts, countsIn } from './counts.ts';
import { type Form, formFrom } from './form.ts';
import { isCommand, labelled, withoutNumbers } from './labels.ts';
import { amountOf, isNumber, ONE, stepOf, writtenLike } from './numbers.ts';
import type { Oracle } from './oracle.ts';
import { type Example, type Sample, scriptOf, type Token, tokensOf, withTexts } from './sample.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

const LONG_SCRIPT = 2000;
const MOST_ROLES = 8;
const MOST_EXCHANGES = 6;
const MOST_THRESHOLDS = 24;
const MOST_COMMANDS = 40;
const MOST_PLACES = 4;

/** The scenarios that a student may see; then all, if some are hidden. What is made from the first tells of no other. */
export function poolsOf(examples: Example[]): Example[][] {
  const open = examples.filter(({ hidden }) => !hidden);
  return open.length > 0 && open.length < examples.length ? [open, examples] : [examples];
}

export async function formOf(examples: Example[], oracle: Oracle): Promise<Form> {
  const vocabulary = vocabularyOf(oracle.work.submission);
  const apart = labelled(shortOnes(examples), vocabulary.words);
  const counts = countsIn(apart);
  const samples = await withAlikeRolesMerged(apart, counts, oracle);
  const ranges = await widenedToThresholds(samples, counts, vocabulary, oracle);
  return formFrom(samples, vocabulary, ranges, await untriedCommands(samples, vocabulary, oracle));
}

/** A long input is slow to vary, and shows little that a short one does not. */
function shortOnes(examples: Example[]): Example[] {
  const lengthOf = ({ script }: Example): number => JSON.stringify(script).length;
  const longest = Math.max(LONG_SCRIPT, Math.min(...examples.map(lengthOf)));
  return examples.filter((example) => lengthOf(example) <= longest);
}

/** Numbers that can change places with no effect, as three to be sorted can, have one range and no order. */
async function withAlikeRolesMerged(samples: Sample[], counts: Counts, oracle: Oracle): Promise<Sample[]> {
  const roles = [...rangesIn(samples).keys()].filter((role) => !counts.has(role)).slice(0, MOST_ROLES);
  const leaders = new Map<string, string>();
  for (const [index, role] of roles.entries())
    for (const leader of roles.slice(0, index).filter((one) => !leaders.has(one))) {
      const exchanged = samples.flatMap((sample) => withExchanged(sample, leader, role) ?? []).slice(0, MOST_EXCHANGES);
      if (leaders.has(role) || exchanged.length < 2) continue;
      const answers = await oracle.answer(exchanged.map(scriptOf));
      if (exchanged.every(({ base }, at) => isEqual(base.outcome, answers[at]))) leaders.set(role, leader);
    }
  const merge = (token: Token): Token => ({ ...token, role: leaders.get(token.role) ?? token.role });
  return samples.map(({ base, lines }) => ({
    base,
    lines: lines.map((line) => ({ ...line, tokens: line.tokens.map(merge) })),
  }));
}

function withExchanged(sample: Sample, one: string, other: string): Sample | undefined {
  const [a, b] = [one, other].map((role) => tokensOf(sample).find((token) => token.role === role));
  if (!a || !b || a.text === b.text) return undefined;
  return withTexts(sample, new Map<Token, string>().set(a, b.text).set(b, a.text));
}

/** A number in the model's source at which its answer changes in kind, as 90 does for a grade, was meant to be given. */
async function widenedToThresholds(
  samples: Sample[],
  counts: Counts,
  { numbers }: Vocabulary,
  oracle: Oracle,
): Promise<Map<string, Range>> {
  const ranges = rangesIn(samples);
  const trials = [...ranges].flatMap(([role, { least, most }]) =>
    numbers
      .map(amountOf)
      .filter((amount) => !counts.has(role) && amount > 2n * ONE && (amount < least || amount > most))
      .map((amount) => ({ role, amount })),
  );
  for (const { role, amount } of trials.slice(0, MOST_THRESHOLDS)) {
    const sample = samples.find((one) => tokensOf(one).some((token) => token.role === role)) as Sample;
    const token = tokensOf(sample).find((one) => one.role === role) as Token;
    const around = [-2n, -1n, 1n, 2n].map((steps) => writtenLike(amount + steps * stepOf(token.text), token.text));
    const answers = await oracle.answer(around.map((text) => scriptOf(withTexts(sample, new Map([[token, text]])))));
    const [lower, low, high, higher] = answers.map((answer) => answer && withoutNumbers(answer.output));
    const { least, most } = ranges.get(role) as Range;
    if (low !== undefined && high !== undefined && lower === low && low !== high && high === higher)
      ranges.set(role, rangeOf([least, most, amount]));
  }
  return ranges;
}

/** Words of the model's source that no scenario gives as a command, and that it answers otherwise than nonsense. */
async function untriedCommands(
  samples: Sample[],
  { literals, numbers }: Vocabulary,
  oracle: Oracle,
): Promise<string[]> {
  const places = samples.flatMap((sample) =>
    sample.lines.filter(isCommand).map((line) => ({ sample, line, head: line.tokens[0] as Token })),
  );
  const given = new Set(places.map(({ head }) => head.text.toLowerCase()));
  const said = new Set(
    samples.flatMap((sample) => tokensOf(sample).flatMap(({ text }) => (isNumber(text) ? [] : text))),
  );
  // A number that only ever comes last is an end mark, and no menu's.
  const usable = places.filter(({ sample, line, head }) => !isNumber(head.text) || line !== sample.lines.at(-1));
  const untried: string[] = [];
  for (const { sample, head } of uniqBy(usable, ({ head }) => head.text).slice(0, MOST_PLACES)) {
    const answerTo = async (word: string): Promise<string | undefined> =>
      (await oracle.answer([scriptOf(withTexts(sample, new Map([[head, word]])))]))[0]?.output.toLowerCase();
    const known = isNumber(head.text) ? numbers.filter(({ length }) => length === 1) : literals;
    const words = known.filter((word) => !given.has(word.toLowerCase()) && !said.has(word) && !untried.includes(word));
    for (const word of words.slice(0, MOST_COMMANDS)) {
      // Some models look only at a command's first letter, and some repeat what they do not know.
      const nonsense = isNumber(word) ? '97' : word.length > 1 ? `${word.toLowerCase()}zq` : '~';
      const answer = await answerTo(word);
      if (answer !== undefined && answer !== (await answerTo(nonsense))?.replaceAll(nonsense, word.toLowerCase()))
        untried.push(word);
    }
  }
  return untried;
}
