// Charges that are one cause.

import { group } from 'd3-array';
import { maxBy, partition, uniq, zip } from 'es-toolkit';
import type { AssignmentView } from '../../api/assignment.ts';
import type { Model } from '../../api/model.ts';
import type { SourceLine } from '../../api/source.ts';
import type { Charge, Symptom, Trial } from '../../api/trial.ts';
import { isBeside, placeOfSite } from '../cpp/edits/lines.ts';
import { sitesRunIn } from '../cpp/edits/suspicion.ts';
import type { Inquiry } from './charges.ts';
import { showsAfter } from './localise.ts';
import type { Survey } from './study.ts';
import { keyOf } from './trial.ts';

/** Edits in one function and this many lines apart, or fewer, are taken to mend one cause. */
const MOST_LINES_APART = 3;

/** One omission that is repeated in functions which are written alike. The game says which those are. */
export function byOmission({ model, assignment }: Inquiry, charges: Charge[]): Charge[] {
  const omissions = group(charges, (charge) => model.heuristics?.omissionOf?.(charge) ?? charge);
  return [...omissions.values()].flatMap((alike) => merged(assignment, alike));
}

/**
 * Charges that point at the same code are one. An estimate or a leak whose games all run the code of an earlier cause that is not
 * proved may be that cause's doing, so it is left to a person.
 */
export function byCode({ model, assignment }: Inquiry, charges: Charge[], survey: Survey): Charge[] {
  const causes: Charge[][] = [];
  const isVague = (charge: Charge): boolean => !charge.proof && (charge.isEstimate || isIdle(model, charge));
  for (const charge of partition(charges, (one) => one.isEstimate === true || !isVague(one)).flat()) {
    const alike = causes.find((cause) => cause.some((other) => shareCode(charge, other)));
    const mayFollow = (other: Charge): boolean =>
      isVague(charge) || (isLeak(charge) && !charge.proof && (isVague(other) || isCrash(other)));
    const isShadowed = causes
      .flat()
      .some((other) => !other.proof && mayFollow(other) && runsThrough(charge, other, survey));
    if (alike) alike.push(charge);
    else causes.push([isShadowed ? { ...charge, isPending: true } : charge]);
  }
  return causes.flatMap((cause) => merged(assignment, cause));
}

/**
 * Without a proof, nothing shows that a second estimate is not the first one's doing; nor a known mistake, if it shows
 * only after that rule has fired.
 */
export function inShadowOfRoot({ model }: Inquiry, charges: Charge[]): Charge[] {
  const root = charges.find(({ isEstimate }) => isEstimate) ?? charges.find((charge) => isIdle(model, charge));
  const follows = (symptom: Symptom): boolean => showsAfter(symptom, root?.rule ?? '');
  const isShadowed = (charge: Charge): boolean =>
    charge !== root && !charge.isStub && (charge.isEstimate === true || [...charge.shownBy.values()].every(follows));
  return charges.map((charge) => (isShadowed(charge) ? { ...charge, isPending: true } : charge));
}

/** A function that does nothing, though it is not empty, is no better understood than an estimate. */
function isIdle(model: Model, { mistake, isStub }: Charge): boolean {
  return !isStub && model.mistakes.some(({ id, stubOf }) => id === mistake && stubOf);
}

function isLeak({ shownBy }: Charge): boolean {
  return [...shownBy.values()].every(({ kind }) => kind === 'leak');
}

function isCrash({ shownBy }: Charge): boolean {
  return [...shownBy.values()].some(({ kind }) => kind === 'fault');
}

