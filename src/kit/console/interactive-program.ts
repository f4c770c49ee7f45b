import { basename, dirname } from 'node:path';
import { describeEnding, type Ending, succeeded } from '../../api/ending.ts';
import { GraderError, messageOf } from '../../api/errors.ts';
import type { Control, Launch, Launcher, ProcessResult } from '../../api/launcher.ts';
import type { ProcessLimits } from '../../api/limits.ts';
import { excerpt } from '../../api/visible.ts';
import { parseEnding, watchArguments } from '../../host/process/limits.ts';
import { fairStart, requireWorkingWay, type Way } from '../cpp/fair-start.ts';
import { CHANCE_SOURCE, nativeHelper, WATCH_SOURCE } from '../cpp/native.ts';

/** What the game printed up to its next prompt, or up to its ending. */
export interface Reply {
  text: string;
  /** The end of `text` that a crash left in the output buffer, so that a terminal never shows it. */
  unshown?: string;
  ending?: Ending;
}

/** A program, and the paths that it may read. */
export interface Runnable {
  executable: string;
  /** Its libraries, where the compiler keeps them outside the system's folders. */
  runtime: string[];
  /** A folder of files that it finds in its working folder. */
  handedIn?: string;
}

/**
 * A student's program, run a line of input at a time. It is launched once, and native/line-server.c forks it for each
 * game. Only one game runs at a time.
 */
export interface InteractiveProgram {
  /** With `seedsRand`, `rand` follows the seed even if the program gives `srand` a constant or never calls it. */
  start(seed: number, seedsRand: boolean): Promise<Reply>;
  /** The game's clock moves on by `delayMs` first. Lines may be sent without waiting for the replies. */
  type(line: string, delayMs: number): Promise<Reply>;
  /** From now on lines go to a copy of the game. The game itself stays at its prompt. */
  fork(): void;
  dropFork(): void;
  /** Repeated hangs shorten the CPU limit. This gives the next one the full limit again. */
  restoreCpuLimit(): void;
  /** It has hung often enough that the rest of its budget should be kept for play that matters. */
  isProneToHang(): boolean;
  /** The program has used up its budget of hangs, so no more games should begin. */
  isOverBudget(): boolean;
  close(): Promise<void>;
}

/** The program cannot be run a line at a time, which is not the student's fault. */
export class UndrivableError extends Error {
  readonly result: ProcessResult;

  constructor(message: string, result: ProcessResult) {
    super(message);
    this.result = result;
  }
}

const LIBRARY = {
  name: 'line-server.so',
  sources: [
    ...['line-server', 'input', 'output', 'folder', 'determinism'].map((name) => `src/kit/console/native/${name}.c`),
    CHANCE_SOURCE,
    WATCH_SOURCE,
  ],
  flags: ['-shared', '-U_FORTIFY_SOURCE', '-ldl'],
};
/** How many hangs get the full CPU limit. Later ones end as `stopped` after `SHORT_CPU_MS`, to save time. */
const FULL_HANGS = 2;
const SHORT_CPU_MS = 40;
/** Each limit that a game reaches costs one. */
const HANG_BUDGET = 100;
/** All games together may take this many times the wall-clock limit of one step. Past that there is no grade. */
const STEPS_OF_WALL_TIME = 20;
const UNSHOWN_MARK = '\u0001unshown\u0001';
const RENEW_LIMITS_MS = 250;

export async function launchInteractive(
  runnable: Runnable,
  launcher: Launcher,
  limits: ProcessLimits,
): Promise<InteractiveProgram> {
  const way = await wayOf(runnable, launcher, limits);
  const start = (): Promise<InteractiveProgram | UndrivableError> =>
    connect(way.launch, launcher, limits).catch((error) => {
      if (error instanceof UndrivableError) return error;
      throw error;
    });
  const program = await fairStart(way, start, (one) => (one instanceof UndrivableError ? one.result : undefined));
  if (program instanceof UndrivableError) throw program;
  return program;
}

/** Throws unless a known good program can be played in this one's place. */
export async function requirePlayable(runnable: Runnable, launcher: Launcher, limits: ProcessLimits): Promise<void> {
  await requireWorkingWay(await wayOf(runnable, launcher, limits));
}

async function wayOf(
  { executable, runtime, handedIn }: Runnable,
  launcher: Launcher,
  limits: ProcessLimits,
): Promise<Way> {
  const library = await nativeHelper(LIBRARY);
  const launch = {
    command: [executable],
    readable: [executable, library, ...runtime, ...(handedIn ? [handedIn] : [])],
    limits: serverLimits(limits),
    env: {
      // LD_PRELOAD splits at spaces, so the folder goes separately.
      LD_LIBRARY_PATH: dirname(library),
      GRADE_PRELOAD: basename(library),
      GRADE_LINE_SERVER_LIMITS: [...watchArguments(limits), Math.ceil(limits.outputKb * 1024)].join(' '),
      ...(handedIn && { GRADE_HANDED_IN: handedIn }),
      // Symbols are then bound once, and not again in every game.
      LD_BIND_NOW: '1',
      ASAN_OPTIONS: 'verify_asan_link_order=0:detect_leaks=0',
      TERM: 'xterm',
    },
  };
  const problemOf = async (knownGood: Launch): Promise<string | undefined> => {
    try {
      const program = await connect(knownGood, launcher, limits);
      const { ending } = await program.start(1, false).finally(program.close);
      return ending && !succeeded(ending) ? describeEnding(ending, limits) : undefined;
    } catch (error) {
      return `could not be played. ${messageOf(error)}`;
    }
  };
  return { launcher, launch, problemOf };
}

