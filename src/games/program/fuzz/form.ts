import { groupBy, uniq } from 'es-toolkit';
import { type Bound, boundsOf, type Range, rangesIn } from './bounds.ts';
import { type Counts, countsIn, recounted } from './counts.ts';
import { type Frame, framesOf } from './frames.ts';
import { isCommand, isInList } from './labels.ts';
import { isNumber } from './numbers.ts';
import { type Sample, type Token, tokensOf } from './sample.ts';
import type { Vocabulary } from './vocabulary.ts';

/** What the scenarios show of the inputs that an assignment allows. */
export interface Form {
  samples: Sample[];
  counts: Counts;
  frames: Frame[];
  ranges: Map<string, Range>;
  bounds: Bound[];
  /** Roles in which any word would do, unlike a command or a name that is used again. */
  freeWords: Set<string>;
  /** The numbers in the model's source, where its boundaries are. */
  constants: string[];
  /** Commands that the model knows and no scenario gives. */
  untried: string[];
  /** It was learnt from a hidden scenario, so an input made by it may tell of that one. */
  isHidden: boolean;
}

const LEAST_FREE_WORDS = 3;

export function formFrom(
  samples: Sample[],
  vocabulary: Vocabulary,
  ranges = rangesIn(samples),
  untried: string[] = [],
): Form {
  const counts = countsIn(samples);
  return {
    samples,
    counts,
    frames: framesOf(samples),
    ranges,
    bounds: boundsOf(samples, ranges, counts),
    freeWords: freeWordsIn(samples, vocabulary.words),
    constants: vocabulary.numbers,
    untried,
    isHidden: samples.some(({ base }) => base.hidden),
  };
}

/** A changed input with its counts made true again. Nothing if it cannot be an input. */
export function completed(draft: Sample, { counts, frames }: Form): Sample | undefined {
  const sample = recounted(draft, counts);
  return sample && frames.every((frame) => frame(sample)) ? sample : undefined;
}

/** How an input goes beyond what the scenarios show, as a clause. */
export function departureOf(sample: Sample, { bounds, untried }: Form): string | undefined {
  const command = sample.lines
    .filter(isCommand)
    .map(({ tokens }) => tokens[0]?.text ?? '')
    .find((word) => untried.includes(word));
  if (command) return `no scenario has the command "${command}"`;
  for (const bound of bounds) {
    const departure = bound(sample);
    if (departure) return departure;
  }
  return undefined;
}

/** Words in capitals alone are left out, since they are often codes with rules of their own, as Roman numerals are. */
function freeWordsIn(samples: Sample[], vocabulary: Set<string>): Set<string> {
  const wordsOf = (sample: Sample): Token[] => tokensOf(sample).filter(({ role, text }) => role && !isNumber(text));
  const usedAgain = new Set(
    samples.flatMap((sample) =>
      Object.values(groupBy(wordsOf(sample), ({ text }) => `=${text}`))
        .filter(({ length }) => length > 1)
        .flatMap((same) => same.flatMap(({ role }) => (isInList(role) ? [] : role))),
    ),
  );
  const byRole = Object.entries(groupBy(samples.flatMap(wordsOf), ({ role }) => role));
  const isFree = (role: string, words: string[]): boolean =>
    words.length >= LEAST_FREE_WORDS &&
    !usedAgain.has(role) &&
    words.some((word) => /\p{Ll}/u.test(word)) &&
    words.every((word) => !/\d/.test(word)) &&
    words.filter((word) => vocabulary.has(word.toLowerCase())).length < words.length / 2;
  return new Set(byRole.flatMap(([role, tokens]) => (isFree(role, uniq(tokens.map(({ text }) => text))) ? role : [])));
}
