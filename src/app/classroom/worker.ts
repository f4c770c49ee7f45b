import { join } from 'node:path';
import { workerData } from 'node:worker_threads';
import workerpool from 'workerpool';
import type { Launcher } from '../../api/launcher.ts';
import type { Submission } from '../../api/submission.ts';
import { ungradedReport } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { withOwnRules } from '../../core/scenario/own-rules.ts';
import type { LauncherOptions } from '../../host/process/launcher.ts';
import { createAllowance } from '../../host/submission/allowance.ts';
import { isScript } from '../../host/submission/formats.ts';
import { fromFiles, openSubmission } from '../../host/submission/open.ts';
import { createWorkspace, writeReadable } from '../../host/workspace.ts';
import { loadAssignment } from '../games/assignments.ts';
import { gradeWith } from '../pipeline/grade.ts';
import { startLauncher } from '../pipeline/launcher.ts';
import { openingFor } from '../pipeline/opening.ts';
import type { Plan } from '../pipeline/plan.ts';

export interface WorkerSetup {
  assignmentFolder: string;
  /** The assignment's hash when the run began. */
  rubric: string;
  plan: Omit<Plan, 'assignment'>;
  launcher: LauncherOptions;
}

export interface Job {
  name: string;
  files: { path: string; bytes: Uint8Array }[];
  notes: string[];
  hints: string | undefined;
  use: string | undefined;
}

const setup: WorkerSetup = workerData;
const assignment = withOwnRules(loadAssignment(setup.assignmentFolder), setup.plan.scenarios);
let launcher: Promise<Launcher> | undefined;

workerpool.worker({ grade });

function grade(job: Job): Promise<Report> {
  if (assignment.hash !== setup.rubric) throw new Error('assignment.yaml was changed during the run');
  const plan = { ...setup.plan, assignment, isForStaff: true, isHandedBack: true };
  // What still rejects, such as a bad hint file, is not the student's fault and must not stop the class.
  return gradeWith(plan, job.name, () => open(job), start, job.hints, job.use).catch((error) =>
    ungradedReport({ assignment, submission: job.name, isPartial: false }, error),
  );
}

async function start(): Promise<Launcher> {
  launcher ??= startLauncher(setup.launcher);
  const started = await launcher.catch((error) => {
    launcher = undefined;
    throw error;
  });
  if (!started.sandboxProblem) return started;
  launcher = undefined;
  throw new Error(started.sandboxProblem);
}

function open({ name, files: sent, notes }: Job): Promise<Submission> {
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
