import { group } from 'd3-array';
import { maxBy } from 'es-toolkit';
import type { Constants } from '../../../../reference/pacman/index.ts';
import { CATALOGUE } from '../mistakes/catalogue.ts';
import { fittedMistakes } from '../mistakes/fitted.ts';
import type { Mistake } from '../mistakes/mistake.ts';
import { type Comparison, compare } from './compare.ts';
import { isGenerated, smallestFirst, type Trial } from './trial.ts';

export interface Diagnosis {
  /** A small set that reproduces what the program did, and that no game contradicts. */
  mistakes: Mistake[];
  /** Each trial with those mistakes taken as the rules. */
  comparisons: Map<Trial, Comparison>;
  /** For some failures that remain: mistakes that reproduce that one game, though others contradict them. */
  nearMisses: Map<Trial, Mistake[]>;
}

interface Hypothesis {
  mistakes: Mistake[];
  comparisons: Map<Trial, Comparison>;
}

const MOST_MISTAKES = 14;
/** The whole catalogue is tried on a few failures of unlike kinds, and only what fits one of them on all games. */
const PROBES_AT_ONCE = 3;
const MOST_PROBES = 15;

export function diagnose(trials: Trial[], constants: Constants): Diagnosis {
  const under = (mistakes: Mistake[]): Hypothesis => ({
    mistakes,
    comparisons: new Map(trials.map((trial) => [trial, compare(trial, mistakes, constants)])),
  });
  let accepted = under([]);
  let nearMisses = new Map<Trial, Mistake[]>();
  while (accepted.mistakes.length < MOST_MISTAKES) {
    const step = extend(accepted, accepted, constants);
    nearMisses = step.nearMisses;
    // Two mistakes can cancel in some game, so that each alone is contradicted there.
    const better =
      step.better ??
      (step.disputed && extend(under([...accepted.mistakes, step.disputed]), accepted, constants).better);
    if (!better) break;
    accepted = better;
  }
  // Beside failures that nothing explains, fitting a single random game, or only one more turn, may be luck.
  const isComplete = [...accepted.comparisons.values()].every(({ first }) => !first);
  for (const mistake of accepted.mistakes) {
    const rest = accepted.mistakes.filter((other) => other !== mistake);
    const gains = trials.flatMap((trial) => {
      const { reach = 0 } = accepted.comparisons.get(trial) ?? {};
      const gain = compare(trial, [], constants).first ? reach - compare(trial, rest, constants).reach : 0;
      return gain > 0 ? [{ trial, gain }] : [];
    });
    const lasting = gains.filter(({ gain }) => gain > 1);
    const isNeeded = isComplete
      ? gains.length > 0
      : lasting.length * 2 > gains.length && (lasting.length > 1 || lasting.some(({ trial }) => !isGenerated(trial)));
    if (!isNeeded) accepted = under(rest);
  }
  return { ...accepted, nearMisses };
}

/** Finds the one further mistake that explains most, without doing worse than `floor` in any game. */
function extend(
  from: Hypothesis,
  floor: Hypothesis,
  constants: Constants,
): { better?: Hypothesis; disputed?: Mistake; nearMisses: Map<Trial, Mistake[]> } {
  const nearMisses = new Map<Trial, Mistake[]>();
  const tried = new Set(from.mistakes.map(({ id }) => id));
  const disputes: { mistake: Mistake; gain: number }[] = [];
  const probes = probesOf(from.comparisons);
  for (let start = 0; start < probes.length; start += PROBES_AT_ONCE) {
    const batch = probes.slice(start, start + PROBES_AT_ONCE);
    const fitting = batch.flatMap(([trial, comparison]) => {
      const fits = fitsOf(trial, comparison, from.mistakes, constants);
      nearMisses.set(
        trial,
        fits.flatMap(({ mistake, mends }) => (mends ? [mistake] : [])),
      );
      return fits.map(({ mistake }) => mistake);
    });
    // Few games may fit several mistakes equally. Then the one that the scenarios are about is the likeliest.
    const subjects = batch.flatMap(([{ scenario }]) => scenario.rules);
    const promise = (fits: Mistake[]): number =>
      fits.length + Number(fits.some((fit) => subjects.includes(fit.rule) && CATALOGUE.includes(fit))) / 2;
    // Candidates are ranked on the written scenarios, which are short, and only the best meets every game.
    const sample = [
      ...new Set([
        ...[...from.comparisons.keys()].filter((trial) => !isGenerated(trial)),
        ...batch.map(([trial]) => trial),
      ]),
    ];
    const candidates = [...group(fitting, ({ id }) => id)]
      .sort(([, a], [, b]) => promise(b) - promise(a))
      .flatMap(([id, [mistake]]) =>
        mistake && tried.size < tried.add(id).size ? [{ mistake, mistakes: [...from.mistakes, mistake] }] : [],
      )
      .map((candidate) => ({ ...candidate, ...weigh(candidate.mistakes, sample, from, floor, constants) }))
      .filter(({ gain, comparisons }) => gain > 0 && comparisons.size === sample.length)
      .sort((a, b) => b.gain - a.gain);
    const supported: (Hypothesis & { gain: number; sampleGain: number })[] = [];
    for (const { mistake, mistakes, gain: sampleGain, contradictions: early } of candidates) {
      if (early > 0) disputes.push({ mistake, gain: sampleGain });
      const isBeaten = supported.some((one) => one.sampleGain > sampleGain || !CATALOGUE.includes(mistake));
      if (early > 0 || isBeaten) continue;
      const { comparisons, gain, contradictions } = weigh(
        mistakes,
        [...from.comparisons.keys()],
        from,
        floor,
        constants,
      );
      if (contradictions > 0 && comparisons.size === from.comparisons.size)
        disputes.push({ mistake, gain: sampleGain });
      if (contradictions > 0) continue;
      supported.push({ mistakes, comparisons, gain, sampleGain });
      if ([...comparisons.values()].every(({ first }) => !first)) break;
    }
    const better = maxBy(supported, ({ gain }) => gain);
    if (better) return { better, nearMisses };
  }
  return { disputed: maxBy(disputes, ({ gain }) => gain)?.mistake, nearMisses };
}

