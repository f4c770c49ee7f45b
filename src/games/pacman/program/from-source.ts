import { join } from 'node:path';
import { takeWhile, uniq } from 'es-toolkit';
import { CompileError, SubmissionError } from '../../../api/errors.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import { isCompilable, type SubmittedFile } from '../../../api/submission.ts';
import { buildFailure } from '../../../kit/cpp/compile.ts';
import { readDebugInfo } from '../../../kit/cpp/dwarf.ts';
import { oddCharacters } from '../../../kit/cpp/failure/characters.ts';
import { isAboutCode } from '../../../kit/cpp/failure/compiler-gap.ts';
import { habitNotes } from '../../../kit/cpp/forgiving/habits.ts';
import { mendIncludes } from '../../../kit/cpp/forgiving/mend-includes.ts';
import { askedStandard } from '../../../kit/cpp/forgiving/standard.ts';
import { baseName, includedFile, includesOf, reachedFrom } from '../../../kit/cpp/includes.ts';
import { heapMembers } from '../../../kit/cpp/members.ts';
import { isGenerated } from '../../../kit/cpp/roles.ts';
import { SANITIZER_FLAGS } from '../../../kit/cpp/sanitizers.ts';
import { type BuildSite, SOURCES, writeInSite } from '../../../kit/cpp/site.ts';
import { readSymbols } from '../../../kit/cpp/symbols.ts';
import { warningsIn } from '../../../kit/cpp/warnings.ts';
import type { Settings } from '../settings.ts';
import { apiOf, bindApi, makerOf } from './api.ts';
import { COURSE_IO_FILE, chooseGameFile, defines, entryPointIn, GAME_FILE, isStarter } from './choose-files.ts';
import { accessorsFor, compileUnit } from './compile-unit.ts';
import { fixedGridNotes } from './fixed-grid.ts';
import { formerNamesMend } from './former-names.ts';
import { type ExaminedUnit, link, mayBeUndefined, undefinedIn } from './link.ts';
import type { Program } from './program.ts';
import { isIoNeededAlone } from './separate-io.ts';
import { sourceProgram } from './source-program.ts';
import { staticsOf } from './statics.ts';

interface SourceOptions {
  provided: SubmittedFile[];
  limits: ProcessLimits;
  settings: Settings;
  sanitizerProblem: string | undefined;
}

export async function programFromSource(
  handedIn: SubmittedFile[],
  site: BuildSite,
  options: SourceOptions,
): Promise<Program> {
  try {
    return await buildProgram(handedIn, site, options);
  } catch (error) {
    const mend = error instanceof CompileError && formerNamesMend(handedIn, apiOf(options.settings));
    if (!mend) throw error;
    return buildProgram(handedIn.map(mend), site, { ...options, provided: options.provided.map(mend) });
  }
}

