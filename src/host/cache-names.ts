// The cache's folder may hold the user's own files, so ours are known by the whole shape of their names.

import { randomUUID } from 'node:crypto';

/** Keeps clear of the files of a release that shares the folder and writes no checksum. */
export const FORMAT = '2-';

/**
 * An entry is named by a `hashOf` and a word, or is V8's code for a command. No other is ever counted or removed. Sixteen
 * digits are far likelier to be someone's date than a hash.
 */
const ENTRY = new RegExp(
  `^${FORMAT}(?:(?!\\d{16})([0-9a-f]{16})-[\\w.+-]+|code-[\\w-]+-v\\d+\\.\\d+\\.\\d+[\\w.-]*-\\d{6,}-\\d[\\w.-]*)$`,
);
const DRAFT = /\.[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const HELD = /-held-by-(\d+)-/;

export interface CacheName {
  /** Entries with one hash, such as a header and its seal, are used and removed together. */
  family: string;
  /** It is meant to last no longer than the run that wrote it. */
  isTemporary: boolean;
  /** The process that runs this file. */
  holder?: number;
}

export function draftOf(path: string): string {
  return `${path}.${randomUUID()}`;
}

/** Each thread has its own. The name's ending stays, since a compiler goes by it. */
export function heldCopyOf(name: string): string {
  return name.replace('-', `-held-by-${process.pid}-${randomUUID().slice(0, 8)}-`);
}

/** Nothing for a file that is not ours. */
export function parseCacheName(file: string): CacheName | undefined {
  const match = ENTRY.exec(file);
  if (!match) return undefined;
  const holder = HELD.exec(file)?.[1];
  const family = match[1] ?? file;
  return holder ? { family, isTemporary: true, holder: Number(holder) } : { family, isTemporary: DRAFT.test(file) };
}
