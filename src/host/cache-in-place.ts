// For files too large to copy or to check on every run. Tools read them where they lie in the cache.

import { readFileSync, statSync } from 'node:fs';
import { attempt, checksumOf, entryPath, readEntry, removeEntry, replaceEntry, writeEntry } from './cache-entry.ts';
import { cacheLimit } from './cache-limit.ts';

/** Files that belong together, by name, each with what makes it. They are made in order, so one may read another. */
export type Recipe = Record<string, () => Promise<Buffer>>;

export interface KeptFiles {
  /** Nothing has written, replaced or removed them since they were made. That costs a `stat` each. */
  isUntouched(): boolean;
  /** Reads them whole, for damage that leaves no trace. Damaged ones are forgotten. */
  isSound(): boolean;
}

interface Seal {
  stamp: string | undefined;
  checksum: string;
}

const READABLE_FILE = 0o100644;
/** A run uses several such files. Larger ones would push each other out, and be made again on every run. */
const LARGEST_SHARE = 1 / 4;

const underWay = new Map<string, Promise<KeptFiles | undefined>>();

/** Nothing if they cannot be made or kept, as on a full disk. That is then not tried again in this run. */
export async function keptInPlace(name: string, recipe: Recipe): Promise<KeptFiles | undefined> {
  const kept = keptFiles(name, Object.keys(recipe));
  if (kept?.isUntouched()) return kept;
  if (!fits(Number(readEntry(sizeNameOf(name)) ?? 0))) return undefined;
  const making = underWay.get(name) ?? make(name, recipe).catch(() => undefined);
  underWay.set(name, making);
  const made = await making;
  if (made) underWay.delete(name);
  return made;
}

async function make(name: string, recipe: Recipe): Promise<KeptFiles | undefined> {
  const seals: Seal[] = [];
  for (const [file, contentOf] of Object.entries(recipe)) {
    const content = await contentOf();
    if (!fits(content.length)) {
      writeEntry(sizeNameOf(name), Buffer.from(String(content.length)));
      return undefined;
    }
    // Another run may be making the same files, and must not find those that it has finished replaced.
    const isThere = attempt(() => statSync(entryPath(file)).mode === READABLE_FILE && read(file).equals(content));
    if (!isThere && !replaceEntry(file, content)) return undefined;
    seals.push({ stamp: stampOf(file), checksum: checksumOf(file, content).toString('hex') });
  }
  writeEntry(name, Buffer.from(JSON.stringify(seals)));
  return keptFiles(name, Object.keys(recipe));
}

function fits(bytes: number): boolean {
  return bytes <= cacheLimit().bytes * LARGEST_SHARE;
}

/** The entry that spares later runs the making of what is too large to keep. */
function sizeNameOf(name: string): string {
  return `${name}.size`;
}

function keptFiles(name: string, files: string[]): KeptFiles | undefined {
  const entry = readEntry(name);
  if (!entry) return undefined;
  const seals: Seal[] = JSON.parse(entry.toString());
  const isUntouched = (): boolean => files.every((file, index) => (stampOf(file) ?? 'gone') === seals[index]?.stamp);
  const isWhole = (file: string, index: number): boolean =>
    attempt(() => checksumOf(file, read(file)).toString('hex')) === seals[index]?.checksum;
  return {
    isUntouched,
    isSound() {
      if (!isUntouched()) return false;
      if (files.every(isWhole)) return true;
      removeEntry(name);
      return false;
    },
  };
}

function read(file: string): Buffer {
  return readFileSync(entryPath(file));
}

/** The time of the last change, unlike that of the last write, cannot be set back. */
function stampOf(file: string): string | undefined {
  return attempt(() => {
    const { ino, size, ctimeNs } = statSync(entryPath(file), { bigint: true });
    return [ino, size, ctimeNs].join(' ');
  });
}
