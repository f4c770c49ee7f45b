import { round, sum } from 'es-toolkit';
import type { Report } from '../../../../core/marking/report-fields.ts';

/** Marks by hand may have decimals, and their sums should not show binary rounding. */
export function rounded(points: number): number {
  return round(points, 2);
}

export function signed(points: number): string {
  return points === 0 ? '0' : `${points < 0 ? '−' : '+'}${Math.abs(points)}`;
}

/** What the total is out of. Extra credit is beyond it, and a run of only some rules has no marks by hand. */
export function possibleOf({ maxScore, manual, partial }: Report): number {
  return rounded(maxScore + sum(manual.map(({ maxPoints, isExtra }) => (isExtra || partial ? 0 : maxPoints))));
}

/** The marks that a person has yet to give. */
export function awaitedMarksOf({ manual, partial }: Report): Report['manual'] {
  return manual.filter(({ points, isExtra }) => points === null && !isExtra && !partial);
}
