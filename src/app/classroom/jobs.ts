import { join } from 'node:path';
import type { Launcher } from '../../api/launcher.ts';
import type { Submission } from '../../api/submission.ts';
import type { Assignment } from '../../core/assignment.ts';
import { ungradedReport } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { createAllowance } from '../../host/submission/allowance.ts';
import { isScript } from '../../host/submission/formats.ts';
import { fromFiles, openSubmission } from '../../host/submission/open.ts';
import { createWorkspace, writeReadable } from '../../host/workspace.ts';
import { gradeWith } from '../pipeline/grade.ts';
import { openingFor } from '../pipeline/opening.ts';
import type { Plan } from '../pipeline/plan.ts';

export interface Job {
  name: string;
  files: { path: string; bytes: Uint8Array }[];
  notes: string[];
  hints: string | undefined;
  use: string | undefined;
}

export function gradeJob(job: Job, plan: Plan, start: () => Promise<Launcher>): Promise<Report> {
  const { assignment } = plan;
  const forClass = { ...plan, isForStaff: true, isHandedBack: true };
  // What still rejects, such as a bad hint file, is not the student's fault and must not stop the class.
  return gradeWith(forClass, job.name, () => openWork(job, assignment), start, job.hints, job.use).catch((error) =>
    ungradedReport({ assignment, submission: job.name, isPartial: false }, error),
  );
}

export function openWork(
  { name, files: sent, notes }: Pick<Job, 'name' | 'files' | 'notes'>,
  assignment: Assignment,
): Promise<Submission> {
  const files = sent.map(({ path, bytes }) => ({ path, bytes: Buffer.from(bytes) }));
  const [only, ...others] = files;
  const opening = openingFor(assignment);
  if (opening.takes || !only || others.length > 0 || !isScript(only.bytes))
    return fromFiles(name, files, createAllowance(name, assignment.limits.unpack), notes, opening);
  // A copy, so that the script's folder holds no classmate's.
  const path = join(createWorkspace(), 'program');
  writeReadable(path, only.bytes);
  return openSubmission(path, assignment.limits.unpack);
}
