import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { ascending } from 'd3-array';
import writeFileAtomic from 'write-file-atomic';
import { GraderError, messageOf, UsageError } from '../api/errors.ts';

const BAD_PATH = ['EACCES', 'EEXIST', 'EISDIR', 'ENOENT', 'ENOTDIR', 'EPERM', 'EROFS'];

/** The file is replaced whole or not at all, so a full disk or a kill never spoils what was there. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    // A device or a pipe, such as /dev/stdout, cannot be replaced.
    if (existsSync(path) && !statSync(path).isFile()) writeFileSync(path, content);
    else writeFileAtomic.sync(path, Buffer.from(content), { fsync: false });
  } catch (error) {
    const Fault = BAD_PATH.includes((error as NodeJS.ErrnoException).code ?? '') ? UsageError : GraderError;
    throw new Fault(`cannot write ${path}: ${messageOf(error)}`);
  }
}

export function readIfThere(path: string): Buffer | undefined {
  try {
    return existsSync(path) && statSync(path).isFile() ? readFileSync(path) : undefined;
  } catch (error) {
    // Another process may remove it at any moment.
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

/** A file itself, or the files under a folder that `wanted` accepts, in a fixed order. */
export function findFiles(path: string, wanted: (name: string) => boolean, above: string[] = []): string[] {
  if (!existsSync(path)) throw new UsageError(`${path}: no such file or folder`);
  if (!statSync(path).isDirectory()) return [path];
  const real = realpathSync(path);
  if (above.includes(real)) return [];
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => ascending(a.name, b.name))
    .flatMap((entry) => {
      const inner = join(path, entry.name);
      const isFolder = entry.isSymbolicLink()
        ? existsSync(inner) && statSync(inner).isDirectory()
        : entry.isDirectory();
      return isFolder ? findFiles(inner, wanted, [...above, real]) : wanted(entry.name) ? [inner] : [];
    });
}

/** Also false for any file on a disk that is mounted noexec. */
export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`);
}
