// What the comparison keeps under records/similarity. All of it can be worked out again.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readIfThere, writeWhole } from '../../../host/files.ts';
import { hashOf } from '../../../host/hash.ts';
import type { KnownFiles } from './fingerprint-cache.ts';
import type { Pair, Side, SourceFile } from './types.ts';

export interface StoredSide extends Side {
  /** For earlier work, the name under which its source is kept. */
  kept?: string;
}

export interface StoredPairs {
  sides: StoredSide[];
  /** `a` and `b` are indexes of `sides`. */
  pairs: (Omit<Pair, 'a' | 'b'> & { a: number; b: number })[];
  leftOut: number[];
}

/** Small, since every rerun reads it. */
export interface LastRun {
  /** A hash of all that the pairs depend on. Missing until everything is written. */
  inputs?: string;
  /** Hashes of similarity.csv: as it is, and as it was before. */
  written: string[];
  /** The stored files that the view of a pair needs. */
  needs: string[];
  /** The hashes of hand-ins that the results did not hold. A download may bring them back. */
  lost: string[];
  summary: string;
  remarks: string[];
}

interface Contents {
  pairs: StoredPairs;
  fingerprints: KnownFiles;
  'last-run': LastRun;
  [earlier: `earlier-${string}`]: SourceFile[];
}

/** Nothing, if the file is gone or damaged. */
export function readStored<Name extends keyof Contents>(folder: string, name: Name): Contents[Name] | undefined {
  const json = wholeJsonOf(folder, name);
  return json && JSON.parse(json.toString());
}

export function isStored(folder: string, name: string): boolean {
  return wholeJsonOf(folder, name) !== undefined;
}

/** The first line is a hash of the rest. */
export function writeStored<Name extends keyof Contents>(folder: string, name: Name, content: Contents[Name]): void {
  const json = JSON.stringify(content);
  writeWhole(join(homeOf(folder), name), `${hashOf(json)}\n${json}`);
}

/** Gives the name to read it by. */
export function keepEarlier(folder: string, files: SourceFile[]): string {
  const name = `earlier-${hashOf(JSON.stringify(files))}` as const;
  if (!isStored(folder, name)) writeStored(folder, name, files);
  return name;
}

export function readKeptEarlier(folder: string, name: string): SourceFile[] | undefined {
  return readStored(folder, name as `earlier-${string}`);
}

export function dropEarlierExcept(folder: string, needed: string[]): void {
  const home = homeOf(folder);
  const kept = new Set(needed);
  for (const name of existsSync(home) ? readdirSync(home) : [])
    if (name.startsWith('earlier-') && !kept.has(name)) rmSync(join(home, name), { force: true });
}

function wholeJsonOf(folder: string, name: string): Buffer | undefined {
  const bytes = readIfThere(join(homeOf(folder), name));
  const end = bytes?.indexOf('\n') ?? -1;
  const json = bytes?.subarray(end + 1);
  return json && end > 0 && bytes?.toString('latin1', 0, end) === hashOf(json) ? json : undefined;
}

function homeOf(folder: string): string {
  return join(folder, 'records', 'similarity');
}
