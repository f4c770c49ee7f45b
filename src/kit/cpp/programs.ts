// What the text of a hand-in's programs tells of which is the game.

import { group } from 'd3-array';
import { maxBy, memoize, sortBy, sumBy } from 'es-toolkit';
import { isCompilable, type SubmittedFile } from '../../api/submission.ts';
import { baseName, includedFile, includesOf, sharedDepth } from './includes.ts';
import {
  codeOf,
  functionsOf,
  hasFunction,
  hasGuardedMain,
  isEditorsScrap,
  isGenerated,
  isNamedByBuildFile,
  isTestProgram,
  readsInput,
  statementsIn,
  usesTestFramework,
} from './roles.ts';

export interface Program {
  main: SubmittedFile;
  /** `main`, what it includes and the files that define what those name. It is an estimate, made without a compiler. */
  reach: SubmittedFile[];
  /** Its statements, in all that it reaches. */
  size: number;
  mayReadInput: boolean;
  isTest: boolean;
  /** A few statements beside a real program: an IDE's Hello World, a starter, a trial. */
  isSlight: boolean;
}

const MOST_SLIGHT_STATEMENTS = 10;
const MOST_PROGRAMS = 200;

/** Whether so many statements are a mere beginning beside so many others. */
export function isSlightBeside(statements: number, others: number): boolean {
  return statements <= MOST_SLIGHT_STATEMENTS && others > Math.max(MOST_SLIGHT_STATEMENTS, 4 * statements);
}

/** One for each file with a `main`, the likeliest to be the game first. */
export function programsIn(files: SubmittedFile[]): Program[] {
  const units = shallowestFirst(files.filter(({ path }) => isCompilable(path) && !isGenerated(path)));
  const mains = units.filter((file) => hasFunction(file, 'main'));
  const parts = units.filter((file) => !usesTestFramework(file) && (!mains.includes(file) || hasGuardedMain(file)));
  const reachOf = reachAmong(files, parts);
  const found = mains.slice(0, MOST_PROGRAMS).map((main) => {
    const reach = reachOf(main);
    return { main, reach, mayReadInput: reach.some(readsInput), size: sumBy(reach, statementsIn) };
  });
  const playable = found.filter(({ main }) => !usesTestFramework(main) && !isEditorsScrap(main.path));
  const largest = Math.max(0, ...playable.flatMap(({ mayReadInput, size }) => (mayReadInput ? [size] : [])));
  const programs = found.map((one) => ({
    ...one,
    isTest: isTestProgram(one.main),
    isSlight: isSlightBeside(one.size, largest) || (isEditorsScrap(one.main.path) && playable.length > 0),
  }));
  return sortBy(programs, [
    ({ main }) => Number(usesTestFramework(main)),
    ({ isSlight }) => Number(isSlight),
    ({ isTest }) => Number(isTest),
    ({ main }) => Number(statementsIn(main) === 0),
    ({ mayReadInput }) => Number(!mayReadInput),
    ({ main }) => Number(isPartOfAnother(main, programs)),
    ({ main }) => Number(!isNamedByBuildFile(main, files)),
    ({ main }) => Number(!isCalledMain(main)),
    ({ main }) => main.path.split('/').length,
    ({ size }) => -size,
  ]);
}

/** Another program needs the file, so its own `main` is one that an `#if` switches off. */
export function isPartOfAnother(file: SubmittedFile, programs: Program[]): boolean {
  return hasGuardedMain(file) && programs.some(({ main, reach }) => main !== file && reach.includes(file));
}

export function isCalledMain({ path }: SubmittedFile): boolean {
  return /^main\.\w+$/.test(baseName(path));
}

export function shallowestFirst(files: SubmittedFile[]): SubmittedFile[] {
  return sortBy(files, [({ path }) => path.split('/').length, ({ path }) => path.length]);
}

function reachAmong(files: SubmittedFile[], parts: SubmittedFile[]): (main: SubmittedFile) => SubmittedFile[] {
  const byName = group(files, ({ path }) => baseName(path));
  const wordsOf = memoize((file: SubmittedFile) => new Set(codeOf(file).match(/\w+/g)));
  const offers = group(
    parts.flatMap((file) =>
      functionsOf(file).flatMap(({ name, isPrivate }) => (isPrivate || name === 'main' ? [] : [{ name, file }])),
    ),
    ({ name }) => name,
  );
  return (main) => {
    const reach = new Set<SubmittedFile>();
    const words = new Set<string>();
    const defined = new Set<string>();
    const nearest = (some: SubmittedFile[]): SubmittedFile | undefined =>
      maxBy(some, ({ path }) => sharedDepth(path, main.path));
    const add = (root: SubmittedFile | undefined): void => {
      const fresh = root ? [root] : [];
      for (const file of fresh) {
        if (reach.has(file)) continue;
        reach.add(file);
        for (const word of wordsOf(file)) words.add(word);
        for (const { name } of functionsOf(file)) defined.add(name);
        for (const include of includesOf(file)) {
          const namesakes = byName.get(baseName(include.name)) ?? [];
          const header = includedFile(file, include, namesakes) ?? nearest(namesakes);
          if (header && /\.\w+$/.test(include.name)) fresh.push(header);
        }
      }
    };
    add(main);
    for (let before = 0; before < reach.size; ) {
      before = reach.size;
      for (const [name, offered] of offers) {
        if (!defined.has(name) && (name.match(/\w+/g) ?? []).every((word) => words.has(word)))
          add(nearest(offered.map(({ file }) => file)));
      }
    }
    return [...reach];
  };
}
