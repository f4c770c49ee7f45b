// C and C++ that we compile: with sanitizers and coverage, and in other ways only when a run calls for it.

import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { once } from 'es-toolkit';
import { CompileError, GraderError, unlessRefused } from '../../api/errors.ts';
import { isCompilable, type SubmittedFile } from '../../api/submission.ts';
import { cachedBytes } from '../../host/cache.ts';
import { hashOf } from '../../host/hash.ts';
import { findTool } from '../../host/tools.ts';
import { type Built, build } from '../cpp/build.ts';
import { runCompiler } from '../cpp/compile.ts';
import type { Recipe } from '../cpp/direct-build.ts';
import { FILL_BYTES } from '../cpp/fills.ts';
import { includesOf } from '../cpp/includes.ts';
import { provenLaunchers } from '../cpp/known-good.ts';
import { nativeHelper } from '../cpp/native.ts';
import { hasFunction, isMakefile } from '../cpp/roles.ts';
import { SANITIZER_FLAGS, sanitizerEnvironment, withSanitizers } from '../cpp/sanitizers.ts';
import { type BuildSite, runtimeOf, siteWithin, writeInSite } from '../cpp/site.ts';
import { macrosOfMakefile } from './macros.ts';
import type { Instruments, Prepared, Start } from './prepared.ts';
import { addressesIn, lineFinder } from './trace.ts';
import type { Workbench } from './workbench.ts';

export interface Sources {
  files: SubmittedFile[];
  /** The course's, for a hand-in that lacks them. */
  provided: SubmittedFile[];
}

type Fill = 'zero' | 'pattern';

export const PROGRAM = 'program';

const RUNTIME = { name: 'runtime.o', sources: ['src/kit/runs/native/runtime.c'], flags: ['-c'] };
/** An array of no elements, or copying nothing from a null pointer, works with every compiler. */
const CHECKS = [...SANITIZER_FLAGS, '-fno-sanitize=vla-bound,nonnull-attribute'];
/** The linker's refusals that a build without our flags may not meet. */
const LINKS_WHEN_PLAIN = /multiple definition|duplicate symbol|relocation|typeinfo|san_/;
const UNSET_READ =
  /^(.*:\d+):\d+: warning: (?:variable )?[‘'](\w+)\S*[’'] .*\[-W(?:maybe-|sometimes-)?uninitialized\]$/gm;

export function prepareCompiled(bench: Workbench, sources: Sources, wantsSanitizers: boolean): Promise<Prepared> {
  if (!wantsSanitizers) return prepare(bench, sources, false);
  // Code that does not compile is no reason to doubt the sanitizers, and trying them takes longer than most builds.
  const attempt = (problem: string | undefined): Promise<Prepared | CompileError> =>
    prepare(bench, sources, !problem, problem).catch((error) =>
      error instanceof CompileError ? error : Promise.reject(error),
    );
  return withSanitizers(bench.site, attempt).then((made) => (made instanceof Error ? Promise.reject(made) : made));
}

/** An executable that was built with sanitizers, by us or not, is not failed for a leak or for a size that it asks for. */
export function nativeEnvironment(fill: Fill = 'zero'): Record<string, string> {
  const env = sanitizerEnvironment(false);
  const options = `allocator_may_return_null=1:malloc_fill_byte=${fill === 'zero' ? 0 : FILL_BYTES.negative}`;
  return { ...env, ASAN_OPTIONS: `${env.ASAN_OPTIONS}:${options}` };
}