function shareCode(a: Charge, b: Charge): boolean {
  const [[first], [other]] = [a.lines ?? [], b.lines ?? []];
  // Two findings of a sanitizer are told apart by their own lines, and cost one rule anyway.
  if (!first || !other || a.isStub || b.isStub || (a.rule === b.rule && !a.isEstimate && !b.isEstimate)) return false;
  // A leak points at where the block was made, which says nothing of what is wrong there.
  if ([a, b].some((charge) => !charge.proof && isLeak(charge))) return false;
  const isNear = (one: SourceLine, two: SourceLine): boolean =>
    one.file === two.file && one.function === two.function && Math.abs(one.line - two.line) <= MOST_LINES_APART;
  // Two proofs are one cause if the same place would do for both, and two guesses if they suspect it. A known mistake stands by itself.
  const isGuess = (charge: Charge): boolean => charge.isEstimate === true || (!charge.proof && isCrash(charge));
  if (!(a.proof && b.proof) && !(isGuess(a) && isGuess(b))) return isNear(first, other);
  return Boolean(a.lines?.some((line) => isNear(line, other)) || b.lines?.some((line) => isNear(line, first)));
}

function runsThrough(
  { shownBy }: Charge,
  { lines: [line] = [], isStub }: Charge,
  { screen, trials, runs }: Survey,
): boolean {
  const keys = new Set([...shownBy.keys()].map(keyOf));
  const sites = screen.palette.plan.sites.filter((site) => line && isBeside(placeOfSite(site), line));
  const clear = runs.filter(
    (run, index) => keys.has(keyOf(trials[index] as Trial)) && !sites.some(({ id }) => sitesRunIn(run).has(id)),
  );
  return !isStub && line !== undefined && clear.length < 2;
}

/**
 * The dearest rule pays, so that mending only a part of the cause cannot lower the score. A dearer one that shows only with
 * a part mended may be a second slip or the doing of our edit, so it is left to a person.
 */
function merged({ shares }: AssignmentView, charges: Charge[]): Charge[] {
  const worthOf = ({ rule, part }: Charge): number =>
    shares.find((share) => share.id === rule && share.part === part)?.maxPoints ?? 0;
  const pointsOf = (charge: Charge): number => (charge.isPending ? -1 : worthOf(charge));
  // Beside an estimate of the same cause, a known mistake is at most half the truth.
  const estimates = charges.filter(({ isEstimate, isPending }) => isEstimate && !isPending);
  const isHalfTrue = ({ isEstimate, proof, rule, shownBy }: Charge): boolean =>
    !isEstimate &&
    estimates.some((estimate) => (proof ? estimate.rule === rule : !estimate.proof)) &&
    [...shownBy.values()].every(({ kind }) => kind === 'play');
  const mayBeOurs = ({ isMasked }: Charge): boolean => isMasked === true && charges.some((other) => !other.isMasked);
  const telling = charges.filter((charge) => !isHalfTrue(charge) && !mayBeOurs(charge));
  const payer = maxBy(
    telling.length > 0 ? telling : charges.filter((charge) => !mayBeOurs(charge)),
    pointsOf,
  ) as Charge;
  const isDearer = (charge: Charge): boolean => (charge.proof ? worthOf(charge) : pointsOf(charge)) > pointsOf(payer);
  const [doubted, one] = partition(charges, (charge) => mayBeOurs(charge) && isDearer(charge));
  const told = telling.filter((charge) => charge !== payer && !charge.isEstimate && !charge.isPending);
  return [
    one.length === 1 ? payer : asOne(one, payer, told),
    ...doubted.map((charge) => ({ ...charge, isPending: true })),
  ];
}

/** `told` are the charges whose sentences are kept beside the payer's. */
function asOne(charges: Charge[], payer: Charge, told: Charge[]): Charge {
  const others = charges.filter((charge) => charge !== payer);
  const proofs = charges.flatMap(({ proof }) => proof ?? []);
  return {
    ...payer,
    explanation: uniq([payer, ...told].flatMap(({ explanation }) => explanation.split('\n'))).join('\n'),
    shownBy: new Map(
      [...others.filter(({ isMasked }) => isMasked === payer.isMasked), payer].flatMap(({ shownBy }) => [...shownBy]),
    ),
    own: payer.own ?? payer.shownBy,
    lines: zip(...charges.map(({ lines = [] }) => lines)).flatMap((rank) => rank.flatMap((line) => line ?? [])),
    proof: proofs[0] && {
      ...proofs[0],
      fixes: proofs.flatMap(({ fixes }) => fixes),
      isWhole: charges.every(({ proof }) => proof?.isWhole),
    },
  };
}
