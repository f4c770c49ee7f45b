import { setImmediate } from 'node:timers/promises';
import { SubmissionError, UsageError } from '../../api/errors.ts';
import type { Launcher } from '../../api/launcher.ts';
import type { Submission } from '../../api/submission.ts';
import type { Assignment } from '../../core/assignment.ts';
import { hasOwnGame } from '../../core/assignment.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { openCommand } from '../../host/submission/command.ts';
import { openSubmission } from '../../host/submission/open.ts';
import { detectGame, loadAssignment, statedAssignment } from '../games/assignments.ts';
import { startLauncher } from './launcher.ts';

export interface TargetOptions {
  assignment?: string;
  cases?: string[];
  sandbox: boolean;
  allow?: string[];
  runAs?: number;
}

export interface Target {
  name: string;
  assignment: Assignment;
  /** Rejects with the reason if the submission cannot be opened. */
  open(): Promise<Submission>;
  start(): Promise<Launcher>;
}

/** A submission, given as a path or as a command, and the assignment that it is for. */
export async function targetOf(given: string | string[], options: TargetOptions): Promise<Target> {
  const { sandbox, runAs, allow, cases = [] } = options;
  if (runAs !== undefined && process.getuid?.() !== 0) throw new UsageError('--run-as needs root');
  const stated = statedAssignment(options, Array.isArray(given) ? [] : [given]);
  const opening = Array.isArray(given)
    ? Promise.resolve(openCommand(given, allow))
    : openSubmission(given, (stated?.limits ?? DEFAULT_LIMITS).unpack, {
        allowed: allow,
        findsScript: stated && hasOwnGame(stated),
      });
  const submission = await opening.catch((error) => {
    if (error instanceof SubmissionError) return undefined;
    throw error;
  });
  const assignment = stated ?? loadAssignment(detectGame(submission));
  // The sandbox is tried while the caller reads the suite. Any failure is reported when the launcher is asked for.
  const starting = startLauncher({ sandbox, secrets: [assignment.folder, ...cases], runAs });
  starting.catch(() => {});
  await setImmediate();
  return {
    name: submission?.name ?? String(given),
    assignment,
    open: () => opening,
    start: () => starting,
  };
}
