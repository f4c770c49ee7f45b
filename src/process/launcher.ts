import { randomInt } from 'node:crypto';
import { chownSync, closeSync, existsSync, fchmodSync, openSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { execa, type Options } from 'execa';
import { GraderError, messageOf } from '../errors.ts';
import { packagePath } from '../package.ts';
import { excerpt } from '../text/visible.ts';
import { DEFAULT_LIMITS, type Ending, type ProcessLimits, parseEnding, succeeded, watchArguments } from './limits.ts';
import { nativeHelper, WATCH_SOURCE } from './native.ts';
import { isReadableByAll, SANDBOX_SCRATCH, type Sandbox, sandboxArguments } from './sandbox.ts';
import { type Compiler, findCompiler, findTool } from './tools.ts';
import { createWorkspace, openWorkspacesToOthers, removeWorkspace } from './workspace.ts';

export interface Launch {
  command: string[];
  limits: ProcessLimits;
  /** All that the command may see besides the system's programs. */
  readable?: string[];
  /** By default an empty scratch folder, the only place it may write. */
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
  /** Files to keep, from their name in the scratch folder to their place. One that was not made is left empty. */
  products?: Record<string, string>;
  /** Takes standard output, or descriptor 3, as it comes. */
  listener?: { on: 'stdout' | 'report'; hear(chunk: Buffer, control: Control): void };
}

export interface Control {
  /** The command made progress: its time and output limits start afresh. */
  renew(): void;
  /** Answers on descriptor 3, for a command that holds a conversation there. */
  say(text: string): void;
  stop(): void;
}

export interface Outcome {
  ending: Ending;
  /** Each is cut at the output limit. A listener's stream is not kept. */
  stdout: Buffer;
  stderr: Buffer;
}

export type Isolation = 'bubblewrap' | 'unavailable' | 'off';

/** Starts every foreign process, under limits and, where it can, in the sandbox. */
export interface Launcher {
  compiler: Compiler;
  isolation: Isolation;
  /** Why the sandbox is unavailable. */
  sandboxProblem?: string;
  launch(launch: Launch): Promise<Outcome>;
}

export interface LauncherOptions {
  sandbox: boolean;
  /** Paths that stay out of sight wherever they lie: scenarios, goldens, other submissions. */
  secrets?: string[];
  /** Without the sandbox, root can still have everything run as this user. */
  runAs?: number;
}

interface Means {
  supervisor: string;
  sandbox: Sandbox | undefined;
  secrets: string[];
  runAs: number | undefined;
}

const SUPERVISOR = { name: 'supervise', sources: ['src/process/native/supervise.c', WATCH_SOURCE], flags: [] };
const REPORT = 3;
const CONTROL = 4;
const WSL_STEPS = `Running a submission needs Linux or macOS. On Windows, use WSL:
  1. In PowerShell, as administrator: wsl --install
  2. Restart, open Ubuntu, and run: sudo apt update && sudo apt install g++ make bubblewrap
  3. Install Node 20 or later and grade there. Your Windows files are under /mnt/c.`;

export async function createLauncher(options: LauncherOptions): Promise<Launcher> {
  if (process.platform === 'win32') throw new GraderError(WSL_STEPS);
  const compiler = findCompiler();
  const supervisor = await nativeHelper(compiler, SUPERVISOR);
  const secrets = [packagePath('cases'), ...(options.secrets ?? []), ...(homedir() === '/' ? [] : [homedir()])];
  const using = (sandbox: Sandbox | undefined, isolation: Isolation): Launcher => ({
    compiler,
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

async function supervise(launch: Launch, means: Means): Promise<Outcome> {
  const scratch = createWorkspace();
  const descriptors: number[] = [];
  try {
    if (means.runAs) chownSync(scratch, means.runAs, means.runAs);
    // Input comes from a file, so a program that never reads it cannot block us or break a pipe.
    const inputPath = join(scratch, '.input');
    writeFileSync(inputPath, launch.input ?? '');
    descriptors.push(openSync(inputPath, 'r'));
    for (const path of Object.values(launch.products ?? {})) {
      const product = openSync(path, 'w');
      descriptors.push(product);
      fchmodSync(product, 0o755);
    }
    const [input, ...products] = descriptors;
    const [program = '', ...programArguments] = commandLine(launch, means);
    const home = means.sandbox ? SANDBOX_SCRATCH : scratch;
    const options = {
      cwd: means.sandbox ? '/' : (launch.cwd ?? scratch),
      env: { PATH: process.env.PATH ?? '/usr/bin:/bin', HOME: home, TMPDIR: home, LC_ALL: 'C.UTF-8', ...launch.env },
      extendEnv: false,
      stdio: [input, 'pipe', 'pipe', 'pipe', 'pipe', ...products],
      buffer: false,
      reject: false,
      // The supervisor ends everything once our end of the control line closes, however we go.
      cleanup: false,
      detached: true,
    } as Options;
    return await collect(execa(program, programArguments, options), launch);
  } finally {
    for (const descriptor of descriptors) closeSync(descriptor);
    removeWorkspace(scratch);
  }
}

function commandLine(launch: Launch, { supervisor, sandbox, secrets, runAs = 0 }: Means): string[] {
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

async function collect(subprocess: ReturnType<typeof execa<Options>>, launch: Launch): Promise<Outcome> {
  const streams = subprocess.stdio as unknown as (Duplex | null)[];
  const controlLine = streams[CONTROL];
  const outputLimit = launch.limits.outputKb * 1024;
  const kept = { stdout: [] as Buffer[], stderr: [] as Buffer[], report: [] as Buffer[] };
  let [printed, keptBytes, status] = [0, 0, ''];
  let stoppedFor: Ending | undefined;
  const stop = (ending: Ending): void => {
    if (!stoppedFor && controlLine?.writable) controlLine.end();
    stoppedFor ??= ending;
  };
  const control: Control = {
    renew: () => {
      printed = 0;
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
  const result = await subprocess;
  const [stdout, stderr] = [Buffer.concat(kept.stdout), Buffer.concat(kept.stderr)];
  const [kind = '', ...words] = (status.split('\n')[0] ?? '').split(' ');
  const ending = stoppedFor ?? parseEnding(kind, words.join(' '));
  if (ending) return { ending, stdout, stderr };
  const cause =
    words.join(' ') ||
    stderr.toString().trim() ||
    `its supervisor ended with ${result.signal ?? result.exitCode ?? result.code}`;
  throw new GraderError(`could not run ${launch.command[0]}:\n${excerpt(cause)}`);
}
