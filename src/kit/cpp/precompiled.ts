import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { GraderError } from '../../api/errors.ts';
import { cachedFile, cachedProduct } from '../../host/cache.ts';
import { cacheFolder } from '../../host/cache-folder.ts';
import { hashOf } from '../../host/hash.ts';
import { runCompiler } from './compile.ts';
import { type BuildSite, SOURCES } from './site.ts';
import { withoutComments } from './source-text.ts';

const HEADER_TEXT = '#include <iostream>\n';
const STANDARD_INCLUDE =
  /^#\s*include\s*<(c(?!onio)[a-z]+|[a-z_]+|std(io|lib|bool|int|def)\.h|string\.h|math\.h|time\.h)>$/;
const GUARD = /^#\s*(ifndef\s+\w+|pragma\s+once)$/;

/**
 * Flags that give a file `<iostream>` ready-made, which is most of its compile time. There are none unless the file
 * includes it anyway and nothing before that point could tell the difference, so that what compiles stays the same.
 */
export async function precompiledFlags(
  site: BuildSite,
  path: string,
  flags: string[],
): Promise<{ flags: string[]; readable: string[] } | undefined> {
  const passed = headersBeforeIostream(join(site.folder, SOURCES), path);
  if (!passed) return undefined;
  const stem = `${hashOf(site.compiler.identity, ...flags)}-iostream`;
  // Making it costs more than one compile saves, so that waits for the second.
  const isWanted = existsSync(join(cacheFolder(), `${stem}.h`));
  const header = await cachedFile(`${stem}.h`, async () => HEADER_TEXT);
  if (!isWanted) return undefined;
  const make = (name: string, more: string[]): Promise<string> =>
    cachedProduct(name, async (output) => {
      const { ok, messages } = await runCompiler(site, [...flags, ...more, '-x', 'c++-header', header], output, [
        header,
      ]);
      if (!ok) throw new GraderError(messages);
    });
  const made = await Promise.all([make(`${stem}.h.gch`, []), make(`${stem}.text`, ['-E', '-dD', '-P'])]).catch(
    () => undefined,
  );
  if (!made) return undefined;

  const [precompiled, expanded] = made;
  const library = passed.macros.length > 0 ? readFileSync(expanded, 'latin1') : '';
  if (passed.macros.some((name) => new RegExp(`\\b${name}\\b`).test(library))) return undefined;
  // A header that comes first must stand without <iostream>, or forcing that in would hide a missing include.
  for (const own of passed.headers)
    if (!(await runCompiler(site, [...flags, '-fsyntax-only', '-x', 'c++', own])).ok) return undefined;
  return { flags: ['-include', header], readable: [header, precompiled] };
}

/** The student's headers that are read whole before `<iostream>`, and the macros defined by then. */
function headersBeforeIostream(folder: string, path: string): { headers: string[]; macros: string[] } | undefined {
  const passed = { headers: [] as string[], macros: [] as string[] };
  const reaches = (file: string, isHeader: boolean): boolean | undefined => {
    if (!existsSync(file)) return undefined;
    const lines = withoutComments(readFileSync(file, 'latin1'))
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    let hasCode = false;
    for (const [index, line] of lines.entries()) {
      const [macro, own] = [/^#\s*define\s+(\w+)/.exec(line)?.[1], /^#\s*include\s*"([\w.-]+)"$/.exec(line)?.[1]];
      if (/^#\s*include\s*<iostream>$/.test(line)) return hasCode ? undefined : true;
      if (isHeader && index === 0 && GUARD.test(line))
        passed.macros.push(...(/ifndef\s+(\w+)/.exec(line)?.slice(1) ?? []));
      else if (macro && !/^(NDEBUG|_.*_SOURCE|_GLIBCXX.*|_LIBCPP.*)$/.test(macro)) passed.macros.push(macro);
      else if (own && !isHeader) {
        const inside = reaches(join(posix.dirname(file), own), true);
        if (inside !== false) return inside;
      } else if (isHeader && !line.startsWith('#')) hasCode = true;
      else if (!STANDARD_INCLUDE.test(line) && !(isHeader && index === lines.length - 1 && /^#\s*endif/.test(line)))
        return undefined;
    }
    passed.headers.push(file);
    return false;
  };
  return reaches(join(folder, path), false) ? passed : undefined;
}
