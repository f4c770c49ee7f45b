import type { Model } from '../../api/model.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { Fault, Observation, RuleEvent, Trace } from '../../api/trace.ts';
import type { Comparison, Trial } from '../../api/trial.ts';

/** Each edited copy of a program plays the same scenarios again. */
const references = new WeakMap<Scenario, Trace>();
const amendedReferences = new WeakMap<Model['run'], WeakMap<Scenario, Trace>>();

export function referenceOf(model: Model, scenario: Scenario): Trace {
  const known = model.isAmended ? (amendedReferences.get(model.run) ?? new WeakMap()) : references;
  if (model.isAmended) amendedReferences.set(model.run, known);
  if (!known.has(scenario)) known.set(scenario, model.run(scenario.script));
  return known.get(scenario) as Trace;
}

export function trialOf<Script>(
  model: Model<Script>,
  scenario: Scenario<Script>,
  observation: Observation,
): Trial<Script> {
  const { script } = scenario;
  return { scenario, script, part: model.partOf(script), observation, reference: referenceOf(model, scenario) };
}

/** A player's trial, to be judged by a model that may have been amended since. */
export function heldTo(model: Model, trial: Trial): Trial {
  const reference = model.isAmended ? referenceOf(model, trial.scenario) : trial.reference;
  return reference === trial.reference ? trial : { ...trial, reference };
}

export function smallestFirst<Script>(model: Model<Script>, trials: Trial<Script>[]): Trial<Script>[] {
  return trials.toSorted((a, b) => model.sizeOf(a.script) - model.sizeOf(b.script));
}

/** The sanitizer's finding in a game, or else a crash that the system itself put down to memory. */
export function memoryFaultOf({
  sanitized,
  observation,
}: Trial): { fault: Fault; observation: Observation } | undefined {
  if (sanitized?.fault?.sanitizer?.isUnsafe) return { fault: sanitized.fault, observation: sanitized };
  const { fault } = observation;
  return fault && (fault.sanitizer?.isUnsafe || fault.isMemoryFault) ? { fault, observation } : undefined;
}

/** The same for one game in two programs. A Part A game may also stand as a Part B one. */
export function keyOf({ scenario, part }: Trial): string {
  return `${part} ${scenario.id}`;
}

/** How far a game got before it misused memory, if it did. */
export function reachOfMemoryFault(trial: Trial): number | undefined {
  const observation = memoryFaultOf(trial)?.observation;
  return observation && observation.results.length + observation.frames.length;
}

/** Whether a game first goes wrong just as memory is misused, which is then the one thing wrong with it. */
export function isMemoryDamage(trial: Trial, { first, reach }: Comparison): boolean {
  const atFault = reachOfMemoryFault(trial);
  return first !== undefined && atFault !== undefined && (first.kind === 'fault' || reach === atFault);
}

/** The rules that fired in each step of a game: NewGame, each call, the first frame, and each turn. */
export function eventsByStep({ results, events: [setup = [], ...turns] }: Trace): RuleEvent[][] {
  const calls = [-1, ...results.keys()].map((index) => setup.filter(({ call = -1 }) => call === index));
  return [...calls, [], ...turns];
}
