// A cached file ends in a checksum of its name and content. One that fails it, or cannot be read, was never there.

import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './cache-folder.ts';
import { cacheLimit } from './cache-limit.ts';
import { draftOf, FORMAT } from './cache-names.ts';
import { keepWithinLimit } from './cache-prune.ts';

const CHECKSUM_BYTES = 20;
/** Uses closer together than this count as one, so that a warm run writes nothing. */
const SAME_USE_MS = 10 * 60_000;

export function entryPath(name: string): string {
  return join(cacheFolder(), FORMAT + name);
}

export function readEntry(name: string): Buffer | undefined {
  return attempt(() => {
    const path = entryPath(name);
    const facts = statSync(path);
    // Reading a pipe would never end.
    if (!facts.isFile()) return undefined;
    const bytes = readFileSync(path);
    if (Math.abs(Date.now() - facts.mtimeMs) > SAME_USE_MS) attempt(() => markAsUsed(path));
    const content = bytes.subarray(0, -CHECKSUM_BYTES);
    return checksumOf(name, content).equals(bytes.subarray(-CHECKSUM_BYTES)) ? content : undefined;
  });
}

/** Many disks keep no time of access, so the time of writing stands for it. */
function markAsUsed(path: string): void {
  const now = new Date();
  utimesSync(path, now, now);
  // A cache that is only ever read still comes to meet a lowered limit.
  keepWithinLimit(0);
}

export function writeEntry(name: string, content: Buffer, mode = 0o644): void {
  const bytes = Buffer.concat([content, checksumOf(name, content)]);
  // One that cannot fit would push out all the others before it went itself.
  if (bytes.length <= cacheLimit().bytes / 2) replaceEntry(name, bytes, mode);
  else keepWithinLimit(0);
}

/** Puts the bytes in place of whatever has the name, whole or not at all, so runs can share the cache. Says if it did. */
export function replaceEntry(name: string, bytes: Buffer, mode = 0o644): boolean {
  const isDone = attempt(() => {
    const path = entryPath(name);
    const draft = draftOf(path);
    try {
      mkdirSync(cacheFolder(), { recursive: true });
      writeFileSync(draft, bytes, { mode });
      chmodSync(draft, mode);
      if (attempt(() => statSync(path).isDirectory())) removeEntry(name);
      renameSync(draft, path);
      return true;
    } finally {
      rmSync(draft, { force: true });
    }
  });
  if (isDone) keepWithinLimit(bytes.length);
  return isDone === true;
}

export function removeEntry(name: string): void {
  attempt(() => rmSync(entryPath(name), { recursive: true, force: true }));
}

/** Against accidents only, and on every start, so the quickest that Node has. */
export function checksumOf(name: string, content: Buffer): Buffer {
  return createHash('sha1').update(name).update(content).digest();
}

/** The cache only saves time, so nothing about it may stop a run. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
