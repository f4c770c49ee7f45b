import { Worker } from 'node:worker_threads';
import type { Report } from '../judge/report.ts';
import { packagePath } from '../package.ts';
import { createWorkspace } from '../process/workspace.ts';
import type { Job, WorkerSetup } from './worker.ts';

export interface Pool {
  grade(job: Job): Promise<Report>;
  close(): Promise<void>;
}

/** A thread for each job in hand, started only when there is one: judging is our own work, and should use every core. */
export function createPool(setup: WorkerSetup): Pool {
  const idle: Worker[] = [];
  // A thread's temporary files lie in ours, since it gets no chance to clear up after Ctrl-C.
  const start = (): Worker =>
    new Worker(packagePath('dist', 'worker.js'), {
      workerData: setup,
      env: { ...process.env, GRADE_WORKSPACE: createWorkspace() },
    });
  return {
    grade: (job) =>
      new Promise((resolve, reject) => {
        const worker = idle.pop() ?? start();
        worker.once('error', reject).once('message', (report: Report) => {
          idle.push(worker.off('error', reject));
          resolve(report);
        });
        worker.postMessage(job);
      }),
    close: async () => {
      await Promise.all(idle.splice(0).map((worker) => worker.terminate()));
    },
  };
}
