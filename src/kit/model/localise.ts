import { group } from 'd3-array';
import { maxBy } from 'es-toolkit';
import type { Model } from '../../api/model.ts';
import type { RuleEvent } from '../../api/trace.ts';
import type { Comparison, Suspect, Trial } from '../../api/trial.ts';
import type { Diagnosis } from './diagnose.ts';
import { suspectsIn } from './suspects.ts';

export interface Localised {
  rule: string;
  trials: Trial[];
}

interface Blamed {
  rule: string;
  trial: Trial;
}

interface Failure {
  trial: Trial;
  comparison: Comparison;
  suspects: Suspect[];
  /** All that fired in the turn that went wrong. */
  features: Set<string>;
}

/** A case of a rule, alone or paired with another feature of the same turn. */
interface Candidate {
  rule: string;
  feature: string;
  /** The other feature, or an empty text. */
  alongside: string;
  failures: number;
  weight: number;
  agreements: number;
}

/** There are far more pairs than single features, so a pair is likelier to match a few failures by chance. */
const PAIR_DISCOUNT = 0.85;
/** Above 1, so that a candidate found in every failure beats a rare event found in one. */
const COVERAGE_POWER = 1.5;
/** Marks a feature of a game so far, and not of one turn. */
const EARLIER = 'earlier ';
const MOST_FAILURES_WEIGHED = 60;

/**
 * Names the rules behind the failures that no known mistake explains. A case of a rule is suspect when it fires where
 * games first go wrong and seldom where they go right (the Ochiai measure). The most suspect one takes the failures
 * it can account for, and the rest are weighed again, so that one fault costs one rule.
 */
export function localise(
  model: Model,
  diagnosis: Diagnosis,
  firstPart: string | undefined,
  mayCharge: (rule: string, trial: Trial) => boolean,
): Localised[] {
  let open = [...diagnosis.comparisons].flatMap(([trial, comparison]) =>
    comparison.first ? [failureOf(model, trial, comparison, mayCharge)] : [],
  );
  if (open.length === 0) return [];
  const agreed = agreedTurnsByFeature(model, diagnosis.comparisons);
  const blamed: Blamed[] = [];
  while (open.length > 0) {
    // The first part's points rest on its own games, so those are accounted for first.
    const basic = open.filter(({ trial }) => trial.part === firstPart);
    const candidate = bestCandidate(model, basic.length > 0 ? basic : open, agreed, diagnosis.nearMisses);
    // It takes each failure in whose turn its rule fired, or in whose game its own case of that rule did.
    const taken = open.filter(
      ({ suspects, comparison }) =>
        suspects.some(({ event, isEarlier }) => event.rule === candidate.rule && !isEarlier) ||
        (candidate.feature !== candidate.rule && firedBy(model, comparison, candidate.feature.replace(EARLIER, ''))),
    );
    // A slip may show only turns after it was made, so weak evidence against a further rule goes to one already charged.
    const isStrong =
      taken.some(({ trial }) => trial.scenario.rules.includes(candidate.rule)) ||
      (candidate.failures > 3 && candidate.failures > candidate.agreements);
    const charged = [...new Set([...blamed.map(({ rule }) => rule), ...diagnosis.mistakes.map(({ rule }) => rule)])];
    for (const { trial, comparison } of taken) {
      const earlier = isStrong
        ? undefined
        : charged.find(
            (rule) =>
              rule !== model.heuristics?.startRule && mayCharge(rule, trial) && firedBy(model, comparison, rule),
          );
      blamed.push({ rule: earlier ?? candidate.rule, trial });
    }
    open = open.filter((failure) => !taken.includes(failure));
  }
  return [...group(afterWrongStart(model, diagnosis, blamed), ({ rule }) => rule)].map(([rule, own]) => ({
    rule,
    trials: own.map(({ trial }) => trial),
  }));
}

/** Where no game ever starts right, whatever else fails may only follow from that. A game with its own suspects decides for itself. */
function afterWrongStart({ heuristics }: Model, { comparisons }: Diagnosis, blamed: Blamed[]): Blamed[] {
  const start = heuristics?.suspects ? undefined : blamed.find(({ rule }) => rule === heuristics?.startRule);
  const everStartsRight = [...comparisons.values()].some(({ agreedTurns }) => agreedTurns.includes(0));
  return start && !everStartsRight ? blamed.map(({ trial }) => ({ rule: start.rule, trial })) : blamed;
}

function failureOf(
  model: Model,
  trial: Trial,
  comparison: Comparison,
  mayCharge: (rule: string, trial: Trial) => boolean,
): Failure {
  const all = suspectsIn(model, trial, comparison);
  const hasChoice = all.some(({ event }) => mayCharge(event.rule, trial));
  const suspects = all.map((suspect) =>
    hasChoice && !mayCharge(suspect.event.rule, trial) ? { ...suspect, weight: 0 } : suspect,
  );
  const events = comparison.first?.turn ? comparison.expected.events[comparison.first.turn] : [];
  return {
    trial,
    comparison,
    suspects: suspects.sort((a, b) => b.weight - a.weight),
    features: new Set(events?.flatMap((event) => featuresOf(model, event))),
  };
}

