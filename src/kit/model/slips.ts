import type { Charge, Comparison, Symptom, Trial } from '../../api/trial.ts';
import { earliest, estimateCharge, type Inquiry, mistakeCharge } from './charges.ts';
import { type Diagnosis, diagnosisUnder, nearestMistake } from './diagnose.ts';
import { isBlemished, twinsIn, type Version, worseGames } from './proof.ts';
import { type Effect, struckRule, struckSteps } from './struck-rule.ts';

/**
 * The one charge for a proved cause. It is worked out on the program with no other proved cause in it, so that it is the
 * same whatever else the student has mended. `rest` is the diagnosis of the mended program.
 */
export function slipCharge(inquiry: Inquiry, alone: Version, mended: Version, rest: Diagnosis, effect: Effect): Charge {
  const { model, assignment } = inquiry;
  const twinOf = twinsIn(mended);
  const failing = worseGames(model, alone, mended);
  const own = failing.filter((trial) => !isBlemished(twinOf(trial) ?? trial) || !twinOf(trial));
  const mendedIn = effect.survey.mends[effect.index]?.edit.family.site.function.name;
  const [ofMemory] = (model.heuristics?.otherCharges?.(own, mendedIn) ?? []).filter(({ shownBy }) => shownBy.size > 0);
  const diagnosis = diagnosisUnder(model, alone.trials, rest.mistakes);
  const comparisonOf = (trial: Trial): Comparison => diagnosis.comparisons.get(trial) as Comparison;
  const goal = (trial: Trial): number =>
    rest.comparisons.get(twinOf(trial) as Trial)?.reach ?? Number.POSITIVE_INFINITY;
  const misplayed = alone.trials.filter((trial) => comparisonOf(trial).reach < goal(trial));
  const symptoms = misplayed.map((trial): [Trial, Symptom] => [
    trial,
    { kind: 'play', comparison: comparisonOf(trial) },
  ]);

  // A leak beside wrong play is the lesser fault; undefined behaviour is the greater.
  const isUndefined = ofMemory && [...ofMemory.shownBy.values()].some(({ kind }) => kind !== 'leak');
  if (ofMemory && (isUndefined || misplayed.length === 0)) {
    const shownBy = new Map([...symptoms, ...ofMemory.shownBy]);
    return {
      ...ofMemory,
      shownBy,
      part: earliest(assignment.parts, [ofMemory.part, ...misplayed.map(({ part }) => part)]),
    };
  }
  // A known mistake is told only if it is the whole truth. One that comes near still shows the rule.
  const { mistake, isWhole } = nearestMistake(model, diagnosis, goal) ?? {};
  if (mistake && isWhole)
    return mistakeCharge(inquiry, mistake, diagnosisUnder(model, alone.trials, [...rest.mistakes, mistake]));
  const trials = misplayed.length > 0 ? misplayed : failing;
  const firstPart = earliest(
    assignment.parts,
    trials.map(({ part }) => part),
  );
  const rule =
    mistake?.rule ??
    struckRule(
      model,
      diagnosis,
      trials.filter(({ part }) => part === firstPart),
      effect,
    );
  return { ...estimateCharge(inquiry, { rule, trials }, diagnosis), struck: struckSteps(effect) };
}
