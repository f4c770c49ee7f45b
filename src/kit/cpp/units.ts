// Which of a hand-in's files make up a whole program.

import { sortBy, uniqBy } from 'es-toolkit';
import { isCompilable, type SubmittedFile } from '../../api/submission.ts';
import { baseName, reachedFrom } from './includes.ts';
import { functionsOf, hasFunction, isGenerated, isNamedByBuildFile, isTestProgram } from './roles.ts';

export interface Units {
  main: SubmittedFile | undefined;
  /** Tests and tools, which have a `main` of their own. */
  otherPrograms: SubmittedFile[];
  /** The files to compile, `main` first. Each list is wider than the last, for when that one leaves something undefined. */
  lists: SubmittedFile[][];
  /** What a Makefile most likely compiles, since it need not name each file. */
  likeliest: SubmittedFile[];
}

export function chooseUnits(files: SubmittedFile[]): Units {
  const compilable = shallowestFirst(files.filter(({ path }) => isCompilable(path) && !isGenerated(path)));
  const programs = compilable.filter((file) => hasFunction(file, 'main') || isTestProgram(file));
  const [main = compilable[0]] = sortBy(programs, [
    (file) => Number(isTestProgram(file)),
    (file) => Number(functionsOf(file).every(({ isStub }) => isStub)),
    (file) => Number(!isNamedByBuildFile(file, files)),
    ({ path }) => Number(!/^main\.\w+$/.test(baseName(path))),
  ]);
  if (!main) return { main, otherPrograms: [], lists: [], likeliest: [] };

  const original = ({ path }: SubmittedFile): string =>
    path.toLowerCase().replace(/( ?\(\d+\)| copy( \d+)?|[-_]old)(?=\.)/, '');
  const parts = uniqBy(
    compilable.filter((file) => file !== main && !programs.includes(file)),
    original,
  );
  const isNearby = ({ path }: SubmittedFile): boolean => path.startsWith(main.path.replace(/[^/]*$/, ''));
  const named = parts.filter((file) => isNamedByBuildFile(file, files));
  const withMain = (others: SubmittedFile[]): SubmittedFile[] => {
    const included = [main, ...others].flatMap((file) => reachedFrom([file], files).slice(1));
    return [main, ...others.filter((file) => !included.includes(file))];
  };
  const likeliest = withMain(parts.filter((file) => isNearby(file) || named.includes(file)));
  const lists = [...(isNamedByBuildFile(main, files) ? [withMain(named)] : []), likeliest, withMain(parts)];
  return {
    main,
    likeliest,
    otherPrograms: programs.filter((file) => file !== main),
    lists: uniqBy(lists, (list) => list.map(({ path }) => path).join('\n')),
  };
}

export function shallowestFirst(files: SubmittedFile[]): SubmittedFile[] {
  return sortBy(files, [({ path }) => path.split('/').length, ({ path }) => path.length]);
}