async function buildProgram(handedIn: SubmittedFile[], site: BuildSite, options: SourceOptions): Promise<Program> {
  const notes: string[] = [];
  const { provided, settings, sanitizerProblem: problem } = options;
  const api = apiOf(settings);
  const names = api.flatMap((one) => one.names);
  const optional = mayBeUndefined(api);
  const { own: submitted, supplied, notesOn } = mendIncludes(handedIn, provided);
  const asked = askedStandard(handedIn);
  const written = new Map<string, SubmittedFile>();
  if (problem) notes.push(`The sanitizers do not work here (${problem}), so the program was built without them.`);
  const sanitizing = problem ? [] : SANITIZER_FLAGS;
  const kind = problem ? 'plain' : 'sanitized';

  let compiled = 0;
  const examine = async (file: SubmittedFile, isGame: boolean): Promise<ExaminedUnit> => {
    const files = reachedFrom([file], [...submitted, ...supplied]);
    notes.push(...notesOn(files), ...habitNotes(files));
    const io = files.find((one) => baseName(one.path) === COURSE_IO_FILE && supplied.includes(one));
    const headers = io ? includesOf(io).map((include) => includedFile(io, include, files)) : [];
    for (const needed of files.filter(({ path }) => !written.has(path))) {
      written.set(needed.path, needed);
      // Our io.cpp includes the header, which the course's own need not have done, so the header may lack a guard.
      const guard = headers.includes(needed) ? '\n\n#pragma once\n' : '';
      writeInSite(site, join(SOURCES, needed.path), Buffer.concat([needed.bytes, Buffer.from(guard)]));
    }
    const object = join(site.folder, `unit${compiled++}.o`);
    const unit = await compileUnit(
      site,
      { file, files, asked },
      {
        appended: isGame ? accessorsFor(files, names) : undefined,
        flags: sanitizing,
        object,
        notes,
        handedIn,
        supplied: supplied.filter((one) => files.includes(one)),
      },
    );
    const [symbols, debugInfo] = await Promise.all([readSymbols(site, object, 'grader'), readDebugInfo(site, object)]);
    return { ...unit, symbols, debugInfo };
  };

  const game = await examine(chooseGameFile(submitted, settings, notes), true);
  const entryPoint = entryPointIn(submitted, settings);
  const units = [game];
  const spare = submitted.filter(
    (file) =>
      isCompilable(file.path) && !isGenerated(file.path) && !written.has(file.path) && !defines(file, entryPoint),
  );
  const lacks = (name: string): boolean =>
    !units.some(({ symbols }) => symbols.some((symbol) => symbol.name === name && symbol.kind === 'function'));
  const completes = (file: SubmittedFile): boolean =>
    api.some((one) => takeWhile(one.names, lacks).some((name) => defines(file, name)));
  for (const file of spare.filter((one) => !isStarter(one))) {
    if (completes(file)) units.push(await examine(file, false));
  }

  const output = join(site.folder, 'game');
  let linked = await link({ site, units, api }, kind, output);
  if (!linked.ok && spare.length > 0) {
    // Other files are compiled only now: a main.cpp costs as much as the game and is seldom needed.
    const lacking = undefinedIn(units).flatMap(({ name }) => (optional.includes(name) ? [] : [name]));
    const isWanted = (file: SubmittedFile): boolean =>
      baseName(file.path) !== COURSE_IO_FILE || isIoNeededAlone(file, submitted, lacking);
    const others = spare.filter((file) => !units.some((unit) => unit.file === file) && isWanted(file));
    const attempts = await Promise.allSettled(others.map((file) => examine(file, false)));
    addNeeded(
      units,
      attempts.flatMap((attempt) => (attempt.status === 'fulfilled' ? [attempt.value] : [])),
      optional,
    );
    linked = await link({ site, units, api }, kind, output);
    const failures = attempts.flatMap((attempt) => (attempt.status === 'rejected' ? [attempt.reason] : []));
    const failure = failures.find((error) => !isAboutCode(error)) ?? (linked.ok ? undefined : failures[0]);
    if (failure) throw failure;
  }
  if (!linked.ok)
    throw await buildFailure(
      site,
      'The program does not link:',
      linked,
      handedIn,
      supplied.filter(({ path }) => written.has(path)),
    );

  const bindings = bindApi(
    api,
    units.flatMap(({ symbols }) => symbols),
    game.debugInfo,
  );
  if (bindings.every(({ symbol, found }) => !symbol && !found)) {
    const isCourses = baseName(game.file.path) === COURSE_IO_FILE;
    const advice = isCourses ? `It is the course's file. Write them in ${GAME_FILE}.` : 'Is it the right file?';
    throw new SubmissionError(
      `${game.file.path} defines none of the lab's functions, such as ${entryPoint}. ${advice}`,
    );
  }
  const localAddress = /^(.*:\d+):\d+: warning: (?:function returns )?address of (?:local variable|stack memory)/m.exec(
    game.warnings,
  );
  if (localAddress)
    notes.push(`${localAddress[1]} returns the address of a local variable, which is gone once the function returns.`);
  notes.push(...fixedGridNotes(game.debugInfo, makerOf(bindings)));
  const ownFiles = [...written.values()].filter((file) => submitted.includes(file));
  // A compiler takes a zero-width space for a letter, so a name can be wrong and look right.
  const missed = bindings.flatMap(({ api, symbol }) => (symbol?.name === api.name ? [] : [api.name]));
  if (missed.length > 0) notes.push(...oddCharacters(missed.join(' '), ownFiles));
  const known = {
    bindings,
    ownFiles: ownFiles.map(({ path }) => path),
    statics: await staticsOf(units, { submitted, provided }, (file) => examine(file, false)),
    members: game.debugInfo && heapMembers(game.debugInfo, makerOf(bindings)),
    notes: uniq(notes),
  };
  const first = { site, units, api, files: [...written.values()] };
  const warnings = warningsIn(units.map((unit) => unit.warnings).join('\n'), handedIn);
  return { ...sourceProgram({ first, kind, limits: options.limits, ownFiles, known }, output), warnings };
}

/** Adds the candidates that define something still undefined, as a linker does with a library. */
function addNeeded(units: ExaminedUnit[], candidates: ExaminedUnit[], optional: string[]): void {
  const wanted = new Set(undefinedIn(units).flatMap(({ name, label }) => (optional.includes(name) ? [] : [label])));
  const needed = candidates.find(
    (unit) =>
      !units.includes(unit) && unit.symbols.some(({ kind, label }) => kind !== 'undefined' && wanted.has(label)),
  );
  if (!needed) return;
  units.push(needed);
  addNeeded(units, candidates, optional);
}
