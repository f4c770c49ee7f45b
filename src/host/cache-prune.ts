// It takes no lock: any reader copes with an entry that has gone, and two runs that prune at once choose the same files.

import { lstatSync, readdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './cache-folder.ts';
import { cacheLimit } from './cache-limit.ts';
import { type CacheName, parseCacheName } from './cache-names.ts';

interface CachedFile extends CacheName {
  path: string;
  bytes: number;
  usedAt: number;
}

/** A small file takes more room than its size. */
const BLOCK_BYTES = 4096;
/** A draft takes a moment to write, so the run that left this one was killed. */
const ABANDONED_MS = 60 * 60_000;
/** A full cache is cut to less than its limit, or each later write would prune again. */
const SHARE_KEPT = 0.9;

/** What this run may write before it has to look at the folder again. */
let room = -1;

/** Looks at the folder on a run's first call, and then only when the run's own writes may have filled it. */
export function keepWithinLimit(bytesWritten: number): void {
  room -= onDisk(bytesWritten);
  if (room < 0) pruneCache();
}

/** Removes what killed runs left, and then the least recently used entries if they are too many. Gives the bytes in use. */
export function pruneCache(): number {
  const limit = cacheLimit().bytes;
  const files = cachedFiles().filter((file) => !(isAbandoned(file) && remove(file)));
  let used = files.reduce((total, { bytes }) => total + bytes, 0);
  const wanted = used > limit ? limit * SHARE_KEPT : limit;
  for (const family of leastRecentFirst(files.filter(({ isTemporary }) => !isTemporary))) {
    if (used <= wanted) break;
    for (const file of family) if (remove(file)) used -= file.bytes;
  }
  room = limit - used;
  return used;
}

function onDisk(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES) * BLOCK_BYTES;
}

function cachedFiles(): CachedFile[] {
  const folder = cacheFolder();
  try {
    return readdirSync(folder).flatMap((file) => {
      const [name, path] = [parseCacheName(file), join(folder, file)];
      const facts = name && lstatSync(path, { throwIfNoEntry: false });
      return name && facts?.isFile() ? [{ ...name, path, bytes: onDisk(facts.size), usedAt: facts.mtimeMs }] : [];
    });
  } catch {
    return [];
  }
}

/** A file that is read in place cannot be marked as used without breaking its seal, so its family's latest use counts. */
function leastRecentFirst(files: CachedFile[]): CachedFile[][] {
  const families = new Map<string, CachedFile[]>();
  for (const file of files.toSorted((a, b) => b.usedAt - a.usedAt))
    families.set(file.family, [...(families.get(file.family) ?? []), file]);
  return [...families.values()].reverse();
}

function isAbandoned({ isTemporary, holder, usedAt }: CachedFile): boolean {
  return isTemporary && Date.now() - usedAt > ABANDONED_MS && !(holder && isRunning(holder));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Says if the file is gone, whichever run removed it. */
function remove({ path }: CachedFile): boolean {
  try {
    unlinkSync(path);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT';
  }
}
