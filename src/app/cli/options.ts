import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../../api/errors.ts';
import type { Launcher } from '../../api/launcher.ts';
import { shellWord } from '../../api/words.ts';
import { enclosingFolder } from '../games/assignments.ts';
import { type Target, type TargetOptions, targetOf } from '../pipeline/target.ts';
import { warn } from './terminal.ts';
import { warnOfUnusedKit } from './unused-kit.ts';

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const assignmentOption = (): Option =>
  new Option('--assignment <name|folder>', "a built-in assignment, or a course's folder (a path with a /)");
export const casesOption = (): Option =>
  new Option('--cases <path>', 'scenarios in place of the suite; repeatable').argParser(repeated);
export const sandboxOption = (): Option =>
  new Option('--no-sandbox', 'run student code without the sandbox; the limits still hold');
export const dueOption = (): Option =>
  new Option('--due <time>', 'the deadline, with its time zone: "2024-12-09 23:59 Asia/Shanghai"');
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
    .option('--run-as <uid>', 'for root without the sandbox: run student code as this user', wholeNumber(1))
    .option('--allow <path>', 'a further file or folder that a protocol program may read; repeatable', repeated);
}

/** The path that the command line names, or the words of its command. */
export function namedSubmission(words: string[], isCommand = process.argv.includes('--')): string | string[] {
  const [path, ...extra] = words;
  if (path === undefined)
    throw new UsageError('name a submission, as in "grade lab6.zip". "grade --help" lists the commands.');
  if (!isCommand && extra.length > 0) {
    throw new UsageError(
      `one submission at a time. Put its files in a folder, or, for a program that speaks the protocol, write: grade -- ${words.map(shellWord).join(' ')}`,
    );
  }
  return isCommand ? words : path;
}

/** The submission that the command line names. */
export async function namedTarget(
  words: string[],
  options: TargetOptions,
  isCommand = process.argv.includes('--'),
): Promise<Target> {
  const given = namedSubmission(words, isCommand);
  if (!options.assignment && !(options.cases?.[0] && enclosingFolder(options.cases[0])))
    warnOfUnusedKit(Array.isArray(given) ? undefined : given);
  const target = await targetOf(given, options);
  return { ...target, start: () => target.start().then(warnIfUnsandboxed) };
}

function warnIfUnsandboxed(launcher: Launcher): Launcher {
  if (launcher.sandboxProblem)
    warn(
      `no sandbox, since ${launcher.sandboxProblem}; the limits still hold. See "grade doctor", or say --no-sandbox.`,
    );
  return launcher;
}
