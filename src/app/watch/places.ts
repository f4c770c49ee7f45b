// Where a watch looks, and what it sees there without reading any file.

import { type BigIntStats, fstatSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { attempt } from 'es-toolkit';
import { isWithin } from '../../host/files.ts';
import { isScratch } from './scratch.ts';

export interface Place {
  /** Absolute. A file, or a folder with all that is under it. It need not exist. */
  path: string;
  /** Of a folder, only the files directly in it whose names end so. */
  endings?: string[];
  /** Grading follows links in a course's folder, but not in a student's. */
  followsLinks?: boolean;
}

/** For each file's path, a text that changes whenever the file is written. */
export type Stamps = Map<string, string>;

/** The stamp of a file that the watch itself writes. */
export const OUR_OUTPUT = 'ours';

/** Far more than a submission may hold. It bounds the cost of naming a home folder by mistake. */
const MOST_ENTRIES = 50_000;

export function covers({ path: place, endings }: Place, path: string): boolean {
  if (path === place) return true;
  if (!isWithin(path, place) || relative(place, path).split(sep).some(isScratch)) return false;
  return !endings || (dirname(path) === place && endings.some((ending) => path.toLowerCase().endsWith(ending)));
}

export function stampsOf(places: Place[]): Stamps {
  const stamps: Stamps = new Map();
  const outputs = [process.stdout.fd, process.stderr.fd].map((fd) => attempt(() => fstatSync(fd, { bigint: true }))[1]);
  const isOurOutput = ({ dev, ino }: BigIntStats): boolean =>
    outputs.some((one) => one?.dev === dev && one.ino === ino);
  let entries = 0;
  // Anything may vanish while it is being listed.
  const visit = (path: string, place: Place): void => {
    const look = path === place.path || place.followsLinks ? statSync : lstatSync;
    const [, facts] = attempt(() => look(path, { bigint: true }));
    if (!facts || ++entries > MOST_ENTRIES) return;
    if (isOurOutput(facts)) stamps.set(path, OUR_OUTPUT);
    else if (!facts.isDirectory()) stamps.set(path, [facts.size, facts.ino, facts.mtimeNs, facts.ctimeNs].join(' '));
    else {
      // So that an empty folder differs from a missing one.
      if (path === place.path && !place.endings) stamps.set(path, 'folder');
      for (const name of attempt(() => readdirSync(path))[1] ?? [])
        if (covers(place, join(path, name))) visit(join(path, name), place);
    }
  };
  for (const place of places) visit(place.path, place);
  return stamps;
}

/** The file is missing or empty. */
export function isBlank(stamp: string | undefined): boolean {
  return stamp === undefined || stamp.startsWith('0 ');
}

export function changedPaths(before: Stamps, after: Stamps): string[] {
  return [...new Set([...after.keys(), ...before.keys()])].filter((path) => before.get(path) !== after.get(path));
}
