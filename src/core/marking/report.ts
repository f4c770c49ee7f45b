import { sum, uniq } from 'es-toolkit';
import { EXIT, messageOf, SubmissionError } from '../../api/errors.ts';
import { type Cause, type Findings, isFailure, problemKindOf, type Question } from '../../api/findings.ts';
import { count, listed } from '../../api/words.ts';
import type { Assignment } from '../assignment.ts';
import type { Report, RuleResult } from './report-fields.ts';
import { score } from './score.ts';

export interface Subject {
  assignment: Assignment;
  submission: string;
  isPartial: boolean;
}

export const PENDING_POINTS = 'pending-points';
/** Only a time of handing in settles it. */
export const LATE_WITHOUT_TIME = 'late-without-time';
export const UNEXPLAINED_LOSS = 'unexplained-loss';

/** A loss this large that no known mistake explains is for a person to confirm. */
const MOST_UNEXPLAINED_POINTS = 30;

export function gradedReport({ assignment, submission, isPartial }: Subject, findings: Findings): Report {
  const totals = score(findings, assignment.shares, isPartial);
  const review = [...findings.review, ...reviewOfTotals(totals.rules, findings, !assignment.game.recorded)];
  const { compiler, kind } = findings.provenance;
  const isProvisional = kind === 'source' && typeof compiler === 'string' && !isOfficial(compiler, assignment.compiler);
  return {
    formatVersion: 1,
    assignment: assignment.gameName,
    title: assignment.title,
    submission,
    status: findings.problem?.status ?? (review.length > 0 ? 'needs-review' : 'graded'),
    score: totals.score,
    maxScore: totals.maxScore,
    total: totals.score,
    late: null,
    override: null,
    partial: isPartial,
    provisional: isProvisional,
    problem: findings.problem?.message ?? null,
    problemKind: findings.problem?.kind,
    ...(assignment.game.recorded && { scenariosAreRules: true }),
    rules: totals.rules.map((rule) => ({ ...rule, statement: assignment.statements[rule.id] ?? '' })),
    checks: findings.checks,
    brokenRules: uniq(findings.causes.map((cause) => cause.rule)),
    causes: findings.causes,
    deductions: findings.deductions,
    manual: Object.entries({ ...assignment.manual, ...assignment.extraCredit }).map(([id, maxPoints]) => {
      const { suggested = null, evidence = [] } = findings.advice?.find((advice) => advice.id === id) ?? {};
      return { id, maxPoints, points: null, isExtra: id in assignment.extraCredit, suggested, evidence };
    }),
    ...(findings.warnings?.length && { warnings: findings.warnings }),
    hintDraft: findings.hintDraft ?? null,
    ...reviewFields(review),
    notes: [
      ...findings.notes,
      ...(isProvisional
        ? [
            `This grade is provisional: it was built with ${compiler}, and the official compiler is ${assignment.compiler}.`,
          ]
        : []),
    ],
    provenance: findings.provenance,
  };
}

/** Nothing ran. The submission's fault is a zero; ours is no score at all. */
export function ungradedReport(
  subject: Subject,
  error: unknown,
  known: Pick<Findings, 'notes' | 'provenance'> = { notes: [], provenance: {} },
): Report {
  const status = error instanceof SubmissionError ? 'not-built' : 'error';
  const coverage = subject.assignment.shares.map((share) => ({ ...share, seen: false }));
  const findings = { ...known, checks: [], causes: [], deductions: [], review: [], coverage };
  const report: Report = {
    ...gradedReport(subject, findings),
    status,
    problem: messageOf(error),
    problemKind: problemKindOf(error),
    ...reviewFields([]),
  };
  return status === 'error' ? { ...report, score: null, total: null, rules: [] } : report;
}

export function reviewFields(questions: Question[]): Pick<Report, 'review' | 'questions'> {
  return { review: questions.map(({ text }) => text), questions: questions.length > 0 ? questions : undefined };
}

