import type { Examination } from '../../../api/examination.ts';
import { readProvided } from '../../../kit/cpp/provided.ts';
import { withSanitizers } from '../../../kit/cpp/sanitizers.ts';
import { withBuildSite } from '../../../kit/cpp/site.ts';
import { commandEndpoint } from '../../../kit/model/protocol/connect.ts';
import { programFromExecutable } from './from-executable.ts';
import { programFromSource } from './from-source.ts';
import type { Program } from './program.ts';
import { PROTOCOL } from './program.ts';

/** Makes the submission ready to play, calls `use`, and then removes whatever was built. */
export async function withProgram<Result>(
  examination: Examination,
  use: (program: Program) => Promise<Result>,
): Promise<Result> {
  const { submission, assignment, launcher } = examination;
  const limits = assignment.limits.run;
  if (submission.kind === 'command') {
    return use({
      kind: 'protocol',
      endpoint: commandEndpoint(submission, PROTOCOL, examination),
      ownFiles: [],
      notes: [],
    });
  }
  return withBuildSite(launcher, assignment.limits.build, async (site) => {
    if (submission.kind === 'executable') return use(await programFromExecutable(submission, site, limits));
    const provided = readProvided(assignment);
    return withSanitizers(site, async (sanitizerProblem) =>
      use(await programFromSource(submission.files, site, { provided, limits, sanitizerProblem })),
    );
  });
}
