import { posix } from 'node:path';
import { group } from 'd3-array';
import { SubmissionError } from '../../api/errors.ts';
import { isCompilable, isSource, type SubmittedFile } from '../../api/submission.ts';
import type { Allowance } from './allowance.ts';
import { type Archive, asArchive, DEEPEST_ARCHIVE, withContents } from './archive.ts';
import { inMemory } from './bytes.ts';
import { readEntries } from './entries.ts';
import { withoutOuterFolders } from './tidy.ts';

interface Unpacked {
  /** The archive itself. */
  file: SubmittedFile;
  inside: SubmittedFile[];
  isLoneFile: boolean;
  notes: string[];
}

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

/** Several archives may each hold a version, so each gets a folder. */
function addedAlone(bundle: Unpacked, loose: SubmittedFile[], archives: number, notes: string[]): SubmittedFile[] {
  const { file, inside } = bundle;
  notes.push(...bundle.notes);
  const hasOwnFolder = archives > 1 || inside.some((one) => clashes(one, loose));
  return inFolder(hasOwnFolder ? file.path : '', inside);
}

/**
 * An archive beside loose sources adds the sources that they lack. Where it disagrees with them it is another version,
 * and nothing here tells which was meant, so it is kept whole in a folder of its name.
 */
function addedToCode(bundle: Unpacked, loose: SubmittedFile[], notes: string[]): SubmittedFile[] {
  const { file } = bundle;
  const inside = withoutOuterFolders(bundle.inside, []);
  const namesakes = group(loose, nameOf);
  const differing = inside.find(
    (one) => isSource(one.path) && namesakes.get(nameOf(one))?.every((other) => textOf(other) !== textOf(one)),
  );
  if (differing) {
    notes.push(
      `Unpacked ${file.path} into a folder of that name, since it has a different ${differing.path}.`,
      ...bundle.notes,
    );
    return inFolder(file.path, bundle.inside);
  }
  const lacking = inside.filter((one) => !namesakes.has(nameOf(one)));
  if (!lacking.some(({ path }) => isSource(path))) {
    notes.push(`Graded the loose files; ${file.path} holds no other source.`);
    // It may be the program's data, unless its name would pass it off as source.
    return isSource(file.path) ? [] : [file];
  }
  notes.push(`Unpacked ${file.path} beside the loose files, which lack some of its sources.`, ...bundle.notes);
  const added = inFolder(posix.dirname(file.path), lacking);
  return added.some((one) => clashes(one, loose)) ? inFolder(file.path, lacking) : added;
}

/** Git and some archivers change line endings on the way. */
function textOf({ bytes }: SubmittedFile): string {
  return bytes.toString('latin1').replaceAll('\r\n', '\n');
}

function holdsCode(files: SubmittedFile[]): boolean {
  return files.some(({ path }) => isCompilable(path));
}

function nameOf({ path }: SubmittedFile): string {
  return posix.basename(path).normalize().toLowerCase();
}

/** Whether its place is taken, by a different file, a folder, or a file where it needs a folder. */
function clashes({ path, bytes }: SubmittedFile, others: SubmittedFile[]): boolean {
  return others.some((other) =>
    other.path === path
      ? !other.bytes.equals(bytes)
      : other.path.startsWith(`${path}/`) || path.startsWith(`${other.path}/`),
  );
}

function inFolder(folder: string, files: SubmittedFile[]): SubmittedFile[] {
  return files.map((file) => ({ ...file, path: posix.join(folder, file.path) }));
}
