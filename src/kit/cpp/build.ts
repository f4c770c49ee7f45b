import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { sortBy, uniq } from 'es-toolkit';
import { SubmissionError } from '../../api/errors.ts';
import { isCompilable, isSource, type SubmittedFile } from '../../api/submission.ts';
import { excerpt } from '../../api/visible.ts';
import { isElf, isStaticElf } from '../../host/submission/formats.ts';
import { findTool } from '../../host/tools.ts';
import { BuildTrouble } from './build-trouble.ts';
import { buildFailure, runCompiler, runTool, type ToolResult } from './compile.ts';
import { baseName, resolveIncludes } from './includes.ts';
import { type BuildSite, SOURCES, writeInSite } from './site.ts';
import { codeOnly, definesFunction, quotedIncludes, sourceText } from './source-text.ts';

export interface Built {
  notes: string[];
  /** What the compiler said. */
  messages: string;
  /** The student's own files that make up the program. */
  sources: SubmittedFile[];
  /** A copy of the folder in which the student would run it. */
  folder: string;
}

/** Headers that one standard library pulls in by the way and another does not. */
const STRAY_HEADERS =
  'algorithm array cctype climits cmath cstdint cstdio cstdlib cstring ctime functional limits memory sstream stdexcept string vector'.split(
    ' ',
  );
const UNDECLARED =
  /error: .*(not a member of|not declared|does not name a|incomplete type|no member named|undeclared identifier|undefined template)/;
const STALE = /\.(o|obj|a|d|gch|pch|exe|out|so|zip|pdf)$|\.dSYM\//i;
/** `$1` is the clean copy. The newest program that make leaves is the game, unless one is called `$6`. */
const MAKE_SCRIPT = `cp -R "$1" work && cd work && cd "./$2" && "$3" -f "$4" "CXX=$5" >/dev/null || exit 1
for file in "$6" $(ls -td * */* 2>/dev/null); do
  [ -f "$file" ] && [ -x "$file" ] && exec cp "$file" "$HOME/output"
done
exit 1`;

/**
 * Leaves the executable at `program`: by the student's Makefile in a clean copy, or else from the sources directly.
 * Of several programs that a Makefile leaves, the one with the same name is taken.
 */
export async function build(site: BuildSite, submitted: SubmittedFile[], program: string): Promise<Built> {
  const clean = submitted.filter(({ path, bytes }) => !STALE.test(path) && !isCompiled(bytes));
  const units = chooseUnits(clean);
  const included = resolveIncludes(units, clean, []);
  const home = posix.dirname(units[0]?.path ?? '');
  const makefile = shallowest(
    clean.filter(({ path }) => /^(gnu)?makefile$/.test(baseName(path)) && ['.', home].includes(posix.dirname(path))),
  );
  const renamed = makefile ? inMakefilesCase(makefile, clean) : { files: [], notes: [] };
  for (const { path, bytes } of [...clean, ...included.files, ...renamed.files]) {
    writeInSite(site, join(SOURCES, path), bytes);
  }
  const notes = [...included.notes, ...renamed.notes];
  const sources = included.files.filter((file) => clean.includes(file));
  const folder = join(site.folder, SOURCES, makefile ? posix.dirname(makefile.path) : home);

  const made = makefile && (await runMake(site, makefile.path, program));
  if (made?.ok && isDrivable(readFileSync(program))) return { notes, messages: made.messages, sources, folder };

  const compile = (flags: string[]): Promise<ToolResult> => compileDirectly(site, units, flags, program);
  const plain = made && UNDECLARED.test(made.messages) ? made : await compile([]);
  let result = plain;
  if (!plain.ok && UNDECLARED.test(plain.messages)) {
    result = await compile(STRAY_HEADERS.flatMap((name) => ['-include', name]));
    const error = excerpt(plain.messages.split('\n').find((line) => UNDECLARED.test(line)) ?? '');
    if (result.ok)
      notes.push(`A standard header is not included, which some libraries forgive; it was supplied. ${error}`);
    else if (plain === made) result = await compile([]);
  } else if (made) {
    const cause = made.ok ? 'gave no dynamically linked program' : `failed (${excerpt(lastLine(made.messages))})`;
    notes.push(`${makefile?.path} ${cause}, so the sources were compiled directly.`);
  }
  if (!result.ok) throw await buildFailure(site, 'The program does not compile.', plain);
  if (!makefile) notes.push('There is no Makefile, so the sources were compiled directly.');
  return { notes, messages: result.messages, sources, folder };
}

