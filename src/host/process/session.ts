// Many short jobs in one launch. native/jobs.c is the other end, and keeps each job from the next.

import { chmodSync, writeFileSync } from 'node:fs';
import { chunk, union } from 'es-toolkit';
import { succeeded } from '../../api/ending.ts';
import { GraderError } from '../../api/errors.ts';
import type { Control, Launch, Launcher, ProcessResult } from '../../api/launcher.ts';
import type { ProcessLimits } from '../../api/limits.ts';
import { excerpt } from '../../api/visible.ts';
import { isWithin } from '../files.ts';
import { parseEnding, watchArguments } from './limits.ts';

export interface JobFile {
  path: string;
  bytes: Buffer;
  isExecutable?: boolean;
}

/** Of the limits, `scratchMb` is the session's. What one job may read, the later ones may too. */
export interface Job extends Pick<Launch, 'command' | 'limits' | 'readable' | 'env' | 'input'> {
  /** What the program is told that it is called. */
  name?: string;
  stackMb?: number;
  /** What its folder holds at the start. */
  files?: JobFile[];
  keepsFiles?: boolean;
  /** The program may stay, and fork for each job with the same command. native/jobs.h says how. */
  mayServe?: boolean;
}

export interface JobResult extends ProcessResult {
  trace: Buffer;
  /** What its folder held at the end, if that was asked for. */
  files: JobFile[];
}

/** As a launcher it is for tools: those that need a sandbox of their own get one. */
export interface Session extends Launcher {
  /** Jobs run one at a time, in the order given. */
  run(job: Job): Promise<JobResult>;
  /** Ends a program that stayed to serve. */
  dismiss(): Promise<void>;
  close(): Promise<void>;
}

export interface SessionOptions {
  /** The program built from native/jobs.c. */
  runner: string;
  /** A job that needs more costs a new launch. */
  readable: string[];
  /** No job may ask for more. */
  ceiling: ProcessLimits;
}

interface Line {
  /** The fields of the reply; or how the launch ended without one. */
  ask(job: Job): Promise<Buffer[] | ProcessResult>;
  hasServer(): boolean;
  close(): Promise<void>;
}

const LENGTH_BYTES = 4;
const START = { afresh: 0, asServer: 1, byServer: 2 };
/** The runner holds each job to its limits. Those of the launch only end a runner that has stopped working. */
const SPARE = { seconds: 10, processes: 4, memoryMb: 1024 };
/** The runner may cut the middle out of anything longer: twice its `ERRORS_KEPT`. */
const ERRORS_KEPT_WHOLE = 1 << 19;
const NOTHING = Buffer.alloc(0);

/** Nothing is launched before the first job. A job that leaves anything behind is the last in its sandbox. */
export function openSession(launcher: Launcher, options: SessionOptions): Session {
  let { readable } = options;
  let line: Line | undefined;
  let last: Promise<unknown> = Promise.resolve();
  const hangUp = async (): Promise<void> => {
    const closing = line;
    line = undefined;
    await closing?.close();
  };
  const attempt = async (job: Job, isRetry = false): Promise<JobResult> => {
    const unseen = (job.readable ?? []).filter((path) => !readable.some((shown) => isWithin(path, shown)));
    if (unseen.length > 0) await hangUp();
    readable = union(readable, unseen);
    line ??= connect(launcher, { ...options, readable });
    const reply = await line.ask(job).catch(async (error) => {
      await hangUp();
      throw error;
    });
    if (!Array.isArray(reply)) {
      await hangUp();
      // A runner also ends when it has long had no job.
      return isRetry ? withoutRunner(reply) : attempt(job, true);
    }
    const [ended, stdout = NOTHING, stderr = NOTHING, trace = NOTHING, clean, ...kept] = reply;
    if (!clean?.length) await hangUp();
    const [kind = '', ...words] = String(ended).split(' ');
    const ending = parseEnding(kind, words.join(' '));
    if (!ending) throw new GraderError(`could not run ${job.command[0]}: ${words.join(' ')}`);
    const files = chunk(kept, 3).map(([path, mark, bytes = NOTHING]) => ({
      path: String(path),
      bytes,
      isExecutable: Boolean(mark?.length),
    }));
    return { ending, stdout, stderr, trace, files };
  };
  const inTurn = <Result>(act: () => Promise<Result>): Promise<Result> => {
    const result = last.then(act);
    last = result.catch(() => {});
    return result;
  };
  const dismiss = async (): Promise<void> => {
    if (line?.hasServer()) await attempt({ command: ['true'], limits: options.ceiling }).catch(hangUp);
  };
  const run = (job: Job): Promise<JobResult> => inTurn(() => attempt(job));
  return {
    ...launcher,
    run,
    launch: (tool) => launchAsJob(tool, run, launcher),
    dismiss: () => inTurn(dismiss),
    close: () => inTurn(hangUp),
  };
}

