// Compiling and linking a whole program with no Makefile.

import { join } from 'node:path';
import { chunk } from 'es-toolkit';
import { SubmissionError } from '../../api/errors.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import { runCompiler, type ToolResult } from './compile.ts';
import { undefinedSymbols } from './failure/symbols.ts';
import { type CompiledUnit, compileForgivingly, type UnitTask } from './forgiving/compile.ts';
import { askedStandard } from './forgiving/standard.ts';
import { reachedFrom } from './includes.ts';
import { precompiled } from './precompiled.ts';
import type { Program } from './programs.ts';
import { codeOf, isEditorsScrap } from './roles.ts';
import type { BuildSite } from './site.ts';
import { chooseUnits } from './units.ts';

export interface Direct extends ToolResult {
  units: SubmittedFile[];
  notes: string[];
  /** Every file that the program needs compiled, so any failure is the linker's. */
  isCompiled: boolean;
}

/** What is added to the usual commands. */
export interface Recipe {
  flags?: string[];
  objects?: string[];
  /** With `<iostream>` ready-made, where that changes nothing. */
  precompiles?: boolean;
  /** Flags for a quicker link. If it fails, the ordinary one decides. */
  linkShortcut?(isAllC: boolean): string[];
}

const FLAGS = ['-Wall', '-Wno-unknown-pragmas', '-pthread'];
/** Each has a compiler's limits to itself. */
const MOST_UNITS = 100;
const COMPILERS_AT_ONCE = 2;
const MOST_NAMED = 5;

/** Builds any of the programs among `files`, and compiles no file twice. One that does not compile and is not needed is left out. */
export function directBuilder(
  site: BuildSite,
  files: SubmittedFile[],
  { flags = [], objects = [], precompiles, linkShortcut }: Recipe = {},
): (program: Program, output: string) => Promise<Direct> {
  const asked = askedStandard(files);
  const compiled = new Map<SubmittedFile, CompiledUnit>();
  const objectOf = (file: SubmittedFile): string => join(site.folder, `unit${files.indexOf(file)}.o`);
  const isBroken = (file: SubmittedFile): boolean => compiled.get(file)?.ok === false;
  const compile = async (file: SubmittedFile): Promise<void> => {
    if (compiled.has(file)) return;
    const subject = { file, files: reachedFrom([file], files), asked, suppliesAnyHeader: true };
    const task: UnitTask = { ...subject, dialect: 'gnu++', flags: [...FLAGS, ...flags], object: objectOf(file) };
    const shortcut: UnitTask['shortcut'] = async (all) => {
      const standard = all.filter((flag) => flag.startsWith('-std='));
      return (await precompiled(site, file.path, [...task.flags, ...standard]))?.compile(all, task.object);
    };
    compiled.set(file, await compileForgivingly(site, precompiles ? { ...task, shortcut } : task));
  };

  const buildOf = async (program: Program, all: SubmittedFile[], output: string): Promise<Direct> => {
    const refusalOf = (file: SubmittedFile | undefined): Direct | undefined => {
      const unit = file && compiled.get(file);
      return unit?.ok === false ? { ...unit, units: all, isCompiled: false } : undefined;
    };
    for (const some of chunk(all, COMPILERS_AT_ONCE)) {
      // Settled first, so that no compiler outlives the site.
      const compiling = some.map(compile);
      await Promise.allSettled(compiling);
      await Promise.all(compiling);
      const refusal = refusalOf(program.main);
      if (refusal) return refusal;
    }
    const broken = all.filter(isBroken);
    const units = all.filter((file) => !isBroken(file));
    const inputs = [...units.map(objectOf), ...objects];
    const results = units.flatMap((file) => compiled.get(file) ?? []);
    const link = (more: string[]): Promise<ToolResult> =>
      runCompiler(site, ['-pthread', ...flags, ...inputs, ...more], output, objects);
    const shortcut = linkShortcut?.(results.every((unit) => !unit.flags.includes('c++'))) ?? [];
    const quick = shortcut.length > 0 ? await link(shortcut) : undefined;
    const linked = quick?.ok ? quick : await link([]);
    return (
      refusalOf(linked.ok ? undefined : neededAmong(broken, program, linked.messages)) ?? {
        ...linked,
        messages: [...(linked.ok ? results : []), linked].map((one) => one.messages).join(''),
        units,
        notes: [...results.flatMap(({ notes }) => notes), ...leftOutNotes(broken)],
        isCompiled: true,
      }
    );
  };

  return async (program, output) => {
    const [first = [], ...others] = chooseUnits(program, files).lists;
    if (first.length > MOST_UNITS) {
      throw new SubmissionError(
        `The program has ${first.length} source files, and at most ${MOST_UNITS} are compiled.`,
      );
    }
    let result = await buildOf(program, first, output);
    for (const units of others.filter(({ length }) => length <= MOST_UNITS)) {
      if (result.ok || !result.isCompiled || undefinedSymbols(result.messages).length === 0) break;
      const next = await buildOf(program, units, output);
      // What a narrower list lacks may be only what it left out.
      if (next.ok || !next.isCompiled || next.units.length > result.units.length) result = next;
    }
    return result;
  };
}

/** Of files that do not compile, the one that may hold what the linker missed. Broken code hides its definitions, so a mention is enough. */
function neededAmong(broken: SubmittedFile[], { reach }: Program, messages: string): SubmittedFile | undefined {
  const missed = undefinedSymbols(messages).flatMap(
    (symbol) => /(\w+)\W*$/.exec(symbol.split(/[(<]/)[0] ?? '')?.[1] ?? [],
  );
  const mentionsOne = (file: SubmittedFile): boolean =>
    !isEditorsScrap(file.path) && (codeOf(file).match(/\w+/g) ?? []).some((word) => missed.includes(word));
  return broken.find((file) => reach.includes(file)) ?? broken.find(mentionsOne);
}

function leftOutNotes(broken: SubmittedFile[]): string[] {
  if (broken.length === 0) return [];
  const rest = broken.length > MOST_NAMED ? [`${broken.length - MOST_NAMED} more`] : [];
  const names = listed([...broken.slice(0, MOST_NAMED).map(({ path }) => path), ...rest]);
  return [
    `Left out ${names}, which ${broken.length === 1 ? 'does' : 'do'} not compile and which the program does not need.`,
  ];
}
