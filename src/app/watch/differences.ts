// What one report has that an earlier one had not. Both are redacted, so nothing here can tell more than they do.

import { rollup } from 'd3-array';
import { sumBy } from 'es-toolkit';
import type { Report } from '../../core/marking/report-fields.ts';

/** `checked`: it was pending and is now earned. `unseen`: another fault now keeps it from showing. */
export type Movement = 'mended' | 'checked' | 'broke' | 'unseen' | 'pending';

export interface Difference {
  movement: Movement;
  /** A rule, or a deduction's reason. */
  id: string;
  /** As the report names it. */
  name: string;
  /** What it did to the score. */
  points: number;
}

/** The worst first. A rule with a share in several parts stands as its worst. */
const STANDINGS = ['broken', 'unseen', 'pending', 'earned'] as const;
type Standing = (typeof STANDINGS)[number];

export function differencesBetween(before: Report, after: Report): Difference[] {
  return [...ruleDifferences(before, after), ...deductionDifferences(before, after)];
}

function ruleDifferences(before: Report, after: Report): Difference[] {
  const earlier = standingsOf(before);
  return [...standingsOf(after)].flatMap(([id, now]) => {
    // A rule that the assignment has just gained was neither mended nor broken.
    const was = earlier.get(id);
    if (!was) return [];
    const points = now.points - was.points;
    const isRevalued = now.maxPoints !== was.maxPoints;
    if (was.standing === now.standing && (points === 0 || isRevalued)) return [];
    const check = after.scenariosAreRules && after.checks.find(({ rules }) => rules.includes(id));
    return [{ movement: movementOf(was.standing, now.standing, points), id, name: check ? check.id : id, points }];
  });
}

function movementOf(was: Standing, now: Standing, points: number): Movement {
  if (now === 'earned' || (was === now && points > 0)) return was === 'pending' ? 'checked' : 'mended';
  return now === 'broken' ? 'broke' : now;
}

function standingsOf({ rules }: Report): Map<string, { standing: Standing; points: number; maxPoints: number }> {
  return rollup(
    rules,
    (shares) => ({
      standing: STANDINGS.find((one) => shares.some(({ standing }) => standing === one)) ?? 'earned',
      points: sumBy(shares, ({ points }) => points),
      maxPoints: sumBy(shares, ({ maxPoints }) => maxPoints),
    }),
    ({ id }) => id,
  );
}

function deductionDifferences(before: Report, after: Report): Difference[] {
  const reasons = new Set([...before.deductions, ...after.deductions].map(({ reason }) => reason));
  return [...reasons].flatMap((id) => {
    const [was, now] = [before, after].map(({ deductions }) => deductions.filter(({ reason }) => reason === id));
    const points = sumBy(was ?? [], (one) => one.points) - sumBy(now ?? [], (one) => one.points);
    return points === 0 ? [] : [{ movement: points > 0 ? 'mended' : 'broke', id, name: id, points } as const];
  });
}
