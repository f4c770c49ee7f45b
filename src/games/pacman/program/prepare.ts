import { join } from 'node:path';
import type { Script } from '../../../../reference/pacman/index.ts';
import { PROVIDED_FOLDER } from '../../../assignment/course-files.ts';
import { packagePath } from '../../../package.ts';
import { createWorkspace, removeWorkspace } from '../../../process/workspace.ts';
import type { Examination } from '../../game.ts';
import type { Settings } from '../settings.ts';
import { programFromExecutable } from './from-executable.ts';
import { programFromSource } from './from-source.ts';
import type { Program } from './program.ts';

/** Builds or wraps the submission, lends it, and clears up afterwards. */
export async function withProgram<Result>(
  { submission, assignment, launcher }: Examination<Script, Settings>,
  use: (program: Program) => Promise<Result>,
): Promise<Result> {
  const limits = assignment.limits.run;
  if (submission.kind === 'command') {
    const launch = { command: submission.command, readable: submission.readable, cwd: process.cwd() };
    return use({ kind: 'protocol', player: { launcher, limits, isDriver: false, launch }, ownFiles: [], notes: [] });
  }
  const site = { launcher, limits: assignment.limits.build, folder: createWorkspace() };
  try {
    if (submission.kind === 'executable') return await use(await programFromExecutable(submission, site, limits));
    const providedFolders = [assignment.folder, packagePath('cases', 'pacman')].map((folder) =>
      join(folder, PROVIDED_FOLDER),
    );
    return await use(await programFromSource(submission.files, site, { providedFolders, limits }));
  } finally {
    removeWorkspace(site.folder);
  }
}
