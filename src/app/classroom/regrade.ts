import { readFileSync } from 'node:fs';
import { messageOf, SubmissionError } from '../../api/errors.ts';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { ungradedReport } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { hashOf } from '../../host/hash.ts';
import type { Chosen } from './chosen-work.ts';
import type { Inputs, StudentRecord } from './ledger/record.ts';
import type { Store } from './ledger/store.ts';
import type { Pool } from './pool.ts';

export interface Grader {
  assignment: Assignment;
  store: Store;
  pool: Pool;
  /** The inputs that are the same for the whole class. */
  shared: Pick<Inputs, 'cases' | 'rubric' | 'compiler' | 'version'>;
  sanitizersWork(): Promise<boolean>;
}

export interface Regrading {
  /** Missing if the stored report still holds, or if none could be made. */
  report?: Report;
  /** Why the stored report no longer counts, where there are no files to make another from. */
  outdated?: string;
}

/** A grade should not depend on these, so without the files to try again it stands. */
const OF_THE_MACHINE = ['compiler', 'version', 'machine'];
const GIVE_IT = 'Run this again with a download that has their work, or drop the student with --forget.';

/** Brings a student's machine grade up to date. A failure of ours goes in the record, and replaces nothing. */
export async function regrade(
  record: StudentRecord,
  { hash, version }: Chosen,
  hints: string | undefined,
  { assignment, store, pool, shared, sanitizersWork }: Grader,
): Promise<Regrading> {
  record.failure = record.unread ?? undefined;
  if (record.failure) return {};
  if (hash === undefined) return { outdated: `Their record is lost, and with it the submission. ${GIVE_IT}` };
  const inputs: Inputs = {
    submission: hash,
    hints: hints ? hashOf(readFileSync(hints)) : '',
    ...shared,
    choice: version,
  };
  const because = record.inputs ? changesBetween(record.inputs, inputs) : [];
  if (record.lackedSanitizers && (await sanitizersWork())) because.push('machine');
  const hasReport = store.hasReport(record);
  if (hasReport && because.length === 0) return {};

  const work = store.files.read(hash);
  if (!work) {
    const changes = because.filter((name) => !OF_THE_MACHINE.includes(name));
    if (hasReport && changes.length === 0 && !store.readReport(record)?.partial) return {};
    const why = hasReport ? `the ${listed(changes) || 'cases'} changed` : 'the stored report is damaged or gone';
    return {
      outdated: `It must be graded again, since ${why}, and there is no intact copy of the submission. ${GIVE_IT}`,
    };
  }
  let report: Report;
  try {
    report =
      'refusal' in work
        ? ungradedReport({ assignment, submission: record.name, isPartial: false }, new SubmissionError(work.refusal))
        : await pool.grade({ name: record.name, ...work, hints, use: version });
    if (report.status === 'error') throw new Error(report.problem ?? '');
  } catch (error) {
    record.failure = messageOf(error);
    return {};
  }
  if (record.inputs && !hasReport)
    store.damage.push(
      `${store.reportPath(record.slug, record.inputs)} was damaged or gone. ${record.name} was graded again.`,
    );
  store.saveReport(record, inputs, report);
  record.lackedSanitizers = report.provenance.kind === 'source' && report.provenance.sanitizers === false;
  record.history.push({ at: new Date().toISOString(), score: report.score, status: report.status, because });
  return { report };
}

function changesBetween(earlier: Inputs, now: Inputs): string[] {
  return (Object.keys(now) as (keyof Inputs)[]).filter((name) => earlier[name] !== now[name]);
}
