import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Assignment } from '../assignment/assignment.ts';
import { SubmissionError, UsageError } from '../errors.ts';
import { detectAssignment, statedAssignment } from '../judge/grade.ts';
import { createLauncher, type Launcher } from '../process/launcher.ts';
import { DEFAULT_LIMITS } from '../process/limits.ts';
import { openCommand } from '../submission/command.ts';
import { openSubmission } from '../submission/open.ts';
import type { Submission } from '../submission/submission.ts';
import { shellWord } from '../text/words.ts';
import { warn } from './terminal.ts';

export interface SubmissionOptions {
  assignment?: string;
  cases?: string[];
  sandbox: boolean;
  allow?: string[];
}

export interface Target {
  name: string;
  assignment: Assignment;
  /** Rejects with the reason if the submission cannot be opened. */
  open(): Promise<Submission>;
  start(): Promise<Launcher>;
}

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const assignmentOption = (): Option =>
  new Option('--assignment <name|folder>', "a built-in assignment, or a course's folder (a path with a /)");
export const casesOption = (): Option =>
  new Option('--cases <path>', 'scenarios in place of the suite; repeatable').argParser(repeated);
export const sandboxOption = (): Option =>
  new Option('--no-sandbox', 'run student code without the sandbox; the limits still hold');
export const formatOption = (formats: string[]): Option =>
  new Option('--format <format>', 'the output format').choices(formats).default('text');

export function wholeNumber(least: number): (value: string) => number {
  return (value) => {
    if (!/^\d{1,15}$/.test(value) || Number(value) < least)
      throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
    return Number(value);
  };
}

export function takingSubmission(command: Command): Command {
  return command
    .argument(
      '[submission...]',
      'an executable, a folder, a zip or a source file; or "--" and a command that speaks the protocol',
    )
    .addOption(assignmentOption())
    .addOption(sandboxOption())
    .option('--allow <path>', 'a further file or folder that a protocol program may read; repeatable', repeated);
}

/** The submission that the command line names, and the assignment that it is for. */
export async function targetOf(
  words: string[],
  options: SubmissionOptions,
  isCommand = process.argv.includes('--'),
): Promise<Target> {
  const [path, ...extra] = words;
  if (path === undefined)
    throw new UsageError('name a submission, as in "grade lab6.zip". "grade --help" lists the commands.');
  if (!isCommand && extra.length > 0) {
    throw new UsageError(
      `one submission at a time. Put its files in a folder, or, for a program that speaks the protocol, write: grade -- ${words.map(shellWord).join(' ')}`,
    );
  }
  const stated = statedAssignment(options);
  const opening = isCommand
    ? Promise.resolve(openCommand(words, options.allow))
    : openSubmission(path, (stated?.limits ?? DEFAULT_LIMITS).unpack, options.allow);
  const submission = await opening.catch((error) => {
    if (error instanceof SubmissionError) return undefined;
    throw error;
  });
  const assignment = stated ?? detectAssignment(submission);
  return {
    name: submission?.name ?? path,
    assignment,
    open: () => opening,
    start: () => startLauncher(options.sandbox, [assignment.folder, ...(options.cases ?? [])]),
  };
}

async function startLauncher(sandbox: boolean, secrets: string[]): Promise<Launcher> {
  const launcher = await createLauncher({ sandbox, secrets });
  if (launcher.sandboxProblem)
    warn(
      `no sandbox, since ${launcher.sandboxProblem}; the limits still hold. See "grade doctor", or say --no-sandbox.`,
    );
  return launcher;
}
