import { setImmediate } from 'node:timers/promises';
import { UsageError, unlessRefused } from '../../api/errors.ts';
import type { Launcher } from '../../api/launcher.ts';
import type { Submission } from '../../api/submission.ts';
import type { Assignment } from '../../core/assignment.ts';
import { PROTOCOL } from '../../games/pacman/program/program.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { openCommand } from '../../host/submission/command.ts';
import { openSubmission } from '../../host/submission/open.ts';
import { commandEndpoint } from '../../kit/model/protocol/connect.ts';
import { defaultAssignment, loadAssignment, statedAssignment } from '../games/assignments.ts';
import { NAME_THE_ASSIGNMENT, recognise } from '../games/recognise.ts';
import { startLauncher } from './launcher.ts';
import { openingFor } from './opening.ts';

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
        ...(stated && openingFor(stated)),
      });
  const submission = await opening.catch(unlessRefused);
  // A command is said to speak the protocol, which only the default game has.
  const found =
    stated || Array.isArray(given)
      ? undefined
      : await recognise(submission, (how) => openSubmission(given, DEFAULT_LIMITS.unpack, how));
  const assignment = stated ?? (found?.game ? loadAssignment(found.game) : defaultAssignment());
  // The sandbox is tried while the caller reads the suite. Any failure is reported when the launcher is asked for.
  const starting = startLauncher({ sandbox, secrets: [assignment.folder, ...cases], runAs });
  starting.catch(() => {});
  if (found?.kind === 'neither' && !(await greets(submission, assignment, starting)))
    throw new UsageError(
      `${given} shows no sign of being Pac-Man or Maze, so it was not graded. ${NAME_THE_ASSIGNMENT}`,
    );
  await setImmediate();
  return {
    name: submission?.name ?? String(given),
    assignment,
    open: () => opening,
    start: () => starting,
  };
}

/** A script may only start another program, so its own text need not show that it speaks the protocol. */
async function greets(
  submission: Submission | undefined,
  assignment: Assignment,
  starting: Promise<Launcher>,
): Promise<boolean> {
  if (submission?.kind !== 'command') return false;
  const endpoint = commandEndpoint(submission, PROTOCOL, { launcher: await starting, assignment });
  return (await endpoint.greets().catch(unlessRefused)) ?? false;
}
