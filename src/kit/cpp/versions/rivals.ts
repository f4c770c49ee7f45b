// Which files stand in one another's place, so that a program can have only one of them.

import { posix } from 'node:path';
import { group } from 'd3-array';
import { memoize, sumBy } from 'es-toolkit';
import { isCompilable, isSource, type SubmittedFile } from '../../../api/submission.ts';
import { baseName, reachedFrom } from '../includes.ts';
import { isPartOfAnother, isSlightBeside, type Program, programsIn } from '../programs.ts';
import {
  functionsOf,
  hasFunction,
  isEditorsScrap,
  isFilteredOutByMakefile,
  isGenerated,
  isMakefile,
  isNamedByBuildFile,
  isTestProgram,
  readsInput,
  statementsIn,
} from '../roles.ts';
import { quotedIncludes } from '../source-text.ts';
import { nameParts, withoutCounter } from './names.ts';

export interface Course {
  /** The function that every version defines. */
  entryPoint: string;
  provided: SubmittedFile[];
}

/** The same for copies that differ only in how they were saved. */
export function plainText({ bytes }: SubmittedFile): string {
  return bytes
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .replace(/[ \t\r\n]+/g, ' ')
    .trim();
}

/** Nobody has worked on it: it is the course's own, or an editor's, or its entry point or all its functions are empty. */
export function isTemplate(file: SubmittedFile, { provided, entryPoint }: Course): boolean {
  const functions = isCompilable(file.path) ? functionsOf(file) : [];
  return (
    isEditorsScrap(file.path) ||
    (functions.length > 0 && functions.every(({ isStub }) => isStub)) ||
    functions.some(({ name, isStub }) => name === entryPoint && isStub) ||
    provided.some((own) => plainText(own) === plainText(file))
  );
}

/** Of files with the entry point, those that have a few statements where another has the work. */
export function mereBeginnings(files: SubmittedFile[], { entryPoint, provided }: Course): SubmittedFile[] {
  if (entryPoint === 'main') return [];
  const units = files.filter(({ path }) => isCompilable(path) && !isGenerated(path));
  const entries = units.filter((file) => hasFunction(file, entryPoint) && !isTestProgram(file));
  if (entries.length < 2) return [];
  const isOwn = ({ path }: SubmittedFile): boolean => !provided.some((one) => baseName(one.path) === baseName(path));
  const parts = units.filter((file) => !hasFunction(file, entryPoint) && !hasFunction(file, 'main'));
  // The rest of a game that is split up lies beside its entry point.
  const sizes = entries.map((entry) => {
    const beside = parts.filter(({ path }) => posix.dirname(path) === posix.dirname(entry.path));
    return (
      statementsIn(entry) +
      sumBy(
        reachedFrom([entry, ...beside], files)
          .slice(1)
          .filter(isOwn),
        statementsIn,
      )
    );
  });
  const largest = Math.max(...sizes);
  return entries.filter((_, index) => isSlightBeside(sizes[index] ?? 0, largest));
}

/** Each group has two files or more. Those with the entry point come first. */
export function rivalGroups(files: SubmittedFile[], course: Course): SubmittedFile[][] {
  const own = files.filter(({ path }) => isSource(path) && !isGenerated(path));
  const units = own.filter((file) => isCompilable(file.path) && !isTestProgram(file));
  const programs = course.entryPoint === 'main' ? programsIn(own) : [];
  const libraries = programs.map(({ main }) => main).filter((file) => isPartOfAnother(file, programs));
  // A Hello World stays in the hand-in, since a Makefile may need it, and the build passes over it.
  const trifles = programs.flatMap(({ main, isSlight }) => (isSlight && !isTemplate(main, course) ? [main] : []));
  const entries = units.filter(
    (file) => hasFunction(file, course.entryPoint) && !libraries.includes(file) && !trifles.includes(file),
  );
  const isBeside = (file: SubmittedFile): boolean =>
    (hasFunction(file, 'main') && !libraries.includes(file)) ||
    course.provided.some(({ path }) => stemOf(path) === stemOf(file.path));
  const parts = units.filter((file) => !entries.includes(file) && !isBeside(file));

  const stemsOf = memoize(({ path }: SubmittedFile) => stemOf(path));
  const isBuilt = memoize((file: SubmittedFile) => isNamedByBuildFile(file, files));
  const isFiltered = memoize((file: SubmittedFile) => isFilteredOutByMakefile(file, files));
  const playsAlone = memoize(readsInput);
  const isWhole = memoize((file: SubmittedFile) => parts.some((part) => isMostly(part, file)));

  // Any program has a main, so two of them need more in common than that.
  const areEntriesRivals = (a: SubmittedFile, b: SubmittedFile): boolean =>
    course.entryPoint !== 'main' ||
    stemsOf(a) === stemsOf(b) ||
    isMostly(a, b) ||
    isMostly(b, a) ||
    isWhole(a) ||
    isWhole(b) ||
    (playsAlone(a) && playsAlone(b) && isBuilt(a) === isBuilt(b) && isFiltered(a) === isFiltered(b)) ||
    areSeparateProjects(a, b, programs, files);
  // A build file may pick one of two files that do the same job, such as one for each system.
  const arePartsRivals = (a: SubmittedFile, b: SubmittedFile): boolean =>
    stemsOf(a) === stemsOf(b) ? shared(a, b) > 0 : isMostly(a, b) && isMostly(b, a) && !isBuilt(a) && !isBuilt(b);

  return [...connected(entries, areEntriesRivals), ...connected(parts, arePartsRivals), ...rivalHeaders(own)].filter(
    ({ length }) => length > 1,
  );
}

