import { tmpdir } from 'node:os';
import { SubmissionError } from '../../api/errors.ts';
import { inheritedLimit } from '../../host/process/inherited-limits.ts';

/** What may lie behind a failure of ours whose own message does not say. */
export function machineNotes(error: unknown): string[] {
  if (error instanceof SubmissionError) return [];
  const isFull = ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException | undefined)?.code ?? '');
  return [
    ...(isFull ? [`${tmpdir()} is full. Set TMPDIR to another folder.`] : []),
    ...(Number.isFinite(inheritedLimit('addressSpace'))
      ? ['The grader runs under ulimit -v, which stops the sanitizers and its parser of C++. Lift that limit.']
      : []),
  ];
}
