import { group } from 'd3-array';
import { maxBy, uniq } from 'es-toolkit';
import type { Mistake, Model } from '../../api/model.ts';
import { isGenerated } from '../../api/scenario.ts';
import type { Comparison, Trial } from '../../api/trial.ts';
import { compare, compareUncached, sortOf } from './compare.ts';
import { smallestFirst } from './trial.ts';

export interface Diagnosis {
  /** A small set that reproduces what the program did, and that no game contradicts. */
  mistakes: Mistake[];
  /** Each trial with those mistakes taken as the rules. */
  comparisons: Map<Trial, Comparison>;
}

const MOST_MISTAKES = 14;
/** The whole catalogue is tried on a few failures of unlike kinds, and only what fits one of them on all games. */
const PROBES_AT_ONCE = 3;
const MOST_PROBES = 15;

/** Adds, one at a time, the known mistake that explains most, and then drops those that the rest make needless. */
export function diagnose(model: Model, trials: Trial[]): Diagnosis {
  const under = (mistakes: Mistake[]): Diagnosis => diagnosisUnder(model, trials, mistakes);
  // Other rules go first: last year's number is likelier than a slip that happens to give the same.
  const otherRules = narrowed(model, ({ isOtherRules }) => isOtherRules === true);
  let accepted = grown(model, grown(otherRules, under([])));
  // While some failures stay unexplained, a mistake that fits one random game, or one more turn, may fit by chance.
  const isComplete = [...accepted.comparisons.values()].every(({ first }) => !first);
  for (const mistake of accepted.mistakes) {
    const rest = accepted.mistakes.filter((other) => other !== mistake);
    const gains = trials.flatMap((trial) => {
      const { reach = 0 } = accepted.comparisons.get(trial) ?? {};
      const gain = compare(model, trial).first ? reach - compare(model, trial, rest).reach : 0;
      return gain > 0 ? [{ trial, gain }] : [];
    });
    const lasting = gains.filter(({ gain }) => gain > 1);
    const isNeeded = isComplete
      ? gains.length > 0
      : lasting.length * 2 > gains.length &&
        (lasting.length > 1 || lasting.some(({ trial }) => !isGenerated(trial.scenario)));
    if (!isNeeded) accepted = under(rest);
  }
  return accepted;
}

function grown(model: Model, from: Diagnosis): Diagnosis {
  if (from.mistakes.length >= MOST_MISTAKES) return from;
  const step = extend(model, from, from);
  // Two mistakes can cancel in some game, so that each alone is contradicted there.
  const disputed =
    step.disputed && diagnosisUnder(model, [...from.comparisons.keys()], [...from.mistakes, step.disputed]);
  const better = step.better ?? (disputed && extend(model, disputed, from).better);
  return better ? grown(model, better) : from;
}

/** The model with only some of its mistakes, catalogued or fitted. */
export function narrowed(model: Model, isKept: (mistake: Mistake) => boolean): Model {
  const { mistakes, heuristics } = model;
  return {
    ...model,
    mistakes: mistakes.filter(isKept),
    heuristics: { ...heuristics, fit: (...game) => heuristics?.fit?.(...game).filter(isKept) ?? [] },
  };
}

export function diagnosisUnder(model: Model, trials: Trial[], mistakes: Mistake[]): Diagnosis {
  return { mistakes, comparisons: new Map(trials.map((trial) => [trial, compare(model, trial, mistakes)])) };
}

/**
 * The one further mistake that gets most of the games as far as `goal` asks, and that no game contradicts. It `isWhole`
 * if it does so for all.
 */
export function nearestMistake(
  model: Model,
  from: Diagnosis,
  goal: (trial: Trial) => number,
): { mistake: Mistake; isWhole: boolean } | undefined {
  const short = new Map([...from.comparisons].filter(([trial, { reach }]) => reach < goal(trial)));
  const probes = probesOf(model, short);
  const [smallest] = probes;
  if (!smallest) return undefined;
  const games = uniq([...probes.map(([trial]) => trial), ...from.comparisons.keys()]);
  const priority = ({ rule, isOtherRules }: Mistake): number =>
    isOtherRules ? 2 : Number(probes.some(([{ scenario }]) => scenario.rules.includes(rule)));
  let nearest: Mistake | undefined;
  let mostMissed = short.size / 2;
  for (const mistake of fitsOf(model, ...smallest, from.mistakes).sort((a, b) => priority(b) - priority(a))) {
    let missed = 0;
    const holds = games.every((trial) => {
      const { reach } = compareUncached(model, trial, [...from.mistakes, mistake]);
      missed += Number(reach < goal(trial));
      return missed < mostMissed && reach >= (from.comparisons.get(trial)?.reach ?? 0);
    });
    if (holds && missed === 0) return { mistake, isWhole: true };
    if (holds) [nearest, mostMissed] = [mistake, missed];
  }
  return nearest && { mistake: nearest, isWhole: false };
}

