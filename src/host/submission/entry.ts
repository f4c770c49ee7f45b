import { SubmissionError } from '../../api/errors.ts';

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
  /** With either of these, an archive too large for memory can still be opened: where it is on disk, or its pieces. */
  place?: string | Buffer;
  stream?(): AsyncIterable<Uint8Array>;
}

/** An entry's name as its archive gives it, made safe to use. */
export function nameOfEntry(given: string): Pick<Entry, 'path' | 'refusal' | 'hasBackslash'> {
  const path = given.replaceAll('\\', '/');
  const parts = path.split('/').filter((part) => part !== '' && part !== '.');
  return { path: parts.join('/'), refusal: refusalOf(path), hasBackslash: path !== given };
}

function refusalOf(path: string): string | undefined {
  const shown = path.slice(0, 200);
  if (/^(\/|[a-z]:\/)/i.test(path)) return `the entry "${shown}" has an absolute path`;
  return path.split('/').includes('..') ? `the entry "${shown}" points outside the archive` : undefined;
}

export function checkName(holder: string, path: string): void {
  const isBad = (part: string): boolean => part === '' || part.includes('\0') || Buffer.byteLength(part) > 255;
  if (path.length > 1000 || path.split('/').some(isBad)) {
    throw new SubmissionError(`${holder} was refused: "${path.slice(0, 80)}" is a name that no file can have.`);
  }
}
