import type { AssignmentView } from '../../../api/assignment.ts';
import type { Examination } from '../../../api/examination.ts';
import { withSanitizers } from '../../../kit/cpp/sanitizers.ts';
import { commandEndpoint } from '../../../kit/model/protocol/connect.ts';
import { withSharedTools } from '../../../kit/runs/workbench.ts';
import { providedFiles } from '../kit/files.ts';
import type { Settings } from '../settings.ts';
import { programFromExecutable } from './from-executable.ts';
import { programFromSource } from './from-source.ts';
import type { Program } from './program.ts';
import { PROTOCOL } from './program.ts';

/** Makes the submission ready to play, calls `use`, and then removes whatever was built. */
export async function withProgram<Result>(
  examination: Examination,
  use: (program: Program) => Promise<Result>,
): Promise<Result> {
  const { submission, launcher } = examination;
  const assignment = examination.assignment as AssignmentView<Settings>;
  const { settings } = assignment;
  const limits = assignment.limits.run;
  if (submission.kind === 'command') {
    return use({
      kind: 'protocol',
      endpoint: commandEndpoint(submission, PROTOCOL, examination),
      ownFiles: [],
      notes: [],
    });
  }
  return withSharedTools(launcher, assignment.limits, async (site) => {
    if (submission.kind === 'executable') return use(await programFromExecutable(submission, site, limits, settings));
    const provided = providedFiles(assignment, submission.files);
    return withSanitizers(site, async (sanitizerProblem) =>
      use(await programFromSource(submission.files, site, { provided, limits, settings, sanitizerProblem })),
    );
  });
}