/** Two that read input, each in a folder of its own, where only names speak for the smaller: `hw1/` and `hw2/`. */
function areSeparateProjects(a: SubmittedFile, b: SubmittedFile, programs: Program[], files: SubmittedFile[]): boolean {
  const [likelier, other] = programs.filter(({ main }) => main === a || main === b);
  const isAround = (file: SubmittedFile, { path }: SubmittedFile): boolean =>
    path.startsWith(file.path.replace(/[^/]*$/, ''));
  if (!likelier?.mayReadInput || !other?.mayReadInput || likelier.size >= other.size) return false;
  return (
    !isAround(a, b) &&
    !isAround(b, a) &&
    !likelier.reach.some((file) => other.reach.includes(file)) &&
    !files.some((file) => isMakefile(file.path) && isAround(file, a) && isAround(file, b))
  );
}

/** Whether most of a file's functions are also in another. */
export function isMostly(part: SubmittedFile, whole: SubmittedFile): boolean {
  return shared(part, whole) * 2 > signaturesOf(part).size;
}

function shared(a: SubmittedFile, b: SubmittedFile): number {
  return [...signaturesOf(a)].filter((signature) => signaturesOf(b).has(signature)).length;
}

const signatures = new WeakMap<SubmittedFile, Set<string>>();

function signaturesOf(file: SubmittedFile): Set<string> {
  const found =
    signatures.get(file) ??
    new Set(functionsOf(file).flatMap((one) => (one.isPrivate || one.name === 'main' ? [] : [one.signature])));
  signatures.set(file, found);
  return found;
}

function stemOf(path: string): string {
  return nameParts(path).stem;
}

/** A spare header is no rival while every `#include` says which one it means. */
function rivalHeaders(sources: SubmittedFile[]): SubmittedFile[][] {
  const headers = sources.filter(({ path }) => !isCompilable(path));
  const namesakes = [...group(headers, ({ path }) => baseName(withoutCounter(path)))].filter(
    ([, { length }]) => length > 1,
  );
  if (namesakes.length === 0) return [];
  const includes = sources.flatMap(({ path, bytes }) =>
    quotedIncludes(bytes.toString()).map((name) => ({ name, path: posix.join(posix.dirname(path), name) })),
  );
  return namesakes.flatMap(([name, files]) => {
    const candidates = files.filter(
      ({ path }) => baseName(path) === name || !includes.some((one) => baseName(one.name) === baseName(path)),
    );
    const isOpen = includes.some(
      (one) =>
        baseName(one.name) === name &&
        candidates.filter(({ path }) => withoutCounter(path) === one.path).length !== 1 &&
        candidates.filter(({ path }) => `/${withoutCounter(path)}`.endsWith(`/${one.name}`)).length !== 1,
    );
    return isOpen ? [candidates] : [];
  });
}

function connected<Item>(items: Item[], areLinked: (a: Item, b: Item) => boolean): Item[][] {
  let groups: Item[][] = [];
  for (const item of items) {
    const linked = groups.filter((members) => members.some((member) => areLinked(member, item)));
    groups = [...groups.filter((members) => !linked.includes(members)), [...linked.flat(), item]];
  }
  return groups;
}