/** The rule alone, with each detail, and with all of them: a slip often touches one case only. */
function featuresOf(model: Model, event: RuleEvent): string[] {
  const { rule, details } = event;
  return [
    rule,
    ...[...(model.heuristics?.circumstances?.(event) ?? []), ...details].map((detail) => `${rule} ${detail}`),
    ...(details.length > 1 ? [`${rule} ${details.join(' ')}`] : []),
  ];
}

function firedBy(model: Model, { expected, first }: Comparison, feature: string): boolean {
  return expected.events
    .slice(0, (first?.turn ?? 0) + 1)
    .some((events) => events.some((event) => featuresOf(model, event).includes(feature)));
}

function agreedTurnsByFeature(model: Model, comparisons: Map<Trial, Comparison>): Map<string, Set<string>[]> {
  const index = new Map<string, Set<string>[]>();
  const enter = (features: Set<string>): void => {
    for (const feature of features) {
      const turns = index.get(feature) ?? [];
      turns.push(features);
      index.set(feature, turns);
    }
  };
  for (const { expected, agreedTurns } of comparisons.values()) {
    const earlier = new Set<string>();
    for (const turn of agreedTurns) {
      const features = new Set(expected.events[turn]?.flatMap((event) => featuresOf(model, event)));
      enter(features);
      if (turn !== agreedTurns.at(-1)) for (const feature of features) earlier.add(feature);
    }
    // Only a game that never fails shows that its earlier events left nothing wrong behind.
    if (agreedTurns.length === expected.frames.length) enter(new Set([...earlier].map((feature) => EARLIER + feature)));
  }
  return index;
}

function bestCandidate(
  model: Model,
  all: Failure[],
  agreed: Map<string, Set<string>[]>,
  nearMisses: Diagnosis['nearMisses'],
): Candidate {
  const stride = Math.ceil(all.length / MOST_FAILURES_WEIGHED);
  const failures = all.filter((_, index) => index % stride === 0);
  const common = [
    ...group(
      failures.flatMap(({ features }) => [...features]),
      String,
    ),
  ].flatMap(([feature, uses]) => (uses.length >= Math.max(3, 0.7 * failures.length) ? [feature] : []));
  const candidates = new Map<string, Candidate>();
  for (const { suspects, features } of failures) {
    const counted = new Set<string>();
    const contexts = ['', ...common.filter((feature) => features.has(feature))];
    for (const { event, weight, isEarlier } of suspects) {
      const own = featuresOf(model, event).map((feature) => (isEarlier ? EARLIER + feature : feature));
      for (const feature of own) {
        if (counted.has(feature)) continue;
        counted.add(feature);
        for (const alongside of isEarlier ? [''] : contexts) {
          const candidate = candidates.get(`${feature}+${alongside}`) ?? {
            rule: event.rule,
            feature,
            alongside,
            failures: 0,
            weight: 0,
            agreements: agreementsOf(agreed, feature, alongside),
          };
          candidates.set(`${feature}+${alongside}`, {
            ...candidate,
            failures: candidate.failures + stride,
            weight: candidate.weight + weight,
          });
        }
      }
    }
  }
  const written = all.filter(({ trial }) => trial.scenario.rules.length > 0);
  const probed = all.flatMap(({ trial }) => (nearMisses.get(trial)?.length ? [nearMisses.get(trial) ?? []] : []));
  // Two more kinds of evidence: what the failing scenarios say they are about, and known mistakes that fit single games.
  const support = (rule: string): number =>
    (1 + written.filter(({ trial }) => trial.scenario.rules.includes(rule)).length / (written.length + 1)) *
    (1 +
      probed.filter((mistakes) => mistakes.some((mistake) => mistake.rule === rule)).length / (probed.length + 1) / 2);
  const supports = new Map(
    [...group(candidates.values(), ({ rule }) => rule).keys()].map((rule) => [rule, support(rule)]),
  );
  const merit = (candidate: Candidate): number =>
    ((supports.get(candidate.rule) ?? 1) *
      candidate.weight ** COVERAGE_POWER *
      (candidate.alongside ? PAIR_DISCOUNT : 1)) /
    Math.sqrt(candidate.failures + candidate.agreements);
  return maxBy([...candidates.values()], merit) as Candidate;
}

function agreementsOf(agreed: Map<string, Set<string>[]>, feature: string, alongside: string): number {
  const turns = agreed.get(feature) ?? [];
  // These are counted by game and not by turn, so there are fewer of them; the count is raised to make up for it.
  if (feature.startsWith(EARLIER)) return 2 * turns.length + 2;
  return alongside ? turns.filter((features) => features.has(alongside)).length : turns.length;
}
