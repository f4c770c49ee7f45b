import { sumBy, uniq } from 'es-toolkit';
import { type Check, isFailure, type Question } from '../../api/findings.ts';
import { count, listed } from '../../api/words.ts';
import type { Assignment } from '../assignment.ts';
import { PENDING_POINTS, reviewFields, UNEXPLAINED_LOSS, unexplainedLossQuestions } from './report.ts';
import type { Report } from './report-fields.ts';
import { scoreOf, totalOf } from './score.ts';
import { questionsLeft } from './with-marks.ts';

const MOST_RULES_NAMED = 6;

/**
 * The machine's report with the points of each waived rule given. It goes before `redact` and `withMarks`. For a plain
 * program the assignment must be a plan's, in which each name has become a rule.
 */
export function withWaivers(report: Report, { waive, shares }: Pick<Assignment, 'waive' | 'shares'>): Report {
  const waived = report.partial ? waive.filter((id) => report.rules.some((rule) => rule.id === id)) : waive;
  if (waived.length === 0) return report;
  const worth = sumBy(report.score === null ? shares : report.rules, ({ id, maxPoints }) =>
    waived.includes(id) ? maxPoints : 0,
  );
  const whose = waived.length > 1 ? 'their' : 'its';
  const notes = [
    ...report.notes,
    `Staff waived ${listed(waived)}, so everyone gets ${whose} ${count(worth, 'point')}.`,
  ];
  if (report.score === null) return { ...report, waived, notes };

  const rules = report.rules.map((rule): Report['rules'][number] =>
    waived.includes(rule.id) ? { ...rule, points: rule.maxPoints, pendingPoints: 0, standing: 'earned' } : rule,
  );
  const score = scoreOf(rules, report.deductions);
  const questions = questionsAfter(report, rules, waived);
  const isSettled = report.status === 'needs-review' && questions.length === 0 && report.problem === null;
  return {
    ...report,
    status: isSettled ? 'graded' : report.status,
    score,
    total: totalOf(score, [], 0),
    waived,
    rules,
    checks: report.checks.map((check) => uncharged(check, waived)),
    brokenRules: report.brokenRules.filter((id) => !waived.includes(id)),
    causes: report.causes.filter(({ rule }) => !waived.includes(rule)),
    hintDraft: isSettled ? null : report.hintDraft,
    ...reviewFields(questions),
    notes: [...notes, ...notesOnHindrance(report, rules, waived)],
  };
}

/** It did not pass, and all that it could have cost is waived. */
export function isWaived(check: Check, { waived = [] }: Pick<Report, 'waived'>): boolean {
  return (isFailure(check) || check.verdict === 'undetermined') && isAllWaived(check.rules, waived);
}

function isAllWaived(rules: string[], waived: string[]): boolean {
  return rules.length > 0 && rules.every((id) => waived.includes(id));
}

/** It keeps its verdict, which is still true of the program, and its place, by which a hidden one is numbered. */
function uncharged(check: Check, waived: string[]): Check {
  if (isWaived(check, { waived })) return { ...check, scored: false };
  return isFailure(check) ? { ...check, rules: check.rules.filter((id) => !waived.includes(id)) } : check;
}

function questionsAfter(report: Report, rules: Report['rules'], waived: string[]): Question[] {
  return questionsLeft(report, rules).flatMap((question) => {
    // By all the causes, since a waived fault hides as much work as it did before.
    if (question.kind === UNEXPLAINED_LOSS) return unexplainedLossQuestions(rules, report.causes);
    if (question.kind === PENDING_POINTS) return rules.some(({ pendingPoints }) => pendingPoints > 0) ? [question] : [];
    return isAllWaived(question.rules ?? [], waived) ? [] : [question];
  });
}

/** A waived fault is no longer among the causes, so nothing else would say why other rules were never seen. */
function notesOnHindrance({ causes, checks }: Report, rules: Report['rules'], waived: string[]): string[] {
  const faults = causes.filter(({ rule }) => waived.includes(rule));
  const unseen = uniq(rules.flatMap(({ id, standing }) => (standing === 'unseen' ? [id] : [])));
  if (faults.length === 0 || unseen.length === 0) return [];
  const faulty = listed(uniq(faults.map(({ rule }) => rule)));
  const lost = unseen.length > MOST_RULES_NAMED ? count(unseen.length, 'other rule') : listed(unseen);
  // Notes are not redacted, and the explanation of a hidden failure could give its board away.
  const told = faults.filter(({ check }) => !checks.some(({ id, hidden }) => hidden && id === check));
  const why = `The program still breaks ${faulty}, which may be why ${lost} could not be tested. A rule earns its points only when it is seen to work or is itself waived.`;
  return [[why, ...uniq(told.map(({ explanation }) => explanation))].join('\n')];
}
