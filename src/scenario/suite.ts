import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { ASSIGNMENT_FILE, type Assignment, enclosingAssignment, loadAssignment } from '../assignment/assignment.ts';
import { compareText, groupBy } from '../collections.ts';
import { messageOf, UsageError } from '../errors.ts';
import { GAMES } from '../games/index.ts';
import { isWithin } from '../process/tools.ts';
import { shellWord } from '../text/words.ts';
import { adviseOnBoards } from './board-traps.ts';
import { departingGolden, goldenPathOf } from './golden.ts';
import { readScenario, type Scenario } from './scenario.ts';
import { throwProblems, YamlFile } from './yaml-file.ts';

export interface LoadedScenario {
  scenario: Scenario;
  assignment: Assignment;
}

export interface Loading {
  loaded: LoadedScenario[];
  problems: string[];
  /** Where the reference does not do what an author expected. */
  unmet: string[];
  /** The same, but only because the course has changed the constants. These do not stop grading. */
  toRework: string[];
}

export interface Selection {
  /** Files or folders in place of the assignment's own scenarios. */
  cases?: string[];
  filter?: string;
}

/** The scenarios to grade with, each with its golden. Every problem in any of them is reported at once. */
export function loadSuite(assignment: Assignment, { cases = [] }: Selection = {}): Scenario[] {
  const { loaded, problems, unmet } = loadScenarios(cases.length > 0 ? cases : [assignment.folder], assignment);
  for (const { scenario } of loaded) {
    try {
      scenario.golden = departingGolden(scenario, () => assignment.game.replay(scenario.script, assignment.settings));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      problems.push(error.message);
    }
  }
  throwProblems([...problems, ...unmet]);
  return loaded.map(({ scenario }) => scenario);
}

/** The command that shows a scenario's frames. */
export function showCommand({ id, path }: Scenario, { folder, isBuiltIn, game }: Assignment): string {
  if (path !== '' && !isWithin(resolve(path), folder)) return `grade show ${shellWord(path)}`;
  const course = isBuiltIn ? game.name : `./${relative('.', folder)}`;
  return `grade show ${shellWord(id)}${isBuiltIn && game === GAMES[0] ? '' : ` --assignment ${shellWord(course)}`}`;
}

/** A filter that matches nothing is an error, since an empty suite would be passed by anything. */
export function filtered(scenarios: Scenario[], filter: string | undefined): Scenario[] {
  const matching = scenarios.filter((scenario) => matchesFilter(scenario, filter));
  if (matching.length === 0) throw new UsageError(`no scenario's name, title or rule holds "${filter}"`);
  return matching;
}

function matchesFilter(scenario: Scenario, filter: string | undefined): boolean {
  const wanted = filter?.toLowerCase() ?? '';
  return [scenario.id, scenario.title, ...scenario.rules].some((text) => text.toLowerCase().includes(wanted));
}

/** Without `given`, each file belongs to the assignment of the folder it lies in, or else the one that it names. */
export function loadScenarios(paths: string[], given?: Assignment, isDraft = false): Loading {
  const loaded: LoadedScenario[] = [];
  const problems: string[] = [];
  const [unmet, toRework]: [string[], string[]] = [[], []];
  const found = paths.flatMap((root) => findFiles(root, isScenarioFile).map((path) => ({ root, path })));
  if (found.length === 0) throw new UsageError(`no scenarios (.yaml files) in ${paths.join(', ')}`);
  for (const [first, ...twins] of groupBy(found, ({ path }) => goldenPathOf(resolve(path))).values()) {
    if (!first) continue;
    const twin = twins.find(({ path }) => resolve(path) !== resolve(first.path));
    if (twin) problems.push(`${twin.path}:1:1: it would share a golden with ${first.path}; rename one`);
    const file = new YamlFile(first.path, adviseOnBoards);
    const assignment = file.data && assignmentOf(file, given);
    const scenario = assignment && readScenario(file, idOf(first.path, first.root, assignment), assignment, isDraft);
    if (assignment && scenario) loaded.push({ scenario, assignment });
    problems.push(...file.problems);
    if (assignment && file.unmetExpectations.length > 0) {
      (holdsWithBuiltInConstants(file.path, assignment) ? toRework : unmet).push(...file.unmetExpectations);
    }
  }
  for (const namesakes of groupBy(loaded, ({ scenario }) => scenario.id).values()) {
    if (namesakes.length > 1) for (const { scenario } of namesakes) scenario.id = withoutExtension(scenario.path);
  }
  return { loaded, problems, unmet, toRework };
}

/** A file itself, or the files under a folder that `wanted` accepts, in a fixed order. */
export function findFiles(path: string, wanted: (name: string) => boolean, above: string[] = []): string[] {
  if (!existsSync(path)) throw new UsageError(`${path}: no such file or folder`);
  if (!statSync(path).isDirectory()) return [path];
  const real = realpathSync(path);
  if (above.includes(real)) return [];
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => compareText(a.name, b.name))
    .flatMap((entry) => {
      const inner = join(path, entry.name);
      const isFolder = entry.isSymbolicLink()
        ? existsSync(inner) && statSync(inner).isDirectory()
        : entry.isDirectory();
      return isFolder ? findFiles(inner, wanted, [...above, real]) : wanted(entry.name) ? [inner] : [];
    });
}

export function isScenarioFile(name: string): boolean {
  return /\.ya?ml$/i.test(name) && name !== ASSIGNMENT_FILE;
}

function assignmentOf(file: YamlFile, given: Assignment | undefined): Assignment | undefined {
  const named = file.peek('assignment');
  const known = given ?? enclosingAssignment(dirname(file.path));
  if (typeof named !== 'string') {
    if (!known) file.complainAt(0, `no "assignment:" line here, and no ${ASSIGNMENT_FILE} in a folder above; add one`);
    return known;
  }
  try {
    const own = loadAssignment(named.includes('/') ? resolve(dirname(file.path), named) : named);
    if (!known || known.game === own.game) return known ?? own;
    file.complain(['assignment'], `this scenario is for ${own.game.name}, but the assignment is ${known.game.name}`);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    file.complain(['assignment'], messageOf(error));
  }
  return undefined;
}

function holdsWithBuiltInConstants(path: string, { game }: Assignment): boolean {
  const file = new YamlFile(path);
  return readScenario(file, '', loadAssignment(game.name), true) !== undefined && file.unmetExpectations.length === 0;
}

function idOf(path: string, root: string, assignment: Assignment): string {
  if (isWithin(resolve(path), assignment.folder)) return withoutExtension(relative(assignment.folder, path));
  return withoutExtension(path === root ? basename(path) : relative(root, path));
}

function withoutExtension(path: string): string {
  return path.replace(/\.ya?ml$/i, '');
}
