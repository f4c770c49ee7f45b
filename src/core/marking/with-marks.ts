import type { Question } from '../../api/findings.ts';
import type { Assignment } from '../assignment.ts';
import { PENDING_POINTS, pendingPointsQuestion, pendingRulesOf, questionsOf, reviewFields } from './report.ts';
import type { Comment, MarkItem, Report } from './report-fields.ts';
import { scoreOf, totalOf } from './score.ts';

/** What people have decided about one submission. */
export interface Decisions {
  manual?: Record<string, number>;
  /** How those marks came about, where they are made of items. */
  itemised?: Record<string, { start: number; items: MarkItem[] }>;
  adjustment?: { points: number; reason: string };
  comments?: Comment[];
  /** On pending rules: whether each passes. `all` stands for every one not named. */
  verdicts?: Record<string, boolean>;
  override?: { score: number; reason: string };
  /** A person has looked, and the grade stands as it is; in their words. */
  acceptance?: string;
  daysLate?: number;
  /** Further questions for a person. */
  doubts?: Question[];
}

export function withMarks(
  report: Report,
  decisions: Decisions,
  { latePerDay }: Pick<Assignment, 'latePerDay'>,
): Report {
  const { verdicts = {}, override, adjustment, comments = [], daysLate = 0, doubts = [] } = decisions;
  const notes = [...report.notes];
  const rules = report.rules.map((rule): Report['rules'][number] => {
    const passes = rule.standing === 'pending' ? (verdicts[rule.id] ?? verdicts.all) : undefined;
    if (passes === undefined) return rule;
    notes.push(`Staff decided that ${rule.id} ${passes ? 'passes' : 'fails'}.`);
    return { ...rule, points: passes ? rule.maxPoints : 0, pendingPoints: 0, standing: passes ? 'earned' : 'broken' };
  });
  const isAnyDecided = rules.some((rule, index) => rule !== report.rules[index]);
  const marked = isAnyDecided ? scoreOf(rules, report.deductions) : report.score;
  const score = override?.score ?? marked;
  const manual = report.manual.map((item) => ({
    ...item,
    points: decisions.manual?.[item.id] ?? null,
    ...decisions.itemised?.[item.id],
  }));
  const late = daysLate > 0 && latePerDay > 0 ? { days: daysLate, points: daysLate * latePerDay } : null;
  const byStaff = [...manual.map(({ points }) => points), adjustment?.points ?? 0];

  const isAnyPending = rules.some(({ standing }) => standing === 'pending');
  const isSettled = Boolean(override) || (Boolean(decisions.acceptance) && !isAnyPending);
  const open = isAnyDecided ? questionsLeft(report, rules) : questionsOf(report);
  const review = [...(isSettled ? [] : open), ...doubts];
  const keepsStatus = report.status === 'error' ? !override : report.status === 'not-built' && !override;
  return {
    ...report,
    status: keepsStatus
      ? report.status
      : review.length > 0 || (report.problem !== null && !isSettled)
        ? 'needs-review'
        : 'graded',
    score,
    total: score === null ? null : totalOf(score, byStaff, late?.points ?? 0),
    late,
    override: override ? { was: marked, reason: override.reason } : null,
    ...(adjustment && { adjustment }),
    rules,
    manual,
    ...(comments.length > 0 && { comments }),
    ...reviewFields(review),
    notes: [...new Set(notes)],
  };
}

/** Verdicts answer the questions on pending rules; the others need an override or an "accept". */
export function questionsLeft(report: Report, decided: Report['rules']): Question[] {
  const questions = questionsOf(report);
  return questions.flatMap((question) => {
    if (question.kind === PENDING_POINTS)
      return decided.some(({ standing }) => standing === 'pending') ? [pendingPointsQuestion(decided, questions)] : [];
    const isAnswered =
      pendingRulesOf(question, report.rules).length > 0 && pendingRulesOf(question, decided).length === 0;
    return isAnswered ? [] : [question];
  });
}
