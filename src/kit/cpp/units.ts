// Which of a hand-in's files make up a whole program.

import { uniq, uniqBy } from 'es-toolkit';
import { isCompilable, type SubmittedFile } from '../../api/submission.ts';
import { reachedFrom } from './includes.ts';
import { type Program, shallowestFirst } from './programs.ts';
import { hasFunction, hasGuardedMain, isGenerated, isNamedByBuildFile, usesTestFramework } from './roles.ts';

export interface Units {
  /** The files to compile, `main` first. Each list is for when the one before leaves something undefined. */
  lists: SubmittedFile[][];
  /** What a Makefile most likely compiles, since it need not name each file. */
  likeliest: SubmittedFile[];
}

export function chooseUnits({ main, reach }: Program, files: SubmittedFile[]): Units {
  const isPart = (file: SubmittedFile): boolean =>
    file !== main &&
    isCompilable(file.path) &&
    !isGenerated(file.path) &&
    !usesTestFramework(file) &&
    (!hasFunction(file, 'main') || (hasGuardedMain(file) && reach.includes(file)));
  const original = ({ path }: SubmittedFile): string =>
    path.toLowerCase().replace(/( ?\(\d+\)| copy( \d+)?|[-_]old)(?=\.)/, '');
  const parts = uniqBy(shallowestFirst(files.filter(isPart)), original);
  const isNearby = ({ path }: SubmittedFile): boolean => path.startsWith(main.path.replace(/[^/]*$/, ''));
  const named = parts.filter((file) => isNamedByBuildFile(file, files));
  const withMain = (others: SubmittedFile[]): SubmittedFile[] => {
    const included = [main, ...others].flatMap((file) => reachedFrom([file], files).slice(1));
    return uniq([main, ...others.filter((file) => !included.includes(file))]);
  };
  const likeliest = withMain(parts.filter((file) => isNearby(file) || named.includes(file)));
  const lists = [
    ...(isNamedByBuildFile(main, files) ? [withMain(named)] : []),
    likeliest,
    withMain(parts.filter((file) => reach.includes(file))),
    withMain(parts),
  ];
  return { likeliest, lists: uniqBy(lists, (list) => list.map(({ path }) => path).join('\n')) };
}
