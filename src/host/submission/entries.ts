import { posix } from 'node:path';
import { partition, sortBy } from 'es-toolkit';
import { SubmissionError } from '../../api/errors.ts';
import { isCompilable, type SubmittedFile } from '../../api/submission.ts';
import { count } from '../../api/words.ts';
import type { Allowance } from './allowance.ts';
import { DEEPEST_ARCHIVE } from './archive.ts';
import {
  isDocument,
  isInBuildFolder,
  isLargeMedia,
  isNamedAsArchive,
  isNeededToBuild,
  withoutLitter,
} from './choose.ts';
import { checkName, type Entry } from './entry.ts';
import { withLargeArchive } from './large-archive.ts';

export type { Entry };

const MOST_NAMED = 5;
/** Each look at an entry may mean going through a tarball again. */
const MOST_EXAMINED = 8;

/**
 * One student's files: skips what cannot be their work, pays for the rest, and only then reads it. Only a file that is
 * needed can get them refused; any other that is too large or unreadable is left out with a note.
 */
export async function readEntries(
  name: string,
  entries: Entry[],
  allowance: Allowance,
  notes: string[],
  depth = 0,
): Promise<SubmittedFile[]> {
  const plain = plainFilesOf(name, entries, notes);
  const [sources, others] = partition(plain, ({ path }) => isNeededToBuild(path));
  const hasCode = sources.some(({ path }) => isCompilable(path));
  const found = new Map<Entry, SubmittedFile[]>();
  const read = async (entry: Entry): Promise<void> => {
    checkName(name, entry.path);
    found.set(entry, [{ path: entry.path, bytes: await entry.read() }]);
  };
  for (const { size } of sources) allowance.spend(size);
  for (const entry of sources) await read(entry);

  const texts = [...found.values()].flat();
  const isNamed = ({ path }: Entry): boolean =>
    !isNamedAsArchive(path) && texts.some(({ bytes }) => namesFile(bytes, posix.basename(path)));
  const leftOut: string[] = [];
  const unlessNeeded = (entry: Entry) => (error: unknown) => {
    if (!(error instanceof SubmissionError)) throw error;
    // Without sources, any file but a document may be the work.
    if (hasCode ? isNamed(entry) : !isDocument(entry.path)) throw error;
    leftOut.push(`Left out ${entry.path}: ${error.message}`);
  };

  const excesses = new Map<Entry, string | undefined>();
  const likeliestFirst = sortBy(others, [
    ({ path }) => Number(!isNamedAsArchive(path)),
    ({ path }) => Number(isInBuildFolder(path)),
    ({ size }) => size,
  ]);
  for (const entry of likeliestFirst) {
    if (isLargeMedia(entry)) leftOut.push(`Left out ${entry.path}, which is large and no part of a program.`);
    else excesses.set(entry, allowance.spare(entry.size));
  }
  const [tooLarge, fitting] = partition(
    others.filter((entry) => excesses.has(entry)),
    (entry) => Boolean(excesses.get(entry)),
  );
  for (const entry of fitting) await read(entry).catch(unlessNeeded(entry));

  for (const [index, entry] of sortBy(tooLarge, [({ size }) => -size]).entries()) {
    const take = async (): Promise<void> => {
      const isExamined = index < MOST_EXAMINED;
      const inside = isExamined && depth < DEEPEST_ARCHIVE && (await readLargeArchive(entry, allowance, notes, depth));
      if (inside) found.set(entry, inside);
      else if (isExamined && isNamed(entry)) {
        allowance.spend(entry.size);
        await read(entry);
      } else leftOut.push(`Left out ${entry.path}, which would take the submission ${excesses.get(entry)}.`);
    };
    await take().catch(unlessNeeded(entry));
  }
  notes.push(...shortened(leftOut));
  return plain.flatMap((entry) => found.get(entry) ?? []);
}

function plainFilesOf(name: string, entries: Entry[], notes: string[]): Entry[] {
  const refusal = entries.find((entry) => entry.refusal)?.refusal;
  if (refusal) throw new SubmissionError(`${name} was refused: ${refusal}.`);
  if (entries.some((entry) => entry.hasBackslash)) notes.push('Read "\\" in the archive\'s file names as "/".');
  const own = new Set(withoutLitter(entries));
  const litter = entries.filter((entry) => !own.has(entry));
  if (litter[0])
    notes.push(`Ignored ${count(litter.length, 'hidden, system or build file')}, such as ${litter[0].path}.`);
  const [special, plain] = partition([...own], (entry) => entry.special !== undefined);
  notes.push(...shortened(special.map((entry) => `Left out ${entry.path}, which is ${entry.special}.`)));
  return plain;
}

/** Its files, as if it were a folder. */
function readLargeArchive(
  entry: Entry,
  allowance: Allowance,
  notes: string[],
  depth: number,
): Promise<SubmittedFile[] | undefined> {
  return withLargeArchive(entry, allowance, async ({ entries, isLoneFile }) => {
    const folder = isLoneFile ? posix.dirname(entry.path) : entry.path;
    const files = await readEntries(entry.path, entries, allowance, notes, depth + 1);
    return files.map((file) => ({ ...file, path: posix.join(folder, file.path) }));
  });
}

/** As the end of a quoted path, which is how a program or an `#include` names a file. */
export function namesFile(source: Buffer, name: string): boolean {
  return ['"', '/', '\\'].some((before) => source.includes(`${before}${name}"`));
}

function shortened(notes: string[]): string[] {
  if (notes.length <= MOST_NAMED) return notes;
  return [...notes.slice(0, MOST_NAMED), `Left out ${count(notes.length - MOST_NAMED, 'more file')}.`];
}
