import { ascending, group } from 'd3-array';
import { memoize } from 'es-toolkit';
import { SubmissionError } from '../../api/errors.ts';
import { isSource, type SubmittedFile } from '../../api/submission.ts';
import { decodeLines, encodingOf } from '../decode.ts';
import { isNeededToBuild } from './choose.ts';

export function withoutRepeats(files: SubmittedFile[]): SubmittedFile[] {
  const byPath = group(files, (file) => file.path);
  const kept: SubmittedFile[] = [];
  for (const [path, [first, ...repeats]] of byPath) {
    if (repeats.some((repeat) => !first?.bytes.equals(repeat.bytes))) {
      throw new SubmissionError(`There are two different files called ${path}. Hand in only the one to be graded.`);
    }
    const folders = path.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'));
    const clash = folders.find((folder) => byPath.has(folder));
    if (clash !== undefined)
      throw new SubmissionError(`"${clash}" is both a file and a folder. Make the archive again.`);
    if (first) kept.push(first);
  }
  return kept.sort((a, b) => ascending(a.path, b.path));
}

export function withoutOuterFolders(files: SubmittedFile[], notes: string[]): SubmittedFile[] {
  let outer = files[0]?.path.replace(/[^/]*$/, '') ?? '';
  while (!files.every((file) => file.path.startsWith(outer))) outer = outer.replace(/[^/]*\/$/, '');
  if (outer) notes.push(`Found the files inside ${outer}.`);
  return files.map((file) => ({ ...file, path: file.path.slice(outer.length) }));
}

export function asCompilerReadsIt(file: SubmittedFile, notes: string[]): SubmittedFile {
  if (!isSource(file.path) || !encodingOf(file.bytes).startsWith('utf-16')) return file;
  notes.push(`${file.path} is saved as UTF-16, which g++ cannot read; it was converted. Save it as UTF-8.`);
  return { ...file, bytes: Buffer.from(decodeLines(file.bytes)) };
}

/**
 * A Mac stores é as e and an accent, and takes either form for the other. Here the bytes must match, so each name gets
 * the form that the sources use, which is the composed one unless it was pasted.
 */
export function withNamesAsTyped(files: SubmittedFile[]): SubmittedFile[] {
  const sources = files.filter(({ path }) => isNeededToBuild(path));
  const isTyped = (name: string): boolean => sources.some(({ bytes }) => bytes.includes(name));
  const asTyped = memoize((name: string): string => {
    const [composed, decomposed] = [name.normalize('NFC'), name.normalize('NFD')];
    return composed !== decomposed && isTyped(decomposed) && !isTyped(composed) ? decomposed : composed;
  });
  return files.map((file) => ({ ...file, path: file.path.split('/').map(asTyped).join('/') }));
}
