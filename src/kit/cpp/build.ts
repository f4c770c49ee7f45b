import { chmodSync, copyFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { sortBy, uniq } from 'es-toolkit';
import { CompileError } from '../../api/errors.ts';
import type { Warning } from '../../api/source.ts';
import { isCompilable, type SubmittedFile } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import { buildFailure, type ToolResult } from './compile.ts';
import { type Direct, directBuilder, type Recipe } from './direct-build.ts';
import { explainFailure } from './failure/explain.ts';
import { habitNotes } from './forgiving/habits.ts';
import { mendIncludes } from './forgiving/mend-includes.ts';
import { reachedFrom } from './includes.ts';
import { inMakefilesCase, makefilesAbove } from './make.ts';
import { type Maker, makerOf } from './make-program.ts';
import { isCalledMain, isPartOfAnother, type Program, programsIn, shallowestFirst } from './programs.ts';
import { isGenerated, isNamedByBuildFile, usesTestFramework } from './roles.ts';
import { type BuildSite, folderOf, SOURCES, writeInSite } from './site.ts';
import { endsWithoutReading } from './trial-run.ts';
import { chooseUnits } from './units.ts';
import { warningsIn } from './warnings.ts';

export interface Built {
  notes: string[];
  /** What the compiler said. */
  messages: string;
  warnings: Warning[];
  /** The student's own files that make up the program, the one with `main` first. */
  sources: SubmittedFile[];
  /** A copy of the folder in which the student would run it. */
  folder: string;
}

interface Executable extends Omit<Built, 'sources' | 'warnings'> {
  path: string;
  /** Of the Makefile that made it, among the student's files. */
  makeFolder?: string;
  /** How a note names it. */
  title: string;
  units: SubmittedFile[];
}

interface Contender extends Program {
  /** The same for programs that only running them can tell apart. */
  standing: string;
}

const STALE = /\.(o|obj|a|d|gch|pch|exe|out|so|zip|pdf)$|\.dSYM\//i;
const MOST_TRIED = 4;
const MOST_WEIGHED = 12;
const MOST_NAMED = 5;
const NO_MAKER: Maker = { linksOf: async () => [], make: async () => '' };

/**
 * Leaves the executable at `program`: by the student's Makefile in a clean copy, or else from the sources directly.
 * Of several programs it is the likeliest that reads input when it is run. With a recipe, no Makefile is used.
 */
export async function build(
  site: BuildSite,
  submitted: SubmittedFile[],
  program: string,
  provided: SubmittedFile[] = [],
  recipe?: Recipe,
): Promise<Built> {
  const clean = submitted.filter(({ path, bytes }) => !STALE.test(path) && !isBinary(bytes));
  const { own, supplied, notesOn } = mendIncludes(clean, provided);
  const files = [...own, ...supplied];
  const programs = programsOrAny(files);
  const makefiles = recipe ? [] : uniq(programs.flatMap(({ main }) => makefilesAbove(main, files)));
  const renamed = new Map(makefiles.map((makefile) => [makefile, inMakefilesCase(makefile, files)]));
  writeSources(site, [...files, ...[...renamed.values()].flatMap((copies) => copies.files)]);
  const name = posix.basename(program);
  const maker = recipe ? NO_MAKER : makerOf(site, files, programs, name);
  const buildDirectly = directBuilder(site, files, recipe);

  const buildOne = async (one: Program): Promise<Executable | Direct> => {
    const { main } = one;
    const made = await maker.make(one);
    const caseNotes = makefilesAbove(main, files).flatMap((makefile) => renamed.get(makefile)?.notes ?? []);
    if (typeof made !== 'string') {
      return {
        path: made.executable,
        title: made.sources ? `the program of ${main.path}` : `${made.name}, which ${made.makefile.path} makes`,
        units: uniq([main, ...(made.sources ?? chooseUnits(one, files).likeliest)]),
        messages: made.messages,
        makeFolder: posix.dirname(made.makefile.path),
        notes: [...caseNotes, ...made.notes],
        folder: folderOf(site, made.makefile),
      };
    }
    const path = join(site.folder, `linked${files.indexOf(main)}`);
    const direct = await buildDirectly(one, path);
    if (!direct.ok) return direct;
    return {
      path,
      title: `the program of ${main.path}`,
      units: direct.units,
      messages: direct.messages,
      notes: [...caseNotes, ...direct.notes, ...(made ? [`${made}, so the sources were compiled directly.`] : [])],
      folder: folderOf(site, makefilesAbove(main, files)[0] ?? main),
    };
  };

  const game = await firstThatPlays(site, await contendersAmong(programs, files, maker, name), buildOne);
  if (!game) throw new CompileError(explainFailure('No file holds C++ as plain text.', '', submitted));
  if ('isCompiled' in game) {
    const heading = game.isCompiled ? 'The program does not link:' : 'The program does not compile.';
    throw await buildFailure(site, heading, game, submitted, supplied);
  }
  copyFileSync(game.path, program);
  chmodSync(program, 0o755);
  const reached = reachedFrom(game.units, files);
  return {
    notes: uniq([
      ...choiceNotes(game, programs, recipe ? 'Ran' : 'Played'),
      ...notesOn(reached),
      ...game.notes,
      ...habitNotes(reached),
    ]),
    messages: game.messages,
    warnings: warningsIn(game.messages, clean, game.makeFolder),
    sources: reached.flatMap((file) => clean[files.indexOf(file)] ?? []),
    folder: game.folder,
  };
}

/** The same sources with no Makefile, linked with an object of ours. `main` is the path of the file that has it. */
export async function buildWith(
  site: BuildSite,
  submitted: SubmittedFile[],
  flags: string[],
  object: string,
  program: string,
  main?: string,
): Promise<ToolResult> {
  const files = mendIncludes(submitted, []).own;
  writeSources(site, files);
  const programs = programsOrAny(files);
  const chosen = programs.find((one) => one.main.path === main) ?? programs[0];
  if (!chosen) throw new CompileError('No file holds C++ as plain text.');
  return directBuilder(site, files, { flags, objects: [object] })(chosen, program);
}

/** A macro or a fault can hide `main` from us, so where none is seen the compiler is left to say. */
function programsOrAny(files: SubmittedFile[]): Program[] {
  const programs = programsIn(files);
  const units = shallowestFirst(files.filter(({ path }) => isCompilable(path) && !isGenerated(path)));
  const main = units.find(isCalledMain) ?? units.find((file) => !usesTestFramework(file)) ?? units[0];
  const isHidden = main && isCalledMain(main) && programs.every((one) => one.isTest && one.main !== main);
  if (!main || (programs.length > 0 && !isHidden)) return programs;
  return [{ main, reach: [main], size: 0, mayReadInput: true, isTest: false, isSlight: false }, ...programs];
}

/** Those that could be the game. What the student's own `make` builds comes before what names suggest. */
async function contendersAmong(
  programs: Program[],
  files: SubmittedFile[],
  maker: Maker,
  name: string,
): Promise<Contender[]> {
  const serious = programs.filter(({ main, isSlight }, index) => index === 0 || !(isSlight || usesTestFramework(main)));
  const weighed: (Contender & { order: string })[] = [];
  for (const one of serious.slice(0, MOST_WEIGHED)) {
    const [link] = serious.length > 1 ? await maker.linksOf(one) : [];
    const doubts = [one.isTest, link?.goal !== '', !link];
    const marks = [isPartOfAnother(one.main, programs), !isNamedByBuildFile(one.main, files), !isCalledMain(one.main)];
    weighed.push({
      ...one,
      order: [...doubts, posix.basename(link?.output ?? '') !== name].map(Number).join(''),
      standing: [...doubts, ...marks].map(Number).join(''),
    });
  }
  return sortBy(weighed, ['order']).slice(0, MOST_TRIED);
}

/** Or else the first, built or not. A game that does not build is never replaced by a less likely program. */
async function firstThatPlays(
  site: BuildSite,
  contenders: Contender[],
  buildOne: (program: Program) => Promise<Executable | Direct>,
): Promise<Executable | Direct | undefined> {
  let first: Executable | Direct | undefined;
  let broken: { standing: string; failure: Direct } | undefined;
  const notes: string[] = [];
  for (const one of contenders) {
    if (broken && one.standing !== broken.standing) break;
    if (first && !one.mayReadInput) continue;
    const built = await buildOne(one);
    first ??= built;
    if ('isCompiled' in built) {
      if (one.mayReadInput && !one.isTest) broken ??= { standing: one.standing, failure: built };
      notes.push(`The program of ${one.main.path} does not build.`);
    } else if (contenders.length > 1 && (await endsWithoutReading(site, built.path, built.folder))) {
      notes.push(`The program of ${one.main.path} ends without reading any input.`);
    } else return { ...built, notes: [...notes, ...built.notes] };
  }
  return broken && first && 'isCompiled' in first ? broken.failure : first;
}

function choiceNotes({ title, units }: Executable, programs: Program[], verb: string): string[] {
  const paths = programs.flatMap(({ main }) => (main === units[0] || !units.includes(main) ? [main.path] : []));
  if (paths.length < 2) return [];
  const rest = paths.length > MOST_NAMED ? [`${paths.length - MOST_NAMED} more`] : [];
  return [`${listed([...paths.slice(0, MOST_NAMED), ...rest])} each have a main. ${verb} ${title}.`];
}

function writeSources(site: BuildSite, files: SubmittedFile[]): void {
  for (const { path, bytes } of files) writeInSite(site, join(SOURCES, path), bytes);
}

/** A program or object from any system: source text never holds a NUL. */
function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 64).includes(0);
}
