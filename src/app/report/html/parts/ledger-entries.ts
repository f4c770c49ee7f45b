import { sum } from 'es-toolkit';
import { count } from '../../../../api/words.ts';
import type { Report } from '../../../../core/marking/report-fields.ts';
import { explainedLossesOf, type Loss } from '../../losses.ts';
import { failedChecksOf } from './failed-checks.ts';
import { rounded } from './points.ts';

export interface Entry {
  /** Signed. Null for a mark that is not yet given. */
  points: number | null;
  name: string;
  explanation: string;
  /** The failure that shows it. */
  check?: string;
  /** A part of the mark above it. */
  isItem?: boolean;
}

/** Every step from the most that the machine awards to the total. With `maxScore` they add up to it. */
export function entriesOf(report: Report): Entry[] {
  const { maxScore, override, adjustment, late, score, total } = report;
  const pending = sum(report.rules.map(({ pendingPoints }) => pendingPoints));
  const entries = lossEntries(report, pending);
  const stepTo = (target: number): number => rounded(target - maxScore - sum(entries.map(({ points }) => points ?? 0)));

  if (pending > 0)
    entries.push({ points: -pending, name: 'pending', explanation: 'Not lost: a person will check these.' });
  if (stepTo(0) > 0) entries.push({ points: stepTo(0), name: 'floor', explanation: 'A score is never below 0.' });
  if (override)
    entries.push({
      points: stepTo(score ?? 0),
      name: 'set by staff',
      explanation: `The score is set to ${score}. ${override.reason}`,
    });
  entries.push(...report.manual.flatMap(markEntries));
  if (adjustment)
    entries.push({ points: adjustment.points, name: 'adjusted by staff', explanation: adjustment.reason });
  if (late) entries.push({ points: -late.points, name: 'late', explanation: `${count(late.days, 'day')} late.` });
  if (total === 0 && stepTo(0) > 0)
    entries.push({ points: stepTo(0), name: 'floor', explanation: 'A total is never below 0.' });
  return entries;
}

function lossEntries(report: Report, pending: number): Entry[] {
  if (report.checks.length === 0) {
    const lost = report.maxScore - sum(report.rules.map(({ points }) => points)) - pending;
    return lost > 0
      ? [{ points: -lost, name: 'not graded', explanation: 'Nothing could be run; the cause is above.' }]
      : [];
  }
  const failed = failedChecksOf(report);
  const checkOf = ({ name, causes = [] }: Loss): string | undefined =>
    (failed.find(({ id }) => id === causes[0]?.check) ?? failed.find(({ rules }) => rules.includes(name)))?.id;
  return explainedLossesOf(report).map((loss) => ({
    points: -loss.points,
    name: loss.name,
    explanation: loss.explanation,
    check: checkOf(loss),
  }));
}

function markEntries({ id, points, maxPoints, isExtra, start = 0, items = [] }: Report['manual'][number]): Entry[] {
  const range = `${isExtra ? 'extra credit of up to' : 'out of'} ${maxPoints}`;
  if (points === null) return [{ points, name: id, explanation: `Left to a person, ${range}.` }];
  if (items.length === 0) return [{ points, name: id, explanation: `Given by a person, ${range}.` }];
  const excess = rounded(start + sum(items.map((item) => item.points)) - points);
  const limit = excess > 0 ? `This mark is never above ${maxPoints}.` : 'This mark is never below 0.';
  return [
    { points: start, name: id, explanation: `Given by a person: ${points}, ${range}. It starts at ${start}.` },
    ...[...items, ...(excess === 0 ? [] : [{ points: -excess, text: limit }])].map((item) => ({
      points: item.points,
      name: '',
      explanation: item.text,
      isItem: true,
    })),
  ];
}
