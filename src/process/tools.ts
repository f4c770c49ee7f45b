import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, relative, resolve, sep } from 'node:path';
import { unique } from '../collections.ts';
import { GraderError } from '../errors.ts';

export interface Compiler {
  /** The program and any flags that `CXX` gives it. With `-x c` it compiles C too. */
  command: [string, ...string[]];
  /** Changes when the compiler does, and costs no process to find out. */
  identity: string;
}

export function findTool(name: string): string | undefined {
  const folders = name.includes('/') ? [''] : (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isRunnable);
}

export function findCompiler(): Compiler {
  const [chosen, ...flags] = (process.env.CXX ?? '').split(/\s+/).filter(Boolean);
  const program = (chosen ? [chosen] : ['g++', 'clang++', 'c++']).map(findTool).find(Boolean);
  if (!program) {
    const cause = chosen ? `CXX names "${chosen}", which was not found` : 'no C++ compiler was found';
    throw new GraderError(`${cause}. Install one: "sudo apt install g++", or on a Mac "xcode-select --install".`);
  }
  const { size, mtimeMs } = statSync(program);
  return { command: [program, ...flags], identity: [realpathSync(program), size, mtimeMs, ...flags].join(' ') };
}

export function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`);
}

/** What a tool needs in order to run when it is installed outside the system's folders, as by pyenv, nvm or conda. */
export function installationOf(program: string): string[] {
  return unique([program, realpathSync(program)]).flatMap((path) => {
    const prefix = dirname(dirname(path));
    const folder = basename(dirname(path));
    if (folder !== 'shims' && !(folder === 'bin' && existsSync(join(prefix, 'lib')))) return [path];
    const holdsPersonalFiles = isWithin(homedir(), prefix) || basename(prefix) === '.local';
    return holdsPersonalFiles ? [path, join(prefix, 'lib')] : [prefix];
  });
}

function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
