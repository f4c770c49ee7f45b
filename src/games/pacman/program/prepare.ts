import type { Script } from '../../../../reference/pacman/index.ts';
import type { Examination } from '../../../api/examination.ts';
import { readProvided } from '../../../kit/cpp/provided.ts';
import { withBuildSite } from '../../../kit/cpp/site.ts';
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
  return withBuildSite(launcher, assignment.limits.build, async (site) =>
    use(
      submission.kind === 'executable'
        ? await programFromExecutable(submission, site, limits)
        : await programFromSource(submission.files, site, { provided: readProvided(assignment), limits }),
    ),
  );
}
