import { basename, relative, resolve } from 'node:path';
import { group } from 'd3-array';
import { UsageError } from '../../api/errors.ts';
import type { Scenario } from '../../api/scenario.ts';
import { count, shellWord } from '../../api/words.ts';
import { findFiles, isWithin } from '../../host/files.ts';
import { ASSIGNMENT_FILE, type Assignment, hasOwnGame } from '../assignment.ts';
import { throwProblems, YamlFile } from '../yaml-file.ts';
import { adviseOnBoards } from './board-traps.ts';
import { departingGolden, goldenPathOf } from './golden.ts';
import { type Judged, judgeUnmet, type Standing } from './outdated.ts';
import { ownRuleOf } from './own-rules.ts';
import { recordedGolden } from './recorded-golden.ts';
import { readScenario } from './scenario.ts';

export interface LoadedScenario {
  scenario: Scenario;
  assignment: Assignment;
}

/** A scenario that does not end as its author expected. */
export interface Shortfall extends LoadedScenario {
  file: YamlFile;
  unmet: Judged[];
}

export interface Loading {
  /** As they were asked for. */
  paths: string[];
  loaded: LoadedScenario[];
  problems: string[];
  /** Where the reference does not do what an author expected. */
  unmet: string[];
  /** The same, but only because the course has changed the rules. These do not stop grading. */
  toRework: string[];
  shortfalls: Shortfall[];
}

export interface Selection {
  /** Files or folders in place of the assignment's own scenarios. */
  cases?: string[];
  filter?: string;
}

const MOST_STALE_SHOWN = 3;

/** The scenarios to grade with, each with its golden. Every problem in any of them is reported at once. */
export function suiteOf(loading: Loading): Scenario[] {
  const { loaded, problems } = loading;
  const stale: string[] = [];
  for (const { scenario, assignment } of loaded) {
    try {
      const { recorded } = assignment.game;
      scenario.golden = recorded
        ? recordedGolden(scenario, recorded, assignment)
        : departingGolden(scenario, assignment);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      stale.push(error.message);
    }
  }
  throwProblems([...problems, ...staleLines(stale, loading), ...messagesOf(loading.shortfalls, 'mistaken')]);
  throwProblems(messagesOf(loading.shortfalls, 'outdated-by-golden'));
  return loaded.map(({ scenario }) => scenario);
}

/** A changed constant makes every golden stale, and one command mends them all. */
function staleLines(stale: string[], loading: Loading): string[] {
  const { loaded, shortfalls } = loading;
  const isOutdated = messagesOf(shortfalls, 'outdated', 'outdated-by-golden').length > 0;
  if (stale.length === 0 || (stale.length <= MOST_STALE_SHOWN && !isOutdated)) return stale;
  const flags = loaded[0]?.assignment.game.recorded ? '--update' : '--update --accept';
  const more = stale.length > 1 ? `… and ${count(stale.length - 1, 'more golden')} cannot be used. ` : '';
  return [...stale.slice(0, 1), `${more}To bring the whole suite along, run: ${recordCommand(flags, loading)}`];
}

export function messagesOf(shortfalls: Pick<Shortfall, 'unmet'>[], ...standings: Standing[]): string[] {
  return shortfalls.flatMap(({ unmet }) =>
    unmet.flatMap(({ standing, message }) => (standings.includes(standing) ? [message] : [])),
  );
}

/** `grade record` on the same paths, to paste. */
export function recordCommand(flags: string, { paths, loaded }: Pick<Loading, 'paths' | 'loaded'>): string {
  const assignment = loaded[0]?.assignment;
  const isCourse = paths.length === 1 && resolve(paths[0] ?? '') === assignment?.folder;
  const course = assignment && hasOwnGame(assignment) && !isCourse ? ['--assignment', assignment.folder] : [];
  return ['grade record', flags, ...[...paths, ...course].map(shellWord)].filter(Boolean).join(' ');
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

/** `assignmentOf` says which assignment a file belongs to, or complains to the file. `isData` passes over some. */
export function readScenarios(
  paths: string[],
  assignmentOf: (file: YamlFile) => Assignment | undefined,
  { isDraft = false, isData }: { isDraft?: boolean; isData?: (path: string) => boolean } = {},
): Loading {
  const loaded: LoadedScenario[] = [];
  const problems: string[] = [];
  const shortfalls: Shortfall[] = [];
  const found = paths
    .flatMap((root) => findFiles(root, isScenarioFile).map((path) => ({ root, path })))
    .filter(({ path }) => !isData?.(path));
  if (found.length === 0) throw new UsageError(`no scenarios (.yaml files) in ${paths.join(', ')}`);
  for (const [first, ...twins] of group(found, ({ path }) => goldenPathOf(resolve(path))).values()) {
    if (!first) continue;
    const twin = twins.find(({ path }) => resolve(path) !== resolve(first.path));
    if (twin) problems.push(`${twin.path}:1:1: it would share a golden with ${first.path}; rename one`);
    const file = new YamlFile(first.path, adviseOnBoards);
    const assignment = file.data && assignmentOf(file);
    const scenario = assignment && readScenario(file, idOf(first.path, first.root, assignment), assignment, isDraft);
    if (assignment && scenario) loaded.push({ scenario, assignment });
    problems.push(...file.problems);
    if (assignment && file.unmetExpectations.length > 0) {
      const unmet = judgeUnmet(file, scenario, assignment);
      if (scenario) shortfalls.push({ scenario, assignment, file, unmet });
      else problems.push(...messagesOf([{ unmet }], 'mistaken'));
    }
  }
  for (const namesakes of group(loaded, ({ scenario }) => scenario.id).values()) {
    if (namesakes.length > 1) for (const { scenario } of namesakes) scenario.id = withoutExtension(scenario.path);
  }
  for (const { scenario, assignment } of loaded) if (assignment.game.recorded) scenario.rules = [ownRuleOf(scenario)];
  const unmet = messagesOf(shortfalls, 'mistaken', 'outdated-by-golden');
  return { paths, loaded, problems, unmet, toRework: messagesOf(shortfalls, 'outdated'), shortfalls };
}

export function isScenarioFile(name: string): boolean {
  return /\.ya?ml$/i.test(name) && name !== ASSIGNMENT_FILE;
}

function idOf(path: string, root: string, assignment: Assignment): string {
  if (isWithin(resolve(path), assignment.folder)) return withoutExtension(relative(assignment.folder, path));
  return withoutExtension(path === root ? basename(path) : relative(root, path));
}

function withoutExtension(path: string): string {
  return path.replace(/\.ya?ml$/i, '');
}
