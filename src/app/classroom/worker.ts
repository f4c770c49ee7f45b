import { workerData } from 'node:worker_threads';
import workerpool from 'workerpool';
import type { Launcher } from '../../api/launcher.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { withOwnRules } from '../../core/scenario/own-rules.ts';
import type { LauncherOptions } from '../../host/process/launcher.ts';
import { shareSandboxes } from '../../kit/runs/workbench.ts';
import { loadAssignment } from '../games/assignments.ts';
import { startLauncher } from '../pipeline/launcher.ts';
import type { Plan } from '../pipeline/plan.ts';
import { gradeJob, type Job } from './jobs.ts';

export interface WorkerSetup {
  assignmentFolder: string;
  /** The assignment's hash when the run began. */
  rubric: string;
  plan: Omit<Plan, 'assignment'>;
  launcher: LauncherOptions;
}

const setup: WorkerSetup = workerData;
const assignment = withOwnRules(loadAssignment(setup.assignmentFolder), setup.plan.scenarios);
let launcher: Promise<Launcher> | undefined;
let closeSandboxes: (() => Promise<void>) | undefined;

workerpool.worker({ grade }, { onTerminate: () => closeSandboxes?.() });

function grade(job: Job): Promise<Report> {
  if (assignment.hash !== setup.rubric) throw new Error('assignment.yaml was changed during the run');
  return gradeJob(job, { ...setup.plan, assignment }, start);
}

async function start(): Promise<Launcher> {
  launcher ??= startLauncher(setup.launcher).then((started) => {
    closeSandboxes = shareSandboxes(started);
    return started;
  });
  const started = await launcher.catch((error) => {
    launcher = undefined;
    throw error;
  });
  if (!started.sandboxProblem) return started;
  launcher = undefined;
  throw new Error(started.sandboxProblem);
}
