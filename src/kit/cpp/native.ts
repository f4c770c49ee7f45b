import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { uniq } from 'es-toolkit';
import { GraderError } from '../../api/errors.ts';
import { excerpt } from '../../api/visible.ts';
import { cachedProduct } from '../../host/cache.ts';
import { hashOf } from '../../host/hash.ts';
import { packagePath } from '../../host/package.ts';
import { findCompiler } from './compiler.ts';

export interface NativeHelper {
  name: string;
  /** C files, from the package's root. */
  sources: string[];
  flags: string[];
}

export const WATCH_SOURCE = 'src/host/process/native/watch.c';
export const CHANCE_SOURCE = 'src/kit/cpp/native/chance.c';

/** To be compiled with a game's driver; native/fork-server.h says what that has to give. */
export const FORK_SERVER_SOURCES = [
  ...['fork-server', 'replies', 'heap'].map((name) => `src/kit/cpp/native/${name}.c`),
  WATCH_SOURCE,
];

/** The same, for trying edits in place of playing games. */
export const EDIT_SEARCH_SOURCES = ['edit-search', 'edit-game', 'edit-heap', 'edits'].map(
  (name) => `src/kit/cpp/native/${name}.c`,
);

/** Compiles one of our own C helpers on first use. No student code is involved, so it needs no launcher. */
export function nativeHelper(helper: NativeHelper): Promise<string> {
  const compiler = findCompiler();
  const sources = helper.sources.map((source) => packagePath(source));
  const folders = uniq(sources.map((source) => dirname(source)));
  const headers = folders.flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (name.endsWith('.h') ? [join(folder, name)] : [])),
  );
  const texts = [...sources, ...headers].map((path) => readFileSync(path));
  const key = hashOf(compiler.identity, ...helper.flags, ...texts);
  return cachedProduct(`${key}-${helper.name}`, async (output) => {
    const [program, ...compilerFlags] = compiler.command;
    const includes = folders.map((folder) => `-I${folder}`);
    // Before each file: g++ goes back to C++ for a second one.
    const asC = sources.flatMap((source) => ['-x', 'c', source]);
    const flags = [...compilerFlags, '-w', '-O2', '-fPIC', ...includes, ...asC, ...helper.flags];
    // A C++ compiler links its own library into everything, and loading that would slow each start.
    if (process.platform === 'linux') flags.unshift('-Wl,--as-needed');
    // Only now, since commands that start no process load this file too.
    const { execa } = await import('execa');
    const result = await execa(program, [...flags, '-o', output], { reject: false, stdin: 'ignore' });
    if (result.failed) {
      const cause = excerpt(result.stderr || result.shortMessage || '');
      throw new GraderError(`${program} could not build the grader's own ${helper.name}:\n${cause}`);
    }
  });
}

/** A file of the grader's own, by its path from the package's root. */
export function packagedFile(path: string): Buffer {
  return readFileSync(packagePath(path));
}
