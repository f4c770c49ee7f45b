// The watched files as read at one moment, and whether that was a finished save.

import type { Report } from '../../core/marking/report-fields.ts';
import { type Content, type Contents, changedContents } from './contents.ts';
import { changedPaths, isBlank, type Stamps } from './places.ts';

export interface Snapshot {
  stamps: Stamps;
  contents: Contents;
}

/** How long files must lie still before we believe that they are meant to be unreadable, or are written to their end. */
export const PATIENCE_MS = 400;
/** Emptying or removing a file waits for its last write to reach the disk, so on a busy one this state lasts. */
const PATIENCE_WITH_BLANK_MS = 2000;

/** The code that was written again, whether or not it changed. */
export function rewrittenSince(before: Stamps, { stamps, contents }: Snapshot): Content[] {
  const written = changedPaths(before, stamps).filter((path) => before.has(path) && stamps.has(path));
  return codeAt(written, contents);
}

export function supersedes(next: Snapshot, graded: Snapshot): boolean {
  return (
    changedContents(graded.contents, next.contents).some(({ isIncidental }) => !isIncidental) ||
    rewrittenSince(graded.stamps, next).some(({ isReadLive }) => isReadLive)
  );
}

/** Code was saved between the stamps and the reading. That save would be answered now, and again once it is noticed. */
export function isTorn(last: Snapshot | undefined, now: Snapshot, afterwards: Stamps): boolean {
  return codeAt(changedPaths(now.stamps, afterwards), now.contents, last?.contents).length > 0;
}

/** An editor or `git` empties or removes a file before it writes it, and a linker or `zip` leaves one half written. */
export function patienceFor(earlier: Snapshot[], now: Snapshot, report: Report | undefined): number {
  if (earlier.some((last) => hasGoneBlank(last, now))) return PATIENCE_WITH_BLANK_MS;
  return !report || (report.problem !== null && report.problemKind !== 'compile') ? PATIENCE_MS : 0;
}

function hasGoneBlank(last: Snapshot, now: Snapshot): boolean {
  const blank = changedPaths(last.stamps, now.stamps).filter((path) => isBlank(now.stamps.get(path)));
  return codeAt(blank, now.contents, last.contents).length > 0;
}

/** For an archive, all that it holds. */
function codeAt(paths: string[], contents: Contents, earlier: Contents = new Map()): Content[] {
  return [...new Map([...earlier, ...contents])].flatMap(([path, content]) =>
    !content.isIncidental && paths.some((one) => path === one || path.startsWith(`${one}/`)) ? [content] : [],
  );
}