async function launchAsJob(launch: Launch, run: Session['run'], launcher: Launcher): Promise<ProcessResult> {
  if (launch.listener || launch.cwd) return launcher.launch(launch);
  const result = await run({ ...launch, keepsFiles: true });
  // The session's scratch folder may be smaller than the tool's would be.
  const lackedRoom = !succeeded(result.ending) && result.stderr.includes('No space left');
  if (lackedRoom || result.stderr.length >= ERRORS_KEPT_WHOLE) return launcher.launch(launch);
  for (const [name, place] of Object.entries(launch.products ?? {})) {
    writeFileSync(place, result.files.find(({ path }) => path === name)?.bytes ?? '');
    chmodSync(place, 0o755);
  }
  return result;
}

/** Twice, and the second time with no other job before it. So a kill, or a limit that the runner had no turn to see, is the job's. */
function withoutRunner({ ending, stderr }: ProcessResult): JobResult {
  if (ending.kind === 'limit' || (ending.kind === 'signal' && ending.signal === 'SIGKILL'))
    return { ending, stdout: NOTHING, stderr: NOTHING, trace: NOTHING, files: [] };
  const cause = excerpt(stderr.toString().trim()) || Object.values(ending).join(' ');
  throw new GraderError(`the process that starts each run ended too soon: ${cause}`);
}

function connect(launcher: Launcher, { runner, readable, ceiling }: SessionOptions): Line {
  let heard: Buffer[] = [];
  let [heardBytes, served] = [0, ''];
  let onReply: (reply: Buffer, control: Control) => void;
  const greeted = new Promise<Control>((resolve) => {
    onReply = (_, control) => resolve(control);
  });
  const hear = (chunk: Buffer, control: Control): void => {
    heard.push(chunk);
    heardBytes += chunk.length;
    if (heardBytes < LENGTH_BYTES || heardBytes < LENGTH_BYTES + Buffer.concat(heard, LENGTH_BYTES).readUInt32LE())
      return;
    const reply = Buffer.concat(heard).subarray(LENGTH_BYTES);
    [heard, heardBytes] = [[], 0];
    onReply(reply, control);
  };
  const ended = launcher.launch({
    command: [runner],
    readable: [runner, ...readable],
    listener: { on: 'report', hear },
    limits: {
      ...ceiling,
      cpuSeconds: ceiling.cpuSeconds * 2 + SPARE.seconds,
      idleSeconds: ceiling.idleSeconds + SPARE.seconds,
      wallSeconds: ceiling.wallSeconds + SPARE.seconds,
      memoryMb: ceiling.memoryMb + SPARE.memoryMb,
      processes: ceiling.processes + SPARE.processes,
      outputKb: Number.POSITIVE_INFINITY,
    },
  });
  const control = Promise.race([greeted, ended.then(() => undefined)]);
  // A race with `ended` for each job would keep every reply alive until the launch ends.
  let onEnd = (): void => {};
  let isOver = false;
  const over = ended
    .catch(() => {})
    .then(() => {
      isOver = true;
      onEnd();
    });
  return {
    async ask(job) {
      const toRunner = await control;
      if (!toRunner) throw new GraderError(`the process that starts each run did not start: ${(await ended).stderr}`);
      if (isOver) return ended;
      const identity = job.mayServe
        ? JSON.stringify([job.command, job.name, job.env, job.stackMb, job.limits.fileMb])
        : '';
      const start = !job.mayServe ? START.afresh : identity === served ? START.byServer : START.asServer;
      served = identity;
      return new Promise((resolve) => {
        onReply = (reply) => resolve(fieldsIn(reply));
        onEnd = () => resolve(ended);
        toRunner.renew();
        toRunner.say(requestFor(job, start));
      });
    },
    hasServer: () => served !== '' && !isOver,
    async close() {
      (await control.catch(() => undefined))?.stop();
      await over;
    },
  };
}

function requestFor(job: Job, start: number): Buffer {
  const { command, limits, files = [] } = job;
  const [program = '', ...words] = command;
  const list = (items: string[]): (string | number)[] => [items.length, ...items];
  const fields = [
    ...watchArguments(limits),
    ...[limits.outputKb * 1024, limits.fileMb, job.stackMb ?? 0, job.keepsFiles ? limits.scratchMb : 0].map(Math.ceil),
    start,
    ...list([program, job.name ?? program, ...words]),
    ...list(Object.entries(job.env ?? {}).map(([name, value]) => `${name}=${value}`)),
    files.length,
    ...files.flatMap(({ path, bytes, isExecutable }) => [path, isExecutable ? 0o755 : 0o644, bytes]),
    job.input ?? '',
  ];
  return Buffer.concat(
    fields.flatMap((field) => {
      const bytes = typeof field === 'object' ? field : Buffer.from(String(field));
      const length = Buffer.allocUnsafe(LENGTH_BYTES);
      length.writeUInt32LE(bytes.length);
      return [length, bytes];
    }),
  );
}

function fieldsIn(reply: Buffer): Buffer[] {
  const fields: Buffer[] = [];
  for (let start = LENGTH_BYTES; start <= reply.length; ) {
    const end = start + reply.readUInt32LE(start - LENGTH_BYTES);
    fields.push(reply.subarray(start, end));
    start = end + LENGTH_BYTES;
  }
  return fields;
}
