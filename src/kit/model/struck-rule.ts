// Which rule a proved slip breaks, read from what its edit changes.

import { countBy, difference, maxBy, meanBy, uniq } from 'es-toolkit';
import type { Model } from '../../api/model.ts';
import type { RuleEvent } from '../../api/trace.ts';
import type { Comparison, Trial } from '../../api/trial.ts';
import type { Run } from '../cpp/edits/screen.ts';
import { ochiai } from '../cpp/edits/suspicion.ts';
import { compare } from './compare.ts';
import type { Diagnosis } from './diagnose.ts';
import type { Survey } from './study.ts';
import { suspectsIn } from './suspects.ts';
import { eventsByStep, keyOf } from './trial.ts';

/** What the edit search saw of one mend. */
export interface Effect {
  survey: Survey;
  mendedRuns: Run[];
  /** The mend's place in the survey. */
  index: number;
}

/** A rule that cannot account for what differs still counts this much: the slip may only have prepared the damage. */
const LEAST_WEIGHT = 0.25;
/** Code is a rule's own if it goes at least this well with that rule's firing. */
const LEAST_AFFINITY = 0.7;

/** By a scenario's id: the steps in which the edit makes a difference. */
export function struckSteps({ survey, mendedRuns, index }: Effect): Map<string, number[]> {
  return new Map(
    mendedRuns.map(({ steps }, game) => [
      survey.trials[game]?.scenario.id ?? '',
      steps.flatMap(({ changedBy }, step) => (changedBy & (1 << index) ? step : [])),
    ]),
  );
}

export function struckRule(model: Model, diagnosis: Diagnosis, failing: Trial[], effect: Effect): string {
  const { rule, explainsMost } = ruleThatFired(model, diagnosis, failing, struckSteps(effect));
  return explainsMost ? rule : (ruleOfStrayCode(model, failing, effect) ?? rule);
}

/**
 * Where the slip lets code run that should not, the reference fired nothing for it. The rule is the one that the first
 * such code serves: what runs after that only follows from it.
 */
function ruleOfStrayCode(model: Model, failing: Trial[], { survey, mendedRuns, index }: Effect): string | undefined {
  const keys = new Set(failing.map(keyOf));
  const { sites } = survey.screen.palette.plan;
  const edited = survey.mends[index]?.edit.family.site;
  const games = survey.runs.flatMap(({ steps, isRight }, game) => {
    const right = mendedRuns[game]?.steps[steps.length - 1]?.sites ?? [];
    const trial = survey.trials[game] as Trial;
    return keys.has(keyOf(trial)) && !isRight
      ? [{ sites: difference(steps.at(-1)?.sites ?? [], right), rules: rulesByStep(trial)[steps.length - 1] ?? [] }]
      : [];
  });
  const inMost = (holds: (game: (typeof games)[number]) => boolean): boolean =>
    2 * games.filter(holds).length > games.length;
  const stray = sites.filter(
    (site) => site.function === edited?.function && inMost((game) => game.sites.includes(site.id)),
  );
  if (stray.length === 0) return undefined;
  const steps = mendedRuns.flatMap((run, game) =>
    rulesByStep(survey.trials[game] as Trial)
      .slice(0, run.reach)
      .map((rules, step) => ({ rules, sites: run.steps[step]?.sites ?? [] })),
  );
  const firings = countBy(
    steps.flatMap(({ rules }) => rules),
    String,
  );
  const unfired = model.rules.filter((rule) => !inMost(({ rules }) => rules.includes(rule)));
  for (const { id } of stray) {
    const running = steps.filter((step) => step.sites.includes(id));
    const affinity = (rule: string): number => {
      const times = running.filter(({ rules }) => rules.includes(rule)).length;
      return ochiai(times, (firings[rule] ?? 0) - times, running.length);
    };
    const best = maxBy(unfired, affinity);
    if (best && affinity(best) >= LEAST_AFFINITY) return best;
  }
  return undefined;
}

/** A rule that was only looked at, as winning is after every bite, has no code of its own in that step. */
function rulesByStep({ reference }: Trial): string[][] {
  return eventsByStep(reference).map((events) => uniq(events.flatMap(({ rule, passive }) => (passive ? [] : rule))));
}

/**
 * The rule that fires in the step where the edit last made a difference before a game failed, fires seldom otherwise, and
 * can account for what went wrong.
 */
function ruleThatFired(
  model: Model,
  { comparisons }: Diagnosis,
  failing: Trial[],
  struck: Map<string, number[]>,
): { rule: string; explainsMost: boolean } {
  const failures = failuresOf(model, comparisons, failing, struck);
  const agreed = [...comparisons].flatMap(([{ reference }, { reach }]) => eventsByStep(reference).slice(0, reach + 1));
  const accounts = (rule: string): number =>
    meanBy(failures, ({ suspects }) =>
      Math.max(LEAST_WEIGHT, ...suspects.flatMap(({ event, weight }) => (event.rule === rule ? weight : []))),
    );
  const timesIn = (steps: RuleEvent[][], isCounted: (event: RuleEvent) => boolean): number =>
    steps.filter((events) => events.some(isCounted)).length;
  const struckEvents = failures.map(({ events }) => events);
  const affinity = (isCounted: (event: RuleEvent) => boolean): number => {
    const together = timesIn(struckEvents, isCounted);
    return together && ochiai(together, timesIn(agreed, isCounted), failures.length);
  };
  // A rule that acted counts twice as much as one that was only looked at.
  const merit = (rule: string): number =>
    (affinity((event) => event.rule === rule) +
      affinity((event) => event.rule === rule && !event.passive) +
      Number.EPSILON) *
    accounts(rule);
  const rule = maxBy([...model.rules], merit) as string;
  const firesInMost = 2 * timesIn(struckEvents, (event) => event.rule === rule) > failures.length;
  const firesAnyway = failing.every(
    ({
      reference: {
        events: [, ...turns],
      },
    }) => timesIn(turns, (event) => event.rule === rule) === turns.length,
  );
  return { rule, explainsMost: firesInMost && !firesAnyway && 2 * accounts(rule) > 1 };
}

/** For each game: what fired where the edit struck, and which rules could account for what went wrong. */
function failuresOf(
  model: Model,
  comparisons: Diagnosis['comparisons'],
  failing: Trial[],
  struck: Map<string, number[]>,
): { events: RuleEvent[]; suspects: ReturnType<typeof suspectsIn> }[] {
  const comparisonOf = (trial: Trial): Comparison => comparisons.get(trial) ?? compare(model, trial);
  // What is wrong before the first turn is upstream of all the rest.
  const early = failing.filter((trial) => comparisonOf(trial).first?.turn === 0);
  return (early.length > 0 ? early : failing).map((trial) => {
    const comparison = comparisonOf(trial);
    const steps = eventsByStep(trial.reference);
    const failed = Math.min(comparison.reach + 1, steps.length - 1);
    const before = struck.get(trial.scenario.id)?.filter((step) => step <= failed) ?? [];
    // The first frame shows the work of every call at once.
    const isFirstFrame = comparison.first?.turn === 0 && comparison.first.call === undefined;
    const suspected = before.length === 0 ? [failed] : isFirstFrame ? before : before.slice(-1);
    return { events: suspected.flatMap((step) => steps[step] ?? []), suspects: suspectsIn(model, trial, comparison) };
  });
}
