import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { loadAssignment } from '../assignment/assignment.ts';
import { messageOf } from '../errors.ts';
import { gradeWith } from '../judge/grade.ts';
import type { Plan } from '../judge/plan.ts';
import { ungradedReport } from '../judge/report.ts';
import { createLauncher, type Launcher, type LauncherOptions } from '../process/launcher.ts';
import { createWorkspace, writeReadable } from '../process/workspace.ts';
import { createAllowance } from '../submission/allowance.ts';
import { isScript } from '../submission/formats.ts';
import { fromFiles, openSubmission } from '../submission/open.ts';
import type { Submission } from '../submission/submission.ts';

export interface WorkerSetup {
  assignmentFolder: string;
  plan: Omit<Plan, 'assignment'>;
  launcher: LauncherOptions;
}

export interface Job {
  name: string;
  files: { path: string; bytes: Uint8Array }[];
  notes: string[];
  hints: string | undefined;
}

const setup: WorkerSetup = workerData;
const assignment = loadAssignment(setup.assignmentFolder);
let launcher: Promise<Launcher> | undefined;

parentPort?.on('message', async (job: Job) => {
  const report = await gradeWith({ ...setup.plan, assignment }, job.name, () => open(job), start, job.hints).catch(
    (error) =>
      // Such as a bad hint file: it is not the student's fault, and must not stop the class.
      ungradedReport({ assignment, submission: job.name, isPartial: false }, 'error', messageOf(error), {
        notes: [],
        provenance: {},
      }),
  );
  parentPort?.postMessage(report);
});

async function start(): Promise<Launcher> {
  launcher ??= createLauncher(setup.launcher);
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
  if (!only || others.length > 0 || !isScript(only.bytes))
    return fromFiles(name, files, createAllowance(name, assignment.limits.unpack), notes);
  // A copy, so that the script's folder holds no classmate's.
  const path = join(createWorkspace(), 'program');
  writeReadable(path, only.bytes);
  return openSubmission(path, assignment.limits.unpack);
}
