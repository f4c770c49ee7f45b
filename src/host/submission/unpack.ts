import { posix } from 'node:path';
import { SubmissionError } from '../../api/errors.ts';
import { isCompilable, isSource, type SubmittedFile } from '../../api/submission.ts';
import type { Allowance } from './allowance.ts';
import { type Archive, asArchive, DEEPEST_ARCHIVE, withContents } from './archive.ts';
import { inMemory } from './bytes.ts';
import { readEntries } from './entries.ts';
import { addedAlone, addedToCode, inFolder, type Unpacked } from './merge.ts';

/** The files, with what their archives hold in place of those archives. */
export async function unpackArchives(
  files: SubmittedFile[],
  allowance: Allowance,
  notes: string[],
  depth = 0,
): Promise<SubmittedFile[]> {
  if (depth === DEEPEST_ARCHIVE) return files;
  const archives = new Map<SubmittedFile, Archive>();
  for (const file of files) {
    const archive = await asArchive(file.path, inMemory(file.bytes));
    if (archive) archives.set(file, archive);
  }
  const loose = files.filter((file) => !archives.has(file));
  const isBesideCode = holdsCode(loose);
  const bundles: Unpacked[] = [];
  for (const [file, archive] of archives) {
    const unpacked = await unpack(file, archive, allowance, depth).catch((error) => {
      if (!(isBesideCode && error instanceof SubmissionError)) throw error;
      notes.push(`Graded the loose files, not ${file.path}: ${error.message}`);
    });
    if (unpacked && isTakenInPlace(unpacked, loose, isBesideCode)) {
      notes.push(`Decompressed ${file.path}.`, ...unpacked.notes);
      loose.push(...inFolder(posix.dirname(file.path), unpacked.inside));
    } else if (unpacked) bundles.push(unpacked);
  }
  for (const bundle of bundles) {
    loose.push(
      ...(isBesideCode ? addedToCode(bundle, loose, notes) : addedAlone(bundle, loose, bundles.length, notes)),
    );
  }
  return loose;
}

async function unpack(file: SubmittedFile, archive: Archive, allowance: Allowance, depth: number): Promise<Unpacked> {
  const notes = depth > 0 ? [`Unpacked the inner ${archive.packing === 'zip' ? 'zip' : 'archive'} ${file.path}.`] : [];
  const { files, isLoneFile } = await withContents(archive, allowance, async ({ entries, isLoneFile }) => ({
    files: await readEntries(file.path, entries, allowance, notes, depth + 1),
    isLoneFile,
  }));
  return { file, inside: await unpackArchives(files, allowance, notes, depth + 1), isLoneFile, notes };
}

/** `game.cpp.gz` is `game.cpp`, unless there is one already. */
function isTakenInPlace(
  { file, inside, isLoneFile }: Unpacked,
  loose: SubmittedFile[],
  isBesideCode: boolean,
): boolean {
  const [only, ...others] = inFolder(posix.dirname(file.path), inside);
  if (!isLoneFile || !only || others.length > 0) return false;
  return (isSource(only.path) || !isBesideCode) && !loose.some(({ path }) => path === only.path);
}

function holdsCode(files: SubmittedFile[]): boolean {
  return files.some(({ path }) => isCompilable(path));
}
