// From failed games to charges. docs/diagnosis.md walks through an example.

import type { Model, Player } from '../../api/model.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { Charge, Trial } from '../../api/trial.ts';
import { finishApart, playApart } from './apart.ts';
import { assuming } from './assuming.ts';
import { chargesOf, earliest, type Inquiry } from './charges.ts';
import type { Diagnosis } from './diagnose.ts';
import { inOriginal, unlessContradicted } from './in-original.ts';
import { byCode, byOmission, inShadowOfRoot } from './merge.ts';
import { otherRulesIn, withLinesFrom } from './other-rules.ts';
import { isWrong, type Proof, Prover } from './proof.ts';
import { slipCharge } from './slips.ts';
import { isSpoiltByStub } from './stubs.ts';
import type { Study } from './study.ts';
import { provedBy, suspectLines } from './suspect-lines.ts';
import { heldTo } from './trial.ts';

export interface Blame {
  /** The root cause first. */
  charges: Charge[];
  /** Of the mended program, where there is one. */
  diagnosis: Diagnosis;
  /** The program with its proved causes mended. */
  mended?: Player<unknown>;
  /** Edits were called for, and no copy of the source with them would compile. */
  wasUneditable?: boolean;
}

/** A submission with source, and the scenarios that an edited copy of it has to play. */
export interface Bench {
  study: Study;
  player: Player<unknown>;
  scenarios: Scenario[];
}

export async function blame(inquiry: Inquiry, trials: Trial[], bench?: Bench): Promise<Blame> {
  const { charges, ...found } = bench ? await blameWithSource(inquiry, trials, bench) : blameInPlay(inquiry, trials);
  // A rule pays once, from the first part in which it fails.
  const paid = charges.map((charge) => {
    const failedParts = charges.flatMap(({ rule, part, isPending }) =>
      rule === charge.rule && !isPending ? [part] : [],
    );
    return { ...charge, part: earliest(inquiry.assignment.parts, failedParts) || charge.part };
  });
  return { ...found, charges: paid };
}

/**
 * Edits mend slips. A wrong constant may be used in many places, and another year's rule may be far from this year's, so
 * unless one edit each accounts for the faults, those are charged as play shows them and the rest is judged around them.
 */
async function blameWithSource(inquiry: Inquiry, trials: Trial[], bench: Bench): Promise<Blame> {
  const byEdits = await blameByEdits(inquiry, trials, bench);
  const isNeat = byEdits.charges.every(({ proof }) => proof?.isWhole && proof.fixes.length === 1);
  if (isNeat && byEdits.charges.length <= 1) return byEdits;
  const other = otherRulesIn(inquiry, trials);
  if (other.mistakes.length === 0) return byEdits;
  const model = assuming(inquiry.model, other.mistakes);
  const rest = await blameByEdits({ ...inquiry, model }, trials, bench);
  const charges = [
    ...byOmission(
      inquiry,
      other.charges.map((charge) => withLinesFrom(byEdits.charges, charge)),
    ),
    ...rest.charges.map((charge) => ({
      ...charge,
      symptomIn: (trial: Trial) => charge.symptomIn(heldTo(model, trial)),
    })),
  ];
  if (isNeat && byEdits.charges.length < charges.length) return byEdits;
  const diagnosis = { ...rest.diagnosis, mistakes: [...other.mistakes, ...rest.diagnosis.mistakes] };
  return { ...rest, charges, diagnosis };
}

function blameInPlay(inquiry: Inquiry, trials: Trial[]): Blame {
  const { charges, diagnosis } = chargesOf(inquiry, asJudged(inquiry.model, trials));
  return { diagnosis, charges: inShadowOfRoot(inquiry, byOmission(inquiry, charges)) };
}

async function blameByEdits(inquiry: Inquiry, hasty: Trial[], { study, player, scenarios }: Bench): Promise<Blame> {
  const { model, stubs } = inquiry;
  const judged = asJudged(model, hasty);
  const fair = judged.filter((trial) => !isSpoiltByStub(model, model.mistakes, stubs, trial));
  const needsEdits = fair.some((trial) => isWrong(model, trial)) && !stubs.has('NewGame');
  const survey = needsEdits ? await study.survey(fair) : undefined;
  const wasUneditable = needsEdits && !survey?.screen.canEdit;
  if (!survey) return { ...blameInPlay(inquiry, await finishApart(player, hasty)), wasUneditable };

  const prover = new Prover(model, study.program, async (copy) => asJudged(model, await playApart(copy, scenarios)));
  const [{ original, proof }, mendedRuns, listing] = await Promise.all([
    prover.prove(survey, { player, trials: judged }, async () => asJudged(model, await finishApart(player, hasty))),
    survey.mendedRuns,
    study.listing(),
  ]);
  const { charges: unproved, diagnosis } = chargesOf(inquiry, (proof?.mended ?? original).trials);
  const proved = (proof?.slips ?? []).map(({ mend, index, alone }): Charge => {
    const charge = slipCharge(inquiry, alone, (proof as Proof).mended, diagnosis, { survey, mendedRuns, index });
    return { ...charge, ...provedBy(mend, listing) };
  });
  const unfinished =
    proof?.slips.flatMap(({ mend }) =>
      mend.lacksCondition ? (provedBy(mend, listing).lines ?? []).slice(0, 1) : [],
    ) ?? [];
  const suspected = inShadowOfRoot(inquiry, unproved).map((charge) => ({
    ...charge,
    lines: [...unfinished, ...suspectLines(charge, survey, mendedRuns, listing)],
  }));
  // Code that we made up may be half right, and further edits may only make up for it.
  const trustsAllBut = (own: number): boolean =>
    survey.isComplete && !proof?.slips.some(({ mend }, index) => index !== own && mend.edit.family.isMadeUp);
  const shown = [...proved, ...suspected].map((charge, index) =>
    proof
      ? inOriginal(unlessContradicted(inquiry.assignment, charge, original), original, trustsAllBut(index))
      : charge,
  );
  return {
    diagnosis,
    wasUneditable,
    mended: proof?.mended.player,
    charges: byOmission(inquiry, byCode(inquiry, shown, survey)),
  };
}

function asJudged(model: Model, trials: Trial[]): Trial[] {
  return trials.map((trial) => heldTo(model, trial));
}