/** The same sources with no Makefile, linked with an object of ours. */
export function buildWith(
  site: BuildSite,
  files: SubmittedFile[],
  flags: string[],
  object: string,
  program: string,
): Promise<ToolResult> {
  const units = chooseUnits(files);
  for (const { path, bytes } of [...files, ...resolveIncludes(units, files, []).files])
    writeInSite(site, join(SOURCES, path), bytes);
  return compileDirectly(site, units, flags, program, [object]);
}

function compileDirectly(
  site: BuildSite,
  units: SubmittedFile[],
  flags: string[],
  program: string,
  objects: string[] = [],
): Promise<ToolResult> {
  const paths = units.map(({ path }) => join(site.folder, SOURCES, path));
  return runCompiler(site, ['-std=gnu++17', '-Wall', '-pthread', ...flags, ...paths, ...objects], program, objects);
}

async function runMake(site: BuildSite, makefile: string, program: string): Promise<ToolResult> {
  const make = findTool('make');
  if (!make) return { ok: false, stdout: '', messages: 'make is not installed' };
  const words = [join(site.folder, SOURCES), posix.dirname(makefile), make, posix.basename(makefile)];
  const command = ['sh', '-c', MAKE_SCRIPT, 'sh', ...words, site.compiler.command.join(' '), posix.basename(program)];
  try {
    return await runTool(site, command, { products: { output: program }, readable: [make] });
  } catch (error) {
    // A Makefile that goes on to run the game meets a limit. Trouble that is real stops the direct build too.
    if (error instanceof SubmissionError || error instanceof BuildTrouble)
      return { ok: false, stdout: '', messages: error.message.split('\n')[0] ?? '' };
    throw error;
  }
}

/** The file with `main` first, then those that belong with it: not spare copies, other mains, or files that are included. */
function chooseUnits(files: SubmittedFile[]): SubmittedFile[] {
  const compilable = files.filter(({ path }) => isCompilable(path));
  const mains = compilable.filter(({ bytes }) => definesFunction(codeOnly(sourceText(bytes)), 'main'));
  const named = mains.filter(({ path }) => /^main\.\w+$/.test(baseName(path)));
  const main = shallowest(named) ?? shallowest(mains) ?? shallowest(compilable);
  if (!main) return [];
  const included = files.flatMap(({ path, bytes }) =>
    isSource(path) ? quotedIncludes(sourceText(bytes)).map(baseName) : [],
  );
  const folder = main.path.replace(/[^/]*$/, '');
  const nearby = compilable.filter(({ path }) => path.startsWith(folder));
  const original = (path: string): string => baseName(path).replace(/( ?\(\d+\)| copy( \d+)?|[-_]old)(?=\.)/, '');
  const others = nearby.filter(
    (file) =>
      file !== main &&
      !mains.includes(file) &&
      !included.includes(baseName(file.path)) &&
      shallowest(nearby.filter(({ path }) => original(path) === original(file.path))) === file,
  );
  return [main, ...others];
}

/** Copies of the files that the Makefile names in another letter case, which a Mac forgives. */
function inMakefilesCase(makefile: SubmittedFile, files: SubmittedFile[]): { files: SubmittedFile[]; notes: string[] } {
  const words = sourceText(makefile.bytes).match(/[\w/.-]+\.(cpp|cc|h|hpp)\b/g) ?? [];
  const found = uniq(words).flatMap((word) => {
    const path = posix.join(posix.dirname(makefile.path), word);
    const file = files.find((other) => other.path.toLowerCase() === path.toLowerCase());
    return file && !files.some((other) => other.path === path) ? [{ path, file }] : [];
  });
  return {
    files: found.map(({ path, file }) => ({ path, bytes: file.bytes })),
    notes: found.map(({ path, file }) => `${makefile.path} names ${path}; used ${file.path}.`),
  };
}

function shallowest(files: SubmittedFile[]): SubmittedFile | undefined {
  return sortBy(files, [({ path }) => path.split('/').length, ({ path }) => path.length])[0];
}

/** A program or object from any system: source text never holds a NUL. */
function isCompiled(bytes: Buffer): boolean {
  return bytes.subarray(0, 64).includes(0);
}

function isDrivable(bytes: Buffer): boolean {
  return process.platform === 'linux' ? isElf(bytes) && !isStaticElf(bytes) : bytes.length > 0;
}

function lastLine(text: string): string {
  return text.trim().split('\n').at(-1) ?? '';
}
