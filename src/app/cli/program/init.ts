import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import { uniqBy } from 'es-toolkit';
import { UsageError } from '../../../api/errors.ts';
import { visible } from '../../../api/visible.ts';
import { count, indent, listed, shellWord } from '../../../api/words.ts';
import { ASSIGNMENT_FILE } from '../../../core/assignment.ts';
import { writeWhole } from '../../../host/files.ts';
import { folderArgument, loadAssignment } from '../../games/assignments.ts';
import { type Imported, importTests } from '../../program/import-tests.ts';
import { openModel, type ProgramAssignment } from '../../program/model.ts';
import { assignmentText, copyModel } from '../../program/new-course.ts';
import { FAULT_ADVICE } from '../../program/takes.ts';
import { readTestPairs, type TestPairs } from '../../program/test-pairs.ts';
import { drawPair } from '../../report/run-evidence.ts';
import { print, withStatus } from '../terminal.ts';

export interface InitOptions {
  from?: string;
  tests?: string;
  compare?: string;
  ignore?: string[];
  build?: string;
  run?: string;
  sandbox: boolean;
}

const NO_TESTS: TestPairs = { pairs: [], refused: [], others: [], places: [] };
const MOST_IN_FULL = 5;
const MOST_NAMED = 8;

/** `folder` is new or empty, and is so again if this fails. */
export async function initProgram(folder: string, options: InitOptions): Promise<void> {
  const { from, tests } = options;
  if (!from) throw new UsageError(`name the model solution, as in "grade init program ${folder} --from solution.c"`);
  if (!existsSync(from)) throw new UsageError(`${from}: no such file or folder`);
  const found = tests ? readTestPairs(tests) : NO_TESTS;
  const before = existsSync(folder) ? readdirSync(folder) : undefined;
  try {
    const imported = await withStatus('Running the model…', () => makeCourse(folder, from, found, options));
    print(visible(summaryOf(folder, imported, found)));
  } catch (error) {
    const made = before ? readdirSync(folder).filter((name) => !before.includes(name)) : ['.'];
    for (const name of made) rmSync(resolve(folder, name), { recursive: true, force: true });
    throw error;
  }
}

async function makeCourse(folder: string, from: string, found: TestPairs, options: InitOptions): Promise<Imported[]> {
  const { compare, ignore, build, run, sandbox } = options;
  const file = join(folder, ASSIGNMENT_FILE);
  const courseWith = (model?: string): ProgramAssignment => {
    writeWhole(file, assignmentText({ title: basename(resolve(folder)), model, compare, ignore, build, run }));
    return loadAssignment(resolve(folder)) as ProgramAssignment;
  };
  const { submission } = await openModel(courseWith(), { sandbox }, from);
  const course = courseWith(copyModel(submission, from, folder, [file, ...found.places]));
  mkdirSync(join(folder, 'tests'));
  const imported = await importTests(found.pairs, await openModel(course, { sandbox }), course);
  if (options.tests && !imported.some(({ path }) => path))
    throw new UsageError(`no test could be imported, so nothing was written.\n${refusalsOf(imported, found)}`);
  return imported;
}

function summaryOf(folder: string, imported: Imported[], found: TestPairs): string {
  const course = shellWord(folderArgument(resolve(folder)));
  const saved = imported.filter(({ path }) => path);
  const hidden = saved.filter(({ pair }) => pair.isHidden).map(({ pair }) => pair.name);
  const made = saved.length > 0 ? count(saved.length, 'scenario') : 'no scenarios yet';
  const faults = uniqBy(
    imported.filter(({ fault }) => fault),
    ({ fault }) => fault,
  ).map(({ pair, fault }) => `On ${pair.name}, the model ${fault}.`);
  return [
    `Made ${folder}, with ${made}. Its settings are in ${join(folder, ASSIGNMENT_FILE)}.`,
    hidden.length > 0 && `Hidden from students, as their names suggest: ${some(hidden)}.`,
    ...agreementOf(saved),
    refusalsOf(imported, found),
    ...(faults.length > 0 ? [...faults.slice(0, MOST_IN_FULL), FAULT_ADVICE] : []),
    found.others.length > 0 && `Not part of any test, and left out: ${some(found.others)}.`,
    saved.length > 0 && `  To grade with it:    grade <submission> --assignment ${course}`,
    `  To add a scenario:   grade play --assignment ${course} --save ${shellWord(join(folder, 'tests', 'new.yaml'))}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function agreementOf(saved: Imported[]): string[] {
  const compared = saved.filter(({ pair }) => pair.output);
  const unpaired = saved.filter(({ pair }) => !pair.output).map(({ pair }) => pair.name);
  const inputless = saved.filter(({ pair }) => !pair.input).map(({ pair }) => pair.name);
  const remarks = [
    ...(unpaired.length > 0 ? [`With no expected output to check the model by: ${some(unpaired)}.`] : []),
    ...(inputless.length > 0 ? [`With no input file, so run with no input: ${some(inputless)}.`] : []),
  ];
  const differing = compared.filter(({ difference }) => difference);
  if (differing.length === 0)
    return [...(compared.length > 0 ? ['The model agrees with every expected output.'] : []), ...remarks];
  return [
    `The model disagrees with ${differing.length} of ${count(compared.length, 'expected output')}:`,
    ...differing.flatMap(({ pair, path = '', difference }, index) => [
      `  ${pair.output?.path}, line ${difference?.expected.line} (now ${relative('.', path)})`,
      ...(difference && index < MOST_IN_FULL ? [indent(drawPair(difference, 'the file', 'model'), 4)] : []),
    ]),
    'Their goldens are the model\'s, but they have "scored: false" and cost nothing. Remove that line once the model is',
    'right; after mending the model, run "grade record --update" on the course.',
    ...remarks,
  ];
}

function refusalsOf(imported: Imported[], { refused }: TestPairs): string {
  const all = [...refused, ...imported.flatMap(({ pair, refusal }) => (refusal ? [{ ...pair, reason: refusal }] : []))];
  return uniqBy(all, ({ reason }) => reason)
    .map(({ reason }) => {
      const names = all.filter((test) => test.reason === reason).map(({ name }) => name);
      return `Not imported: ${some(names)}, since ${reason}.`;
    })
    .join('\n');
}

function some(names: string[]): string {
  return listed(
    names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), `${names.length - MOST_NAMED} more`] : names,
  );
}
