import workerpool from 'workerpool';
import { GraderError } from '../../api/errors.ts';
import type { Launcher } from '../../api/launcher.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { packagePath } from '../../host/package.ts';
import { createWorkspace } from '../../host/workspace.ts';
import { shareSandboxes } from '../../kit/runs/workbench.ts';
import type { Plan } from '../pipeline/plan.ts';
import { gradeJob, type Job } from './jobs.ts';
import type { WorkerSetup } from './worker.ts';

export interface Pool {
  grade(job: Job): Promise<Report>;
  close(): Promise<void>;
}

/** Judging is our own work and should use every core. A thread starts only when there is a job for it. */
export function createPool(setup: WorkerSetup, jobs: number): Pool {
  const pool = workerpool.pool(packagePath('dist', 'worker.js'), {
    maxWorkers: jobs,
    workerType: 'thread',
    // A thread's temporary files lie in ours, since it gets no chance to clear up after Ctrl-C.
    workerThreadOpts: { workerData: setup, env: { ...process.env, GRADE_WORKSPACE: createWorkspace() } },
  });
  return {
    grade: async (job) => pool.exec('grade', [job]).catch(explain),
    close: async () => void (await pool.terminate()),
  };
}

/** For plain programs, where compilers do nearly all the work and starting threads would take a fifth of a class's time. */
export function createPoolInThisThread(plan: Plan, launcher: Launcher): Pool {
  return { grade: (job) => gradeJob(job, plan, async () => launcher), close: shareSandboxes(launcher) };
}

/** The pool's own message for a thread that died lists its internals. */
function explain(error: unknown): never {
  throw error instanceof workerpool.TerminateError
    ? new GraderError('the thread that was grading it ended unexpectedly')
    : error;
}
