import type { AssignmentView } from '../../api/assignment.ts';
import type { Model } from '../../api/model.ts';
import type { Charge, Symptom, Trial } from '../../api/trial.ts';
import { compare } from './compare.ts';
import type { Diagnosis } from './diagnose.ts';
import { localise } from './localise.ts';
import { suspectsIn } from './suspects.ts';

/** A game counts as showing an estimated fault when that fault's rule is a suspect of more than this weight. */
const LEAST_ALIKE_WEIGHT = 0.2;

/** Most certain first. */
export function chargesOf(model: Model, trials: Trial[], diagnosis: Diagnosis, assignment: AssignmentView): Charge[] {
  const charges = [
    ...mistakeCharges(model, trials, diagnosis, assignment),
    ...localisedCharges(model, trials, diagnosis, assignment),
    ...(model.heuristics?.otherCharges?.(trials) ?? []),
  ].filter(({ shownBy }) => shownBy.size > 0);
  // A rule pays once, from the first part in which it fails.
  return charges.map((charge) => {
    const failedParts = charges.flatMap(({ rule, part }) => (rule === charge.rule ? [part] : []));
    return { ...charge, part: earliest(assignment.parts, failedParts) };
  });
}

/** A charge, with those of the trials that show it. */
export function chargeOf<Script>(
  parts: string[],
  basis: Omit<Charge<Script>, 'part' | 'shownBy'>,
  trials: Trial<Script>[],
): Charge<Script> {
  const shownBy = new Map<Trial<Script>, Symptom>();
  for (const trial of trials) {
    const symptom = basis.symptomIn(trial);
    if (symptom) shownBy.set(trial, symptom);
  }
  const shownIn = [...shownBy].map(([trial, symptom]) => (symptom.kind === 'fault' && symptom.part) || trial.part);
  return { ...basis, shownBy, part: earliest(parts, shownIn) };
}

function earliest(parts: string[], among: string[]): string {
  return parts.find((part) => among.includes(part)) ?? '';
}

function mistakeCharges(
  model: Model,
  trials: Trial[],
  { mistakes, comparisons }: Diagnosis,
  { parts }: AssignmentView,
): Charge[] {
  return mistakes.map((mistake) => {
    const { id, rule, explanation, isStub } = mistake;
    const others = mistakes.filter((other) => other !== mistake);
    const symptomIn = (trial: Trial): Symptom | undefined => {
      const without = compare(model, trial, others);
      const reach = without.first && (comparisons.get(trial) ?? compare(model, trial, mistakes)).reach;
      return reach && reach > without.reach ? { kind: 'play', comparison: without } : undefined;
    };
    return chargeOf(parts, { rule, explanation, mistake: id, isStub, symptomIn }, trials);
  });
}

function localisedCharges(
  model: Model,
  trials: Trial[],
  diagnosis: Diagnosis,
  { parts, shares, statements }: AssignmentView,
): Charge[] {
  const [firstPart] = parts;
  const hasFirstPartGames = trials.some(({ part }) => part === firstPart);
  // A later part's game is not charged to a rule that has no points there: its first part would pay for it.
  const mayCharge = (rule: string, { part }: Trial): boolean =>
    part === firstPart ||
    !hasFirstPartGames ||
    model.partOfRule?.(rule) === part ||
    shares.some((share) => share.id === rule && share.part === part);
  return localise(model, diagnosis, firstPart, mayCharge).map(({ rule, trials: failing }) => {
    const isAlwaysFault = failing.every((trial) => diagnosis.comparisons.get(trial)?.first?.kind === 'fault');
    const fault = isAlwaysFault ? failing[0]?.observation.fault : undefined;
    const symptomIn = (trial: Trial): Symptom | undefined => {
      const comparison = diagnosis.comparisons.get(trial) ?? compare(model, trial, diagnosis.mistakes);
      const isAlike = (): boolean =>
        (!fault || trial.observation.fault?.verdict === fault.verdict) &&
        suspectsIn(model, trial, comparison).some(
          ({ event, weight }) => event.rule === rule && weight > LEAST_ALIKE_WEIGHT,
        );
      return failing.includes(trial) || (comparison.first && isAlike()) ? { kind: 'play', comparison } : undefined;
    };
    const explanation = fault
      ? `${fault.description}.\n${statements[rule]}`
      : `Your games first go wrong at this rule: ${statements[rule]}`;
    return chargeOf(
      parts,
      { rule, explanation, mistake: fault?.stub, isStub: fault?.stub !== undefined, symptomIn },
      failing,
    );
  });
}
