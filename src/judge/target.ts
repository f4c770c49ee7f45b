import type { Assignment } from '../assignment/assignment.ts';
import { SubmissionError, UsageError } from '../errors.ts';
import { createLauncher, type Launcher } from '../process/launcher.ts';
import { DEFAULT_LIMITS } from '../process/limits.ts';
import { openCommand } from '../submission/command.ts';
import { openSubmission } from '../submission/open.ts';
import type { Submission } from '../submission/submission.ts';
import { detectAssignment, statedAssignment } from './grade.ts';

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
  const stated = statedAssignment(options);
  const opening = Array.isArray(given)
    ? Promise.resolve(openCommand(given, allow))
    : openSubmission(given, (stated?.limits ?? DEFAULT_LIMITS).unpack, allow);
  const submission = await opening.catch((error) => {
    if (error instanceof SubmissionError) return undefined;
    throw error;
  });
  const assignment = stated ?? detectAssignment(submission);
  const secrets = [assignment.folder, ...cases];
  return {
    name: submission?.name ?? String(given),
    assignment,
    open: () => opening,
    start: () => createLauncher({ sandbox, secrets, runAs }),
  };
}
