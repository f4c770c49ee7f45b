import { constants } from 'node:os';
import { Command, CommanderError } from 'commander';
import { EXIT, GraderError, messageOf, SubmissionError, UsageError } from '../../api/errors.ts';
import { visible } from '../../api/visible.ts';
import { cacheLimit } from '../../host/cache-limit.ts';
import { packageVersion } from '../../host/package.ts';
import { warn } from './terminal.ts';

/** Only the command that is asked for is loaded, since the others' libraries would slow every start. */
const COMMANDS: Record<string, () => Promise<(program: Command) => void>> = {
  run: async () => (await import('./run.ts')).addRunCommand,
  show: async () => (await import('./show.ts')).addShowCommand,
  record: async () => (await import('./record.ts')).addRecordCommand,
  play: async () => (await import('./play.ts')).addPlayCommand,
  fuzz: async () => (await import('./fuzz.ts')).addFuzzCommand,
  audit: async () => (await import('./audit.ts')).addAuditCommand,
  class: async () => (await import('./class.ts')).addClassCommand,
  review: async () => (await import('./review.ts')).addReviewCommand,
  init: async () => (await import('./init.ts')).addInitCommand,
  export: async () => (await import('./export.ts')).addExportCommand,
  schema: async () => (await import('./schema.ts')).addSchemaCommand,
  doctor: async () => (await import('./doctor.ts')).addDoctorCommand,
};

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

start(process.argv.slice(2)).catch((error) => {
  process.exitCode = report(error);
});

async function start(words: string[]): Promise<void> {
  const [first = ''] = words;
  const isHelp = ['help', '-h', '--help'].includes(first);
  const isAboutUs = isHelp || ['-V', '--version'].includes(first);
  // A command's name wins over a file's, but only in first place: after `--` come a program's own words.
  const line = isAboutUs || Object.hasOwn(COMMANDS, first) ? words : ['run', ...words];
  for (const [name, load] of Object.entries(COMMANDS)) if (isHelp || name === line[0]) (await load())(program);
  const { problem } = cacheLimit();
  // The doctor has a line for it.
  if (problem && first !== 'doctor') warn(problem);
  await program.parseAsync(line, { from: 'user' });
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
