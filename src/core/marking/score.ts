import { group } from 'd3-array';
import { sum } from 'es-toolkit';
import type { Share } from '../../api/assignment.ts';
import { type Check, type Findings, isFailure } from '../../api/findings.ts';
import type { RuleResult } from './report-fields.ts';

export interface Score {
  score: number;
  maxScore: number;
  rules: RuleResult[];
}

/** All the arithmetic of a grade. Of a partial run, only the shares that were tested or charged count. */
export function score(
  findings: Pick<Findings, 'checks' | 'coverage' | 'deductions'>,
  shares: Share[],
  isPartial: boolean,
): Score {
  const charges = findings.checks.flatMap((check) => (check.scored ? check.rules.map((id) => ({ id, check })) : []));
  const checksByShare = group(charges, ({ id, check }) => shareFor(shares, id, check.part));
  const coverageByShare = group(findings.coverage, ({ id, part }) => shareFor(shares, id, part));
  const rules = shares.flatMap((share): RuleResult[] => {
    const standing = standingOf(
      checksByShare.get(share)?.map(({ check }) => check) ?? [],
      coverageByShare.get(share)?.map(({ seen }) => seen) ?? [],
    );
    if (!standing && isPartial) return [];
    const points = standing === 'earned' ? share.maxPoints : 0;
    // A share that the whole suite never tests is the suite's gap, so it is neither given nor lost.
    const pendingPoints = (standing ?? 'pending') === 'pending' ? share.maxPoints : 0;
    return [
      {
        id: share.id,
        part: share.part,
        points,
        maxPoints: share.maxPoints,
        pendingPoints,
        standing: standing ?? 'pending',
      },
    ];
  });
  return { score: scoreOf(rules, findings.deductions), maxScore: sum(rules.map(({ maxPoints }) => maxPoints)), rules };
}

/** The most that the machine awards. */
export function maxScoreOf(shares: Share[]): number {
  return sum(shares.map(({ maxPoints }) => maxPoints));
}

export function scoreOf(rules: RuleResult[], deductions: Findings['deductions']): number {
  return Math.max(0, sum(rules.map(({ points }) => points)) - sum(deductions.map(({ points }) => points)));
}

/** Marks by hand may have decimals, and their sum should not show binary rounding. */
export function totalOf(score: number, manual: (number | null)[], latePoints: number): number {
  return Math.max(0, Math.round((score + sum(manual.map(Number)) - latePoints) * 100) / 100);
}

/** A rule's share in the given part, or else its first. */
function shareFor<Entry extends Share>(shares: Entry[], id: string, part: string): Entry | undefined {
  return shares.find((share) => share.id === id && share.part === part) ?? shares.find((share) => share.id === id);
}

function standingOf(checks: Check[], seen: boolean[]): RuleResult['standing'] | undefined {
  if (checks.some(isFailure)) return 'broken';
  if (seen.length > 0 && !seen.includes(true)) return 'unseen';
  if (checks.some((check) => check.verdict === 'undetermined')) return 'pending';
  return seen.length > 0 ? 'earned' : undefined;
}
