import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ASSIGNMENT_FILE, type Assignment } from '../../core/assignment.ts';
import { findFiles } from '../../host/files.ts';
import { packagePath } from '../../host/package.ts';
import { loadAssignment } from '../games/assignments.ts';
import { BUILT_IN_NAMES } from '../games/built-in.ts';
import { isProgram } from '../program/model.ts';
import { type Export, inFolder } from './archive.ts';
import { courseFiles } from './course-files.ts';

const SCRIPTS = 'src/app/export/gradescope';
const OWN_TOOLS =
  'Its setup.sh installs gcc, g++, make, Python and Node. Add there any other tool that your "build" or "run" needs.';

/** The zip that Gradescope takes as an autograder: its two scripts, this package, and the assignment. */
export function gradescopeFiles(assignment: Assignment, timeZone?: string): Export {
  const builtIn = BUILT_IN_NAMES.includes(assignment.gameName) ? [loadAssignment(assignment.gameName)] : [];
  const needed = [
    packagePath('package.json'),
    ...findFiles(packagePath('dist'), (name) => name === 'grade.js' || /\.(cjs|wasm)$/.test(name)),
    ...findFiles(packagePath('dist/pages'), () => true),
    ...findFiles(packagePath('src'), () => true).filter((path) => relative(packagePath(), path).includes('/native/')),
    ...builtIn.flatMap(({ folder, provided }) => [join(folder, ASSIGNMENT_FILE), ...provided]),
  ];
  const course = courseFiles(assignment, 'staff');
  const files = {
    ...Object.fromEntries(
      readdirSync(packagePath(SCRIPTS)).map((name) => [name, readFileSync(packagePath(SCRIPTS, name))]),
    ),
    ...(timeZone && { 'time-zone': `${timeZone}\n` }),
    ...inFolder('grade', Object.fromEntries(needed.map((path) => [relative(packagePath(), path), readFileSync(path)]))),
    ...inFolder('assignment', course.files),
  };
  const hasCommands = isProgram(assignment) && (assignment.settings.build ?? assignment.settings.run) !== undefined;
  return { files, notes: [...(course.notes ?? []), ...(hasCommands ? [OWN_TOOLS] : [])] };
}
