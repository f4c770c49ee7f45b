import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Cause, Check } from '../../api/findings.ts';
import type { Model, Player } from '../../api/model.ts';
import { isGenerated, type Scenario } from '../../api/scenario.ts';
import type { Charge, Symptom, Trial } from '../../api/trial.ts';
import { listed } from '../../api/words.ts';
import { resultOf } from './evidence.ts';
import { smallestFirst } from './trial.ts';

export interface Marking {
  model: Model;
  player: Player<unknown>;
  scenarios: Scenario[];
  trials: Trial[];
  charges: Charge[];
  replayCommand(scenario: Scenario): string;
}

/** A check for each scenario, and a cause for each charge. */
export async function checksOf({
  model,
  player,
  scenarios,
  trials,
  charges,
  replayCommand,
}: Marking): Promise<{ checks: Check[]; causes: Cause[] }> {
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
  const located = await Promise.all(
    charges.map(async (charge) => {
      const failing = failingTrials(model, charge);
      const [best] = failing;
      const bestLocation = best && (await player.locate?.(best, charge.shownBy.get(best) as Symptom));
      return { charge, failing, bestLocation };
    }),
  );
  const causes = located.map(({ charge, failing, bestLocation }): Cause => {
    const ids = failing.flatMap((trial, rank) => {
      const { scenario } = trial;
      // A scenario has one check. Where that is in use, only a charge's best game gets another, under a longer id.
      const needsOwnId = failed.has(scenario.id) || trial.part !== model.partOf(trial.script);
      if (needsOwnId && rank > 0) return [];
      const id = needsOwnId ? unusedId(`${scenario.id}#${charge.rule}`, checks) : scenario.id;
      const check = failedCheck(model, trial, charge);
      const location = rank === 0 ? bestLocation : undefined;
      checks.set(id, { ...check, id, evidence: { ...check.evidence, location, replay: replayCommand(scenario) } });
      failed.add(id);
      return [id];
    });
    return { rule: charge.rule, explanation: charge.explanation, mistake: charge.mistake, check: ids[0] };
  });
  return { checks: [...checks.values()], causes };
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
  const passing =
    setAside.length > 0 ? `Passes once your ${listed(setAside)} fault is set aside; that is charged elsewhere.` : '';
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
function failingTrials(model: Model, { rule, mistake, isStub, shownBy }: Charge): Trial[] {
  // Visible before hidden; then scenarios about this rule, other scenarios, and generated games.
  const rank = (trial: Trial): number =>
    Number(trial.scenario.hidden) * 4 + (trial.scenario.rules.includes(rule) ? 0 : isGenerated(trial.scenario) ? 2 : 1);
  const ranked = smallestFirst(model, [...shownBy.keys()]).sort((a, b) => rank(a) - rank(b));
  const spoilsPlay = (trial: Trial): boolean => shownBy.get(trial)?.kind === 'play';
  return ranked.filter(
    (trial, index) =>
      index === 0 ||
      !mistake ||
      isStub ||
      trial.scenario.rules.includes(rule) ||
      (isGenerated(trial.scenario) && spoilsPlay(trial)),
  );
}

function unusedId(id: string, checks: Map<string, Check>): string {
  return checks.has(id) ? unusedId(`${id}+`, checks) : id;
}
