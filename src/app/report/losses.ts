import { group } from 'd3-array';
import { sum, uniq } from 'es-toolkit';
import { type Cause, type Check, wayOfFailing } from '../../api/findings.ts';
import { listed } from '../../api/words.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { explanationOfDeduction } from './deductions.ts';

export interface Loss {
  points: number;
  /** A rule, or a deduction's reason. */
  name: string;
  explanation: string;
  causes?: Cause[];
}

/** An entry for every point that the machine's score lacks and that is not pending. */
export function lossesOf({ rules, causes, deductions, waived }: Report): Loss[] {
  const lost = (own: Report['rules']): number =>
    sum(own.map((rule) => rule.maxPoints - rule.points - rule.pendingPoints));
  const unexplained = rules.filter(({ id }) => !causes.some(({ rule }) => rule === id));
  const unseen = unexplained.filter(({ standing }) => standing === 'unseen');
  const hindrance = causes.length > 0 ? `, because of ${waived ? 'other faults' : 'the faults above'}` : '';
  return [
    ...[...group(causes, ({ rule }) => rule)].map(([name, own]) => ({
      points: lost(rules.filter(({ id }) => id === name)),
      name,
      explanation: uniq(own.map(({ explanation }) => explanation)).join('\n'),
      causes: own,
    })),
    ...unexplained.flatMap((rule) =>
      rule.standing === 'broken' ? [{ points: lost([rule]), name: rule.id, explanation: rule.statement }] : [],
    ),
    ...deductions.map(({ points, reason, detail }) => ({ points, name: reason, explanation: detail })),
    ...(unseen.length > 0
      ? [
          {
            points: lost(unseen),
            name: 'never seen',
            explanation: `Not seen to work${hindrance}: ${namesOf(unseen, rules)}.`,
          },
        ]
      : []),
  ];
}

/** For a reader: a plain program's scenarios that fail in the same way are one entry. */
export function foldedLossesOf(report: Report): Loss[] {
  const losses = lossesOf(report);
  if (!report.scenariosAreRules) return losses;
  const checks = new Map(report.checks.map((check) => [check.id, check]));
  const checkOf = ({ causes }: Loss): Check | undefined => checks.get(causes?.[0]?.check ?? '');
  const ways = group(losses, (loss) => {
    const check = checkOf(loss);
    return check ? wayOfFailing(check) : loss;
  });
  return [...ways.values()].map((alike) => {
    const [first, ...others] = alike as [Loss, ...Loss[]];
    const name = `${checkOf(first)?.id ?? first.name}${others.length > 0 ? ` and ${others.length} more` : ''}`;
    return { ...first, name, points: sum(alike.map(({ points }) => points)) };
  });
}

/** For the student: the last deduction of each kind also says what it is for. */
export function explainedLossesOf(report: Report): Loss[] {
  return foldedLossesOf(report).map((loss, index, losses) => {
    const remark = losses[index + 1]?.name !== loss.name && explanationOfDeduction(loss.name);
    return remark ? { ...loss, explanation: `${loss.explanation}\n${remark}` } : loss;
  });
}

/** The causes whose failures are worth showing in full. */
export function leadingCauses(report: Report): Cause[] {
  return report.scenariosAreRules ? foldedLossesOf(report).flatMap(({ causes = [] }) => causes) : report.causes;
}

/** A whole part goes by its own name. */
function namesOf(unseen: Report['rules'], all: Report['rules']): string {
  const names = [...group(unseen, ({ part }) => part)].flatMap(([part, own]) => {
    const isWholePart =
      own.length > 6 && all.every((rule) => rule.part !== part || rule.points + rule.pendingPoints === 0);
    return isWholePart ? [`the other rules of ${partName(part)}`] : own.map(({ id }) => id);
  });
  return listed(uniq(names));
}

export function partName(part: string): string {
  return part.length === 1 ? `Part ${part}` : part;
}
