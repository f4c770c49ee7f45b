import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { SubmissionError } from '../../api/errors.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import { decodeText, encodingOf } from '../../host/decode.ts';
import { commentsBlanked } from './source-text.ts';

export interface Include {
  name: string;
  isQuoted: boolean;
  /** Where the name lies in the file's bytes, with its quotes or brackets. */
  start: number;
  end: number;
}

const INCLUDE = /^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*include[ \t]*("[^"\r\n\0]{1,400}"|<[^>\r\n\0]{1,400}>)/gm;

const includes = new WeakMap<Buffer, Include[]>();

export function includesOf({ bytes }: SubmittedFile): Include[] {
  const found =
    includes.get(bytes) ??
    [...commentsBlanked(bytes.toString('latin1')).matchAll(INCLUDE)].map(({ 0: line, 1: spelt = '', index }) => {
      const raw = Buffer.from(spelt.slice(1, -1), 'latin1');
      const name = isUtf8(raw) ? raw.toString() : decodeText(raw, encodingOf(bytes));
      return { name, isQuoted: spelt[0] === '"', start: index + line.length - spelt.length, end: index + line.length };
    });
  includes.set(bytes, found);
  return found;
}

/** The file that a compiler finds for it with no help. */
export function includedFile(
  from: SubmittedFile,
  { name, isQuoted }: Include,
  files: SubmittedFile[],
): SubmittedFile | undefined {
  const path = posix.join(posix.dirname(from.path), name);
  return isQuoted && !name.startsWith('/') ? files.find((file) => file.path === path) : undefined;
}

/** The roots, and all that they include of the files. */
export function reachedFrom(roots: SubmittedFile[], files: SubmittedFile[]): SubmittedFile[] {
  const reached = new Set(roots);
  for (const file of reached) {
    for (const include of includesOf(file)) reached.add(includedFile(file, include, files) ?? file);
  }
  return [...reached];
}

export function baseName(path: string): string {
  return posix.basename(path.replaceAll('\\', '/')).normalize('NFC').toLowerCase();
}

/** How many folders two files have in common, from the top. */
export function sharedDepth(a: string, b: string): number {
  const [first, second] = [a.split('/').slice(0, -1), b.split('/').slice(0, -1)];
  const parting = first.findIndex((folder, depth) => folder !== second[depth]);
  return parting < 0 ? first.length : parting;
}

/** The one file of that name, in any folder and letter case. Two that differ are the student's to choose between. */
export function onlyFileNamed(name: string, files: SubmittedFile[]): SubmittedFile | undefined {
  const found = files.filter((file) => baseName(file.path) === baseName(name));
  if (found.some((file) => !found[0]?.bytes.equals(file.bytes))) {
    const paths = listed(found.map((file) => file.path));
    throw new SubmissionError(`There are different files called ${name}: ${paths}. Hand in only the one to be graded.`);
  }
  return found[0];
}
