import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { uniqBy } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import { findName, listed, shellWord } from '../../api/words.ts';
import { readIfThere, writeWhole } from '../../host/files.ts';
import { hashOf } from '../../host/hash.ts';
import { realPath } from './ledger/outputs.ts';
import type { StudentRecord } from './ledger/record.ts';
import { pathFrom, type Settings } from './ledger/settings.ts';
import { PRIVATE_COMMENTS } from './marks/columns.ts';
import { markingFiles } from './marks/marking-folder.ts';
import type { FormerMarks } from './marks/merge.ts';

/** The flags that a results folder remembers, and the one that undoes that. */
export interface RememberedFlags extends Partial<Pick<Settings, 'marks' | (typeof FORGETTABLE)[number]>> {
  markColumn?: Settings['markColumns'];
  forget?: string[];
}

const FORGETTABLE = ['due', 'hints', 'gradebook', 'column', 'layout', 'encoding', 'against', 'feedback'] as const;
const MARK_COLUMN = 'mark-column';

export function ownMarksPath(folder: string): string {
  return join(folder, 'marks.csv');
}

export function marksPaths(folder: string, { marks }: Settings): string[] {
  return marks.length > 0 ? marks : [ownMarksPath(folder)];
}

/** With those that `grade review` writes, which need no flag. */
export function allMarksPaths(folder: string, settings: Settings): string[] {
  return uniqBy([...marksPaths(folder, settings), ...markingFiles(folder, 'marks')], realPath);
}

/** Today's settings, and the words of `--forget` that name none, which must then be students. */
export function withFlags(
  folder: string,
  remembered: Settings,
  flags: RememberedFlags,
): { settings: Settings; forgetting: string[] } {
  const settings = { ...remembered };
  const forgetting = (flags.forget ?? []).filter((word) => !forget(word, folder, settings));
  for (const name of FORGETTABLE) Object.assign(settings, flags[name] !== undefined && { [name]: flags[name] });
  if (flags.markColumn) settings.markColumns = { ...settings.markColumns, ...flags.markColumn };
  const earlier = [...settings.marks, ...(settings.marking ?? []), ownMarksPath(folder)].map((path) => ({
    path,
    hash: hashOfFile(path),
  }));
  settings.marking = markingFiles(folder, 'marks');
  settings.marks = uniqBy(flags.marks ?? settings.marks, realPath);
  settings.formerMarks = uniqBy([...settings.formerMarks, ...earlier], ({ path }) => realPath(path)).filter(
    ({ path }) => !allMarksPaths(folder, settings).some((today) => isSameFile(today, path)),
  );
  requireFiles(settings, flags);
  return { settings, forgetting };
}

export function keepsCommentsPrivate({ hasPrivateComments }: Settings, records: StudentRecord[]): boolean {
  return hasPrivateComments ?? records.some(({ history }) => history.length > 0);
}

export function formerMarksOf(folder: string, { formerMarks }: Settings): FormerMarks[] {
  return formerMarks.flatMap(({ path, hash, isForgotten }) => {
    const isEdited = hashOfFile(path) !== hash;
    const isDropped = isForgotten && (!isEdited || !existsSync(path));
    return isDropped ? [] : [{ path, copy: copyOf(folder, path), isEdited }];
  });
}

export function keepMarks(folder: string, settings: Settings): void {
  for (const path of allMarksPaths(folder, settings)) writeWhole(copyOf(folder, path), readIfThere(path) ?? '');
}

/** What a spreadsheet or a browser saved beside marks.csv, in place of it. */
export function unreadMarksIn(folder: string, { marks, formerMarks }: Settings): string[] {
  const known = [ownMarksPath(folder), ...marks, ...formerMarks.map(({ path }) => path)];
  return readdirSync(folder)
    .filter((name) => /^marks.*\.(csv|tsv|txt|xlsx?|ods|numbers)$/i.test(name))
    .map((name) => join(folder, name))
    .filter((path) => !known.some((own) => isSameFile(own, path)))
    .map((path) => `${path} is not read. If it has marks, save it as CSV and name it with --marks.`);
}

export function isSameFile(one: string, other: string): boolean {
  return realPath(one) === realPath(other);
}

export function forgettable(): string {
  return listed(['a student', 'a remembered file', ...FORGETTABLE, MARK_COLUMN, 'assignment'], 'or');
}

/** Whether the word names a setting. */
function forget(word: string, folder: string, settings: Settings): boolean {
  const isNamed = (path: string | undefined): boolean => path !== undefined && isSameFile(path, word);
  const name = findName(word, FORGETTABLE) ?? (['gradebook', 'hints'] as const).find((own) => isNamed(settings[own]));
  if (name) settings[name] = undefined;
  if (name === 'gradebook') settings.column = undefined;
  if (name === 'gradebook' || word === MARK_COLUMN) settings.markColumns = undefined;
  if (word === PRIVATE_COMMENTS) settings.hasPrivateComments = false;
  const isEarlierWork = (settings.against ?? []).some(isNamed);
  settings.against = settings.against?.filter((path) => !isNamed(path));
  const isMarks = [
    ownMarksPath(folder),
    ...settings.marks,
    ...(settings.marking ?? []),
    ...settings.formerMarks.map(({ path }) => path),
  ].some(isNamed);
  const isUnfinished = settings.unfinished.some(isNamed);
  settings.unfinished = settings.unfinished.filter((path) => !isNamed(path));
  settings.marks = settings.marks.filter((path) => !isNamed(path));
  if (markingFiles(folder, 'marks').some(isNamed))
    throw new UsageError(`${word} is always read while it is in the results. Move it away, and then --forget it.`);
  settings.marking = settings.marking?.filter((path) => !isNamed(path));
  settings.formerMarks = settings.formerMarks.filter(({ path }) => !isNamed(path));
  // That one is always looked at, since it is where staff are told to write.
  if (isNamed(ownMarksPath(folder)))
    settings.formerMarks.push({ path: word, hash: hashOfFile(word), isForgotten: true });
  const isKeyword = name !== undefined || ['assignment', MARK_COLUMN, PRIVATE_COMMENTS].includes(word);
  return isKeyword || isMarks || isUnfinished || isEarlierWork;
}

function requireFiles({ marks, gradebook, hints, against = [] }: Settings, flags: RememberedFlags): void {
  const named = [...(flags.marks ?? []), ...(flags.against ?? []), flags.gradebook, flags.hints];
  const missing = [...marks, ...against, gradebook, hints].find((path) => path !== undefined && !existsSync(path));
  if (missing === undefined) return;
  const advice = `. An earlier run used it. Name its new place, or drop it with --forget ${shellWord(missing)}`;
  throw new UsageError(
    `${missing}: no such ${missing === hints ? 'folder' : against.includes(missing) ? 'file or folder' : 'file'}${named.includes(missing) ? '' : advice}`,
  );
}

function copyOf(folder: string, path: string): string {
  return join(folder, 'records', 'marks', `${hashOf(pathFrom(folder, path))}.csv`);
}

function hashOfFile(path: string): string {
  return hashOf(readIfThere(path) ?? '');
}
