import type { AssignmentView } from '../../api/assignment.ts';
import type { Mistake, Model } from '../../api/model.ts';
import type { Charge, Comparison, Symptom, Trial } from '../../api/trial.ts';
import { compare, sortOf } from './compare.ts';
import { withCrashes } from './crashes.ts';
import { type Diagnosis, diagnose, diagnosisUnder } from './diagnose.ts';
import { firedBy, type Localised, localise } from './localise.ts';
import { isSpoiltByStub, type Stubs } from './stubs.ts';
import { suspectsIn } from './suspects.ts';
import { isMemoryDamage, memoryFaultOf } from './trial.ts';

/** What is the same for every program that one grade looks at: the submission, and copies of it with edits. */
export interface Inquiry {
  model: Model;
  assignment: AssignmentView;
  stubs: Stubs;
}

/** The charges that follow from play alone, the root cause first. */
export function chargesOf(inquiry: Inquiry, trials: Trial[]): { charges: Charge[]; diagnosis: Diagnosis } {
  const { model } = inquiry;
  const sound = trials.filter((trial) => !isMemoryDamage(trial, compare(model, trial)));
  const { diagnosis, estimates } = withoutHalfTruths(inquiry, trials, diagnose(model, sound).mistakes);
  // An empty function that should return a value has undefined behaviour too, but that is the same fault.
  const written = trials.filter((trial) => !inquiry.stubs.has(memoryFaultOf(trial)?.fault.inside ?? ''));
  const ofMemory = model.heuristics?.otherCharges?.(written) ?? [];
  const ofPlay = [
    ...diagnosis.mistakes.map((mistake) => mistakeCharge(inquiry, mistake, diagnosis)),
    ...estimates.map((estimate) => estimateCharge(inquiry, estimate, diagnosis)),
  ];
  const damaged = trials.filter((trial) => isMemoryDamage(trial, diagnosis.comparisons.get(trial) as Comparison));
  const rules = ofPlay.length > 0 ? estimate(inquiry, diagnosis, damaged).map(({ rule }) => rule) : [];
  const charges = withCrashes(model, diagnosis, { trials: damaged, rules }, ofPlay, ofMemory).filter(
    ({ shownBy }) => shownBy.size > 0,
  );
  return { diagnosis, charges };
}

/** A known mistake is named only if no other failure is left for its rule, and it shows where no other fault has struck. */
function withoutHalfTruths(
  inquiry: Inquiry,
  trials: Trial[],
  mistakes: Mistake[],
): { diagnosis: Diagnosis; estimates: Localised[] } {
  const { model, stubs } = inquiry;
  const diagnosis = diagnosisUnder(model, trials, mistakes);
  const failing = [...diagnosis.comparisons].flatMap(([trial, comparison]) =>
    comparison.first && !isMemoryDamage(trial, comparison) && !isSpoiltByStub(model, mistakes, stubs, trial)
      ? [trial]
      : [],
  );
  const sure = failing.filter(
    (trial) => !model.heuristics?.isUnsure?.(trial, diagnosis.comparisons.get(trial) as Comparison),
  );
  const estimates = estimate(inquiry, diagnosis, sure.length + mistakes.length > 0 ? sure : failing);
  const isSymptom = (mistake: Mistake): boolean => {
    const { shownBy, isStub } = mistakeCharge(inquiry, mistake, diagnosis);
    const isAccountedFor = ([trial, symptom]: [Trial, Symptom]): boolean => {
      if (symptom.kind !== 'play') return false;
      const fired = firedBy(symptom.comparison);
      const suspects = suspectsIn(model, trial, symptom.comparison);
      const most = Math.max(...suspects.map(({ weight }) => weight));
      return estimates.some(
        ({ rule, brokenCase = '' }) =>
          fired.has(brokenCase) || suspects.some(({ event, weight }) => event.rule === rule && weight === most),
      );
    };
    return !isStub && [...shownBy].every(isAccountedFor);
  };
  const whole =
    estimates.length === 0
      ? mistakes
      : mistakes.filter((mistake) => !estimates.some(({ rule }) => rule === mistake.rule) && !isSymptom(mistake));
  return whole.length === mistakes.length ? { diagnosis, estimates } : withoutHalfTruths(inquiry, trials, whole);
}

