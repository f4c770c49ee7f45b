import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createWorkspace, removeWorkspace } from '../workspace.ts';
import type { Allowance } from './allowance.ts';
import { asArchive, type Contents, startsAsArchive, withContents } from './archive.ts';
import { startOf, withFile } from './bytes.ts';
import type { Entry } from './entry.ts';
import { HEAD } from './formats.ts';

/** Opens an entry that is too large for memory from the disk, if it is an archive: most of it may be litter. */
export async function withLargeArchive<Result>(
  entry: Entry,
  allowance: Allowance,
  use: (contents: Contents) => Promise<Result>,
): Promise<Result | undefined> {
  const useFile = (place: string | Buffer): Promise<Result | undefined> =>
    withFile(place, async (bytes) => {
      const archive = await asArchive(entry.path, bytes);
      return archive && withContents(archive, allowance, use);
    });
  if (entry.place) return useFile(entry.place);
  if (!entry.stream || !startsAsArchive(entry.path, await startOf(entry.stream(), HEAD))) return undefined;
  const folder = createWorkspace();
  try {
    const place = join(folder, 'archive');
    await pipeline(paidFor(entry, allowance), createWriteStream(place, { mode: 0o600 }));
    return await useFile(place);
  } finally {
    removeWorkspace(folder);
  }
}

/** The stated size is paid at once, and any more as it comes. */
async function* paidFor({ size, stream }: Entry, allowance: Allowance): AsyncGenerator<Uint8Array> {
  allowance.lookThrough(size);
  let length = 0;
  for await (const piece of stream?.() ?? []) {
    length += piece.length;
    if (length > size) allowance.lookThrough(piece.length);
    yield piece;
  }
}
