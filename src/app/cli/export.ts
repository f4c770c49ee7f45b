import { Argument, type Command } from 'commander';
import { IANAZone } from 'luxon';
import { UsageError } from '../../api/errors.ts';
import { visible } from '../../api/visible.ts';
import { count } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { writeWhole } from '../../host/files.ts';
import { type Export, zipOf } from '../export/archive.ts';
import { gradescopeFiles } from '../export/gradescope.ts';
import { jojFiles, jojNotes } from '../export/joj.ts';
import { studentKit } from '../export/student-kit.ts';
import { defaultAssignment, statedAssignment } from '../games/assignments.ts';
import { assignmentOption } from './options.ts';
import { print } from './terminal.ts';

const TARGETS = {
  gradescope: {
    pack: gradescopeFiles,
    advice: 'Upload it as the autograder. It holds your hidden scenarios, so keep it from students.',
  },
  joj: {
    pack: (assignment) => ({ files: jojFiles(assignment), notes: jojNotes(assignment) }),
    advice:
      'Upload it to JOJ 1 as it is; for JOJ 3, see README.md inside. JOJ names no mistake, and one mistake can fail many cases.',
  },
  student: {
    pack: studentKit,
    advice:
      'Hidden scenarios and the grading seed are left out. Students unpack it into a folder and pass that to --assignment, as its README.md says.',
  },
} satisfies Record<string, { pack(assignment: Assignment, timeZone?: string): Export; advice: string }>;

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('pack an assignment for students or for another platform')
    .addArgument(new Argument('<target>', 'who it is for').choices(Object.keys(TARGETS)))
    .addOption(assignmentOption())
    .option('--out <zip>', 'by default <assignment>-<target>.zip')
    .option(
      '--time-zone <zone>',
      "for Gradescope: the course's, such as America/Chicago, in which days late are counted",
    )
    .action(exportTo);
}

function exportTo(
  target: keyof typeof TARGETS,
  options: { assignment?: string; out?: string; timeZone?: string },
): void {
  const { timeZone } = options;
  if (timeZone !== undefined && target !== 'gradescope') throw new UsageError('--time-zone is for Gradescope only');
  if (timeZone !== undefined && !(timeZone.includes('/') && IANAZone.isValidZone(timeZone)))
    throw new UsageError(`"${timeZone}" is not a time zone, such as America/Chicago`);
  const assignment = statedAssignment(options) ?? defaultAssignment();
  const { files, notes = [] }: Export = TARGETS[target].pack(assignment, timeZone);
  const out = options.out ?? `${assignment.game.name}-${target}.zip`;
  writeWhole(out, zipOf(files));
  print(
    visible(
      [`Wrote ${out} (${count(Object.keys(files).length, 'file')}).`, TARGETS[target].advice, ...notes].join('\n'),
    ),
  );
}
