// What people's names for their files and folders tell of which is the later.

import { posix } from 'node:path';
import { sumBy } from 'es-toolkit';
import { wordsIn } from '../roles.ts';

const LATER = /^(final|new|newest|latest|last|fix|fixed|updated|submit|submission|done|working|最终版?|新版?)$/;
const EARLIER =
  /^(old|older|backup|backups|bak|copy|draft|orig|original|prev|previous|broken|te?mp|unused|副本|备份|旧版?)$/;
/** What Canvas, a browser or a file manager adds to a name that is taken. */
const COUNTER = /(-\d{1,3}| ?\(\d{1,3}\))(?=\.[^./]+$)/;

export function withoutCounter(path: string): string {
  return path.replace(COUNTER, '');
}

/** `Maze_final2.cpp` is `maze`, marked `final 2`. */
export function nameParts(path: string): { stem: string; mark: string } {
  const words = wordsIn(posix.parse(path).name);
  const isMark = (word: string): boolean =>
    LATER.test(word) || EARLIER.test(word) || /^(\d+|v|ver|version)$/.test(word);
  return { stem: words.filter((word) => !isMark(word)).join(''), mark: words.filter(isMark).join(' ') };
}

/** Above 0 for a name such as `final`, and below for one such as `old`. */
export function lateness(path: string): number {
  return sumBy(wordsIn(path), (word) => Number(LATER.test(word)) - Number(EARLIER.test(word)));
}

/** Puts `v10` before `v2`, and `game-1` before `game`. */
export function byHigherNumber(a: string, b: string): number {
  const numbers = (path: string): string => (path.match(/\d+/g) ?? []).join('.');
  return numbers(b).localeCompare(numbers(a), 'en', { numeric: true });
}
