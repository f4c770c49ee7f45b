import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SubmissionError, UsageError } from '../../api/errors.ts';
import { ASSIGNMENT_FILE, type Assignment } from '../../core/assignment.ts';
import { type Work, withRunnable } from '../../games/program/running/prepare.ts';
import type { Runnable } from '../../games/program/running/runnable.ts';
import type { Settings } from '../../games/program/settings.ts';
import { isWithin } from '../../host/files.ts';
import { type TargetOptions, targetOf } from '../pipeline/target.ts';

/** An assignment whose game is `program`. */
export type ProgramAssignment = Assignment & { settings: Settings };

export function isProgram(assignment: Assignment): assignment is ProgramAssignment {
  return assignment.game.name === 'program' && assignment.game.recorded !== undefined;
}

/** It must lie in the course's folder, since that is what the sandbox hides from students' programs. */
export function modelPathOf({ folder, settings }: ProgramAssignment): string {
  const file = join(folder, ASSIGNMENT_FILE);
  if (settings.model === undefined)
    throw new UsageError(`${file} names no "model", and this command needs it. A kit for students has none.`);
  const path = resolve(folder, settings.model);
  if (path === folder || !isWithin(path, folder))
    throw new UsageError(`${file}: the model must be a file or a folder inside the course's folder`);
  if (!existsSync(path)) throw new UsageError(`${file}: its model, ${settings.model}, is not there`);
  return path;
}

/** The model as work to build and run, under the same sandbox and limits as a student's. */
export async function openModel(assignment: ProgramAssignment, options: TargetOptions, path?: string): Promise<Work> {
  const { open, start } = await targetOf(path ?? modelPathOf(assignment), {
    ...options,
    assignment: assignment.folder,
  });
  return { assignment, submission: await open().catch(asStaffsError), launcher: await start() };
}

export async function withModel<Result>(model: Work, use: (runnable: Runnable) => Promise<Result>): Promise<Result> {
  let isBuilt = false;
  return withRunnable(model, (runnable) => {
    isBuilt = true;
    return use(runnable);
  }).catch((error) => (isBuilt ? Promise.reject(error) : asStaffsError(error)));
}

function asStaffsError(error: unknown): never {
  throw error instanceof SubmissionError ? new UsageError(`the model cannot be run. ${error.message}`) : error;
}
