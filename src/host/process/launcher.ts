import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, closeSync, existsSync, fchmodSync, openSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Duplex } from 'node:stream';
import { type Ending, succeeded } from '../../api/ending.ts';
import { GraderError, messageOf } from '../../api/errors.ts';
import type { Control, Isolation, Launch, Launcher, ProcessResult } from '../../api/launcher.ts';
import { excerpt } from '../../api/visible.ts';
import { isExecutable } from '../files.ts';
import { packagePath } from '../package.ts';
import { findTool } from '../tools.ts';
import { createWorkspace, openNameless, openWorkspacesToOthers, removeWorkspace } from '../workspace.ts';
import { DEFAULT_LIMITS, parseEnding, watchArguments } from './limits.ts';
import { isReadableByAll, SANDBOX_SCRATCH, type Sandbox, sandboxArguments } from './sandbox.ts';

export interface LauncherOptions {
  sandbox: boolean;
  /** Paths that stay out of sight wherever they lie: scenarios, goldens, other submissions. */
  secrets?: string[];
  /** Without the sandbox, root can still have everything run as this user. */
  runAs?: number;
}

interface Supervision {
  supervisor: string;
  sandbox: Sandbox | undefined;
  secrets: string[];
  runAs: number | undefined;
}

const REPORT = 3;
const CONTROL = 4;
/** The supervisor looks at its clocks far less often, and each renewal wakes it. */
const RENEWAL_GAP_MS = 5;

/** `supervisor` is the program built from native/supervise.c. */
export async function createLauncher(supervisor: string, options: LauncherOptions): Promise<Launcher> {
  const secrets = [packagePath('cases'), ...(options.secrets ?? []), ...(homedir() === '/' ? [] : [homedir()])];
  const using = (sandbox: Sandbox | undefined, isolation: Isolation): Launcher => ({
    isolation,
    launch: (launch) => supervise(launch, { supervisor, sandbox, secrets, runAs: sandbox ? undefined : options.runAs }),
  });
  if (options.runAs) openWorkspacesToOthers();
  if (!options.sandbox) return using(undefined, 'off');

  let sandboxProblem = 'bubblewrap is not installed';
  for (const sandbox of sandboxesToTry()) {
    const launcher = using(sandbox, 'bubblewrap');
    try {
      if (succeeded((await launcher.launch({ command: ['/bin/true'], limits: DEFAULT_LIMITS.run })).ending))
        return launcher;
    } catch (error) {
      sandboxProblem = `bubblewrap cannot start here (${messageOf(error).split('\n').at(-1)})`;
    }
  }
  return { ...using(undefined, 'unavailable'), sandboxProblem };
}

function sandboxesToTry(): Sandbox[] {
  const program = findTool('bwrap');
  if (!program) return [];
  const userChoices = process.getuid?.() === 0 ? [true, false] : [false];
  return [true, false].flatMap((capsScratch) =>
    userChoices.map((switchesUser) => ({ program, switchesUser, capsScratch })),
  );
}

async function supervise(launch: Launch, supervision: Supervision): Promise<ProcessResult> {
  const { sandbox, runAs } = supervision;
  const scratch = sandbox ? SANDBOX_SCRATCH : createWorkspace();
  const descriptors: number[] = [];
  try {
    if (runAs) chownSync(scratch, runAs, runAs);
    // Input comes from a file, so a program that never reads it cannot block us or break a pipe.
    descriptors.push(openNameless(launch.input ?? ''));
    for (const path of Object.values(launch.products ?? {})) {
      const product = openSync(path, 'w');
      descriptors.push(product);
      fchmodSync(product, 0o755);
    }
    const [input, ...products] = descriptors;
    const path = process.env.PATH ?? '/usr/bin:/bin';
    const supervisor = await started(commandLine(launch, supervision), {
      cwd: sandbox ? '/' : (launch.cwd ?? scratch),
      env: { PATH: path, HOME: scratch, TMPDIR: scratch, LC_ALL: 'C.UTF-8', ...launch.env },
      stdio: [input, 'pipe', 'pipe', 'pipe', 'pipe', ...products],
      // The supervisor ends everything once our end of the control line closes, however we go.
      detached: true,
    }).catch((error) => {
      throw new GraderError(`could not run ${launch.command[0]}:\nits supervisor ended with ${error.code}`);
    });
    return await collect(supervisor, launch);
  } finally {
    for (const descriptor of descriptors) closeSync(descriptor);
    if (!sandbox) removeWorkspace(scratch);
  }
}

