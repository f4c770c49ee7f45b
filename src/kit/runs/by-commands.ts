// A course's own `build` and `run` commands.

import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { once, sumBy } from 'es-toolkit';
import { describeEnding, succeeded } from '../../api/ending.ts';
import { CompileError, GraderError, SubmissionError } from '../../api/errors.ts';
import type { SourceSubmission, SubmittedFile } from '../../api/submission.ts';
import { excerpt } from '../../api/visible.ts';
import { listed } from '../../api/words.ts';
import type { JobFile, JobResult } from '../../host/process/session.ts';
import { isElf, isScript } from '../../host/submission/formats.ts';
import { findTool, installationOf } from '../../host/tools.ts';
import { launchTool } from '../cpp/build-trouble.ts';
import { SOURCES, writeInSite } from '../cpp/site.ts';
import { warningsIn } from '../cpp/warnings.ts';
import { nativeEnvironment } from './compiled.ts';
import { checkOfWay, prepareScript, SCRIPT_ENVIRONMENT } from './interpreted.ts';
import type { Prepared } from './prepared.ts';
import { prepareExecutable } from './ready-made.ts';
import type { Workbench } from './workbench.ts';

export interface Commands {
  build?: string;
  run?: string;
}

const SHELL = '/bin/sh';
const ENVIRONMENT = { ...nativeEnvironment(), ...SCRIPT_ENVIRONMENT };
/** A scenario's files are there first, and stay. */
const COPY = 'cp -Rn "$0"/. . 2>/dev/null; ';
/** What would let `make` think that there is nothing to do. */
const STALE = /\.(o|obj|class)$/;
const SHELL_COMPLAINT =
  /^\S+: (?:line )?\d+: ([^:\n]+): (?:(?:command )?not found|No such file or directory|Permission denied)$/gm;
const MAKE_COMPLAINT = /^make\S*: ([\w+.-]+): (?:No such file or directory|Command not found)$/m;

export async function prepareByCommands(
  bench: Workbench,
  submission: SourceSubmission,
  provided: SubmittedFile[],
  { build, run }: Commands,
): Promise<Prepared> {
  const lacking = provided.filter(({ path }) => !submission.files.some((own) => own.path === path));
  const given = [...submission.files, ...lacking]
    .filter(({ path, bytes }) => build === undefined || !(STALE.test(path) || isElf(bytes)))
    .map((file) => ({ ...file, isExecutable: isScript(file.bytes) || isElf(file.bytes) }));
  const { files, messages } = build === undefined ? { files: given, messages: '' } : await built(bench, build, given);
  const warnings = warningsIn(messages, submission.files);
  if (run === undefined) return { ...(await whatWasBuilt(bench, submission, files)), warnings };

  for (const { path, bytes, isExecutable } of files)
    writeInSite(bench.site, join(SOURCES, path), bytes, isExecutable ? 0o755 : 0o644);
  const start = {
    command: [SHELL, '-c', `${COPY}${run} "$@"`, join(bench.site.folder, SOURCES)],
    readable: [bench.site.folder, ...toolsOf(run)],
    env: ENVIRONMENT,
    copiedMb: sumBy(files, ({ bytes }) => bytes.length) / 2 ** 20,
  };
  const checkWay = checkOfWay(bench, { ...start, command: [findTool(wordsOf(run)[0] ?? '') ?? SHELL] });
  const checkSyntax = once(() => requireSyntax(bench, 'run', `${run} "$@"`));
  return {
    start,
    isNative: false,
    sources: submission.files,
    notes: [],
    warnings,
    async confirmStart({ stdout, stderr }) {
      requireTools('run', run, stderr.toString(), files);
      if (stdout.length === 0) await checkSyntax().then(checkWay);
    },
  };
}

async function built(
  bench: Workbench,
  command: string,
  files: JobFile[],
): Promise<{ files: JobFile[]; messages: string }> {
  const session = bench.openForBuild();
  const job = {
    // Some compilers tell of errors on standard output.
    command: [SHELL, '-c', `exec >&2; ${command}`],
    limits: bench.site.limits,
    readable: toolsOf(command),
    env: ENVIRONMENT,
  };
  const launcher = { ...session, launch: () => session.run({ ...job, files, keepsFiles: true }) };
  const result = (await launchTool({ ...bench.site, launcher }, job).finally(session.close)) as JobResult;
  const messages = result.stderr.toString();
  requireTools('build', command, messages, result.files);
  if (succeeded(result.ending)) return { files: result.files, messages };
  await requireSyntax(bench, 'build', command);
  const lacking = MAKE_COMPLAINT.exec(messages)?.[1];
  if (lacking && !findTool(lacking)) throw new GraderError(`the build needs ${lacking}, which is not installed`);
  const lines = messages.split('\n');
  const fromFirstError = lines
    .slice(
      Math.max(
        0,
        lines.findIndex((line) => /\berror\b/i.test(line)),
      ),
    )
    .join('\n');
  const heading = `The program does not build: "${command}" ${describeEnding(result.ending, job.limits)}.`;
  throw new CompileError(`${heading}\n${excerpt(fromFirstError)}`.trim());
}

/** With no `run`, the one executable that the build made, or else the main script. */
async function whatWasBuilt(bench: Workbench, submission: SourceSubmission, files: JobFile[]): Promise<Prepared> {
  const isProgram = ({ path, bytes, isExecutable }: JobFile): boolean =>
    Boolean(isExecutable) && isElf(bytes) && !/\.so(\.|$)|CMakeFiles\//.test(path);
  const [program, ...others] = files.filter(isProgram);
  if (program && others.length === 0) return { ...prepareExecutable(bench, program.bytes), sources: submission.files };
  const made = program ? listed([program, ...others].map(({ path }) => path)) : 'no executable';
  const unclear = new GraderError(
    `the course's "build" made ${made}. Say what to start with "run" in assignment.yaml.`,
  );
  if (program) throw unclear;
  return prepareScript(bench, { ...submission, files }, []).catch((error) =>
    Promise.reject(error instanceof SubmissionError ? unclear : error),
  );
}

function wordsOf(command: string): string[] {
  return command.split(/[\s;&|()'"`=]+/).filter(Boolean);
}

/** Only by their names on the path: a path in a command opens nothing. */
function toolsOf(command: string): string[] {
  return wordsOf(command)
    .flatMap((word) => (word.includes('/') ? [] : (findTool(word) ?? [])))
    .flatMap(installationOf);
}

/** A program can print anything, so the shell's complaint counts only if the course's command names what is really missing. */
function requireTools(key: keyof Commands, command: string, errors: string, files: JobFile[]): void {
  const isThere = (name: string): boolean =>
    name.includes('/')
      ? files.some(({ path, isExecutable }) => isExecutable && path === posix.normalize(name)) ||
        (/^\/(usr|s?bin)\//.test(name) && existsSync(name))
      : findTool(name) !== undefined;
  for (const [, name = ''] of errors.matchAll(SHELL_COMPLAINT)) {
    if (wordsOf(command).includes(name) && !isThere(name))
      throw new GraderError(`the course's "${key}" command cannot start: there is no program ${name} for it to run`);
  }
}

async function requireSyntax({ session, site }: Workbench, key: keyof Commands, command: string): Promise<void> {
  const { ending, stderr } = await session.run({ command: [SHELL, '-nc', command], limits: site.limits });
  if (!succeeded(ending)) throw new GraderError(`the course's "${key}" command cannot start: ${String(stderr).trim()}`);
}
