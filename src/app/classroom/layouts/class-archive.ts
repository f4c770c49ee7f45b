import { createWriteStream, mkdtempSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SubmissionError, UsageError } from '../../../api/errors.ts';
import { createAllowance } from '../../../host/submission/allowance.ts';
import { asArchive, withContents } from '../../../host/submission/archive.ts';
import { withFile } from '../../../host/submission/bytes.ts';
import type { Entry } from '../../../host/submission/entries.ts';
import { listZip } from '../../../host/submission/zip.ts';
import { createWorkspace, removeWorkspace } from '../../../host/workspace.ts';

/** An allowance looks through many times its limits: this admits a tarball of 20 GB and 2 million files. */
const TARBALL_LIMITS = { sizeMb: 1024, files: 50_000 };
const LARGEST_IN_MEMORY = 2 ** 25;

/** Calls `use` with the files of a class's zip or tarball. Damage to that is for staff to mend, and no student's fault. */
export function withClassArchive<Result>(
  path: string,
  encoding: string | undefined,
  use: (entries: Entry[]) => Promise<Result>,
): Promise<Result> {
  return withFile(path, async (bytes) => {
    const archive = await asArchive(path, bytes);
    if (!archive || archive.packing === 'zip')
      return use((await listZip(path, bytes, encoding).catch(blameDownload)).map(blamingDownload));
    // A tarball can only be read in order, and students are loaded in any.
    const workspace = createWorkspace();
    try {
      const folder = mkdtempSync(join(workspace, 'class'));
      const allowance = createAllowance(path, TARBALL_LIMITS);
      const unpacking = withContents(archive, allowance, ({ entries }) => unpackedTo(folder, entries));
      return await use(await unpacking.catch(blameDownload));
    } finally {
      removeWorkspace(workspace);
    }
  });
}

function blameDownload(error: unknown): never {
  throw error instanceof SubmissionError ? new UsageError(error.message) : error;
}

function blamingDownload(entry: Entry): Entry {
  return {
    ...entry,
    read: () => entry.read().catch(blameDownload),
    async *stream() {
      try {
        yield* entry.stream?.() ?? [];
      } catch (error) {
        blameDownload(error);
      }
    },
  };
}

/** The files are numbered, so that none reaches the disk under a name of its own choosing. */
async function unpackedTo(folder: string, entries: Entry[]): Promise<Entry[]> {
  const unpacked: Entry[] = [];
  for (const [index, { read, stream, ...facts }] of entries.entries()) {
    const place = join(folder, String(index));
    if (stream && facts.size > LARGEST_IN_MEMORY) await pipeline(stream(), createWriteStream(place));
    else writeFileSync(place, await read());
    unpacked.push({ ...facts, place, read: () => readFile(place) });
  }
  return unpacked;
}
