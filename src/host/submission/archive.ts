import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { isSource } from '../../api/submission.ts';
import type { Allowance } from './allowance.ts';
import { type Bytes, piecesOf, startOf } from './bytes.ts';
import { type Compression, decompressed, recordedName } from './compressed.ts';
import type { Entry } from './entry.ts';
import { archiveFormatOf, HEAD, isElf, isScript } from './formats.ts';
import { withTar } from './tar.ts';
import { endsAsZip, listZip } from './zip.ts';

/** Archives nest this deep, the outermost included. */
export const DEEPEST_ARCHIVE = 4;

/** Zips by their bytes, and documents to their owners. */
const DOCUMENT = /\.(docx|xlsx|pptx|vsdx|odt|ods|odp|odg|pages|key|numbers|epub|xmind|jar|whl)$/i;

export type Packing = 'zip' | 'tar' | Compression;

export interface Archive {
  path: string;
  bytes: Bytes;
  packing: Packing;
}

export interface Contents {
  entries: Entry[];
  /** One compressed file, such as game.cpp.gz, which belongs where the archive was. */
  isLoneFile: boolean;
}

/** The archive that a file is, if it is one that can be opened. */
export async function asArchive(path: string, bytes: Bytes): Promise<Archive | undefined> {
  const head = await bytes.at(0, HEAD);
  if (!mayBeArchive(path, head)) return undefined;
  const packing = packingOf(head) ?? ((await endsAsZip(bytes)) ? 'zip' : undefined);
  return packing && { path, bytes, packing };
}

function mayBeArchive(path: string, head: Buffer): boolean {
  if (DOCUMENT.test(path)) return false;
  if (archiveFormatOf(head)) return packingOf(head) !== undefined;
  // A zip may follow a stub, but a program that carries a zip is still a program.
  return /\.zip$/i.test(path) || !(isSource(path) || isElf(head) || isScript(head));
}

/** Whether a file that is known only by its start is worth unpacking to find out. */
export function startsAsArchive(path: string, head: Buffer): boolean {
  return mayBeArchive(path, head) && (packingOf(head) !== undefined || /\.zip$/i.test(path));
}

function packingOf(head: Buffer): Packing | undefined {
  const format = archiveFormatOf(head);
  return format === 'zip' || format === 'tar' || format === 'gzip' || format === 'xz' ? format : undefined;
}

/** Lists an archive. Its files go only into memory, so none can reach the disk under a name of its own choosing. */
export async function withContents<Result>(
  { path, bytes, packing }: Archive,
  allowance: Allowance,
  use: (contents: Contents) => Promise<Result>,
): Promise<Result> {
  const useEntries = (entries: Entry[]): Promise<Result> => use({ entries, isLoneFile: false });
  if (packing === 'zip') return useEntries(await listZip(path, bytes, undefined, allowance));
  const unpack = (): AsyncIterable<Uint8Array> =>
    packing === 'tar' ? piecesOf(bytes) : decompressed(path, bytes, packing);
  if (archiveFormatOf(await startOf(unpack(), HEAD)) === 'tar') {
    return withTar({ name: path, bytes, unpack }, allowance, useEntries);
  }
  const name = loneName(path, packing === 'gzip' ? recordedName(await bytes.at(0, HEAD)) : undefined);
  const entry = { path: name, size: await sizeOf(unpack(), allowance), read: () => buffer(unpack()), stream: unpack };
  return use({ entries: [entry], isLoneFile: true });
}

function loneName(path: string, recorded = ''): string {
  const bare = posix.basename(path).replace(/(?<=.)\.(gz|xz)$/i, '');
  return !isSource(bare) && isSource(recorded) ? posix.basename(recorded.replaceAll('\\', '/')) : bare;
}

/** Counts no further than it takes to know that the file is too large. */
async function sizeOf(pieces: AsyncIterable<Uint8Array>, allowance: Allowance): Promise<number> {
  let size = 0;
  for await (const { length } of pieces) {
    allowance.lookThrough(length);
    size += length;
    if (size > allowance.limits.sizeMb * 2 ** 20) break;
  }
  return size;
}
