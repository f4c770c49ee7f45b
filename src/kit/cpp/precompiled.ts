import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { GraderError } from '../../api/errors.ts';
import type { Launch } from '../../api/launcher.ts';
import { cachedBytes, productOf } from '../../host/cache.ts';
import { entryPath, readEntry, writeEntry } from '../../host/cache-entry.ts';
import { keptInPlace } from '../../host/cache-in-place.ts';
import { hashOf } from '../../host/hash.ts';
import { runCompiler, runTool, type ToolResult } from './compile.ts';
import { type BuildSite, SOURCES } from './site.ts';
import { withoutComments } from './source-text.ts';

const HEADER_TEXT = '#include <iostream>\n';
const STANDARD_INCLUDE =
  /^#\s*include\s*<(c(?!onio)[a-z]+|[a-z_]+|std(io|lib|bool|int|def)\.h|string\.h|math\.h|time\.h)>$/;
const GUARD = /^#\s*(ifndef\s+\w+|pragma\s+once)$/;

export interface Precompiled {
  /** Gives nothing if the header turns out to be damaged or to make a difference, since the result then proves nothing. */
  compile(flags: string[], object: string): Promise<ToolResult | undefined>;
}

/**
 * A way to give a file `<iostream>` ready-made, which is most of its compile time. There is none unless the file
 * includes it anyway and nothing before that point could tell the difference, so that what compiles stays the same.
 */
export async function precompiled(site: BuildSite, path: string, flags: string[]): Promise<Precompiled | undefined> {
  const passed = headersBeforeIostream(join(site.folder, SOURCES), path);
  if (!passed) return undefined;
  const stem = `${hashOf(site.compiler.identity, ...flags)}-iostream`;
  // Making it costs more than one compile saves, so that waits for the second.
  if (!readEntry(`${stem}.wanted`)) {
    writeEntry(`${stem}.wanted`, Buffer.alloc(0));
    return undefined;
  }
  const [header, compiled] = [entryPath(`${stem}.h`), entryPath(`${stem}.h.gch`)];
  const make = (words: string[], extra: Partial<Launch>): Promise<Buffer> =>
    productOf(async (output) => {
      const command = [...site.compiler.command, ...flags, '-x', 'c++-header', ...words, '-o', 'output'];
      const { ok, messages } = await runTool(site, command, { ...extra, products: { output } });
      if (!ok) throw new GraderError(messages);
    });
  const [kept, expanded] = await Promise.all([
    keptInPlace(`${stem}.seal`, {
      [`${stem}.h`]: async () => Buffer.from(HEADER_TEXT),
      [`${stem}.h.gch`]: () => make([header], { readable: [header] }),
    }),
    cachedBytes(`${stem}.text`, () => make(['-E', '-dD', '-P', '-'], { input: HEADER_TEXT })).catch(() => undefined),
  ]);
  if (!kept || !expanded) return undefined;

  const library = expanded.toString('latin1');
  if (passed.macros.some((name) => new RegExp(`\\b${name}\\b`).test(library))) return undefined;
  const withHeader = async (all: string[], object: string): Promise<ToolResult | undefined> => {
    try {
      const result = await runCompiler(site, ['-include', header, ...all], object, [header, compiled]);
      return (result.ok ? kept.isUntouched() : kept.isSound()) ? result : undefined;
    } catch (error) {
      if (kept.isSound()) throw error;
      return undefined;
    }
  };
  return {
    async compile(all, object) {
      const [compiling, checking] = [withHeader(all, object), allStandAlone(site, passed.headers, flags)];
      // Settled first, so that no compiler outlives the site.
      await Promise.allSettled([compiling, checking]);
      return (await checking) ? compiling : undefined;
    },
  };
}

/** A header that comes first must stand without `<iostream>`, or forcing that in would hide a missing include. */
async function allStandAlone(site: BuildSite, headers: string[], flags: string[]): Promise<boolean> {
  const plain = flags.filter((flag) => !/^-f(no-)?sanitize/.test(flag));
  for (const header of headers) {
    // Such a header includes none of the student's others, so its own text decides.
    const name = `${hashOf(site.compiler.identity, ...plain, readFileSync(header))}-stands-alone`;
    if (readEntry(name)) continue;
    if (!(await runCompiler(site, [...plain, '-fsyntax-only', '-x', 'c++', header])).ok) return false;
    writeEntry(name, Buffer.alloc(0));
  }
  return true;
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
