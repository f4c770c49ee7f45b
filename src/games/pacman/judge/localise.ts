import { group } from 'd3-array';
import { maxBy } from 'es-toolkit';
import type { GameRuleId, RuleEvent } from '../../../../reference/pacman/index.ts';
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
  /** All that fired in the turn that went wrong. */
  features: Set<string>;
}

/** A case of a rule, alone or in the company of something else that fired in the same turn. */
interface Lead {
  rule: GameRuleId;
  feature: string;
  company: string;
  failures: number;
  weight: number;
  agreements: number;
}

/** Company gives many more ways to fit a few failures by luck. */
const COMPANY_DISCOUNT = 0.85;
/** Above 1, so that a lead behind all the failures beats a rare event that one of them happens to hold. */
const COVERAGE_POWER = 1.5;
/** Marks a feature of a game so far, and not of one turn. */
const EARLIER = 'earlier ';
const MOST_FAILURES_WEIGHED = 60;

/**
 * Names the rules behind the failures that no known mistake explains. A case of a rule is suspect when it fires where
 * games first go wrong and seldom where they go right (the Ochiai measure). The most suspect one takes the failures
 * it can account for, and the rest are weighed again, so that one fault costs one rule.
 */
export function localise(diagnosis: Diagnosis, mayCharge: (rule: GameRuleId, trial: Trial) => boolean): Localised[] {
  let open = [...diagnosis.comparisons].flatMap(([trial, comparison]) =>
    comparison.first ? [failureOf(trial, comparison, mayCharge)] : [],
  );
  if (open.length === 0) return [];
  const agreed = agreedTurnsByFeature(diagnosis.comparisons);
  const blamed: { rule: GameRuleId; trial: Trial }[] = [];
  while (open.length > 0) {
    // Part A's points rest on Part A's games, so those are accounted for first.
    const partA = open.filter(({ trial }) => trial.part === 'A');
    const lead = bestLead(partA.length > 0 ? partA : open, agreed, diagnosis.nearMisses);
    const taken = open.filter(
      ({ suspects, comparison }) =>
        suspects.some(({ event, isEarlier }) => event.rule === lead.rule && !isEarlier) ||
        (lead.feature !== lead.rule && firedBy(comparison, lead.feature.replace(EARLIER, ''))),
    );
    // A slip may show only turns after it was made, so weak evidence against a further rule goes to one already charged.
    const isStrong =
      taken.some(({ trial }) => trial.scenario.rules.includes(lead.rule)) ||
      (lead.failures > 3 && lead.failures > lead.agreements);
    const charged = [...new Set([...blamed.map(({ rule }) => rule), ...diagnosis.mistakes.map(({ rule }) => rule)])];
    for (const { trial, comparison } of taken) {
      const earlier = isStrong
        ? undefined
        : charged.find((rule) => rule !== 'new-game' && mayCharge(rule, trial) && firedBy(comparison, rule));
      blamed.push({ rule: earlier ?? lead.rule, trial });
    }
    open = open.filter((failure) => !taken.includes(failure));
  }
  return [...group(blamed, ({ rule }) => rule)].map(([rule, own]) => ({
    rule,
    trials: own.map(({ trial }) => trial),
  }));
}

function failureOf(
  trial: Trial,
  comparison: Comparison,
  mayCharge: (rule: GameRuleId, trial: Trial) => boolean,
): Failure {
  const all = suspectsOf(trial, comparison);
  const hasChoice = all.some(({ event }) => mayCharge(event.rule, trial));
  const suspects = all.map((suspect) =>
    hasChoice && !mayCharge(suspect.event.rule, trial) ? { ...suspect, weight: 0 } : suspect,
  );
  const events = comparison.first?.turn ? comparison.expected.events[comparison.first.turn] : [];
  return {
    trial,
    comparison,
    suspects: suspects.sort((a, b) => b.weight - a.weight),
    features: new Set(events?.flatMap(featuresOf)),
  };
}

