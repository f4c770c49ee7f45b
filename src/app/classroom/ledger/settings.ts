import { realpathSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { isWithin } from '../../../host/files.ts';
import type { Layout } from '../student.ts';
import { LEDGER_VERSION } from './record.ts';
import { type Access, readSealed, type Twins, writeSealed } from './sealed.ts';

export const SETTINGS_FILE = 'ledger.json';

/** What a results folder remembers, so that a rerun needs only the download. */
export interface Settings {
  /** A built-in one has no folder. */
  assignment?: { game: string; title: string; folder?: string };
  /** It has held grades on the whole suite, which no partial run may replace. */
  isWhole: boolean;
  due?: string;
  /** None stands for marks.csv in the results. */
  marks: string[];
  /** The markers' own files that the last run found, so that one that goes is missed. */
  marking?: string[];
  /** The results date from when students were not shown the `comment` column. Missing in those of that time. */
  hasPrivateComments?: boolean;
  /** Marks files that a later run left out, with their hash at the time. */
  formerMarks: { path: string; hash: string; isForgotten?: boolean }[];
  hints?: string;
  gradebook?: string;
  column?: string;
  /** The sheet's column for each mark by hand that has one of its own, by the mark's name. */
  markColumns?: Record<string, string>;
  /** Earlier years' work, for similarity.csv. */
  against?: string[];
  feedback?: boolean;
  layout?: Layout;
  encoding?: string;
  /** Downloads that a run was given and did not get to take in. */
  unfinished: string[];
  /** Hashes of the tables as last written, by which an edit to one shows. */
  written: string[];
}

export function noSettings(): Settings {
  return { isWhole: false, marks: [], formerMarks: [], unfinished: [], written: [] };
}

export function readSettings(
  folder: string,
  access: Access = 'mending',
): { settings: Settings | undefined; isDamaged: boolean } {
  const { content, isDamaged } = readSealed<Settings>(twinsIn(folder), access);
  return {
    settings: content && withPaths(content, (path) => shortPath(resolve(realpathSync(folder), path))),
    isDamaged,
  };
}

export function writeSettings(folder: string, settings: Settings): void {
  const portable = withPaths(settings, (path) => pathFrom(folder, path));
  writeSealed(twinsIn(folder), { formatVersion: LEDGER_VERSION, ...portable });
}

/** Paths are stored from the results folder, so that a course's files can be moved or copied together. */
export function pathFrom(folder: string, path: string): string {
  return relative(realpathSync(folder), resolve(path));
}

function shortPath(path: string): string {
  return isWithin(path, process.cwd()) ? relative('.', path) || '.' : path;
}

function withPaths(settings: Settings, change: (path: string) => string): Settings {
  const { assignment, marks, formerMarks, hints, gradebook, against } = settings;
  const optional = (path: string | undefined): string | undefined => (path === undefined ? path : change(path));
  return {
    ...settings,
    assignment: assignment && { ...assignment, folder: optional(assignment.folder) },
    marks: marks.map(change),
    marking: settings.marking?.map(change),
    formerMarks: formerMarks.map((former) => ({ ...former, path: change(former.path) })),
    unfinished: settings.unfinished.map(change),
    hints: optional(hints),
    gradebook: optional(gradebook),
    against: against?.map(change),
  };
}

function twinsIn(folder: string): Twins {
  return { path: join(folder, SETTINGS_FILE), copy: join(folder, 'records', 'ledger.copy.json') };
}
