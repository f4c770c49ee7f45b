import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Check } from '../../api/findings.ts';
import type { Model } from '../../api/model.ts';
import { isGenerated, type Scenario } from '../../api/scenario.ts';
import type { Charge, Symptom, Trial } from '../../api/trial.ts';
import { listed } from '../../api/words.ts';
import { resultOf } from './evidence.ts';
import { smallestFirst } from './trial.ts';

const SHADOWED = 'Games go wrong here too, but that may only follow from another fault.';

export interface Marking {
  model: Model;
  scenarios: Scenario[];
  trials: Trial[];
  charges: Charge[];
  replayCommand(scenario: Scenario): string;
}

/** A check for each scenario, and for each charge the one that shows it best. */
export function checksOf({ model, scenarios, trials, charges, replayCommand }: Marking): {
  checks: Check[];
  best: Map<Charge, Check>;
} {
  const played = new Set(trials.map(({ scenario }) => scenario.id));
  const shown = group(
    charges.flatMap(({ rule, shownBy }) => [...shownBy.keys()].map(({ scenario }) => ({ id: scenario.id, rule }))),
    ({ id }) => id,
  );
  const setAsideIn = (id: string): string[] => uniq(shown.get(id)?.map(({ rule }) => rule) ?? []);
  const checks = new Map(
    scenarios.map((scenario) => [
      scenario.id,
      blankCheck(model, scenario, played.has(scenario.id), setAsideIn(scenario.id)),
    ]),
  );
  const failed = new Set<string>();
  const best = new Map<Charge, Check>();
  for (const charge of charges) {
    for (const [rank, trial] of failingTrials(model, charge).entries()) {
      const { scenario } = trial;
      // A scenario has one check. Where that is in use, only a charge's best game gets another, under a longer id.
      const needsOwnId = failed.has(scenario.id) || trial.part !== model.partOf(trial.script);
      if (needsOwnId && rank > 0) continue;
      const id = needsOwnId ? unusedId(`${scenario.id}#${charge.rule}`, checks) : scenario.id;
      const check = { ...failedCheck(model, trial, charge), id };
      if (played.has(scenario.id)) check.evidence.replay = replayCommand(scenario);
      if (charge.isMasked) check.message += ' This shows once your other faults are mended.';
      if (charge.isPending) Object.assign(check, { verdict: 'undetermined', message: charge.whyPending ?? SHADOWED });
      checks.set(id, check);
      failed.add(id);
      if (rank === 0) best.set(charge, check);
    }
  }
  return { checks: [...checks.values()], best };
}

export function failedCheck(
  model: Model,
  trial: Trial,
  charge: Charge,
  symptom = charge.shownBy.get(trial) as Symptom,
): Check {
  return {
    ...blankCheck(model, trial.scenario, true, []),
    ...resultOf(model, trial, symptom),
    rules: [charge.rule],
    part: charge.part,
  };
}

function blankCheck(
  model: Model,
  { id, title, rules, scored, hidden, script }: Scenario,
  wasPlayed: boolean,
  setAside: string[],
): Check {
  const passing = setAside.length > 0 ? `Passes once your ${listed(setAside)} fault is set aside.` : '';
  const message = wasPlayed ? passing : 'Not played: the program had crashed or hung too often.';
  return {
    id,
    title,
    rules,
    part: model.partOf(script),
    scored,
    hidden,
    verdict: wasPlayed ? 'passed' : 'skipped',
    message,
    evidence: {},
  };
}

/**
 * The games that fail for a charge, the best to show first. A fault that is understood fails only the scenarios about
 * its own rule; one that is not leaves every game that it spoils unjudged, so all of those fail.
 */
export function failingTrials(
  model: Model,
  { rule, mistake, proof, isStub, shownBy, own = shownBy, best }: Charge,
): Trial[] {
  const spoilsPlay = (trial: Trial): boolean => shownBy.get(trial)?.kind === 'play';
  const isEffect = (trial: Trial): boolean => !own.has(trial) || (spoilsPlay(trial) && !trial.unset);
  // Visible before hidden; then a memory fault before its effects, scenarios about this rule, others, and generated games.
  const rank = (trial: Trial): number =>
    trial === best
      ? -1
      : Number(trial.scenario.hidden) * 8 +
        Number(isEffect(trial)) * 4 +
        (trial.scenario.rules.includes(rule) ? 0 : isGenerated(trial.scenario) ? 2 : 1);
  const ranked = smallestFirst(model, [...shownBy.keys()]).sort((a, b) => rank(a) - rank(b));
  return ranked.filter(
    (trial, index) =>
      index === 0 ||
      !(mistake ?? proof) ||
      isStub ||
      trial.scenario.rules.includes(rule) ||
      (isGenerated(trial.scenario) && spoilsPlay(trial)),
  );
}

function unusedId(id: string, checks: Map<string, Check>): string {
  return checks.has(id) ? unusedId(`${id}+`, checks) : id;
}
