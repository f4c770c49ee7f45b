import { GraderError } from '../../api/errors.ts';
import type { Question } from '../../api/findings.ts';
import { GENERATED } from '../../api/scenario.ts';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { redact } from '../../core/marking/redact.ts';
import { ungradedReport } from '../../core/marking/report.ts';
import type { Comment, Report } from '../../core/marking/report-fields.ts';
import { withWaivers } from '../../core/marking/waive.ts';
import { withMarks } from '../../core/marking/with-marks.ts';
import { readIfThere, writeWhole } from '../../host/files.ts';
import { hashOf } from '../../host/hash.ts';
import { renderStudentPage } from '../report/html/student-page.ts';
import { toJson } from '../report/json.ts';
import type { StudentRecord } from './ledger/record.ts';
import type { Store } from './ledger/store.ts';
import { type Summary, summaryOf } from './ledger/summary.ts';
import type { StaffDecisions } from './marks/decisions.ts';
import { staleQuestions } from './marks/ties.ts';

/** All that goes into a student's page besides the machine's report. */
export interface Standing {
  said: StaffDecisions;
  daysLate: number | undefined;
  doubts: Question[];
  /** An objection holds the grade. Its words may name classmates, so the page says only that. */
  isHeld: boolean;
  isMarkedLate: boolean;
  /** Whether a verdict that changes nothing is to be questioned. */
  checksVerdicts: boolean;
  /** It was given for another version or copy, so what is open in this one must be accepted anew. */
  hasAcceptanceLapsed: boolean;
}

export const HELD = 'held';

/** Writes a student's page, JSON and record, unless nothing that goes into them has changed. */
export function publish(
  store: Store,
  record: StudentRecord,
  assignment: Assignment,
  fresh: Report | undefined,
  standing: Standing,
): void {
  const hash = publishedHash(record, assignment, standing);
  const paths = store.pagePaths(record);
  const onDisk = (): string => hashOf(readIfThere(paths.json) ?? '', readIfThere(paths.html) ?? '');
  if (fresh || record.published?.hash !== hash || record.published.pages !== onDisk()) {
    const report = markedReport(record, fresh ?? store.readReport(record), assignment, standing);
    const handedBack = forStudent(report, assignment);
    const [json, html] = [toJson(handedBack), renderStudentPage(handedBack)];
    writeWhole(paths.json, json);
    writeWhole(paths.html, html);
    const isMarked = Object.keys(standing.said).some((word) => word !== 'comments');
    record.published = { hash, pages: hashOf(json, html), isMarked, summary: summaryWith(report, standing) };
  }
  store.save(record);
}

/** Of all that goes into a student's page. */
export function publishedHash(record: StudentRecord, assignment: Assignment, standing: Standing): string {
  const { name, inputs, reportSeal, failure } = record;
  return hashOf(JSON.stringify([name, inputs, reportSeal, failure, standing, assignment.hash, assignment.waive]));
}

/** The machine's report with every word from staff applied, and nothing kept back. */
export function markedReport(
  record: StudentRecord,
  stored: Report | undefined,
  assignment: Assignment,
  standing: Standing,
): Report {
  const { name, failure } = record;
  const subject = { assignment, submission: name, isPartial: false };
  const machine = stored ?? ungradedReport(subject, new GraderError(failure ?? 'The stored report is gone.'));
  const { said, daysLate } = standing;
  const doubts = doubtsAbout(record, machine, standing);
  const waived = { ...withWaivers(machine, assignment), submission: name };
  const marked = withMarks(waived, { ...said, daysLate, doubts, comments: commentsOn(record, said) }, assignment);
  return standing.isHeld ? { ...marked, total: null } : marked;
}

export function summaryWith(report: Report, { said, isMarkedLate }: Standing): Summary {
  const suggested = report.manual.flatMap(({ id, suggested: points }) => (points ? id : []));
  return { ...summaryOf(report), suggested, isMarkedLate, isAccepted: Boolean(said.acceptance) };
}

export function forStudent(report: Report, assignment: Assignment): Report {
  // With the seed, the next student could work out the generated games; without it, none can replay one by name.
  const checks = report.checks.map((check) =>
    check.id.startsWith(GENERATED) && !assignment.isBuiltIn
      ? { ...check, evidence: { ...check.evidence, replay: undefined } }
      : check,
  );
  return redact({ ...report, checks, provenance: { ...report.provenance, seed: null } }, assignment);
}

function commentsOn({ history }: StudentRecord, { comments = [] }: StaffDecisions): Comment[] {
  const changed = history.findLast(({ because }) => because.includes('submission'))?.at ?? '';
  // A marker's time is given in whole seconds.
  const since = Math.floor(Date.parse(changed) / 1000) * 1000;
  return comments.map(({ when = '', ...comment }) =>
    Date.parse(when) < since ? { ...comment, isEarlier: true } : comment,
  );
}

function doubtsAbout({ failure, inputs }: StudentRecord, machine: Report, standing: Standing): Question[] {
  const doubts = [...standing.doubts];
  const idle = standing.checksVerdicts && !failure ? idleVerdicts(standing.said.verdicts ?? {}, machine) : [];
  if (idle.length > 0) {
    const text = `A verdict changes nothing. Verdicts settle only pending rules, so remove ${listed(idle)}, or give an override.`;
    doubts.push({ kind: 'idle-verdict', text });
  }
  if (standing.hasAcceptanceLapsed && machine.status !== 'graded' && !standing.said.override)
    doubts.push(...staleQuestions(['accept']));
  if (failure && inputs)
    doubts.push({ kind: 'regrade-failed', text: 'Grading it again failed on our side, so this is the earlier grade.' });
  if (standing.isHeld) doubts.push({ kind: HELD, text: 'Staff have yet to confirm this grade.' });
  return doubts;
}

/** Those on rules that the machine has not left pending, as `wall-rate=pass`. */
export function idleVerdicts(verdicts: Record<string, boolean>, { rules }: Report): string[] {
  const pending = rules.filter(({ standing }) => standing === 'pending').map(({ id }) => id);
  return Object.entries(verdicts)
    .filter(([rule]) => (rule === 'all' ? pending.length === 0 : !pending.includes(rule)))
    .map(([rule, passes]) => `${rule}=${passes ? 'pass' : 'fail'}`);
}
