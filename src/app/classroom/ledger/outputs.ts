import { existsSync, realpathSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../../../api/errors.ts';
import { isWithin, readIfThere, writeWhole } from '../../../host/files.ts';
import { hashOf } from '../../../host/hash.ts';
import type { Ledger } from './ledger.ts';
import { SETTINGS_FILE, type Settings } from './settings.ts';

export const [GRADES, HISTORY, PAGE, GRADEBOOK] = ['grades.csv', 'history.csv', 'index.html', 'gradebook.csv'];
export const [SIMILARITY, FEEDBACK] = ['similarity.csv', 'feedback.zip'];
/** For those whom a platform's zip cannot reach. In that zip, a name of ours might be taken for somebody's. */
export const FEEDBACK_BY_MAIL = 'feedback-by-mail.zip';
export const PARTIAL_FOLDER = 'partial';
const FILES = [GRADES, HISTORY, PAGE, GRADEBOOK, SETTINGS_FILE];
const WRITTEN = [...FILES, SIMILARITY, FEEDBACK, FEEDBACK_BY_MAIL, 'records', 'students', PARTIAL_FOLDER];

/** No file that staff gave, and none that was there before the folder held results, is ever written over. */
export function refuseOverwriting({ folder, store, settings }: Ledger, inputs: string[]): void {
  for (const name of WRITTEN) {
    const input = inputs.find((path) => isWithin(realPath(path), realPath(join(folder, name))));
    if (input)
      throw new UsageError(`${input} lies where the results go, and would be written over. Move or rename it.`);
  }
  if (settings.assignment || store.records.length > 0 || existsSync(join(folder, 'records'))) return;
  const foreign = FILES.map((name) => join(folder, name)).find(existsSync);
  if (foreign) throw new UsageError(`${foreign} would be written over. Move it, or choose another --out.`);
}

/** A table that someone has edited is not ours to lose. Gives a sentence that says where it went. */
export function setAsideIfEdited(folder: string, name: string, written: string[]): string[] {
  const bytes = readIfThere(join(folder, name));
  if (!bytes?.length || written.includes(hashOf(bytes))) return [];
  const aside = join(folder, 'set-aside', `${hashOf(bytes).slice(0, 6)}-${name}`);
  writeWhole(aside, bytes);
  return [
    `${join(folder, name)} was not as this version of grade wrote it. It is kept as ${aside}; nothing in it is read.`,
  ];
}

/** From the start of a run to its end there is nothing to upload, so one that is stopped leaves no old number. */
export function withdrawUploads(folder: string, { written, feedback }: Settings): string[] {
  const remarks = setAsideIfEdited(folder, GRADEBOOK, written);
  for (const name of [GRADEBOOK, ...(feedback ? [FEEDBACK, FEEDBACK_BY_MAIL] : [])])
    rmSync(join(folder, name), { force: true });
  return remarks;
}

export function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) ? realpathSync.native(whole) : join(realPath(dirname(whole)), basename(whole));
}
