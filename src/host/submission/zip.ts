import { buffer } from 'node:stream/consumers';
import type { Entry } from 'yauzl';
import { messageOf, SubmissionError } from '../../api/errors.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { decodeText, encodingOf } from '../decode.ts';
import type { Allowance } from './allowance.ts';
import { type Entry as Listed, readEntries } from './entries.ts';

export type ZipEntry = Listed;

const NEW_LINE = Buffer.from('\n');
const OPTIONS = { lazyEntries: true, decodeStrings: false, autoClose: false };

/** Unpacks into memory, so no entry can reach the disk under a name of its own choosing. */
export async function readZip(
  name: string,
  bytes: Buffer,
  allowance: Allowance,
  notes: string[],
): Promise<SubmittedFile[]> {
  return withZip(name, bytes, (entries) => readEntries(name, entries, allowance, notes));
}

/**
 * Calls `use` with the files of a zip, given by its bytes or its path, without unpacking them. `encoding` is that of
 * the names which do not state their own.
 */
export async function withZip<Result>(
  name: string,
  source: Buffer | string,
  use: (entries: ZipEntry[]) => Promise<Result>,
  { encoding: stated }: { encoding?: string | undefined } = {},
): Promise<Result> {
  const damaged = (error: unknown): never => {
    throw new SubmissionError(`${name} is a damaged zip (${messageOf(error)}). Make it again.`);
  };
  // Only now, so that grading anything else starts sooner.
  const { default: yauzl } = await import('yauzl');
  const zip = await (typeof source === 'string'
    ? yauzl.openPromise(source, OPTIONS)
    : yauzl.fromBufferPromise(source, OPTIONS)
  ).catch(damaged);
  try {
    const listAll = async (): Promise<Entry[]> => {
      const all: Entry[] = [];
      for await (const entry of zip.eachEntry()) all.push(entry);
      return all;
    };
    const listed = await listAll().catch(damaged);
    // One name is too short to tell its encoding by, and a folder's name must read the same in each of its files.
    const encoding =
      stated ??
      encodingOf(Buffer.concat(listed.flatMap((entry) => (saysUtf8(entry) ? [] : [entry.fileNameRaw, NEW_LINE]))));
    const entries = listed.flatMap((entry): ZipEntry[] => {
      const rawName = decodeText(entry.fileNameRaw, saysUtf8(entry) ? 'utf-8' : encoding);
      const path = rawName.replaceAll('\\', '/');
      if (path.endsWith('/')) return [];
      const parts = path.split('/').filter((part) => part !== '' && part !== '.');
      const read = (): Promise<Buffer> => zip.openReadStreamPromise(entry).then(buffer).catch(damaged);
      return [
        {
          path: parts.join('/'),
          size: entry.uncompressedSize,
          hasBackslash: path !== rawName,
          special: ((entry.externalFileAttributes >>> 16) & 0o170000) === 0o120000 ? 'a symbolic link' : undefined,
          refusal: refusalOf(entry, path),
          read,
        },
      ];
    });
    return await use(entries);
  } finally {
    zip.close();
  }
}

function saysUtf8({ generalPurposeBitFlag }: Entry): boolean {
  return (generalPurposeBitFlag & 0x800) !== 0;
}

function refusalOf(entry: Entry, path: string): string | undefined {
  const parts = path.split('/');
  if (/^(\/|[a-z]:\/)/i.test(path)) return `the entry "${path}" has an absolute path`;
  if (parts.includes('..')) return `the entry "${path}" points outside the zip`;
  if (path.includes('\0') || path.length > 1000 || parts.some((part) => Buffer.byteLength(part) > 255)) {
    return `the entry "${path.slice(0, 80)}" has a name that no file can have`;
  }
  return entry.isEncrypted() ? `the entry "${path}" needs a password` : undefined;
}