/** A line that has no kind is still a question. */
export function questionsOf({ review, questions }: Pick<Report, 'review' | 'questions'>): Question[] {
  return questions ?? review.map((text) => ({ kind: 'other', text }));
}

export function pendingRulesOf(question: Question, rules: RuleResult[]): RuleResult[] {
  return rules.filter(({ id, standing }) => standing === 'pending' && question.rules?.includes(id));
}

/** The pending rules that no question would settle. */
export function unaskedRules(rules: RuleResult[], questions: Question[]): RuleResult[] {
  const asked = new Set(questions.flatMap((question) => question.rules ?? []));
  return rules.filter(({ id, standing }) => standing === 'pending' && !asked.has(id));
}

/** It names only the rules that no other question speaks for. */
export function pendingPointsQuestion(rules: RuleResult[], questions: Question[]): Question {
  const unasked = unaskedRules(rules, questions).filter(({ pendingPoints }) => pendingPoints > 0);
  const points = sum(rules.map(({ pendingPoints }) => pendingPoints));
  const unaskedPoints = sum(unasked.map(({ pendingPoints }) => pendingPoints));
  const share = unaskedPoints < points ? `${unaskedPoints} of them ` : '';
  const ids = listed(uniq(unasked.map(({ id }) => id)));
  const reason = unasked.length > 0 ? `, ${share}because ${ids} could not be checked` : '';
  return { kind: PENDING_POINTS, text: `${count(points, 'point is', 'points are')} pending${reason}.` };
}

export function exitStatusOf(report: Report): number {
  if (report.status === 'error') return EXIT.graderFailed;
  const fellShort =
    report.status === 'not-built' ||
    Boolean(report.late?.points) ||
    report.deductions.some(({ points }) => points > 0) ||
    report.rules.some(({ standing }) => standing === 'unseen') ||
    report.checks.some((check) => check.scored && isFailure(check));
  if (fellShort) return EXIT.fellShort;
  return report.status === 'needs-review' ? EXIT.needsPerson : EXIT.passed;
}

function reviewOfTotals(rules: RuleResult[], findings: Findings, isDiagnosed: boolean): Question[] {
  return [
    ...(rules.some((rule) => rule.pendingPoints > 0) ? [pendingPointsQuestion(rules, findings.review)] : []),
    ...(isDiagnosed ? unexplainedLossQuestions(rules, findings.causes) : []),
  ];
}

/** One, or none if the loss is small. */
export function unexplainedLossQuestions(rules: RuleResult[], causes: Cause[]): Question[] {
  const isUnderstood = ({ mistake, proved }: Cause): boolean => mistake !== undefined || proved === true;
  const explained = new Set(causes.flatMap((cause) => (isUnderstood(cause) ? [cause.rule] : [])));
  const allExplained = causes.length > 0 && causes.every(isUnderstood);
  const lost = rules.filter(
    ({ id, standing }) => (standing === 'broken' && !explained.has(id)) || (standing === 'unseen' && !allExplained),
  );
  const unexplained = sum(lost.map((rule) => rule.maxPoints));
  const text = `${unexplained} points were lost with no diagnosis. One fault may be hiding work that deserves marks.`;
  return unexplained > MOST_UNEXPLAINED_POINTS ? [{ kind: UNEXPLAINED_LOSS, text }] : [];
}

/** Each word of the official name must be in the version line, where 12 also stands for 12.2.0. */
function isOfficial(versionLine: string, official = ''): boolean {
  const wordsOf = (text: string): string[] =>
    text
      .toLowerCase()
      .replaceAll('clang++', 'clang')
      .replaceAll('gcc', 'g++')
      .split(/[\s()]+|-(?=\d)/)
      .filter(Boolean);
  const found = wordsOf(versionLine);
  return wordsOf(official).every((word) => found.some((other) => other === word || other.startsWith(`${word}.`)));
}
