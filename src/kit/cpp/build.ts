import { join, posix } from 'node:path';
import { chunk, uniq } from 'es-toolkit';
import { CompileError, SubmissionError } from '../../api/errors.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { buildFailure, runCompiler, type ToolResult } from './compile.ts';
import { explainFailure } from './failure/explain.ts';
import { undefinedSymbols } from './failure/symbols.ts';
import { type CompiledUnit, compileForgivingly, type UnitTask } from './forgiving/compile.ts';
import { habitNotes } from './forgiving/habits.ts';
import { mendIncludes } from './forgiving/mend-includes.ts';
import { askedStandard } from './forgiving/standard.ts';
import { reachedFrom } from './includes.ts';
import { findMakefile, inMakefilesCase, runMake } from './make.ts';
import { type BuildSite, SOURCES, writeInSite } from './site.ts';
import { chooseUnits, type Units } from './units.ts';

export interface Built {
  notes: string[];
  /** What the compiler said. */
  messages: string;
  /** The student's own files that make up the program. */
  sources: SubmittedFile[];
  /** A copy of the folder in which the student would run it. */
  folder: string;
}

interface Direct extends ToolResult {
  units: SubmittedFile[];
  notes: string[];
  /** Every file compiled, so any failure is the linker's. */
  isCompiled: boolean;
}

const STALE = /\.(o|obj|a|d|gch|pch|exe|out|so|zip|pdf)$|\.dSYM\//i;
const FLAGS = ['-Wall', '-Wno-unknown-pragmas', '-pthread'];
/** Each has a compiler's limits to itself. */
const MOST_UNITS = 100;
const COMPILERS_AT_ONCE = 2;

/**
 * Leaves the executable at `program`: by the student's Makefile in a clean copy, or else from the sources directly.
 * Of several programs that a Makefile leaves, the one with the same name is taken.
 */
export async function build(
  site: BuildSite,
  submitted: SubmittedFile[],
  program: string,
  provided: SubmittedFile[] = [],
): Promise<Built> {
  const clean = submitted.filter(({ path, bytes }) => !STALE.test(path) && !isBinary(bytes));
  const { own, supplied, notesOn } = mendIncludes(clean, provided);
  const files = [...own, ...supplied];
  const units = chooseUnits(files);
  if (!units.main) throw new CompileError(explainFailure('No file holds C++ as plain text.', '', submitted));
  const home = posix.dirname(units.main.path);
  const makefile = findMakefile(files, home);
  const renamed = makefile ? inMakefilesCase(makefile, files) : { files: [], notes: [] };
  writeSources(site, [...files, ...renamed.files]);
  const builtFrom = (compiled: SubmittedFile[], messages: string, notes: string[]): Built => {
    const reached = reachedFrom(compiled, files);
    return {
      notes: uniq([...notesOn(reached), ...renamed.notes, ...notes, ...habitNotes(reached)]),
      messages,
      sources: reached.flatMap((file) => clean[files.indexOf(file)] ?? []),
      folder: join(site.folder, SOURCES, makefile ? posix.dirname(makefile.path) : home),
    };
  };

  const made = makefile && (await runMake(site, makefile.path, units, program));
  if (made && 'messages' in made) return builtFrom(units.likeliest, made.messages, []);

  const direct = await buildDirectly(site, files, units, { flags: [], objects: [] }, program);
  if (!direct.ok) {
    const heading = direct.isCompiled ? 'The program does not link:' : 'The program does not compile.';
    throw await buildFailure(site, heading, direct, submitted, supplied);
  }
  const reason = made ? `${makefile.path} ${made.failure}` : 'There is no Makefile';
  return builtFrom(direct.units, direct.messages, [
    ...direct.notes,
    `${reason}, so the sources were compiled directly.`,
  ]);
}

/** The same sources with no Makefile, linked with an object of ours. */
export function buildWith(
  site: BuildSite,
  submitted: SubmittedFile[],
  flags: string[],
  object: string,
  program: string,
): Promise<ToolResult> {
  const files = mendIncludes(submitted, []).own;
  writeSources(site, files);
  return buildDirectly(site, files, chooseUnits(files), { flags, objects: [object] }, program);
}

async function buildDirectly(
  site: BuildSite,
  files: SubmittedFile[],
  { lists }: Units,
  { flags, objects }: { flags: string[]; objects: string[] },
  program: string,
): Promise<Direct> {
  const asked = askedStandard(files);
  const compiled = new Map<SubmittedFile, CompiledUnit>();
  const objectOf = (file: SubmittedFile): string => join(site.folder, `unit${files.indexOf(file)}.o`);
  const compile = async (file: SubmittedFile): Promise<void> => {
    const subject = { file, files: reachedFrom([file], files), asked, suppliesAnyHeader: true };
    const task: UnitTask = { ...subject, dialect: 'gnu++', flags: [...FLAGS, ...flags], object: objectOf(file) };
    compiled.set(file, await compileForgivingly(site, task));
  };
  const buildOf = async (units: SubmittedFile[]): Promise<Direct> => {
    for (const some of chunk(
      units.filter((file) => !compiled.has(file)),
      COMPILERS_AT_ONCE,
    )) {
      // Settled first, so that no compiler outlives the site.
      const compiling = some.map(compile);
      await Promise.allSettled(compiling);
      await Promise.all(compiling);
      const failed = some.map((file) => compiled.get(file)).find((unit) => !unit?.ok);
      if (failed) return { ...failed, units, isCompiled: false };
    }
    const results = units.flatMap((file) => compiled.get(file) ?? []);
    const linked = await runCompiler(
      site,
      ['-pthread', ...flags, ...units.map(objectOf), ...objects],
      program,
      objects,
    );
    const messages = [...(linked.ok ? results : []), linked].map((one) => one.messages).join('');
    return { ...linked, messages, units, notes: results.flatMap(({ notes }) => notes), isCompiled: true };
  };

  const [first = [], ...wider] = lists;
  if (first.length > MOST_UNITS)
    throw new SubmissionError(`The program has ${first.length} source files, and at most ${MOST_UNITS} are compiled.`);
  let result = await buildOf(first);
  for (const units of wider.filter(({ length }) => length <= MOST_UNITS)) {
    if (result.ok || !result.isCompiled || undefinedSymbols(result.messages).length === 0) break;
    result = await buildOf(units);
  }
  return result;
}

function writeSources(site: BuildSite, files: SubmittedFile[]): void {
  for (const { path, bytes } of files) writeInSite(site, join(SOURCES, path), bytes);
}

/** A program or object from any system: source text never holds a NUL. */
function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 64).includes(0);
}
