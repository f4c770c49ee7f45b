import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { uniq } from 'es-toolkit';
import which from 'which';
import { isWithin } from './files.ts';

export function findTool(name: string): string | undefined {
  // An empty entry would mean the working folder, which may be a student's.
  const path = (process.env.PATH ?? '').split(delimiter).filter(Boolean).join(delimiter) || '/nonexistent';
  const found = which.sync(name, { path, nothrow: true });
  return found ? resolve(found) : undefined;
}

/** What a tool needs in order to run when it is installed outside the system's folders, as by pyenv, nvm or conda. */
export function installationOf(program: string): string[] {
  return uniq([program, realpathSync(program)]).flatMap((path) => {
    const prefix = dirname(dirname(path));
    const folder = basename(dirname(path));
    if (folder !== 'shims' && !(folder === 'bin' && existsSync(join(prefix, 'lib')))) return [path];
    const holdsPersonalFiles = isWithin(homedir(), prefix) || basename(prefix) === '.local';
    return holdsPersonalFiles ? [path, join(prefix, 'lib')] : [prefix];
  });
}