async function prepare(bench: Workbench, sources: Sources, isSanitized: boolean, problem?: string): Promise<Prepared> {
  const { site } = bench;
  const files = [...sources.files, ...providedUnits(sources)];
  const [runtime, canFill, macros] = await Promise.all([
    runtimeIn(site),
    canFillVariables(site),
    macrosOfMakefile(site, files),
  ]);
  const buildAt = async (at: BuildSite, recipe: Recipe | undefined, fill?: Fill): Promise<Built & { start: Start }> => {
    const path = join(at.folder, PROGRAM);
    const built = await build(at, files, path, sources.provided, recipe);
    const start = { command: [path], name: `./${PROGRAM}`, readable: [site.folder, ...runtimeOf(site)] };
    return {
      ...built,
      warnings: built.warnings.filter(({ file }) => sources.files.some((own) => own.path === file)),
      start: { ...start, env: nativeEnvironment(fill), mayServe: Boolean(recipe?.objects?.length) },
    };
  };
  const watched = (fill: Fill): Recipe => ({
    flags: [
      ...['-g1', ...macros, ...(isSanitized ? CHECKS : [])],
      ...(canFill ? [`-ftrivial-auto-var-init=${fill}`] : []),
      ...(runtime ? ['-fsanitize-coverage=trace-pc'] : []),
    ],
    objects: runtime ? [runtime] : [],
    // A ready-made header is large, and is for one set of flags.
    precompiles: fill === 'zero' && macros.length === 0,
    linkShortcut: (isAllC) => quickLinkFlags(site, isAllC, isSanitized),
  });
  // Older compilers let several files define one global, and some courses still use them.
  const bareFlags = [...macros, '-fcommon'];
  const bare: Recipe = { flags: bareFlags, linkShortcut: () => quickLinkFlags(site, false, false) };
  const common = { isNative: true, confirmStart: async () => {} };

  let built: Built & { start: Start };
  try {
    built = await buildAt(site, watched('zero'));
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    const ways = [
      ...(LINKS_WHEN_PLAIN.test(error.message) ? [bare] : []),
      ...(files.some(({ path }) => isMakefile(path)) ? [undefined] : []),
    ];
    for (const way of ways) {
      const other = await buildAt(siteWithin(site), way).catch(unlessRefused);
      const how = way ? 'links only as a plain build' : 'builds only by its Makefile';
      const note = `The program ${how}, so it ran without sanitizers or suspect lines.`;
      if (other) return { ...common, ...other, notes: [...other.notes, note] };
    }
    throw error;
  }
  provenLaunchers.add(site.launcher);
  const another = (recipe: Recipe, fill?: Fill): (() => Promise<Start | undefined>) =>
    once(async () => (await buildAt(siteWithin(site), recipe, fill).catch(unlessRefused))?.start);
  return {
    ...common,
    ...built,
    instruments: {
      sanitizerProblem: problem,
      hasNotStarted: ({ trace }) => runtime !== undefined && addressesIn(trace, 'start').length === 0,
      bare: another(bare),
      refilled: isSanitized ? another(watched('pattern'), 'pattern') : async () => undefined,
      unsetReads: unsetReadsIn(built),
      furtherUnsetReads: once(async () =>
        unsetReadsIn(await buildAt(siteWithin(site), { ...bare, flags: [...bareFlags, '-O1'] }).catch(unlessRefused)),
      ),
      linesAt: lineFinder(bench, join(site.folder, PROGRAM), built.sources),
    },
  };
}

function unsetReadsIn(built: Built | undefined): Instruments['unsetReads'] {
  return [...(built?.messages ?? '').matchAll(UNSET_READ)].map(([, location = '', name = '']) => ({ name, location }));
}

/** A course's `list.c` comes with its `list.h`, and its `main` comes where the hand-in has none. */
function providedUnits({ files, provided }: Sources): SubmittedFile[] {
  const stem = (path: string): string => posix.parse(path).name;
  const lacking = provided.filter(({ path }) => !files.some((own) => posix.basename(own.path) === path));
  const isNeeded = (unit: SubmittedFile): boolean =>
    hasFunction(unit, 'main')
      ? !files.some((own) => isCompilable(own.path) && hasFunction(own, 'main'))
      : files.flatMap(includesOf).some(({ name }) => stem(name) === stem(unit.path));
  return lacking.filter((file) => isCompilable(file.path) && isNeeded(file));
}

async function runtimeIn(site: BuildSite): Promise<string | undefined> {
  if (process.platform !== 'linux') return undefined;
  return writeInSite(site, RUNTIME.name, readFileSync(await nativeHelper(RUNTIME)));
}

/** From g++ 12 and clang++ 16 on. */
async function canFillVariables(site: BuildSite): Promise<boolean> {
  const answer = await cachedBytes(`${hashOf(site.compiler.identity)}-fills-variables`, async () => {
    const flags = ['-ftrivial-auto-var-init=zero', '-fsyntax-only', '-x', 'c', '/dev/null'];
    const { ok, messages } = await runCompiler(site, flags);
    if (!ok && !messages.includes('trivial-auto-var-init')) throw new GraderError(`the compiler failed: ${messages}`);
    return String(ok);
  });
  return answer.toString() === 'true';
}

/** Gold takes a quarter of the time, and half as much again without the C++ library. Only g++ has the sanitizers by these names. */
function quickLinkFlags({ compiler }: BuildSite, isAllC: boolean, isSanitized: boolean): string[] {
  if (!findTool('ld.gold')) return [];
  const libraries = ['-nodefaultlibs', ...(isSanitized ? ['-lasan', '-lubsan'] : []), '-lm', '-lc', '-lgcc_s'];
  const isGnu = /\bg\+\+[^/]*$/.test(compiler.command[0]);
  return ['-fuse-ld=gold', ...(isAllC && isGnu ? libraries : [])];
}