/** Finds the one further mistake that explains most, without doing worse than `floor` in any game. */
function extend(model: Model, from: Diagnosis, floor: Diagnosis): { better?: Diagnosis; disputed?: Mistake } {
  const tried = new Set(from.mistakes.map(({ id }) => id));
  const disputes: { mistake: Mistake; gain: number }[] = [];
  const probes = probesOf(model, from.comparisons);
  for (let start = 0; start < probes.length; start += PROBES_AT_ONCE) {
    const batch = probes.slice(start, start + PROBES_AT_ONCE);
    const fitting = batch.flatMap(([trial, comparison]) => fitsOf(model, trial, comparison, from.mistakes));
    // Few games may fit several mistakes equally. Then the one that the scenarios are about is the likeliest.
    const subjects = batch.flatMap(([{ scenario }]) => scenario.rules);
    const priority = (fits: Mistake[]): number =>
      fits.length + Number(fits.some((fit) => subjects.includes(fit.rule) && model.mistakes.includes(fit))) / 2;
    // Candidates are ranked on the written scenarios, which are short, and only the best meets every game.
    const sample = [
      ...new Set([
        ...[...from.comparisons.keys()].filter((trial) => !isGenerated(trial.scenario)),
        ...batch.map(([trial]) => trial),
      ]),
    ];
    const untried = [...group(fitting, ({ id }) => id).values()]
      .sort((a, b) => priority(b) - priority(a))
      .flatMap(([mistake]) => (mistake && !tried.has(mistake.id) ? [mistake] : []));
    for (const { id } of untried) tried.add(id);
    const candidates = untried
      .map((mistake) => {
        const mistakes = [...from.mistakes, mistake];
        return { mistake, mistakes, ...weigh((trial) => compareUncached(model, trial, mistakes), sample, from, floor) };
      })
      .filter(({ gain, comparisons }) => gain > 0 && comparisons.size === sample.length)
      .sort((a, b) => b.gain - a.gain);
    const supported: (Diagnosis & { gain: number; sampleGain: number })[] = [];
    for (const { mistake, mistakes, gain: sampleGain, contradictions: inSample } of candidates) {
      if (inSample > 0) disputes.push({ mistake, gain: sampleGain });
      // Once a mistake holds in every game, only a likely one that did as well on the sample is worth that test.
      const isLikely = model.mistakes.includes(mistake) || mistake.constant !== undefined;
      const isBeaten = supported.some((one) => one.sampleGain > sampleGain || !isLikely);
      if (inSample > 0 || isBeaten) continue;
      const { comparisons, gain, contradictions } = weigh(
        (trial) => compare(model, trial, mistakes),
        [...from.comparisons.keys()],
        from,
        floor,
      );
      if (contradictions > 0 && comparisons.size === from.comparisons.size)
        disputes.push({ mistake, gain: sampleGain });
      if (contradictions > 0) continue;
      supported.push({ mistakes, comparisons, gain, sampleGain });
      if ([...comparisons.values()].every(({ first }) => !first)) break;
    }
    const better = maxBy(supported, ({ gain }) => gain);
    if (better) return { better };
  }
  return { disputed: maxBy(disputes, ({ gain }) => gain)?.mistake };
}

/** The mistakes that mend a game's first difference, or a part of it. Only the turns up to there are played. */
function fitsOf(model: Model, trial: Trial, comparison: Comparison, taken: Mistake[]): Mistake[] {
  const turn = comparison.first?.turn ?? 0;
  const known = model.mistakes.filter(({ isInSetup }) => turn === 0 || !isInSetup);
  return [...known, ...(model.heuristics?.fit?.(trial, comparison) ?? [])].filter(
    (mistake) => gainOf(comparison, compareUncached(model, trial, [...taken, mistake], turn)) > 0,
  );
}

/** What a hypothesis gains over `from`, and in how many games it does worse than `floor`. It stops after a few of those. */
function weigh(
  comparisonOf: (trial: Trial) => Comparison,
  trials: Trial[],
  from: Diagnosis,
  floor: Diagnosis,
): { comparisons: Map<Trial, Comparison>; gain: number; contradictions: number } {
  const MOST_CONTRADICTIONS = 8;
  const comparisons = new Map<Trial, Comparison>();
  let [gain, contradictions] = [0, 0];
  for (const trial of trials) {
    const before = from.comparisons.get(trial) as Comparison;
    const after = comparisonOf(trial);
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
  if (!first) return 0;
  const aspects = first.kind === 'frame' ? first.facts.length + Number(first.cells.length > 0) : 1;
  return aspects + Math.min(first.cells.length, 20) / 20;
}

/** The smallest failure of each kind, then the second smallest, and so on. No mistake explains a crash. */
function probesOf(model: Model, comparisons: Map<Trial, Comparison>): [Trial, Comparison][] {
  const failing = smallestFirst(
    model,
    [...comparisons].flatMap(([trial, { first }]) => (first && first.kind !== 'fault' ? [trial] : [])),
  );
  const pairs = failing.map((trial): [Trial, Comparison] => [trial, comparisons.get(trial) as Comparison]);
  const kinds = group(pairs, ([{ script }, { first, expected }]) => {
    const fired = first?.turn
      ? uniq(expected.events[first.turn]?.map(({ rule }) => rule) ?? [])
      : [first?.call === undefined ? '' : model.stepsOf(script).setup[first.call + 1]?.split(' ')[0]];
    return [sortOf(first), fired.sort()].join();
  });
  const ranked = [...kinds.values()].flatMap((kind) => kind.map((pair, rank) => ({ pair, rank })));
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_PROBES)
    .map(({ pair }) => pair);
}
