// A script in a folder or an archive is run from a copy, which would otherwise stay until the watch ends.

import type { Submission } from '../../api/submission.ts';
import { isWorkspace, removeWorkspace } from '../../host/workspace.ts';

export function copyOf(submission: Submission | undefined): string | undefined {
  if (submission?.kind !== 'command') return undefined;
  return submission.readable.find(isWorkspace);
}

export function removeCopyOf(submission: Submission | undefined): void {
  const copy = copyOf(submission);
  if (copy) removeWorkspace(copy);
}
