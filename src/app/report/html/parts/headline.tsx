import { group } from 'd3-array';
import { sum } from 'es-toolkit';
import type { VNode } from 'preact';
import { visible } from '../../../../api/visible.ts';
import { count, listed } from '../../../../api/words.ts';
import type { Report } from '../../../../core/marking/report-fields.ts';
import { partName } from '../../losses.ts';
import { awaitedMarksOf, possibleOf, rounded, signed } from './points.ts';

const REMARKS: Partial<Record<Report['status'], string>> = {
  'needs-review': 'waits for a person',
  'not-built': 'not built',
};

/** The total, out of what is possible, and what it is made of. */
export function Headline({ report }: { report: Report }): VNode {
  const { score, total, status } = report;
  if (score === null)
    return (
      <>
        <p class="score wait">No score</p>
        <p>The grader failed. This says nothing about the submission.</p>
      </>
    );
  const [possible, awaited, remark] = [possibleOf(report), awaitedMarksOf(report), REMARKS[status]];
  const tone = remark ? 'wait' : (total ?? 0) >= possible ? 'good' : '';
  const toCome = count(rounded(sum(awaited.map(({ maxPoints }) => maxPoints))), 'point');
  return (
    <>
      <p class={`score ${tone}`}>
        {`${total ?? '?'}/${possible}`}
        {awaited.length > 0 && <small class="soft"> so far</small>}
      </p>
      <p id="makeup">{visible([...makeupOf(report), remark].filter(Boolean).join(' · '))}</p>
      {awaited.length > 0 && (
        <p class="soft">
          A person has yet to mark {visible(listed(awaited.map(({ id }) => id)))}, for up to {toCome}.
        </p>
      )}
    </>
  );
}

function makeupOf({
  score,
  maxScore,
  rules,
  scenariosAreRules,
  deductions,
  override,
  manual,
  adjustment,
  late,
}: Report): string[] {
  const parts = [...group(scenariosAreRules ? [] : rules, ({ part }) => part)].map(
    ([part, own]) =>
      `${partName(part)} ${sum(own.map(({ points }) => points))}/${sum(own.map(({ maxPoints }) => maxPoints))}`,
  );
  const deducted = sum(deductions.map(({ points }) => points));
  const byStaff = [
    ...manual.flatMap(({ id, points, maxPoints, isExtra }) =>
      points === null ? [] : [`${id} ${isExtra ? signed(points) : `${points}/${maxPoints}`}`],
    ),
    ...(adjustment ? [`adjusted ${signed(adjustment.points)}`] : []),
    ...(late ? [`late ${signed(-late.points)}`] : []),
  ];
  const sources = override ? ['set by staff'] : [...parts, ...(deducted > 0 ? [`deducted ${signed(-deducted)}`] : [])];
  if (manual.length === 0 && byStaff.length === 0) return sources;
  return [`Score ${score}/${maxScore}${sources.length > 0 ? ` (${sources.join(', ')})` : ''}`, ...byStaff];
}
