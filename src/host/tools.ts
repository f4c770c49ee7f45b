import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { uniq } from 'es-toolkit';
import which from 'which';
import { isExecutable, isWithin } from './files.ts';

/** Searching the path takes a millisecond, and a class asks for the same few tools again and again. */
const places = new Map<string, string>();

export function findTool(name: string): string | undefined {
  // An empty entry would mean the working folder, which may be a student's.
  const path = (process.env.PATH ?? '').split(delimiter).filter(Boolean).join(delimiter) || '/nonexistent';
  const known = places.get(`${path}\0${name}`);
  if (known && isExecutable(known)) return known;
  const found = which.sync(name, { path, nothrow: true });
  if (found && isAbsolute(found)) places.set(`${path}\0${name}`, found);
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
