import type { Model } from '../../api/model.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { Fault, Observation } from '../../api/trace.ts';
import type { Trial } from '../../api/trial.ts';

export function trialOf<Script>(
  model: Model<Script>,
  scenario: Scenario<Script>,
  observation: Observation,
): Trial<Script> {
  const { script } = scenario;
  return { scenario, script, part: model.partOf(script), observation, reference: model.run(script) };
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
