// From failed games to charges. docs/diagnosis.md walks through an example.

import type { Model, Player } from '../../api/model.ts';
import { isGenerated, type Scenario } from '../../api/scenario.ts';
import type { Charge, Trial } from '../../api/trial.ts';
import { finishApart, playApart } from './apart.ts';
import { chargesOf, earliest, type Inquiry } from './charges.ts';
import { departureOf } from './departures.ts';
import type { Diagnosis } from './diagnose.ts';
import { inOriginal, unlessContradicted } from './in-original.ts';
import { byCode, byOmission, inShadowOfRoot } from './merge.ts';
import { isWrong, type Proof, Prover } from './proof.ts';
import { slipCharge } from './slips.ts';
import { isSpoiltByStub } from './stubs.ts';
import type { Study } from './study.ts';
import { provedBy, suspectLines } from './suspect-lines.ts';

export interface Blame {
  /** The root cause first. */
  charges: Charge[];
  /** Of the mended program, where there is one. */
  diagnosis: Diagnosis;
  /** Those whose golden is not what the reference gives. */
  departing: Trial[];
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
  const { model, assignment } = inquiry;
  const departures = trials.flatMap((trial) => {
    const departure = departureOf(model, trial);
    return departure ? [{ ...departure, trial }] : [];
  });
  const departing = departures.map(({ trial }) => trial);
  const { charges, ...found } = bench ? await blameInSource(inquiry, trials, bench) : blameInPlay(inquiry, trials);
  // Generated games follow the reference. Where the course's goldens change a rule, those games alone cannot break it.
  const isOverruled = ({ rule, shownBy }: Charge): boolean =>
    departing.some(({ scenario }) => scenario.rules.includes(rule)) &&
    [...shownBy.keys()].every(({ scenario }) => isGenerated(scenario));
  const standing = charges.filter((charge) => !isOverruled(charge));
  // A rule pays once, from the first part in which it fails.
  const paid = standing.map((charge) => {
    const failedParts = standing.flatMap(({ rule, part, isPending }) =>
      rule === charge.rule && !isPending ? [part] : [],
    );
    return { ...charge, part: earliest(assignment.parts, failedParts) || charge.part };
  });
  return { ...found, departing, charges: [...paid, ...departures.flatMap(({ charge }) => charge ?? [])] };
}

function blameInPlay(inquiry: Inquiry, trials: Trial[]): Omit<Blame, 'departing'> {
  const { charges, diagnosis } = chargesOf(inquiry, asJudged(inquiry.model, trials));
  return { diagnosis, charges: inShadowOfRoot(inquiry, byOmission(inquiry, charges)) };
}

async function blameInSource(
  inquiry: Inquiry,
  hasty: Trial[],
  { study, player, scenarios }: Bench,
): Promise<Omit<Blame, 'departing'>> {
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

/** A game whose golden departs from the reference is judged as usual up to there. */
function asJudged(model: Model, trials: Trial[]): Trial[] {
  return trials.flatMap((trial) => (departureOf(model, trial) ?? { agreed: trial }).agreed ?? []);
}
