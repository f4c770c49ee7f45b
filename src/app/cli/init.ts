import { cpSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Command, Option } from 'commander';
import { UsageError } from '../../api/errors.ts';
import { visible } from '../../api/visible.ts';
import { shellWord } from '../../api/words.ts';
import { ASSIGNMENT_FILE } from '../../core/assignment.ts';
import { modelFilesOf } from '../../core/model-files.ts';
import { isWithin, writeWhole } from '../../host/files.ts';
import { courseFiles } from '../export/course-files.ts';
import { loadAssignment } from '../games/assignments.ts';
import { repeated, sandboxOption } from './options.ts';
import { type InitOptions, initProgram } from './program/init.ts';
import { print } from './terminal.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('copy an assignment for a course to own, or make one from a model solution')
    .argument('<assignment>', "a built-in one's name, a course's folder, or program")
    .argument('<folder>', 'a new or empty folder')
    .option('--from <model>', 'for program: the model solution, as a file or a folder')
    .option('--tests <folder>', 'for program: a folder or zip of .in and .out pairs')
    .addOption(
      new Option('--compare <how>', 'for program: how output is compared').choices(['exact', 'lines', 'tokens']),
    )
    .option('--ignore <pattern>', 'for program: text that is not compared; repeatable', repeated)
    .option('--build <command>', 'for program: a shell command that builds a solution')
    .option('--run <command>', 'for program: a shell command that starts it')
    .addOption(sandboxOption())
    .action(init);
}

async function init(name: string, folder: string, options: InitOptions): Promise<void> {
  const isTaken =
    existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).some((entry) => entry !== '.git'));
  if (isTaken) throw new UsageError(`${folder} exists and is not an empty folder; nothing was written`);
  if (name.toLowerCase() === 'program') return initProgram(folder, options);
  const stray = (['from', 'tests', 'compare', 'ignore', 'build', 'run'] as const).find(
    (flag) => options[flag] !== undefined,
  );
  if (stray) throw new UsageError(`--${stray} is for "grade init program"`);
  const assignment = loadAssignment(name);
  for (const [path, content] of Object.entries(courseFiles(assignment, 'staff').files))
    writeWhole(join(folder, path), content);
  for (const path of modelFilesOf(assignment).filter((one) => isWithin(one, assignment.folder)))
    cpSync(path, join(folder, relative(assignment.folder, path)), { dereference: true });
  const course = shellWord(folder.includes('/') ? folder : `./${folder}`);
  const lines = [
    `Copied ${name} to ${folder}. Points, constants, limits and seeds are in ${join(folder, ASSIGNMENT_FILE)}.`,
    `  After changing a constant:  grade record --update --accept ${course}`,
    `  To grade with it:           grade <submission> --assignment ${course}`,
  ];
  print(visible(lines.join('\n')));
}
