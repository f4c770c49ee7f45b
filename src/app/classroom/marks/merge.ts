import { existsSync } from 'node:fs';
import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { listed, shellWord } from '../../../api/words.ts';
import type { Objection } from '../objection.ts';
import { combineRows, type Entry, isSame } from './entries.ts';
import { type MarksContext, type MarksFile, readMarks } from './read.ts';
import type { Words } from './rows.ts';

/** A marks file of an earlier run that this one does not name. */
export interface FormerMarks {
  path: string;
  /** As it was last read, for when the file itself is gone. */
  copy: string;
  /** It has been edited since, so a different value in it is no longer just an older one. */
  isEdited: boolean;
}

export interface MergedMarks extends MarksFile {
  /** By slug: who said what. */
  entries: Map<string, Entry[]>;
}

export function mergeMarks(paths: string[], former: FormerMarks[], context: MarksContext): MergedMarks {
  const files = paths.map((path) => readMarks(path, context));
  const merged: MergedMarks = {
    words: new Map(),
    entries: new Map(),
    objections: files.flatMap(({ objections }) => objections),
    markers: files.flatMap(({ markers }) => markers),
    remarks: files.flatMap(({ remarks }) => remarks),
  };
  const rows = files.flatMap(({ words }) => [...words]);
  for (const [slug, own] of group(rows, ([slug]) => slug)) {
    const { words, entries, objections } = combineRows(
      slug,
      own.map(([, row]) => row),
    );
    merged.words.set(slug, words);
    merged.entries.set(slug, entries);
    merged.objections.push(...objections);
  }
  merged.objections.push(...former.flatMap((file) => leftBehind(file, merged.words, context)));
  return merged;
}

/** Naming another file must not silently undo what the earlier one said. */
function leftBehind(
  { path, copy, isEdited }: FormerMarks,
  today: Map<string, Words>,
  context: MarksContext,
): Objection[] {
  const advice = `${existsSync(path) ? 'Name it with --marks beside the others' : 'Put it back, name it with --marks'}, or drop it with --forget ${shellWord(path)}`;
  const readable = [path, copy].find(existsSync);
  if (!readable) return [];
  try {
    const lost = [...readMarks(readable, context).words].flatMap(([slug, words]) =>
      Object.entries(words).flatMap(([column, word]) => {
        const present = today.get(slug)?.[column];
        if (column === 'comment' || column === 'overrules') return [];
        return !present || (isEdited && readable === path && !isSame(present, word)) ? [{ slug, column }] : [];
      }),
    );
    if (lost.length === 0) return [];
    const columns = listed([...group(lost, ({ column }) => column).keys()]);
    const text = `${path} is not among today's marks files, and has entries under ${columns} that they lack. ${advice}`;
    return [{ text, holds: uniq(lost.map(({ slug }) => slug)) }];
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return [{ text: `${error.message}. It held marks in an earlier run. ${advice}`, holds: context.directory.slugs }];
  }
}
