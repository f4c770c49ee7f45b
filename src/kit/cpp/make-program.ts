// Getting one particular program out of a hand-in's Makefiles.

import { posix } from 'node:path';
import { memoize, sortBy, uniq } from 'es-toolkit';
import { isCompilable, type SubmittedFile } from '../../api/submission.ts';
import { type Made, makefilesAbove, type Product, planMake, runMake } from './make.ts';
import type { Link } from './make-plan.ts';
import type { Program } from './programs.ts';
import { hasGuardedMain, isMakefile, isNamedAsTest, usesTestFramework } from './roles.ts';
import { type BuildSite, folderOf } from './site.ts';
import { endsWithoutReading } from './trial-run.ts';

export interface MadeProgram extends Product {
  makefile: SubmittedFile;
  messages: string;
  notes: string[];
  /** Known where the Makefile's commands were followed. */
  sources?: SubmittedFile[];
}

export interface Maker {
  /** The ways in which the Makefiles around it link the program, plain `make` first. None is sought for a lone program. */
  linksOf(program: Program): Promise<Link[]>;
  /** Or else the start of a sentence on why there is none. */
  make(program: Program): Promise<MadeProgram | string>;
}

const MOST_MAKEFILES = 3;
const MOST_GOALS = 2;

/** Where nothing else tells a Makefile's programs apart, the game is the one called `name`. */
export function makerOf(site: BuildSite, files: SubmittedFile[], programs: Program[], name: string): Maker {
  const isAlone = programs.length <= 1 && !files.some((file) => isCompilable(file.path) && usesTestFramework(file));
  const makefilesOf = ({ main }: Program): SubmittedFile[] => makefilesAbove(main, files).slice(0, MOST_MAKEFILES);
  const planOf = memoize(async ({ path }: SubmittedFile) => (isAlone ? [] : planMake(site, path, files)));
  const mainOf = ({ sources }: Link): SubmittedFile | undefined => {
    const mains = programs.map(({ main }) => main).filter((main) => sources.includes(main));
    return mains.find((main) => !hasGuardedMain(main)) ?? sources.find(usesTestFramework) ?? mains[0];
  };
  const linksBy = async (makefile: SubmittedFile, { main }: Program): Promise<Link[]> =>
    sortBy(
      (await planOf(makefile)).filter((link) => mainOf(link) === main),
      [
        ({ goal }) => Number(goal !== ''),
        ({ output }) => Number(posix.basename(output) !== name),
        ({ output }) => Number(isNamedAsTest(output)),
        ({ commands }) => commands,
        ({ goal }) => Number(/debug/i.test(goal)),
      ],
    );
  const runs = new Map<string, Promise<Made>>();
  const run = async (makefile: SubmittedFile, goal: string): Promise<Made> => {
    const outputs = (await planOf(makefile)).flatMap((link) => (link.goal === goal ? [link.output] : []));
    const key = `${makefile.path}\0${goal}`;
    const made = runs.get(key) ?? runMake(site, makefile.path, goal, uniq([name, ...outputs]));
    runs.set(key, made);
    return made;
  };

  /** A Makefile may link by commands that cannot be followed, and then only running what it leaves tells. */
  const unexplained = async (makefile: SubmittedFile, program: Program, made: Made): Promise<Product | undefined> => {
    if (isAlone) return made.products[0];
    const explained = (await planOf(makefile)).filter(mainOf).map(({ output }) => output);
    const others = made.products.filter((product) => !explained.includes(product.name));
    for (const product of sortBy(others, [(one) => Number(isNamedAsTest(one.name))])) {
      if (!(await endsWithoutReading(site, product.executable, folderOf(site, makefile)))) return product;
    }
    return program.mayReadInput || made.failure ? undefined : others.find((one) => !isNamedAsTest(one.name));
  };

  const makeBy = async (makefile: SubmittedFile, program: Program): Promise<MadeProgram | string> => {
    const links = await linksBy(makefile, program);
    let failure: string | undefined;
    for (const goal of links.length > 0 ? uniq(links.map((link) => link.goal)).slice(0, MOST_GOALS) : ['']) {
      const made = await run(makefile, goal);
      const [linked] = links.flatMap(({ output, sources }) =>
        made.products.filter((one) => one.name === output).map((one) => ({ ...one, sources })),
      );
      const product = linked ?? (await unexplained(makefile, program, made));
      if (product) {
        const notes = made.failure ? [`${makefile.path} made ${product.name}, but ${made.failure}.`] : [];
        return { ...product, makefile, messages: made.messages, notes };
      }
      failure ??= made.failure;
    }
    const plan = await planOf(makefile);
    const isForOthers = links.length === 0 && plan.length > 0 && plan.every(mainOf);
    const fault = isForOthers
      ? 'has no rule that makes a program'
      : 'left nothing that could be told to be the program';
    return `${makefile.path} ${failure ?? `${fault} of ${program.main.path}`}`;
  };

  return {
    async linksOf(program) {
      const links: Link[] = [];
      for (const makefile of makefilesOf(program)) links.push(...(await linksBy(makefile, program)));
      return sortBy(links, [({ goal }) => Number(goal !== '')]);
    },
    async make(program) {
      const linking: SubmittedFile[] = [];
      for (const makefile of makefilesOf(program)) {
        if ((await linksBy(makefile, program)).length > 0) linking.push(makefile);
      }
      let failure: string | undefined;
      for (const makefile of uniq([...linking, ...makefilesOf(program)])) {
        const made = await makeBy(makefile, program);
        if (typeof made !== 'string') return made;
        failure ??= made;
      }
      const elsewhere = files.some(({ path }) => isMakefile(path))
        ? ` in or above the folder of ${program.main.path}`
        : '';
      return failure ?? `There is no Makefile${elsewhere}`;
    },
  };
}