/** The mistakes that mend a game's first difference, or a part of it. Only the turns up to there are played. */
function fitsOf(
  trial: Trial,
  comparison: Comparison,
  taken: Mistake[],
  constants: Constants,
): { mistake: Mistake; mends: boolean }[] {
  const turn = comparison.first?.turn ?? 0;
  // A mistake in a setup rule would have shown before the first turn.
  const known = CATALOGUE.filter(({ rule }) => turn === 0 || !/^(add-|new-game)/.test(rule));
  return [...known, ...fittedMistakes(trial, comparison, constants)].flatMap((mistake) => {
    const result = compare(trial, [...taken, mistake], constants, turn);
    return gainOf(comparison, result) > 0 ? [{ mistake, mends: result.reach > comparison.reach }] : [];
  });
}

function weigh(
  mistakes: Mistake[],
  trials: Trial[],
  from: Hypothesis,
  floor: Hypothesis,
  constants: Constants,
): { comparisons: Map<Trial, Comparison>; gain: number; contradictions: number } {
  const MOST_CONTRADICTIONS = 8;
  const comparisons = new Map<Trial, Comparison>();
  let [gain, contradictions] = [0, 0];
  for (const trial of trials) {
    const before = from.comparisons.get(trial) as Comparison;
    // A limit keeps the comparison from being remembered, which for a mere candidate would only fill the memory.
    const after = compare(
      trial,
      mistakes,
      constants,
      trials.length < from.comparisons.size ? trial.script.turns.length : undefined,
    );
    comparisons.set(trial, after);
    gain += gainOf(before, after);
    if (after.reach < (floor.comparisons.get(trial)?.reach ?? 0) && ++contradictions > MOST_CONTRADICTIONS) break;
  }
  return { comparisons, gain, contradictions };
}

/** Getting further counts most. Explaining a part of the same frame counts a little: two mistakes can strike at once. */
function gainOf(before: Comparison, after: Comparison): number {
  if (after.reach === before.reach) return (extentOf(before) - extentOf(after)) / 100;
  return after.reach < before.reach ? -1 : after.first ? 1 : 2;
}

function extentOf({ first }: Comparison): number {
  return first ? first.aspects.length + Math.min(first.cells.length, 20) / 20 : 0;
}

/** The smallest failure of each kind, then the second smallest, and so on. No mistake explains a crash. */
function probesOf(comparisons: Map<Trial, Comparison>): [Trial, Comparison][] {
  const failing = smallestFirst(
    [...comparisons].flatMap(([trial, { first }]) => (first && !first.aspects.includes('fault') ? [trial] : [])),
  );
  const pairs = failing.map((trial): [Trial, Comparison] => [trial, comparisons.get(trial) as Comparison]);
  const kinds = group(pairs, ([{ script }, { first, expected }]) => {
    const fired = first?.turn
      ? [...new Set(expected.events[first.turn]?.map(({ rule }) => rule))]
      : [script.calls[first?.call ?? -1]?.name];
    return [first?.aspects, fired.sort()].join();
  });
  const ranked = [...kinds.values()].flatMap((kind) => kind.map((pair, rank) => ({ pair, rank })));
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_PROBES)
    .map(({ pair }) => pair);
}
