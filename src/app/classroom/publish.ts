import { existsSync } from 'node:fs';
import { GraderError } from '../../api/errors.ts';
import type { Question } from '../../api/findings.ts';
import { GENERATED } from '../../api/scenario.ts';
import type { Assignment } from '../../core/assignment.ts';
import { redact } from '../../core/marking/redact.ts';
import { ungradedReport } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { type Decisions, withMarks } from '../../core/marking/with-marks.ts';
import { writeWhole } from '../../host/files.ts';
import { hashOf } from '../../host/hash.ts';
import { renderStudentPage } from '../report/html/student-page.ts';
import { toJson } from '../report/json.ts';
import { type Store, type StudentRecord, summaryOf } from './store.ts';

/** Writes a student's page and JSON, with the staff's marks applied, unless nothing that goes into them has changed. */
export function publish(
  store: Store,
  record: StudentRecord,
  marked: Decisions,
  assignment: Assignment,
  fresh?: Report,
): void {
  const decisions = { ...marked, doubts: doubtsAbout(record, marked, assignment) };
  const hash = hashOf(JSON.stringify([record.name, record.inputs, record.failure, decisions]));
  const paths = { html: store.pagePath(record, 'html'), json: store.pagePath(record, 'json') };
  if (!fresh && record.published?.hash === hash && Object.values(paths).every(existsSync)) return;

  const subject = { assignment, submission: record.name, isPartial: false };
  const machine =
    fresh ??
    store.readReport(record) ??
    ungradedReport(subject, new GraderError(record.failure ?? 'The stored report is gone.'));
  const report = withMarks({ ...machine, submission: record.name }, decisions, assignment);
  // With the seed, the next student could work out the generated games; without it, none can replay one by name.
  const checks = report.checks.map((check) =>
    check.id.startsWith(GENERATED) && !assignment.isBuiltIn
      ? { ...check, evidence: { ...check.evidence, replay: undefined } }
      : check,
  );
  const handedBack = redact({ ...report, checks, provenance: { ...report.provenance, seed: null } }, assignment);
  writeWhole(paths.json, toJson(handedBack));
  writeWhole(paths.html, renderStudentPage(handedBack));
  const summary = summaryOf(report);
  if (decisions.acceptance) summary.isAccepted = true;
  record.published = { hash, summary };
  store.save(record);
}

function doubtsAbout(
  record: StudentRecord,
  { override, verdicts = {}, acceptance, daysLate, hasExtension }: Decisions,
  { latePerDay }: Assignment,
): Question[] {
  const doubts: Question[] = [];
  if (record.isMarkedLate && daysLate === undefined && latePerDay > 0) {
    doubts.push({
      kind: 'late-without-time',
      text: 'Marked LATE, with no time of handing in. Give --due, and the time under "submitted" in the marks.',
    });
  }
  if (record.isMarkedLate && daysLate === 0 && latePerDay > 0 && !hasExtension && !acceptance) {
    doubts.push({
      kind: 'late-contradicted',
      text: 'Marked LATE, but the time under "submitted" is not. Correct the time, or accept the grade.',
    });
  }
  const decisions =
    override || acceptance || Object.keys(verdicts).length > 0 ? JSON.stringify([override, verdicts, acceptance]) : '';
  const submission = record.inputs?.submission ?? '';
  if (record.decided?.decisions !== decisions || record.decided.submission === '')
    record.decided = { decisions, submission };
  if (decisions && record.decided.submission !== submission) {
    doubts.push({
      kind: 'stale-decision',
      text: 'The submission has changed since its override or verdicts were entered. Remove them, or confirm them with a new reason or a new "yes …" under accept.',
    });
  }
  if (record.failure && record.inputs)
    doubts.push({ kind: 'regrade-failed', text: 'Grading it again failed on our side, so this is the earlier grade.' });
  return doubts;
}
