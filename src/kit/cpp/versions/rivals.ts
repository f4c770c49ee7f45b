// Which files stand in one another's place, so that a program can have only one of them.

import { posix } from 'node:path';
import { group } from 'd3-array';
import { memoize } from 'es-toolkit';
import { isCompilable, isSource, type SubmittedFile } from '../../../api/submission.ts';
import { baseName } from '../includes.ts';
import { functionsOf, hasFunction, isGenerated, isNamedByBuildFile, isTestProgram } from '../roles.ts';
import { quotedIncludes } from '../source-text.ts';
import { nameParts, withoutCounter } from './names.ts';

export interface Course {
  /** The function that every version defines. */
  entryPoint: string;
  provided: SubmittedFile[];
}

const READS_INPUT = /\b(cin|getline|scanf(_s)?|getchar|_?getch|fgets)\b/;

/** The same for copies that differ only in how they were saved. */
export function plainText({ bytes }: SubmittedFile): string {
  return bytes
    .toString('latin1')
    .replace(/^\xef\xbb\xbf/, '')
    .replace(/[ \t\r\n]+/g, ' ')
    .trim();
}

/** Nobody has worked on it: it is the course's own, or its entry point or all its functions are empty. */
export function isTemplate(file: SubmittedFile, { provided, entryPoint }: Course): boolean {
  const functions = isCompilable(file.path) ? functionsOf(file) : [];
  return (
    (functions.length > 0 && functions.every(({ isStub }) => isStub)) ||
    functions.some(({ name, isStub }) => name === entryPoint && isStub) ||
    provided.some((own) => plainText(own) === plainText(file))
  );
}

/** Each group has two files or more. Those with the entry point come first. */
export function rivalGroups(files: SubmittedFile[], course: Course): SubmittedFile[][] {
  const own = files.filter(({ path }) => isSource(path) && !isGenerated(path));
  const units = own.filter((file) => isCompilable(file.path) && !isTestProgram(file));
  const entries = units.filter((file) => hasFunction(file, course.entryPoint));
  const isBeside = (file: SubmittedFile): boolean =>
    hasFunction(file, 'main') || course.provided.some(({ path }) => stemOf(path) === stemOf(file.path));
  const parts = units.filter((file) => !entries.includes(file) && !isBeside(file));

  const stemsOf = memoize(({ path }: SubmittedFile) => stemOf(path));
  const isBuilt = memoize((file: SubmittedFile) => isNamedByBuildFile(file, files));
  const playsAlone = memoize(({ bytes }: SubmittedFile) => READS_INPUT.test(bytes.toString('latin1')));
  const isWhole = memoize((file: SubmittedFile) => parts.some((part) => isMostly(part, file)));

  // Any program has a main, so two of them need more in common than that.
  const areEntriesRivals = (a: SubmittedFile, b: SubmittedFile): boolean =>
    course.entryPoint !== 'main' ||
    stemsOf(a) === stemsOf(b) ||
    isMostly(a, b) ||
    isMostly(b, a) ||
    isWhole(a) ||
    isWhole(b) ||
    (playsAlone(a) && playsAlone(b) && isBuilt(a) === isBuilt(b));
  // A build file may pick one of two files that do the same job, such as one for each system.
  const arePartsRivals = (a: SubmittedFile, b: SubmittedFile): boolean =>
    stemsOf(a) === stemsOf(b) ? shared(a, b) > 0 : isMostly(a, b) && isMostly(b, a) && !isBuilt(a) && !isBuilt(b);

  return [...connected(entries, areEntriesRivals), ...connected(parts, arePartsRivals), ...rivalHeaders(own)].filter(
    ({ length }) => length > 1,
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
