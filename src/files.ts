import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { GraderError, messageOf, UsageError } from './errors.ts';

const BAD_PATH = ['EACCES', 'EEXIST', 'EISDIR', 'ENOENT', 'ENOTDIR', 'EPERM', 'EROFS'];

/** The file is replaced whole or not at all, so a full disk or a kill never spoils what was there. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  try {
    if (existsSync(path) && !statSync(path).isFile()) {
      writeFileSync(path, content);
      return;
    }
    const target = existsSync(path) ? realpathSync(path) : path;
    const draft = join(dirname(target), `.${basename(target).slice(0, 60)}.${process.pid}`);
    mkdirSync(dirname(target), { recursive: true });
    try {
      writeFileSync(draft, content);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch (error) {
    const Fault = BAD_PATH.includes((error as NodeJS.ErrnoException).code ?? '') ? UsageError : GraderError;
    throw new Fault(`cannot write ${path}: ${messageOf(error)}`);
  }
}
