import { SubmissionError } from '../../api/errors.ts';
import type { Submission } from '../../api/submission.ts';
import type { Assignment } from '../../core/assignment.ts';
import { openWork } from './jobs.ts';
import type { StudentRecord } from './ledger/record.ts';
import type { Store } from './ledger/store.ts';

/** The work that a student's stored report is about, with all its versions. Nothing if it is not kept, or cannot be opened. */
export async function openGradedWork(
  { name, inputs }: StudentRecord,
  store: Store,
  assignment: Assignment,
): Promise<Submission | undefined> {
  const work = inputs && store.files.read(inputs.submission);
  if (!work || 'refusal' in work) return undefined;
  try {
    return await openWork({ name, ...work }, assignment);
  } catch (error) {
    if (error instanceof SubmissionError) return undefined;
    throw error;
  }
}
