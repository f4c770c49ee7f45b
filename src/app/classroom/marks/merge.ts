import { existsSync } from 'node:fs';
import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { listed, shellWord } from '../../../api/words.ts';
import { numberIn } from '../number-in.ts';
import type { Objection } from '../objection.ts';
import { foldName } from '../same-name.ts';
import { isYes } from './decisions.ts';
import { type MarksContext, type MarksFile, readMarks } from './read.ts';
import type { Word, Words } from './rows.ts';

/** A marks file of an earlier run that this one does not name. */
export interface FormerMarks {
  path: string;
  /** As it was last read, for when the file itself is gone. */
  copy: string;
  /** It has been edited since, so a different value in it is no longer just an older one. */
  isEdited: boolean;
}

/** Two markers may each add to these. */
const ADDING_UP = ['verdicts', 'reason'];

export function mergeMarks(paths: string[], former: FormerMarks[], context: MarksContext): MarksFile {
  const merged: MarksFile = { words: new Map(), objections: [] };
  for (const path of paths) {
    const { words, objections } = readMarks(path, context);
    merged.objections.push(...objections);
    for (const [slug, added] of words) {
      const own = merged.words.get(slug) ?? {};
      merged.words.set(slug, own);
      for (const [column, word] of Object.entries(added)) {
        const first = own[column];
        if (!first || isSame(first, word)) own[column] = first ?? word;
        else if (ADDING_UP.includes(column)) own[column] = { ...first, text: `${first.text}; ${word.text}` };
        else if (column === 'accept' && isYes(first.text) && isYes(word.text))
          own[column] = { ...first, text: `yes: ${first.text}; ${word.text}` };
        else {
          const text = `${word.where}: ${column} is "${word.text}", but ${first.where} has "${first.text}"`;
          merged.objections.push({ text, holds: [slug] });
        }
      }
    }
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
  const advice = `Name it with --marks beside the others, or drop it with --forget ${shellWord(path)}`;
  const readable = [path, copy].find(existsSync);
  if (!readable) return [];
  try {
    const lost = [...readMarks(readable, context).words].flatMap(([slug, words]) =>
      Object.entries(words).flatMap(([column, word]) => {
        const present = today.get(slug)?.[column];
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

function isSame(one: Word, other: Word): boolean {
  return (numberIn(one.text) ?? foldName(one.text)) === (numberIn(other.text) ?? foldName(other.text));
}
