import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { unique } from '../collections.ts';
import { GraderError } from '../errors.ts';
import { hashOf } from '../hash.ts';
import { packagePath } from '../package.ts';
import { excerpt } from '../text/visible.ts';
import { cachedFile } from './cache.ts';
import type { Compiler } from './tools.ts';

export interface NativeHelper {
  name: string;
  /** C files, from the package's root. */
  sources: string[];
  flags: string[];
}

export const WATCH_SOURCE = 'src/process/native/watch.c';

/** Compiles one of our own C helpers on first use. No student code is involved, so it needs no launcher. */
export function nativeHelper(compiler: Compiler, helper: NativeHelper): Promise<string> {
  const sources = helper.sources.map((source) => packagePath(source));
  const folders = unique(sources.map((source) => dirname(source)));
  const headers = folders.flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.endsWith('.h') ? [join(folder, name)] : [])),
  );
  const texts = [...sources, ...headers].map((path) => readFileSync(path));
  const key = hashOf(compiler.identity, ...helper.flags, ...texts);
  return cachedFile(`${key}-${helper.name}`, async (draft) => {
    const [program, ...compilerFlags] = compiler.command;
    const includes = folders.map((folder) => `-I${folder}`);
    // Before each file: g++ goes back to C++ for a second one.
    const asC = sources.flatMap((source) => ['-x', 'c', source]);
    const flags = [...compilerFlags, '-w', '-O2', '-fPIC', ...includes, ...asC, ...helper.flags];
    // A C++ compiler links its own library into everything, and loading that would slow each start.
    if (process.platform === 'linux') flags.unshift('-Wl,--as-needed');
    const result = await execa(program, [...flags, '-o', draft], { reject: false, stdin: 'ignore' });
    if (result.failed) {
      const cause = excerpt(result.stderr || result.shortMessage || '');
      throw new GraderError(`${program} could not build the grader's own ${helper.name}:\n${cause}`);
    }
  });
}