async function connect(launch: Launch, launcher: Launcher, limits: ProcessLimits): Promise<InteractiveProgram> {
  const pending: { resolve(reply: Reply): void; reject(error: unknown): void }[] = [];
  let control: Control | undefined;
  let failure: unknown;
  let unread: Buffer = Buffer.alloc(0);
  let unsent = '';
  let hangCost = 0;
  let fullHangsLeft = FULL_HANGS;
  const openedAt = Date.now();
  let renewedAt = openedAt;

  const fail = (error: unknown): void => {
    failure ??= error;
    for (const { reject } of pending.splice(0)) reject(failure);
  };
  const nextReply = (): Promise<Reply> => new Promise((resolve, reject) => pending.push({ resolve, reject }));
  const send = (command: string): Promise<Reply> => {
    if (failure) return Promise.reject(failure);
    unsent += `${command}\n`;
    // Commands that are given together go in one write.
    queueMicrotask(() => {
      if (unsent) control?.say(unsent);
      unsent = '';
    });
    return nextReply();
  };
  const chargeForHang = (ending: Ending | undefined): Ending | undefined => {
    if (ending?.kind !== 'limit') return ending;
    hangCost += 1;
    // Time asleep cannot be cut short, so it costs more.
    if (ending.limit === 'idle') hangCost += HANG_BUDGET / 8;
    if (ending.limit !== 'cpu') return ending;
    fullHangsLeft -= 1;
    if (fullHangsLeft === 0) unsent += `C${SHORT_CPU_MS}\n`;
    return fullHangsLeft < 0 ? { kind: 'stopped' } : ending;
  };
  const hear = (chunk: Buffer, line: Control): void => {
    control = line;
    if (Date.now() - renewedAt > RENEW_LIMITS_MS) {
      renewedAt = Date.now();
      line.renew();
      if (renewedAt - openedAt > limits.wallSeconds * 1000 * STEPS_OF_WALL_TIME) fail(stalled());
    }
    unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
    for (let end = unread.indexOf('\n'); end >= 0; end = unread.indexOf('\n')) {
      const [length, kind = '', ...words] = unread.toString('latin1', 0, end).split(' ');
      const next = end + 1 + Number(length);
      if (kind === 'trouble') fail(new GraderError(`the grader's line server failed while ${words.join(' ')}`));
      if (!(next <= unread.length)) return;
      const [shown = '', unshown] = unread.toString('utf8', end + 1, next).split(UNSHOWN_MARK);
      const ending = parseEnding(kind, words.join(' '));
      unread = unread.subarray(next);
      if (ending?.kind === 'limit' && ending.limit === 'wall') fail(stalled());
      pending.shift()?.resolve({ text: shown + (unshown ?? ''), unshown, ending: chargeForHang(ending) });
    }
  };

  const greeting = nextReply();
  const finished = launcher.launch({ ...launch, listener: { on: 'report', hear } }).then((result) => {
    const { ending, stderr } = result;
    // The server only waits this long when nobody sends it commands.
    if (control && ending.kind === 'limit' && ['idle', 'wall'].includes(ending.limit)) return fail(stalled());
    const cause = `it ${describeEnding(ending, limits)}. ${excerpt(stderr.toString(), 3)}`.trim();
    fail(
      new UndrivableError(
        `The referee ${control ? 'lost' : 'could not take'} control of the program: ${cause}`,
        result,
      ),
    );
  }, fail);
  await greeting;

  return {
    start: (seed, seedsRand) => send(`S${seed} ${Number(seedsRand)}`),
    type: (line, delayMs) => send(`L${delayMs} ${line}`),
    fork() {
      unsent += 'B\n';
    },
    dropFork() {
      unsent += 'R\n';
    },
    restoreCpuLimit() {
      fullHangsLeft = Math.max(1, fullHangsLeft);
      unsent += `C${Math.ceil(limits.cpuSeconds * 1000)}\n`;
    },
    isProneToHang: () => hangCost >= HANG_BUDGET / 10,
    isOverBudget: () => hangCost >= HANG_BUDGET,
    async close() {
      control?.stop();
      await finished;
    },
  };
}

function stalled(): GraderError {
  return new GraderError('playing the game took too long in real time: the grader was paused, or the machine is busy.');
}

/** The line server enforces the limits on each game. These looser ones are a backstop for the server itself. */
function serverLimits(limits: ProcessLimits): ProcessLimits {
  return {
    ...limits,
    cpuSeconds: limits.cpuSeconds * 4 + 5,
    idleSeconds: limits.wallSeconds * 2,
    wallSeconds: limits.wallSeconds * 4,
    memoryMb: limits.memoryMb * 4,
    outputKb: limits.outputKb * 256,
    fileMb: Math.max(limits.fileMb, limits.outputKb / 1024),
    processes: limits.processes * 4,
  };
}
