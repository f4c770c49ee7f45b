import { dirname, resolve } from 'node:path';
import { memoize, uniq } from 'es-toolkit';
import { messageOf, UsageError } from '../../api/errors.ts';
import { isGenerated, type Scenario } from '../../api/scenario.ts';
import { findName, shellWord, unknownName } from '../../api/words.ts';
import { ASSIGNMENT_FILE, type Assignment, hasOwnGame } from '../../core/assignment.ts';
import { isProgramsOwn, refuseProgramsOwn } from '../../core/scenario/places.ts';
import { isScenarioFile, type Loading, readScenarios, type Selection, suiteOf } from '../../core/scenario/suite.ts';
import type { YamlFile } from '../../core/yaml-file.ts';
import { isWithin } from '../../host/files.ts';
import { enclosingFolder, folderArgument, folderOf, loadUnaskedAssignment, namesFolder } from './assignments.ts';
import { BUILT_IN_NAMES } from './built-in.ts';

/** Without `given`, each file belongs to the assignment of the folder it lies in, or else the one that it names. */
export function loadScenarios(paths: string[], given?: Assignment, isDraft = false): Loading {
  const assignmentIn = memoize(loadUnaskedAssignment);
  const folderAround = memoize(enclosingFolder);
  const courseAround = (path: string): Assignment | undefined => {
    const folder = given ? undefined : folderAround(dirname(path));
    return folder === undefined ? given : assignmentIn(folder);
  };
  for (const path of paths.filter(isScenarioFile)) refuseProgramsOwn(path, courseAround(path));
  return readScenarios(paths, (file) => checkedAgainstName(file, courseAround(file.path), assignmentIn), {
    isDraft,
    isData: (path) => isProgramsOwn(path, courseAround(path)),
  });
}

/** An assignment's own scenarios, or `cases` in their place, ready to grade with. */
export function loadSuite(assignment: Assignment, { cases = [] }: Selection = {}): Scenario[] {
  return suiteOf(loadScenarios(cases.length > 0 ? cases : [assignment.folder], assignment));
}

/** The command that shows a scenario's frames. */
export function showCommand(scenario: Scenario, assignment: Assignment): string {
  const { folder, isBuiltIn, gameName } = assignment;
  if (!isGenerated(scenario) && !isWithin(resolve(scenario.path), folder))
    return `grade show ${shellWord(scenario.path)}${ownGameFlag(assignment)}`;
  const isDefault = isBuiltIn && gameName === BUILT_IN_NAMES[0];
  const course = isBuiltIn ? gameName : folderArgument(folder);
  return `grade show ${shellWord(scenario.id)}${isDefault ? '' : ` --assignment ${shellWord(course)}`}`;
}

/** What a command on a scenario file needs besides, since a file alone cannot load a course's own game. */
export function ownGameFlag(assignment: Assignment): string {
  return hasOwnGame(assignment) ? ` --assignment ${shellWord(folderArgument(assignment.folder))}` : '';
}

/** The known assignment if the file's `assignment:` line agrees with it; with none known, the one that the line names. */
function checkedAgainstName(
  file: YamlFile,
  known: Assignment | undefined,
  assignmentIn: (folder: string) => Assignment,
): Assignment | undefined {
  const named = file.peek('assignment');
  if (typeof named !== 'string') {
    if (!known) file.complainAt(0, `no "assignment:" line here, and no ${ASSIGNMENT_FILE} in a folder above; add one`);
    return known;
  }
  if (named.toLowerCase() === known?.gameName) return known;
  try {
    if (!namesFolder(named) && !findName(named, BUILT_IN_NAMES)) {
      const names = uniq([...(known ? [known.gameName] : []), ...BUILT_IN_NAMES]);
      const advice = known ? '' : " (for a course's own game, add --assignment)";
      throw new UsageError(unknownName('assignment', named, names) + advice);
    }
    const folder = folderOf(named.includes('/') ? resolve(dirname(file.path), named) : named);
    const own = folder === known?.folder ? known : assignmentIn(folder);
    if (!known || known.gameName === own.gameName) return known ?? own;
    file.complain(['assignment'], `this scenario is for ${own.gameName}, but the assignment is ${known.gameName}`);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    file.complain(['assignment'], messageOf(error));
  }
  return undefined;
}
