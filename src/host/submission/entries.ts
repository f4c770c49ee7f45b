import { SubmissionError } from '../../api/errors.ts';
import { isClutter, type SubmittedFile } from '../../api/submission.ts';
import { count } from '../../api/words.ts';
import type { Allowance } from './allowance.ts';

/** What a folder or an archive lists, before anything is read. */
export interface Entry {
  /** Relative, with `/` between folders. */
  path: string;
  size: number;
  /** What it is, if not a plain file: "a symbolic link". It is passed over with a note. */
  special?: string | undefined;
  /** Why the hand-in that holds it must not be unpacked. */
  refusal?: string | undefined;
  hasBackslash?: boolean;
  read(): Promise<Buffer>;
}

/** One student's files: skips what cannot be their work, pays for the rest, and only then reads it. */
export async function readEntries(
  name: string,
  entries: Entry[],
  allowance: Allowance,
  notes: string[],
): Promise<SubmittedFile[]> {
  const refusal = entries.find((entry) => entry.refusal)?.refusal;
  if (refusal) throw new SubmissionError(`${name} was refused: ${refusal}.`);
  if (entries.some((entry) => entry.hasBackslash)) notes.push('Read "\\" in the zip\'s file names as "/".');
  const clutter = entries.filter(({ path }) => isClutter(path));
  if (clutter[0]) notes.push(`Ignored ${count(clutter.length, 'hidden or system file')}, such as ${clutter[0].path}.`);
  const own = entries.filter(({ path }) => !isClutter(path));
  for (const { path, special, size } of own) {
    if (special) notes.push(`Left out ${path}, which is ${special}.`);
    else allowance.spend(size);
  }
  const files: SubmittedFile[] = [];
  for (const entry of own) if (!entry.special) files.push({ path: entry.path, bytes: await entry.read() });
  return files;
}
