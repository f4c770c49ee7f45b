import type { GameRuleId, RuleEvent } from '../../../../reference/pacman/index.ts';
import { maxBy, sum } from '../../../collections.ts';
import type { Comparison } from './compare.ts';
import type { Diagnosis } from './diagnose.ts';
import { type Suspect, suspectsOf } from './suspects.ts';
import type { Trial } from './trial.ts';

export interface Localised {
  rule: GameRuleId;
  trials: Trial[];
}

interface Failure {
  trial: Trial;
  comparison: Comparison;
  suspects: Suspect[];
}

/**
 * Names the rules behind the failures that no known mistake explains. A case of a rule is suspect when it fires where
 * games first go wrong and seldom where they go right (the Ochiai measure). The most suspect one takes the failures
 * it can account for, and the rest are weighed again, so that one fault costs one rule.
 */
export function localise(
  { comparisons, nearMisses }: Diagnosis,
  mayCharge: (rule: GameRuleId, trial: Trial) => boolean,
): Localised[] {
  const failing = [...comparisons].filter(([, { first }]) => first);
  if (failing.length === 0) return [];
  const agreements = countAgreements(comparisons);
  const found: Localised[] = [];
  let open = failing.map(([trial, comparison]): Failure => {
    const suspects = suspectsOf(trial, comparison);
    const hasChoice = suspects.some(({ event }) => mayCharge(event.rule, trial));
    const isSpared = ({ event }: Suspect): boolean => hasChoice && !mayCharge(event.rule, trial);
    return { trial, comparison, suspects: suspects.map((one) => (isSpared(one) ? { ...one, weight: 0 } : one)) };
  });
  while (open.length > 0) {
    // Part A's points rest on Part A's games, so those are accounted for first.
    const partA = open.filter(({ trial }) => trial.part === 'A');
    const { rule, feature } = mostSuspect(partA.length > 0 ? partA : open, agreements, nearMisses);
    const isTaken = ({ suspects, comparison }: Failure): boolean =>
      suspects.some(({ event }) => event.rule === rule) || (feature !== rule && firedEarlier(comparison, feature));
    found.push({ rule, trials: open.filter(isTaken).map(({ trial }) => trial) });
    open = open.filter((failure) => !isTaken(failure));
  }
  return found;
}

/** The rule alone, with each detail, and with all of them: a slip often touches one case only. */
function featuresOf({ rule, details }: RuleEvent): string[] {
  return [
    rule,
    ...details.map((detail) => `${rule} ${detail}`),
    ...(details.length > 1 ? [`${rule} ${details.join(' ')}`] : []),
  ];
}

function countAgreements(comparisons: Map<Trial, Comparison>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { expected, agreedTurns } of comparisons.values()) {
    for (const turn of agreedTurns) {
      for (const feature of new Set(expected.events[turn]?.flatMap(featuresOf)))
        counts.set(feature, (counts.get(feature) ?? 0) + 1);
    }
  }
  return counts;
}

function mostSuspect(
  failures: Failure[],
  agreements: Map<string, number>,
  nearMisses: Diagnosis['nearMisses'],
): { rule: GameRuleId; feature: string } {
  const tallies = new Map<string, { rule: GameRuleId; feature: string; failures: number; weight: number }>();
  for (const { suspects } of failures) {
    const counted = new Set<string>();
    for (const { event, weight } of suspects.toSorted((a, b) => b.weight - a.weight)) {
      for (const feature of featuresOf(event).filter((feature) => !counted.has(feature))) {
        counted.add(feature);
        const tally = tallies.get(feature) ?? { rule: event.rule, feature, failures: 0, weight: 0 };
        tallies.set(feature, { ...tally, failures: tally.failures + 1, weight: tally.weight + weight });
      }
    }
  }
  const written = failures.filter(({ trial }) => trial.scenario.rules.length > 0);
  const probed = failures.flatMap(({ trial }) => (nearMisses.has(trial) ? [nearMisses.get(trial) ?? []] : []));
  // Two more witnesses: what the failing scenarios say they are about, and known mistakes that fit single games.
  const support = (rule: GameRuleId): number =>
    (1 + written.filter(({ trial }) => trial.scenario.rules.includes(rule)).length / (written.length + 1)) *
    (1 +
      sum(probed.map((mistakes) => Number(mistakes.some((mistake) => mistake.rule === rule)))) / (probed.length + 1));
  const best = maxBy(
    tallies.values(),
    ({ rule, feature, failures, weight }) =>
      (support(rule) * weight) / Math.sqrt(failures + (agreements.get(feature) ?? 0)),
  );
  if (!best) throw new Error('a failure had no suspect');
  return best;
}

/** A slip may show only some turns after it was made. */
function firedEarlier({ expected, first }: Comparison, feature: string): boolean {
  return expected.events
    .slice(0, first?.turn)
    .some((events) => events.some((event) => featuresOf(event).includes(feature)));
}
