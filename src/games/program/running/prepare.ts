import type { Examination } from '../../../api/examination.ts';
import { isCompilable } from '../../../api/submission.ts';
import { readProvided } from '../../../kit/cpp/provided.ts';
import { prepareByCommands } from '../../../kit/runs/by-commands.ts';
import { prepareCompiled } from '../../../kit/runs/compiled.ts';
import { prepareScript } from '../../../kit/runs/interpreted.ts';
import { mainScriptsOf } from '../../../kit/runs/main-script.ts';
import { dataNamedIn } from '../../../kit/runs/own-data.ts';
import type { Prepared } from '../../../kit/runs/prepared.ts';
import { prepareCommand, prepareExecutable } from '../../../kit/runs/ready-made.ts';
import { type Workbench, withWorkbench } from '../../../kit/runs/workbench.ts';
import type { Script } from '../script.ts';
import type { Settings } from '../settings.ts';
import type { Run, Runnable } from './runnable.ts';
import { Runner } from './runner.ts';
import { suspectLines } from './suspects.ts';

export type Work = Pick<Examination<Script, Settings>, 'submission' | 'assignment' | 'launcher'>;

/** Builds the program, calls `use`, and removes what was built. */
export function withRunnable<Result>(work: Work, use: (runnable: Runnable) => Promise<Result>): Promise<Result> {
  return withWorkbench(work.launcher, work.assignment.limits, async (bench) => {
    const prepared = await prepare(bench, work);
    const { instruments, start, data = [] } = prepared;
    const runner = new Runner(bench, prepared, work.assignment.settings);
    return use({
      async run(scripts, options = {}) {
        const runs: Run[] = [];
        for (const script of scripts) runs.push(await runner.run(script, options));
        return runs;
      },
      suspectLines: async (...runs) => (instruments ? suspectLines(instruments, runner, ...runs) : []),
      start: async () => ({ ...start, files: [...data, ...(start.files ?? [])] }),
      withoutSite: bench.withoutSite,
      warnings: prepared.warnings,
      hasData: data.length > 0,
      notes: runner.notes,
      provenance: runner.provenance,
    });
  });
}

async function prepare(bench: Workbench, { submission, assignment }: Work): Promise<Prepared> {
  if (submission.kind === 'executable') return prepareExecutable(bench, submission.bytes);
  if (submission.kind === 'command') return prepareCommand(bench, submission, assignment.folder);
  const { settings } = assignment;
  const { files } = submission;
  const provided = readProvided(assignment);
  if (settings.build !== undefined || settings.run !== undefined)
    return prepareByCommands(bench, submission, provided, settings);
  const isCompiled = mainScriptsOf(submission).length === 0 && files.some(({ path }) => isCompilable(path));
  const prepared = isCompiled
    ? await prepareCompiled(bench, { files, provided }, settings.sanitizers)
    : await prepareScript(bench, submission, provided);
  return { ...prepared, data: dataNamedIn([...provided, ...files], assignment.limits.run.fileMb) };
}
