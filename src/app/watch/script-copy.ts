// A script in a folder or an archive is run from a copy, which would otherwise stay until the watch ends.

import { dirname } from 'node:path';
import { once } from 'es-toolkit';
import type { Submission } from '../../api/submission.ts';
import { createWorkspace, removeWorkspace } from '../../host/workspace.ts';

const folderOfWorkspaces = once(() => dirname(createWorkspace()));

export function copyOf(submission: Submission | undefined): string | undefined {
  if (submission?.kind !== 'command') return undefined;
  return submission.readable.find((path) => dirname(path) === folderOfWorkspaces());
}

export function removeCopyOf(submission: Submission | undefined): void {
  const copy = copyOf(submission);
  if (copy) removeWorkspace(copy);
}
