import { type Zippable, zipSync } from 'fflate';
import type { Files } from '../../api/game.ts';

export interface Export {
  files: Files;
  /** For the staff who export it. */
  notes?: string[];
}

const UNIX = 3;
/** A fixed date, so that the same files give the same zip. */
const DATE = new Date(2000, 0, 1);

/** A file that begins with `#!` is marked executable. */
export function zipOf(files: Files): Uint8Array {
  const entries: Zippable = {};
  for (const [path, content] of Object.entries(files)) {
    const bytes = Buffer.from(content);
    const mode = bytes.toString('latin1', 0, 2) === '#!' ? 0o100755 : 0o100644;
    entries[path] = [bytes, { os: UNIX, attrs: mode * 2 ** 16, mtime: DATE }];
  }
  return zipSync(entries);
}

export function inFolder(folder: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}
