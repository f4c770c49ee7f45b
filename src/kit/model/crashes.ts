// Memory that is misused crashes some games and only bends others. That is one fault.

import { partition } from 'es-toolkit';
import type { Model } from '../../api/model.ts';
import type { Charge, Comparison, Symptom, Trial } from '../../api/trial.ts';
import { MISSING_RETURN } from '../cpp/sanitizers.ts';
import type { Diagnosis } from './diagnose.ts';
import { memoryFaultOf, reachOfMemoryFault } from './trial.ts';

/** The games that go wrong as memory is misused, and the rules at which they do. */
export interface Damage {
  trials: Trial[];
  rules: string[];
}

/** Those rules are not charged besides, and an estimate that rests on games with a memory fault is left to a person. */
export function withCrashes(
  model: Model,
  diagnosis: Diagnosis,
  damage: Damage,
  ofPlay: Charge[],
  ofMemory: Charge[],
): Charge[] {
  const host = ofMemory.find(({ shownBy }) => damage.trials.some((trial) => shownBy.has(trial)));
  if (!host) return [...ofPlay.map(unlessTainted), ...ofMemory];
  const [bent, others] = partition(
    ofPlay,
    (charge) =>
      damage.rules.includes(charge.rule) &&
      !charge.isStub &&
      (charge.isEstimate === true || damage.trials.some((trial) => showsAtCrash(model, diagnosis, charge, trial))),
  );
  const isAfterFault = ({ shownBy }: Charge): boolean =>
    [...shownBy.keys()].filter((trial) => !memoryFaultOf(trial)).length < 2;
  return [
    { ...host, shownBy: new Map([...bent, host].flatMap(({ shownBy }) => [...shownBy])) },
    ...others.map((charge) =>
      charge.isEstimate && isAfterFault(charge) ? { ...charge, isPending: true } : unlessTainted(charge),
    ),
    ...ofMemory.filter((charge) => charge !== host),
  ];
}

/** What shows only once a function has failed to return a value may be made by whatever came back instead. */
function unlessTainted(charge: Charge): Charge {
  const isTainted = ([trial, symptom]: [Trial, Symptom]): boolean =>
    memoryFaultOf(trial)?.fault.sanitizer?.kind === MISSING_RETURN &&
    symptom.kind === 'play' &&
    (reachOfMemoryFault(trial) ?? 0) <= symptom.comparison.reach;
  return !charge.isStub && [...charge.shownBy].every(isTainted) ? { ...charge, isPending: true } : charge;
}

/** Whether a known mistake changes the very frame that a crash kept from being drawn. */
function showsAtCrash(model: Model, { mistakes, comparisons }: Diagnosis, { mistake }: Charge, trial: Trial): boolean {
  const { first, expected } = comparisons.get(trial) as Comparison;
  const turn = first?.turn ?? 0;
  const usual = model.run(trial.script, { mistakes: mistakes.filter(({ id }) => id !== mistake) });
  return first?.call === undefined && String(usual.frames[turn]?.rows) !== String(expected.frames[turn]?.rows);
}
