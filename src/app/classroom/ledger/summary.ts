import { group } from 'd3-array';
import { pick, sum } from 'es-toolkit';
import type { Check } from '../../../api/findings.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import { ifMendedText } from '../../report/lines.ts';
import { type DrawnLine, drawnLine } from '../../report/run-evidence.ts';

/** What the class's tables need of a report. */
export interface Summary
  extends Pick<
    Report,
    | 'status'
    | 'score'
    | 'maxScore'
    | 'total'
    | 'late'
    | 'override'
    | 'adjustment'
    | 'waived'
    | 'provisional'
    | 'brokenRules'
    | 'review'
    | 'questions'
    | 'problemKind'
    | 'deductions'
  > {
  problem: string | null;
  /** A person has looked, and lets the grade stand. */
  isAccepted?: boolean;
  isMarkedLate?: boolean;
  /** The marks by hand for which the machine suggests some points. */
  suggested?: string[];
  parts: Record<string, number>;
  pending: number;
  manual: Record<string, number | null>;
  /** `check` is the failure that shows it, unless that is hidden. */
  causes: { rule: string; explanation: string; isKnown: boolean; check?: string }[];
  wrongRuns?: WrongRun[];
}

/** A plain program's failed scenario. A hidden one keeps its name and its output to itself. */
export interface WrongRun {
  check: string;
  rule: string;
  message: string;
  signature: string;
  lines?: { expected: DrawnLine; actual: DrawnLine };
}

export function summaryOf(report: Report): Summary {
  const { status, score, maxScore, total, late, override, provisional, brokenRules, review, deductions } = report;
  const errorLine = report.problem
    ?.split('\n')
    .slice(1)
    .find((line) => /\berror\b|undefined reference/.test(line));
  const ifMended = ifMendedText(report);
  return {
    ...{ status, score, maxScore, total, late, override, provisional, brokenRules, review, deductions },
    ...pick(report, ['questions', 'problemKind', 'adjustment', 'waived']),
    problem:
      report.problem &&
      [report.problem.split('\n')[0], errorLine, ifMended && `(${ifMended})`].filter(Boolean).join('\n'),
    parts: Object.fromEntries(
      [...group(report.rules, ({ part }) => part)].map(([part, own]) => [part, sum(own.map(({ points }) => points))]),
    ),
    pending: sum(report.rules.map(({ pendingPoints }) => pendingPoints)),
    manual: Object.fromEntries(report.manual.map(({ id, points }) => [id, points])),
    causes: report.causes.map(({ rule, explanation, mistake, check }) => ({
      rule,
      explanation,
      isKnown: mistake !== undefined,
      ...(report.checks.some(({ id, hidden }) => id === check && !hidden) && { check }),
    })),
    ...(report.scenariosAreRules && { wrongRuns: report.checks.flatMap(wrongRunOf) }),
  };
}

function wrongRunOf({
  id,
  rules: [rule = id],
  scored,
  hidden,
  message,
  evidence: { signature, difference },
}: Check): WrongRun[] {
  const lines = hidden
    ? undefined
    : difference && { expected: drawnLine(difference.expected), actual: drawnLine(difference.actual) };
  return scored && signature ? [{ check: hidden ? rule : id, rule, message, signature, lines }] : [];
}
