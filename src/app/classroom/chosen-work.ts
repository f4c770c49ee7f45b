import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { uniq } from 'es-toolkit';
import { SubmissionError, UnknownVersion, UsageError } from '../../api/errors.ts';
import { isCompilable } from '../../api/submission.ts';
import { count } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { createAllowance } from '../../host/submission/allowance.ts';
import { readFolder } from '../../host/submission/folder.ts';
import { openSubmission } from '../../host/submission/open.ts';
import { versionsOf } from '../pipeline/versions.ts';
import { openWork } from './jobs.ts';
import type { KeptFiles, Work } from './ledger/kept-files.ts';
import { currentHandIn, type KeptHandIn, type StudentRecord } from './ledger/record.ts';
import { handInNumber, type Use } from './marks/decisions.ts';
import type { HandIn } from './student.ts';

/** What is graded for a student. */
export interface Chosen {
  /** It says when the work came, also for a patched copy. */
  handIn: KeptHandIn | undefined;
  /** It is not their latest. */
  isEarlier?: boolean;
  /** Of the files to grade. */
  hash: string | undefined;
  /** Which version among those files. */
  version?: string;
}

export function presentWork(record: StudentRecord): Chosen {
  const handIn = currentHandIn(record);
  return { handIn, hash: handIn?.hash };
}

/** What `use` names: one of the student's hand-ins, a version within the present one, or a copy that staff have patched. */
export async function chosenWork(
  record: StudentRecord,
  use: Use,
  files: KeptFiles,
  assignment: Assignment,
): Promise<Chosen> {
  const present = presentWork(record);
  const number = handInNumber(use);
  if (number !== undefined) {
    const handIn = record.handIns[number - 1];
    // With just one, staff mean an attempt that the download passed over.
    if (handIn && record.handIns.length > 1) return { handIn, hash: handIn.hash, isEarlier: handIn !== present.handIn };
    throw new UsageError(
      `use is "${use.text}", but the results keep ${count(record.handIns.length, 'hand-in')} of ${record.name}'s. For any other, give the path of its files`,
    );
  }
  const named = use.text.replaceAll('\\', '/');
  const [place] = uniq([resolve(use.folder, named), resolve(named)]).filter(existsSync);
  const isPlainlyPath = place !== undefined && /^\.{0,2}\//.test(named);
  const work = present.hash === undefined ? undefined : files.read(present.hash);
  const whyNoVersion = await whyNotAmong(work, record.name, use.text, assignment);
  if (place && !isPlainlyPath && !whyNoVersion)
    throw new UsageError(`use "${use.text}" is both in the hand-in and at ${place}. For the latter, write ./${named}`);
  if (place) record.patched = { use: use.text, hash: files.keep(await patchedCopy(place, assignment)) };
  if (record.patched?.use === use.text) return { ...present, hash: record.patched.hash };
  if (whyNoVersion)
    throw new UsageError(`${whyNoVersion} Nor is there a patched copy at ${resolve(use.folder, named)}`);
  return { ...present, version: use.text };
}

async function whyNotAmong(
  work: Work | undefined,
  name: string,
  use: string,
  assignment: Assignment,
): Promise<string | undefined> {
  const unopened = `use "${use}" names nothing in a hand-in that cannot be opened.`;
  if (!work || 'refusal' in work) return unopened;
  try {
    versionsOf(await openWork({ name, ...work }, assignment), assignment, use);
    return undefined;
  } catch (error) {
    if (error instanceof UnknownVersion) return error.message;
    if (error instanceof SubmissionError) return unopened;
    throw error;
  }
}

/** It stands for the whole hand-in, and is read as `grade <path>` would read it. */
async function patchedCopy(path: string, { limits }: Assignment): Promise<HandIn> {
  const notes = ['Staff had a copy graded in place of what was handed in.'];
  const allowance = createAllowance(path, limits.unpack);
  try {
    if (statSync(path).isDirectory()) return { files: await readFolder(path, allowance, notes), notes };
    const opened = isCompilable(path) ? await openSubmission(path, limits.unpack) : undefined;
    if (opened?.kind === 'source') return { files: opened.files, notes };
    allowance.spend(statSync(path).size);
    return { files: [{ path: basename(path), bytes: readFileSync(path) }], notes };
  } catch (error) {
    throw error instanceof SubmissionError ? new UsageError(error.message) : error;
  }
}