/** The rule alone, with each detail, and with all of them: a slip often touches one case only. */
function featuresOf({ rule, details, powered }: RuleEvent): string[] {
  return [
    rule,
    ...(powered && !/^(scared|power)-/.test(rule) ? [`${rule} powered`] : []),
    ...details.map((detail) => `${rule} ${detail}`),
    ...(details.length > 1 ? [`${rule} ${details.join(' ')}`] : []),
  ];
}

function firedBy({ expected, first }: Comparison, feature: string): boolean {
  return expected.events
    .slice(0, (first?.turn ?? 0) + 1)
    .some((events) => events.some((event) => featuresOf(event).includes(feature)));
}

function agreedTurnsByFeature(comparisons: Map<Trial, Comparison>): Map<string, Set<string>[]> {
  const index = new Map<string, Set<string>[]>();
  const enter = (features: Set<string>): void => {
    for (const feature of features) index.get(feature)?.push(features) ?? index.set(feature, [features]);
  };
  for (const { expected, agreedTurns } of comparisons.values()) {
    const earlier = new Set<string>();
    for (const turn of agreedTurns) {
      const features = new Set(expected.events[turn]?.flatMap(featuresOf));
      enter(features);
      if (turn !== agreedTurns.at(-1)) for (const feature of features) earlier.add(feature);
    }
    // A game that goes on to fail does not speak for what came before.
    if (agreedTurns.length === expected.frames.length) enter(new Set([...earlier].map((feature) => EARLIER + feature)));
  }
  return index;
}

function bestLead(all: Failure[], agreed: Map<string, Set<string>[]>, nearMisses: Diagnosis['nearMisses']): Lead {
  const stride = Math.ceil(all.length / MOST_FAILURES_WEIGHED);
  const failures = all.filter((_, index) => index % stride === 0);
  const common = [
    ...group(
      failures.flatMap(({ features }) => [...features]),
      String,
    ),
  ].flatMap(([feature, uses]) => (uses.length >= Math.max(3, 0.7 * failures.length) ? [feature] : []));
  const leads = new Map<string, Lead>();
  for (const { suspects, features } of failures) {
    const counted = new Set<string>();
    const companies = ['', ...common.filter((feature) => features.has(feature))];
    for (const { event, weight, isEarlier } of suspects) {
      const own = featuresOf(event).map((feature) => (isEarlier ? EARLIER + feature : feature));
      for (const feature of own.filter((one) => counted.size < counted.add(one).size)) {
        for (const company of isEarlier ? [''] : companies) {
          const lead = leads.get(`${feature}+${company}`) ?? {
            rule: event.rule,
            feature,
            company,
            failures: 0,
            weight: 0,
            agreements: agreementsOf(agreed, feature, company),
          };
          leads.set(`${feature}+${company}`, {
            ...lead,
            failures: lead.failures + stride,
            weight: lead.weight + weight,
          });
        }
      }
    }
  }
  const written = all.filter(({ trial }) => trial.scenario.rules.length > 0);
  const probed = all.flatMap(({ trial }) => (nearMisses.get(trial)?.length ? [nearMisses.get(trial) ?? []] : []));
  // Two more witnesses: what the failing scenarios say they are about, and known mistakes that fit single games.
  const support = (rule: GameRuleId): number =>
    (1 + written.filter(({ trial }) => trial.scenario.rules.includes(rule)).length / (written.length + 1)) *
    (1 +
      probed.filter((mistakes) => mistakes.some((mistake) => mistake.rule === rule)).length / (probed.length + 1) / 2);
  const supports = new Map([...group(leads.values(), ({ rule }) => rule).keys()].map((rule) => [rule, support(rule)]));
  const merit = (lead: Lead): number =>
    ((supports.get(lead.rule) ?? 1) * lead.weight ** COVERAGE_POWER * (lead.company ? COMPANY_DISCOUNT : 1)) /
    Math.sqrt(lead.failures + lead.agreements);
  return maxBy([...leads.values()], merit) as Lead;
}

function agreementsOf(agreed: Map<string, Set<string>[]>, feature: string, company: string): number {
  const turns = agreed.get(feature) ?? [];
  // Games are far fewer than turns, so a history with no counter-example proves less.
  if (feature.startsWith(EARLIER)) return 2 * turns.length + 2;
  return company ? turns.filter((features) => features.has(company)).length : turns.length;
}
