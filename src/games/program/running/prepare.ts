import { join } from 'node:path';
import type { Examination } from '../../../api/examination.ts';
import { build } from '../../../kit/cpp/build.ts';
import { readProvided } from '../../../kit/cpp/provided.ts';
import { runtimeOf, withBuildSite, writeInSite } from '../../../kit/cpp/site.ts';
import type { Script } from '../script.ts';
import type { Settings } from '../settings.ts';
import type { Run, Runnable } from './runnable.ts';

export type Work = Pick<Examination<Script, Settings>, 'submission' | 'assignment' | 'launcher'>;

/** Builds the program, calls `use`, and removes what was built. */
export function withRunnable<Result>(work: Work, use: (runnable: Runnable) => Promise<Result>): Promise<Result> {
  const { submission, assignment, launcher } = work;
  return withBuildSite(launcher, assignment.limits.build, async (site) => {
    const executable = join(site.folder, 'program');
    if (submission.kind === 'executable') writeInSite(site, 'program', submission.bytes, 0o755);
    const built =
      submission.kind === 'source'
        ? await build(site, submission.files, executable, readProvided(assignment))
        : undefined;
    const { command, readable } =
      submission.kind === 'command'
        ? submission
        : { command: [executable], readable: [executable, ...runtimeOf(site)] };
    const run = async (scripts: Script[]): Promise<Run[]> => {
      const runs: Run[] = [];
      for (const { args, input } of scripts) {
        const launch = { command: [...command, ...args], readable, input, limits: assignment.limits.run };
        const { stdout, stderr, ending } = await launcher.launch(launch);
        runs.push({ output: stdout.toString(), errors: stderr.toString(), ending });
      }
      return runs;
    };
    const start = async () => ({ command, readable, env: {} });
    return use({ run, suspectLines: async () => [], start, notes: built?.notes ?? [] });
  });
}
