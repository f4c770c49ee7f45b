import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { UsageError } from '../../api/errors.ts';
import { visible } from '../../api/visible.ts';
import { shellWord } from '../../api/words.ts';
import { ASSIGNMENT_FILE } from '../../core/assignment.ts';
import { writeWhole } from '../../host/files.ts';
import { courseFiles } from '../export/course-files.ts';
import { loadAssignment } from '../games/assignments.ts';
import { print } from './terminal.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('copy an assignment for a course to own')
    .argument('<assignment>', "a built-in one's name, or a course's folder")
    .argument('<folder>', 'a new or empty folder')
    .action(init);
}

function init(name: string, folder: string): void {
  const files = courseFiles(loadAssignment(name), 'staff');
  const isTaken =
    existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).some((entry) => entry !== '.git'));
  if (isTaken) throw new UsageError(`${folder} exists and is not an empty folder; nothing was written`);
  for (const [path, content] of Object.entries(files)) writeWhole(join(folder, path), content);
  const course = shellWord(folder.includes('/') ? folder : `./${folder}`);
  const lines = [
    `Copied ${name} to ${folder}. Points, constants, limits and seeds are in ${join(folder, ASSIGNMENT_FILE)}.`,
    `  After changing a constant:  grade record --update ${course}`,
    `  To grade with it:           grade <submission> --assignment ${course}`,
  ];
  print(visible(lines.join('\n')));
}