async function started([program = '', ...words]: string[], options: SpawnOptions): Promise<ChildProcess> {
  const child = spawn(program, words, options);
  await once(child, 'spawn');
  return child;
}

function commandLine(launch: Launch, { supervisor, sandbox, secrets, runAs = 0 }: Supervision): string[] {
  const { limits } = launch;
  const readable = [supervisor, ...(launch.readable ?? [])].filter(existsSync);
  const switchesUser = sandbox?.switchesUser === true && readable.every(isReadableByAll);
  const user = switchesUser ? randomInt(1_000_000, 2_000_000) : runAs;
  const products = Object.keys(launch.products ?? {});
  const settings = [Math.ceil(limits.fileMb), user, products.length].map(String);
  const supervised = [supervisor, ...watchArguments(limits), ...settings, ...products, ...launch.command];
  if (!sandbox) return supervised;
  const view = { readable, hidden: secrets, cwd: launch.cwd ?? SANDBOX_SCRATCH, scratchMb: limits.scratchMb };
  return [sandbox.program, ...sandboxArguments({ ...sandbox, switchesUser }, view), '--', ...supervised];
}

async function collect(subprocess: ChildProcess, launch: Launch): Promise<ProcessResult> {
  const streams = subprocess.stdio as unknown as (Duplex | null)[];
  const controlLine = streams[CONTROL];
  const outputLimit = launch.limits.outputKb * 1024;
  const kept = { stdout: [] as Buffer[], stderr: [] as Buffer[], report: [] as Buffer[] };
  let [printed, keptBytes, renewedAt, status] = [0, 0, 0, ''];
  let stoppedFor: Ending | undefined;
  const stop = (ending: Ending): void => {
    if (!stoppedFor && controlLine?.writable) controlLine.end();
    stoppedFor ??= ending;
  };
  const control: Control = {
    renew: () => {
      printed = 0;
      if (performance.now() - renewedAt < RENEWAL_GAP_MS) return;
      renewedAt = performance.now();
      if (controlLine?.writable) controlLine.write('.');
    },
    say: (text) => {
      if (streams[REPORT]?.writable) streams[REPORT].write(text);
    },
    stop: () => stop({ kind: 'stopped' }),
  };
  // A command that has gone cannot be answered, and its ending says why.
  streams[REPORT]?.on('error', () => {});
  for (const [index, name] of (['stdout', 'stderr', 'report'] as const).entries()) {
    streams[index + 1]?.on('data', (chunk: Buffer) => {
      if (stoppedFor) return;
      printed += chunk.length;
      if (launch.listener?.on === name) launch.listener.hear(chunk, control);
      else if (keptBytes < outputLimit) {
        kept[name].push(chunk);
        keptBytes += chunk.length;
      }
      if (printed > outputLimit) stop({ kind: 'limit', limit: 'output' });
    });
  }
  controlLine?.on('data', (chunk: Buffer) => {
    status += chunk;
  });
  // A supervisor that was killed leaves a broken line, and no status.
  controlLine?.on('error', () => {});
  const [exitCode, signal] = await once(subprocess, 'close');
  const [stdout, stderr] = [Buffer.concat(kept.stdout), Buffer.concat(kept.stderr)];
  const [kind = '', ...words] = (status.split('\n')[0] ?? '').split(' ');
  const ending = stoppedFor ?? parseEnding(kind, words.join(' '));
  if (ending) return { ending, stdout, stderr };
  const [program = ''] = launch.command;
  if (kind === 'unstarted' && isOnNoexecDisk(program))
    throw new GraderError(`could not run ${program}: its disk is mounted noexec. Set TMPDIR to a folder on another.`);
  const cause = words.join(' ') || stderr.toString().trim() || `its supervisor ended with ${signal ?? exitCode}`;
  throw new GraderError(`could not run ${program}:\n${excerpt(cause)}`);
}

function isOnNoexecDisk(path: string): boolean {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode ?? 0;
  return (mode & 0o111) === 0o111 && !isExecutable(path);
}
