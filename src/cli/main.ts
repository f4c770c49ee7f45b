import { constants } from 'node:os';
import { Command, CommanderError } from 'commander';
import { EXIT, GraderError, messageOf, SubmissionError, UsageError } from '../errors.ts';
import { packageVersion } from '../package.ts';
import { visible } from '../text/visible.ts';
import { addAuditCommand } from './audit.ts';
import { addClassCommand } from './class.ts';
import { addDoctorCommand } from './doctor.ts';
import { addExportCommand } from './export.ts';
import { addFuzzCommand } from './fuzz.ts';
import { addInitCommand } from './init.ts';
import { addPlayCommand } from './play.ts';
import { addRecordCommand } from './record.ts';
import { addRunCommand } from './run.ts';
import { addSchemaCommand } from './schema.ts';
import { addShowCommand } from './show.ts';

const program = new Command('grade')
  .description(
    'Grades course games against a reference engine.\n\n  grade lab6.zip\n  grade ./lab6\n  grade -- python3 game.py',
  )
  .version(packageVersion())
  .addHelpText(
    'after',
    '\n"grade run --help" lists the options for grading.\nExit status: 0 passed, 1 fell short, 2 wrong usage, 3 the grader failed, 4 a person has to decide.',
  )
  .exitOverride();
for (const add of [
  addRunCommand,
  addShowCommand,
  addRecordCommand,
  addPlayCommand,
  addFuzzCommand,
  addAuditCommand,
  addClassCommand,
  addInitCommand,
  addExportCommand,
  addSchemaCommand,
  addDoctorCommand,
])
  add(program);

// A reader such as `head` may leave early; the exit status should still be the grade's.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(EXIT.graderFailed);
  });
}
// Exiting runs the clean-up that a signal's default action would skip.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
// Node's own status for a crash is 1, which would blame the submission.
process.on('uncaughtException', (error) => process.exit(report(error)));

program.parseAsync(withCommandNamed(process.argv.slice(2)), { from: 'user' }).catch((error) => {
  process.exitCode = report(error);
});

/** After `--` come a program's own words, which must not be taken for one of our commands. */
function withCommandNamed(words: string[]): string[] {
  const isNamed = program.commands.some((command) => command.name() === words[0]);
  return words.includes('--') && !isNamed ? ['run', ...words] : words;
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.usage;
  const isExpected =
    error instanceof UsageError ||
    error instanceof SubmissionError ||
    error instanceof GraderError ||
    (error instanceof Error && 'syscall' in error);
  process.stderr.write(
    `error: ${visible(!isExpected && error instanceof Error ? (error.stack ?? '') : messageOf(error))}\n`,
  );
  return error instanceof UsageError
    ? EXIT.usage
    : error instanceof SubmissionError
      ? EXIT.fellShort
      : EXIT.graderFailed;
}
