// What a grade depends on, file by file. A round is due only when this changes.

import { readFileSync, statSync } from 'node:fs';
import { attempt } from 'es-toolkit';
import { hashOf } from '../../host/hash.ts';

export interface Content {
  hash: string;
  /** How the answer names it. */
  label: string;
  /** Such as notes or a log. It is graded too, but gets an answer only if the result changes. */
  isIncidental?: boolean;
  /** Grading reads it from the disk, so a write during a round spoils that round even if it is undone. */
  isReadLive?: boolean;
}

/** By absolute path. A file in an archive has the archive for its folder. */
export type Contents = Map<string, Content>;

const LARGEST_HASHED = 32 * 2 ** 20;

export function changedContents(before: Contents, after: Contents): Content[] {
  return [...new Map([...before, ...after])].flatMap(([path, content]) =>
    before.get(path)?.hash === after.get(path)?.hash ? [] : [content],
  );
}

/** Where the bytes cannot be read, or not quickly, the stamp stands for them. */
export function hashOfFile(path: string, stamp: string): string {
  const [, hash] = attempt(() => {
    const facts = statSync(path);
    return facts.isFile() && facts.size <= LARGEST_HASHED ? hashOf(readFileSync(path)) : undefined;
  });
  return hash ?? stamp;
}
