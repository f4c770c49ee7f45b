import type { Constants } from '../../../../reference/pacman/index.ts';
import { groupBy, maxBy } from '../../../collections.ts';
import { CATALOGUE } from '../mistakes/catalogue.ts';
import { fittedMistakes } from '../mistakes/fitted.ts';
import type { Mistake } from '../mistakes/mistake.ts';
import { type Comparison, compare } from './compare.ts';
import { smallestFirst, type Trial } from './trial.ts';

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
const MOST_PROBES = 24;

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
  for (const mistake of accepted.mistakes) {
    const rest = accepted.mistakes.filter((other) => other !== mistake);
    const isNeeded = trials.some(
      (trial) => compare(trial, rest, constants).reach < (accepted.comparisons.get(trial)?.reach ?? 0),
    );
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
    const supported: (Hypothesis & { gain: number })[] = [];
    for (const [trial, comparison] of probes.slice(start, start + PROBES_AT_ONCE)) {
      const candidates = [...CATALOGUE, ...fittedMistakes(trial, comparison, constants)];
      const fits = candidates.map((mistake) => ({
        mistake,
        result: compare(trial, [...from.mistakes, mistake], constants),
      }));
      nearMisses.set(
        trial,
        fits.flatMap(({ mistake, result }) => (result.reach > comparison.reach ? [mistake] : [])),
      );
      for (const { mistake, result } of fits) {
        if (gainOf(comparison, result) <= 0 || tried.has(mistake.id)) continue;
        tried.add(mistake.id);
        const { comparisons, gain, contradictions } = weigh([...from.mistakes, mistake], from, floor, constants);
        if (contradictions === 0 && gain > 0)
          supported.push({ mistakes: [...from.mistakes, mistake], comparisons, gain });
        else if (comparisons.size === from.comparisons.size && gain > 0) disputes.push({ mistake, gain });
      }
    }
    const better = maxBy(supported, ({ gain }) => gain);
    if (better) return { better, nearMisses };
  }
  return { disputed: maxBy(disputes, ({ gain }) => gain)?.mistake, nearMisses };
}

function weigh(
  mistakes: Mistake[],
  from: Hypothesis,
  floor: Hypothesis,
  constants: Constants,
): { comparisons: Map<Trial, Comparison>; gain: number; contradictions: number } {
  const MOST_CONTRADICTIONS = 8;
  const comparisons = new Map<Trial, Comparison>();
  let [gain, contradictions] = [0, 0];
  for (const [trial, before] of from.comparisons) {
    const after = compare(trial, mistakes, constants);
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
  const kinds = groupBy(pairs, ([{ script }, { first, expected }]) => {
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