function estimate(
  { model, assignment: { parts, shares } }: Inquiry,
  diagnosis: Diagnosis,
  failing: Trial[],
): Localised[] {
  const [firstPart] = parts;
  const hasFirstPartGames = [...diagnosis.comparisons.keys()].some(({ part }) => part === firstPart);
  // A later part's game is not charged to a rule that has no points there: its first part would pay for it.
  const mayCharge = (rule: string, { part }: Trial): boolean =>
    part === firstPart ||
    !hasFirstPartGames ||
    model.partOfRule?.(rule) === part ||
    shares.some((share) => share.id === rule && share.part === part);
  return localise(model, diagnosis, failing, firstPart, mayCharge);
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

export function earliest(parts: string[], among: string[]): string {
  return parts.find((part) => among.includes(part)) ?? '';
}

export function mistakeCharge(
  { model, assignment, stubs }: Inquiry,
  mistake: Mistake,
  { mistakes, comparisons }: Diagnosis,
): Charge {
  const { id, rule, needsExample, stubOf = '', inside = mistake.stubOf } = mistake;
  const others = mistakes.filter((other) => other !== mistake);
  const symptomIn = (trial: Trial): Symptom | undefined => {
    const without = compare(model, trial, others);
    const reach = without.first && (comparisons.get(trial) ?? compare(model, trial, mistakes)).reach;
    return reach && reach > without.reach ? { kind: 'play', comparison: without } : undefined;
  };
  const isContradictedBy = (trial: Trial): boolean =>
    compare(model, trial, mistakes).reach < compare(model, trial, others).reach;
  const isStub = stubs.has(stubOf);
  const explanation = isStub ? `${stubOf} is ${stubs.get(stubOf)}, so it does nothing.` : mistake.explanation;
  const basis = { rule, explanation, mistake: id, isStub, inside, needsExample, symptomIn, isContradictedBy };
  return chargeOf(assignment.parts, basis, [...comparisons.keys()]);
}

/** What a charge says when only its rule is known. */
export function asEstimate({ statements }: AssignmentView, rule: string): Pick<Charge, 'explanation' | 'isEstimate'> {
  return { explanation: `The rule: ${statements[rule]}`, isEstimate: true };
}

export function estimateCharge(
  { model, assignment, stubs }: Inquiry,
  { rule, trials }: Localised,
  { mistakes, comparisons }: Diagnosis,
): Charge {
  const signOf = (trial: Trial, { first }: Comparison): string =>
    first?.kind === 'fault' ? `${trial.observation.fault?.verdict}` : sortOf(first);
  const signs = new Set(trials.map((trial) => signOf(trial, comparisons.get(trial) as Comparison)));
  const symptomIn = (trial: Trial): Symptom | undefined => {
    const comparison = comparisons.get(trial) ?? compare(model, trial, mistakes);
    const isAlike = (): boolean =>
      signs.has(signOf(trial, comparison)) &&
      (firedBy(comparison).has(rule) || suspectsIn(model, trial, comparison).some(({ event }) => event.rule === rule));
    return trials.includes(trial) || (comparison.first && isAlike()) ? { kind: 'play', comparison } : undefined;
  };
  const { stub, inside = '' } = trials[0]?.observation.fault ?? {};
  const basis =
    stub && stubs.has(inside)
      ? { explanation: `${inside} is ${stubs.get(inside)}, so no game can start.`, mistake: stub, isStub: true, inside }
      : asEstimate(assignment, rule);
  return chargeOf(assignment.parts, { rule, ...basis, symptomIn }, trials);
}
