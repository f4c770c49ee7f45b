import { isDeepStrictEqual } from 'node:util';
import type { AssignmentView } from '../../api/assignment.ts';
import type { Charge, Symptom, Trial } from '../../api/trial.ts';
import { asEstimate } from './charges.ts';
import { twinsIn, type Version } from './proof.ts';
import { memoryFaultOf } from './trial.ts';

/**
 * A student is shown their own program's games. A fault that only a mended copy shows may be the doing of our edit, so
 * it is charged only if it is proved and the other edits `areTrusted`.
 */
export function inOriginal(charge: Charge, original: Version, areTrusted: boolean): Charge {
  const twinOf = twinsIn(original);
  const shown = [...charge.shownBy].flatMap(([trial, symptom]): [Trial, Symptom][] => {
    const twin = twinOf(trial);
    const alike = twin && (twin === trial ? symptom : sameSymptom(trial, symptom, twin, charge));
    return twin && alike ? [[twin, alike]] : [];
  });
  if (shown.length > 0) return { ...charge, shownBy: new Map(shown) };
  return { ...charge, isMasked: true, isPending: charge.isPending || !(charge.proof && areTrusted) };
}

/** A known mistake was found in a copy with edits. Where the student's own games contradict it, only its rule stands. */
export function unlessContradicted(assignment: AssignmentView, charge: Charge, original: Version): Charge {
  const isOwn = original.trials.some((trial) => charge.shownBy.has(trial));
  if (isOwn || charge.isStub || !original.trials.some((trial) => charge.isContradictedBy?.(trial))) return charge;
  return { ...charge, ...asEstimate(assignment, charge.rule), mistake: undefined };
}

function sameSymptom(trial: Trial, symptom: Symptom, twin: Trial, charge: Charge): Symptom | undefined {
  const upTo = ({ observation: { results, frames } }: Trial, turn: number): unknown => [
    results,
    frames.slice(0, turn + 1),
  ];
  if (symptom.kind === 'play' && !symptom.observation) {
    const turn = symptom.comparison.first?.turn ?? 0;
    return isDeepStrictEqual(upTo(trial, turn), upTo(twin, turn)) ? symptom : undefined;
  }
  if (symptom.kind === 'leak' || trial.unset) return charge.symptomIn(twin);
  // A sanitizer's signature holds addresses, which differ from build to build.
  const found = memoryFaultOf(twin) ?? { fault: twin.observation.fault, observation: twin.observation };
  const isSame = symptom.kind === 'fault' && found.fault?.description === symptom.fault.description;
  return isSame && found.fault ? { ...symptom, fault: found.fault, observation: found.observation } : undefined;
}
