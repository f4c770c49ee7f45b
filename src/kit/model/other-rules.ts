// Faults that are no slips: a wrong constant, or a rule as another year or the handout has it.

import type { Mistake } from '../../api/model.ts';
import type { Charge, Trial } from '../../api/trial.ts';
import { chargesOf, type Inquiry } from './charges.ts';
import { diagnose, narrowed } from './diagnose.ts';

/** Those that play shows. They are looked for alone, which is quick, and must then stand beside the whole catalogue. */
export function otherRulesIn(inquiry: Inquiry, trials: Trial[]): { mistakes: Mistake[]; charges: Charge[] } {
  const { model } = inquiry;
  const likely = diagnose(narrowed(model, isNoSlip), trials).mistakes;
  if (likely.length === 0) return { mistakes: [], charges: [] };
  const { charges, diagnosis } = chargesOf(
    { ...inquiry, model: { ...model, mistakes: [...likely, ...model.mistakes] } },
    trials,
  );
  const own = charges.filter(({ mistake }) => diagnosis.mistakes.some((one) => one.id === mistake && isNoSlip(one)));
  return { mistakes: diagnosis.mistakes.filter(({ id }) => own.some(({ mistake }) => mistake === id)), charges: own };
}

function isNoSlip({ isOtherRules, constant }: Mistake): boolean {
  return isOtherRules === true || constant !== undefined;
}

/** The charge with the place where an edit mended it, or a part of it. */
export function withLinesFrom(byEdits: Charge[], charge: Charge): Charge {
  const proved = byEdits.filter(({ proof }) => proof);
  const told = proved.find(({ explanation }) => explanation.split('\n').includes(charge.explanation));
  const { lines = [], proof } = told ?? proved.find(({ rule }) => rule === charge.rule) ?? {};
  return { ...charge, lines, proof: proof && { ...proof, isWhole: proof.isWhole && told !== undefined } };
}
