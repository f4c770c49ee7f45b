import { readdirSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { ASSIGNMENT_FILE, type Assignment, loadAssignment } from '../assignment/assignment.ts';
import { courseFiles, type Files, providedFiles } from '../assignment/course-files.ts';
import { packagePath } from '../package.ts';
import { findFiles } from '../scenario/suite.ts';
import { inFolder } from './archive.ts';

const SCRIPTS = 'src/export/gradescope';

/** The zip that Gradescope takes as an autograder: its two scripts, this package, and the assignment. */
export function gradescopeFiles(assignment: Assignment): Files {
  const builtIn = loadAssignment(assignment.game.name);
  const needed = [
    packagePath('package.json'),
    packagePath('dist', 'grade.js'),
    packagePath('dist', 'cli.cjs'),
    ...findFiles(packagePath('src'), () => true).filter((path) => relative(packagePath(), path).includes('/native/')),
    packagePath('cases', builtIn.game.name, ASSIGNMENT_FILE),
    ...providedFiles(builtIn),
  ];
  return {
    ...Object.fromEntries(
      readdirSync(packagePath(SCRIPTS)).map((name) => [name, readFileSync(packagePath(SCRIPTS, name))]),
    ),
    ...inFolder('grade', Object.fromEntries(needed.map((path) => [relative(packagePath(), path), readFileSync(path)]))),
    ...inFolder('assignment', courseFiles(assignment, 'staff')),
  };
}
