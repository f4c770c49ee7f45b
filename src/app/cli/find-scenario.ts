import { existsSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { UsageError } from '../../api/errors.ts';
import type { Scenario } from '../../api/scenario.ts';
import { unknownName } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { generatedScenarios } from '../../core/scenario/generated.ts';
import { isScenarioFile, type LoadedScenario } from '../../core/scenario/suite.ts';
import { throwProblems } from '../../core/yaml-file.ts';
import { findFiles } from '../../host/files.ts';
import { folderOf, loadAssignment } from '../games/assignments.ts';
import { BUILT_IN_NAMES } from '../games/built-in.ts';
import { loadScenarios } from '../games/scenarios.ts';
import { makePlan } from '../pipeline/plan.ts';
import { warn } from './terminal.ts';

/** A scenario by its file, or by the name that a report gives it. */
export function findScenario(
  name: string,
  assignmentName: string | undefined,
  isDraft = false,
): LoadedScenario & { hasUnmetExpectation: boolean } {
  const stated = assignmentName ? loadAssignment(assignmentName) : undefined;
  const folders = stated ? [stated.folder] : BUILT_IN_NAMES.map(folderOf);
  const id = name.replace(/#[\w+-]+$/, '');
  const path = scenarioFile(name, id, folders);
  if (path) {
    const { loaded, problems, unmet, toRework } = loadScenarios([path], stated, isDraft);
    throwProblems(problems.length > 0 ? [...problems, ...unmet] : []);
    // The frames are what an author needs in order to mend an `expect`.
    for (const problem of [...unmet, ...toRework]) warn(problem);
    return { ...(loaded[0] as LoadedScenario), hasUnmetExpectation: unmet.length > 0 };
  }
  for (const assignment of stated ? [stated] : BUILT_IN_NAMES.map((game) => loadAssignment(game))) {
    const scenario = generatedScenarios(assignment).find((generated) => generated.id === id);
    if (scenario) return { scenario, assignment, hasUnmetExpectation: false };
  }
  const ids = folders.flatMap((folder) =>
    findFiles(folder, isScenarioFile).map((file) => relative(folder, file).replace(/\.ya?ml$/i, '')),
  );
  throw new UsageError(`no such file, and ${unknownName('scenario', name, ids)}`);
}

export function scenarioFile(name: string, id: string, folders: string[]): string | undefined {
  const places = [
    name,
    ...[id, ...folders.map((folder) => join(folder, id))].flatMap((stem) => [`${stem}.yaml`, `${stem}.yml`]),
  ];
  return places.find((place) => existsSync(place) && !statSync(place).isDirectory());
}

/** The scenarios that grading goes by, for their goldens. None while the suite is empty or in need of mending. */
export async function suiteIfAny(assignment: Assignment): Promise<Scenario[]> {
  try {
    return (await makePlan(assignment)).scenarios;
  } catch (error) {
    if (error instanceof UsageError) return [];
    throw error;
  }
}
