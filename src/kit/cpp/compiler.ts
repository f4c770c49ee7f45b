import { realpathSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { succeeded } from '../../api/ending.ts';
import { GraderError } from '../../api/errors.ts';
import type { Launcher } from '../../api/launcher.ts';
import { readEntry, writeEntry } from '../../host/cache-entry.ts';
import { hashOf } from '../../host/hash.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { findTool, installationOf } from '../../host/tools.ts';

export interface Compiler {
  /** The program and any flags that `CXX` gives it. With `-x c` it compiles C too. */
  command: [string, ...string[]];
  /** Changes when the compiler does, and costs no process to find out. */
  identity: string;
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

export async function compilerVersion(launcher: Launcher): Promise<string> {
  const { command, identity } = findCompiler();
  const name = `${hashOf(identity)}-version`;
  const known = readEntry(name);
  if (known) return known.toString();
  const { ending, stdout } = await launcher.launch({
    command: [...command, '--version'],
    limits: DEFAULT_LIMITS.build,
    readable: installationOf(command[0]),
  });
  const version = stdout.toString().split('\n')[0] || basename(command[0]);
  // A name that was kept from a failed run would make every later grade provisional.
  if (succeeded(ending)) writeEntry(name, Buffer.from(version));
  return version;
}
