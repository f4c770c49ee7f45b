import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../../../host/hash.ts';
import { foldName } from '../same-name.ts';

/** Each marker has a file of each kind, so that two people's work is put together by copying files. */
export type MarkingKind = 'marks' | 'items' | 'comments' | 'log';

/** The marker's name is tried first, since it may be one of these words too. */
const FILE_NAME = /^(?![.~])(?:[^.]*\.)?(marks|items|comments|log)(?![a-z]).*\.csv$/i;
const LONGEST_STEM = 40;

export function markingFolder(results: string): string {
  return join(results, 'marking');
}

/** Also a copy that a browser or a file-syncing service has renamed, as `ana.marks (1).csv`. */
export function markingFiles(results: string, kind: MarkingKind): string[] {
  const folder = markingFolder(results);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.flatMap((name) => (FILE_NAME.exec(name)?.[1]?.toLowerCase() === kind ? join(folder, name) : [])).sort();
}

export function markerFile(results: string, marker: string, kind: MarkingKind): string {
  const name = foldName(marker);
  const stem = [...name.replace(/[^\p{L}\p{N}]+/gu, '-')].slice(0, LONGEST_STEM).join('');
  const isWhole = stem.replaceAll('-', ' ') === name;
  return join(markingFolder(results), `${isWhole ? stem : `${stem}-${hashOf(name).slice(0, 4)}`}.${kind}.csv`);
}
