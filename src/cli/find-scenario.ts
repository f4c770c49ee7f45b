import { existsSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { loadAssignment } from '../assignment/assignment.ts';
import { UsageError } from '../errors.ts';
import { GAMES } from '../games/index.ts';
import { findFiles, isScenarioFile, type LoadedScenario, loadScenarios } from '../scenario/suite.ts';
import { throwProblems } from '../scenario/yaml-file.ts';
import { unknownName } from '../text/words.ts';
import { warn } from './terminal.ts';

/** A scenario by its file, or by the name that a report gives it. */
export function findScenario(
  name: string,
  assignmentName: string | undefined,
  isDraft = false,
): LoadedScenario & { hasUnmetExpectation: boolean } {
  const stated = assignmentName ? loadAssignment(assignmentName) : undefined;
  const assignments = stated ? [stated] : GAMES.map((game) => loadAssignment(game.name));
  const id = name.replace(/#[\w+-]+$/, '');
  const places = [
    name,
    ...[id, ...assignments.map(({ folder }) => join(folder, id))].flatMap((stem) => [`${stem}.yaml`, `${stem}.yml`]),
  ];
  const path = places.find((place) => existsSync(place) && !statSync(place).isDirectory());
  if (path) {
    const { loaded, problems, unmet, toRework } = loadScenarios([path], stated, isDraft);
    throwProblems(problems.length > 0 ? [...problems, ...unmet] : []);
    // The frames are what an author needs in order to mend an `expect`.
    for (const problem of [...unmet, ...toRework]) warn(problem);
    return { ...(loaded[0] as LoadedScenario), hasUnmetExpectation: unmet.length > 0 };
  }
  for (const assignment of assignments) {
    const scenario = assignment.game.generatedScenarios?.(assignment.settings).find((generated) => generated.id === id);
    if (scenario) return { scenario, assignment, hasUnmetExpectation: false };
  }
  const ids = assignments.flatMap(({ folder }) =>
    findFiles(folder, isScenarioFile).map((file) => relative(folder, file).replace(/\.ya?ml$/i, '')),
  );
  throw new UsageError(`no such file, and ${unknownName('scenario', name, ids)}`);
}
