import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Script } from '../../../../reference/pacman/index.ts';
import type { Cause, Check } from '../../../api/findings.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { listed } from '../../../api/words.ts';
import { firstOwnLine } from '../../../kit/cpp/sanitizers.ts';
import { observe } from '../program/observation.ts';
import type { Program } from '../program/program.ts';
import { partOf } from '../script.ts';
import type { Charge, Showing } from './charges.ts';
import { outcomeOf } from './evidence.ts';
import { isGenerated, smallestFirst, type Trial } from './trial.ts';

export interface Marking {
  program: Program;
  scenarios: Scenario<Script>[];
  trials: Trial[];
  charges: Charge[];
  replayCommand(scenario: Scenario<Script>): string;
}

/** A check for each scenario, and a cause for each charge. */
export async function checksOf({
  program,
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
    scenarios.map((scenario) => [scenario.id, blankCheck(scenario, played.has(scenario.id), setAsideIn(scenario.id))]),
  );
  const failed = new Set<string>();
  const locations = await Promise.all(charges.map((charge) => locate(program, charge)));
  const causes = charges.map((charge, index): Cause => {
    const ids = failingTrials(charge).flatMap((trial, rank) => {
      const { scenario } = trial;
      const isTaken = failed.has(scenario.id) || trial.part !== partOf(trial.script);
      if (isTaken && rank > 0) return [];
      const id = isTaken ? unusedId(`${scenario.id}#${charge.rule}`, checks) : scenario.id;
      const check = failedCheck(trial, charge);
      const location = rank === 0 ? locations[index] : undefined;
      checks.set(id, { ...check, id, evidence: { ...check.evidence, location, replay: replayCommand(scenario) } });
      failed.add(id);
      return [id];
    });
    return { rule: charge.rule, explanation: charge.explanation, mistake: charge.mistake, check: ids[0] };
  });
  return { checks: [...checks.values()], causes };
}

export function failedCheck(trial: Trial, charge: Charge, showing = charge.shownBy.get(trial) as Showing): Check {
  return {
    ...blankCheck(trial.scenario, true, []),
    ...outcomeOf(trial, showing),
    rules: [charge.rule],
    part: charge.part,
  };
}

/** The student's own line for a crash, a sanitizer's finding or a leak, from one more play with line numbers on. */
export async function locate(
  program: Program,
  charge: Charge,
  trial = failingTrials(charge)[0],
): Promise<string | undefined> {
  if (!trial || !program.plainPlayer) return undefined;
  const showing = charge.shownBy.get(trial) ?? charge.showIn(trial);
  const isCrash = showing?.kind !== 'play' || showing.comparison.first?.aspects.includes('fault');
  if (!isCrash || (showing?.kind !== 'leak' && !(trial.sanitized ?? trial.observation).fault?.sanitizer))
    return undefined;
  const [again] = await observe(program.player, [trial.script], {
    explain: true,
    withoutGhosts: trial.withoutGhosts && showing?.kind === 'play',
  });
  const isOtherFault = showing?.kind === 'leak' && again?.fault;
  return again && !isOtherFault ? firstOwnLine(again.stderr, program.ownFiles) : undefined;
}

function blankCheck(
  { id, title, rules, scored, hidden, script }: Scenario<Script>,
  wasPlayed: boolean,
  allowedFor: string[],
): Check {
  const passing =
    allowedFor.length > 0
      ? `Passes once your ${listed(allowedFor)} fault is set aside; that is charged elsewhere.`
      : '';
  const message = wasPlayed ? passing : 'Not played: the program had crashed or hung too often.';
  return {
    id,
    title,
    rules,
    part: partOf(script),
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
function failingTrials({ rule, mistake, shownBy }: Charge): Trial[] {
  const rank = (trial: Trial): number =>
    Number(trial.scenario.hidden) * 4 + (trial.scenario.rules.includes(rule) ? 0 : isGenerated(trial) ? 2 : 1);
  const ranked = smallestFirst([...shownBy.keys()]).sort((a, b) => rank(a) - rank(b));
  const spoilsPlay = (trial: Trial): boolean => shownBy.get(trial)?.kind === 'play';
  const isStub = /\/(does-nothing|only-returns-true|returns-null)$/.test(mistake ?? '');
  return ranked.filter(
    (trial, index) =>
      index === 0 ||
      !mistake ||
      isStub ||
      trial.scenario.rules.includes(rule) ||
      (isGenerated(trial) && spoilsPlay(trial)),
  );
}

function unusedId(id: string, checks: Map<string, Check>): string {
  return checks.has(id) ? unusedId(`${id}+`, checks) : id;
}
