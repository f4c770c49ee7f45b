// A cached file ends in a checksum of its name and content. One that fails it, or cannot be read, was never there.

import { createHash, randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder } from './cache-folder.ts';

/** Keeps clear of the files of a release that shares the folder and writes no checksum. */
const FORMAT = '2-';
const CHECKSUM_BYTES = 20;

export function entryPath(name: string): string {
  return join(cacheFolder(), FORMAT + name);
}

export function readEntry(name: string): Buffer | undefined {
  return attempt(() => {
    const path = entryPath(name);
    // Reading a pipe would never end.
    if (!statSync(path).isFile()) return undefined;
    const bytes = readFileSync(path);
    const content = bytes.subarray(0, -CHECKSUM_BYTES);
    return checksumOf(name, content).equals(bytes.subarray(-CHECKSUM_BYTES)) ? content : undefined;
  });
}

export function writeEntry(name: string, content: Buffer, mode = 0o644): void {
  replaceEntry(name, Buffer.concat([content, checksumOf(name, content)]), mode);
}

/** Puts the bytes in place of whatever has the name, whole or not at all, so runs can share the cache. Says if it did. */
export function replaceEntry(name: string, bytes: Buffer, mode = 0o644): boolean {
  const isDone = attempt(() => {
    const path = entryPath(name);
    const draft = `${path}.${randomUUID()}`;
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
