import { memoize, minBy } from 'es-toolkit';
import { type AssignmentView, titleFor } from '../../api/assignment.ts';
import type { Mistake, Model } from '../../api/model.ts';
import { generatedScenario, type Scenario } from '../../api/scenario.ts';
import { compare } from './compare.ts';
import { firingOf, unexercised } from './exercise.ts';
import { shrink } from './shrink.ts';
import { trialOf } from './trial.ts';

/** A scenario that the suite lacks. */
export interface Offer {
  title: string;
  script: unknown;
}

export interface Audit {
  rules: { id: string; exercisedBy: number; taggedBy: number }[];
  mistakes: number;
  survivors: {
    id: string;
    rule: string;
    description: string;
    killer: Offer | undefined;
  }[];
  /** Rules that neither a scenario nor a survivor's killer exercises, each with a game that does. */
  gaps: { rule: string; filler: Offer | undefined }[];
  /** Scenarios that can all go together without losing a kill or a case of a rule. */
  redundant: string[];
  /** Scenarios in which a rule that they name never fires. */
  mistagged: { id: string; rules: string[] }[];
}

const MOST_GAMES_SEARCHED = 6000;
/** Once one game kills a mistake, smaller ones are looked for only this far. */
const GAMES_COMPARED = 500;
const KILLERS_COMPARED = 5;

/** Measures a suite by the rules that fire in it and the known mistakes that it catches. */
export async function audit(model: Model, all: Scenario[], assignment: AssignmentView): Promise<Audit> {
  // An unscored scenario costs a student nothing, so it kills nothing.
  const scenarios = all.filter(({ scored }) => scored);
  const facts = scenarios.map((scenario) => {
    const events = model.run(scenario.script).events.flat();
    const killed = model.mistakes.filter((mistake) => kills(model, scenario.script, mistake)).map(({ id }) => id);
    return {
      scenario,
      fired: new Set([...(model.memoryRules ?? []), ...events.map(({ rule }) => rule)]),
      killed,
      merits: new Set([...killed, ...events.map(({ rule, details }) => [rule, ...details].join(' '))]),
    };
  });
  const killed = new Set(facts.flatMap((fact) => fact.killed));
  const survivors: Audit['survivors'] = [];
  const gameAt = memoize((index: number) => model.generate(0, index));
  const offer = async (rule: string, isWanted: (script: unknown) => boolean): Promise<Offer | undefined> => {
    const script = await smallestWhere(model, isWanted, gameAt);
    return script === undefined ? undefined : { title: titleFor(rule, assignment), script };
  };
  for (const mistake of model.mistakes.filter(({ id }) => !killed.has(id))) {
    const { id, rule, explanation } = mistake;
    const killer = await offer(rule, (script) => kills(model, script, mistake));
    survivors.push({ id, rule, description: explanation, killer });
  }
  const killers = survivors.flatMap(({ rule, killer }) => (killer ? { ...killer, rules: [rule], scored: true } : []));
  const gaps: Audit['gaps'] = [];
  for (const rule of unexercised(model, [...scenarios, ...killers])) {
    const where =
      (firing: string) =>
      (script: unknown): boolean =>
        firingOf(model, script, rule) === firing;
    gaps.push({ rule, filler: (await offer(rule, where('active'))) ?? (await offer(rule, where('passive'))) });
  }
  return {
    rules: model.rules.map((id) => ({
      id,
      exercisedBy: facts.filter(({ fired }) => fired.has(id)).length,
      taggedBy: scenarios.filter(({ rules }) => rules.includes(id)).length,
    })),
    mistakes: model.mistakes.length,
    survivors,
    gaps,
    redundant: redundantAmong(model, facts),
    mistagged: facts.flatMap(({ scenario, fired }) => {
      const rules = scenario.rules.filter((rule) => model.rules.includes(rule) && !fired.has(rule));
      return rules.length > 0 ? [{ id: scenario.id, rules }] : [];
    }),
  };
}

/** Whether a program with this mistake would fail this game. */
export function kills(model: Model, script: unknown, mistake: Mistake): boolean {
  const { results, frames } = model.run(script, { mistakes: [mistake] });
  return (
    compare(model, trialOf(model, generatedScenario(script, ''), { results, frames, stderr: '' })).first !== undefined
  );
}

async function smallestWhere(
  model: Model,
  isWanted: (script: unknown) => boolean,
  gameAt: (index: number) => unknown,
): Promise<unknown> {
  const found: unknown[] = [];
  for (let index = 0; index < MOST_GAMES_SEARCHED && found.length < KILLERS_COMPARED; index++) {
    if (found.length > 0 && index > GAMES_COMPARED) break;
    if (isWanted(gameAt(index))) found.push(gameAt(index));
  }
  const smallest = minBy(found, (script) => model.sizeOf(script));
  if (smallest === undefined) return undefined;
  return shrink(model, smallest, async (scripts) => scripts.map(isWanted));
}

/** Drops the largest first, for as long as every kill and every case of a rule is left to some other scenario. */
function redundantAmong(model: Model, facts: { scenario: Scenario; merits: Set<string> }[]): string[] {
  const holders = new Map<string, number>();
  for (const { merits } of facts) for (const merit of merits) holders.set(merit, (holders.get(merit) ?? 0) + 1);
  const redundant = new Set<string>();
  for (const { scenario, merits } of facts.toSorted(
    (a, b) => model.sizeOf(b.scenario.script) - model.sizeOf(a.scenario.script),
  )) {
    // No trace shows what a scenario does to a program's memory, so such a one is never called redundant.
    const isAboutMemory = scenario.rules.some((rule) => model.memoryRules?.includes(rule));
    if (isAboutMemory || [...merits].some((merit) => holders.get(merit) === 1)) continue;
    for (const merit of merits) holders.set(merit, (holders.get(merit) ?? 0) - 1);
    redundant.add(scenario.id);
  }
  return facts.flatMap(({ scenario }) => (redundant.has(scenario.id) ? [scenario.id] : []));
}
