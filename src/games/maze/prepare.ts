// From a submission to a game that can be run a line at a time, by the referee or by a person.

import { join } from 'node:path';
import type { AssignmentView } from '../../api/assignment.ts';
import type { Submission } from '../../api/submission.ts';
import type { Runnable } from '../../kit/console/interactive-program.ts';
import { type Built, build } from '../../kit/cpp/build.ts';
import { readProvided } from '../../kit/cpp/provided.ts';
import { type BuildSite, runtimeOf, writeInSite } from '../../kit/cpp/site.ts';

export interface Prepared {
  runnable: Runnable;
  /** For source. */
  built?: Built;
}

const PROGRAM_NAME = 'maze';

export async function prepare(site: BuildSite, submission: Submission, assignment: AssignmentView): Promise<Prepared> {
  const executable = join(site.folder, PROGRAM_NAME);
  if (submission.kind === 'executable') writeInSite(site, PROGRAM_NAME, submission.bytes, 0o755);
  const built =
    submission.kind === 'source'
      ? await build(site, submission.files, executable, readProvided(assignment))
      : undefined;
  return { runnable: { executable, runtime: runtimeOf(site), handedIn: built?.folder }, built };
}

/** Why it cannot be run a line at a time, where that is known without trying. */
export function whyUndrivable(submission: Submission): string | undefined {
  if (submission.kind === 'command')
    return 'A Maze game is played from its source or its executable, and not through a command.';
  if (process.platform !== 'linux') return 'The referee plays games on Linux only, so every rule is left open.';
  if (submission.kind === 'executable' && submission.isStatic)
    return 'The executable is linked statically, so the referee cannot control it. Grade its source instead.';
  return undefined;
}
