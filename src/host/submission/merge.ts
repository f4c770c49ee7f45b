/** Where an archive's files go, among the others that were handed in. */

import { posix } from 'node:path';
import { group } from 'd3-array';
import { isCompilable, isSource, type SubmittedFile } from '../../api/submission.ts';
import { namesFile } from './entries.ts';
import { withoutOuterFolders } from './tidy.ts';

export interface Unpacked {
  /** The archive itself. */
  file: SubmittedFile;
  inside: SubmittedFile[];
  isLoneFile: boolean;
  notes: string[];
}

/** Several archives may each hold a version, so each gets a folder. */
export function addedAlone(
  bundle: Unpacked,
  loose: SubmittedFile[],
  archives: number,
  notes: string[],
): SubmittedFile[] {
  const { file, inside } = bundle;
  const { differing, lacking } = compared(bundle, loose);
  // A header that was sent after the archive makes a second version with the rest of it.
  if (archives === 1 && differing) return asAnotherVersion(bundle, differing, lacking, loose, notes);
  notes.push(...bundle.notes);
  return inFolder(archives > 1 || inside.some((one) => clashes(one, loose)) ? file.path : '', inside);
}

/** An archive beside loose sources adds the sources that they lack, unless it disagrees with them. */
export function addedToCode(bundle: Unpacked, loose: SubmittedFile[], notes: string[]): SubmittedFile[] {
  const { file } = bundle;
  const { differing, lacking } = compared(bundle, loose);
  if (differing) return asAnotherVersion(bundle, differing, calledFor(loose, lacking), loose, notes);
  if (!lacking.some(({ path }) => isSource(path))) {
    notes.push(`Graded the loose files; ${file.path} holds no other source.`);
    // It may be the program's data, unless its name would pass it off as source.
    return isSource(file.path) ? [] : [file];
  }
  notes.push(`Unpacked ${file.path} beside the loose files, which lack some of its sources.`, ...bundle.notes);
  const added = inFolder(posix.dirname(file.path), lacking);
  return added.some((one) => clashes(one, loose)) ? inFolder(file.path, lacking) : added;
}

/** Nothing here tells which was meant. The archive is kept whole, and `lent` makes the loose files whole too. */
function asAnotherVersion(
  { file, inside, notes: own }: Unpacked,
  differing: SubmittedFile,
  lent: SubmittedFile[],
  loose: SubmittedFile[],
  notes: string[],
): SubmittedFile[] {
  notes.push(`Unpacked ${file.path} into a folder of that name, since it has a different ${differing.path}.`, ...own);
  const added = inFolder(posix.dirname(file.path), lent).filter((one) => !clashes(one, [file, ...loose]));
  return [...inFolder(file.path, inside), ...added];
}

function compared(
  { inside }: Unpacked,
  loose: SubmittedFile[],
): { differing: SubmittedFile | undefined; lacking: SubmittedFile[] } {
  const files = withoutOuterFolders(inside, []);
  const namesakes = group(loose, nameOf);
  return {
    differing: files.find(
      (one) => isSource(one.path) && namesakes.get(nameOf(one))?.every((other) => textOf(other) !== textOf(one)),
    ),
    lacking: files.filter((one) => !namesakes.has(nameOf(one))),
  };
}

/** What the sources name, and the source that goes with each such header. The rest may have been dropped on purpose. */
function calledFor(loose: SubmittedFile[], lacking: SubmittedFile[]): SubmittedFile[] {
  const stemOf = ({ path }: SubmittedFile): string => posix.parse(path).name;
  const sources = loose.filter(({ path }) => isSource(path));
  const [lent, rest]: [SubmittedFile[], Set<SubmittedFile>] = [[], new Set(lacking)];
  for (const source of sources) {
    const isLentHeader = lent.includes(source) && !isCompilable(source.path);
    for (const one of rest) {
      const isItsBody = isLentHeader && isCompilable(one.path) && stemOf(one) === stemOf(source);
      if (!isItsBody && !namesFile(source.bytes, posix.basename(one.path))) continue;
      rest.delete(one);
      lent.push(one);
      if (isSource(one.path)) sources.push(one);
    }
  }
  return lent;
}

/** Git and some archivers change line endings on the way. */
function textOf({ bytes }: SubmittedFile): string {
  return bytes.toString('latin1').replaceAll('\r\n', '\n');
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

export function inFolder(folder: string, files: SubmittedFile[]): SubmittedFile[] {
  return files.map((file) => ({ ...file, path: posix.join(folder, file.path) }));
}
