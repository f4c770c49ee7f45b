import { describeEnding, type Ending } from '../../api/ending.ts';
import { GraderError } from '../../api/errors.ts';
import type { Control, Launcher } from '../../api/launcher.ts';
import type { ProcessLimits } from '../../api/limits.ts';
import { excerpt } from '../../api/visible.ts';
import { parseEnding, watchArguments } from '../../host/process/limits.ts';
import { nativeHelper, WATCH_SOURCE } from '../cpp/native.ts';

/** What the game printed up to its next prompt, or up to its ending. */
export interface Reply {
  text: string;
  ending?: Ending;
}

/** One launch of a student's program, in which any number of games are played, one at a time. */
export interface Host {
  /** `seedsRand` gives varied boards even to a game that never calls srand. */
  start(seed: number, seedsRand?: boolean): Promise<Reply>;
  type(line: string): Promise<Reply>;
  passTime(seconds: number): void;
  /** Plays on in a copy of the game, and leaves the game itself at its prompt. */
  aside<Result>(play: () => Promise<Result>): Promise<Result>;
  /** The next hangs are again waited out in full. */
  renewPatience(): void;
  /** The program has hung or dawdled so much that no more games should begin. */
  isSpent(): boolean;
  close(): Promise<void>;
}

/** The program cannot be put under the referee's control, which is no fault of the student's. */
export class UndrivableError extends Error {}

const LIBRARY = {
  name: 'maze-host.so',
  sources: [...['host', 'input', 'chance'].map((name) => `src/kit/console/native/${name}.c`), WATCH_SOURCE],
  flags: ['-shared', '-U_FORTIFY_SOURCE', '-ldl'],
};
/** Hangs that are waited out in full, as proof. Later ones are cut short and prove nothing. */
const PROVEN_HANGS = 2;
const SHORT_CPU_MS = 40;
const MOST_HANGS = 100;
const MOST_PLAY_MS = 120_000;
const RENEWAL_MS = 250;

export async function openHost(program: string, launcher: Launcher, limits: ProcessLimits): Promise<Host> {
  const library = await nativeHelper(LIBRARY);
  const awaited: { resolve(reply: Reply): void; reject(error: unknown): void }[] = [];
  let control: Control | undefined;
  let failure: unknown;
  let unread: Buffer = Buffer.alloc(0);
  let unsent = '';
  let hangs = 0;
  let patience = PROVEN_HANGS;
  const openedAt = Date.now();
  let renewedAt = openedAt;

  const fail = (error: unknown): void => {
    failure ??= error;
    for (const { reject } of awaited.splice(0)) reject(failure);
  };
  const ask = (order: string): Promise<Reply> =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      awaited.push({ resolve, reject });
      control?.say(`${unsent}${order}\n`);
      unsent = '';
    });
  const counted = (ending: Ending | undefined): Ending | undefined => {
    if (ending?.kind !== 'limit') return ending;
    hangs += 1;
    // Time asleep cannot be cut short, so it uses up more of the allowance.
    if (ending.limit === 'idle' || ending.limit === 'wall') hangs += MOST_HANGS / 8;
    if (ending.limit !== 'cpu') return ending;
    patience -= 1;
    if (patience === 0) unsent += `C${SHORT_CPU_MS}\n`;
    return patience < 0 ? { kind: 'stopped' } : ending;
  };
  const hear = (chunk: Buffer, line: Control): void => {
    control = line;
    if (Date.now() - renewedAt > RENEWAL_MS) {
      renewedAt = Date.now();
      line.renew();
    }
    unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
    for (let end = unread.indexOf('\n'); end >= 0; end = unread.indexOf('\n')) {
      const [length, kind = '', ...words] = unread.toString('latin1', 0, end).split(' ');
      const next = end + 1 + Number(length);
      if (kind === 'trouble') fail(new GraderError(`the Maze referee failed while ${words.join(' ')}`));
      if (!(next <= unread.length)) return;
      const text = unread.toString('utf8', end + 1, next);
      unread = unread.subarray(next);
      awaited.shift()?.resolve({ text, ending: counted(parseEnding(kind, words.join(' '))) });
    }
  };

  const greeting = ask('');
  const finished = launcher
    .launch({
      command: [program],
      readable: [program, library],
      limits: aroundGames(limits),
      env: {
        GRADE_PRELOAD: library,
        MAZE_LIMITS: [...watchArguments(limits), Math.ceil(limits.outputKb * 1024)].join(' '),
        // Symbols are then bound once, and not again in every game.
        LD_BIND_NOW: '1',
        ASAN_OPTIONS: 'verify_asan_link_order=0:detect_leaks=0',
        TERM: 'xterm',
      },
      listener: { on: 'report', hear },
    })
    .then(({ ending, stderr }) => {
      const cause = `it ${describeEnding(ending, limits)}. ${excerpt(stderr.toString(), 3)}`.trim();
      fail(new UndrivableError(`The referee ${control ? 'lost' : 'could not take'} control of the program: ${cause}`));
    }, fail);
  await greeting;

  return {
    start: (seed, seedsRand = true) => ask(`S${seed} ${Number(seedsRand)}`),
    type: (line) => ask(`L${line}`),
    passTime(seconds) {
      unsent += `T${seconds}\n`;
    },
    async aside(play) {
      unsent += 'B\n';
      const result = await play();
      unsent += 'R\n';
      return result;
    },
    renewPatience() {
      patience = PROVEN_HANGS;
      unsent += `C${Math.ceil(limits.cpuSeconds * 1000)}\n`;
    },
    isSpent: () => hangs >= MOST_HANGS || Date.now() - openedAt > MOST_PLAY_MS,
    async close() {
      control?.stop();
      await finished;
    },
  };
}

/** The host holds each game to the limits. These only catch a host that has itself gone wrong. */
function aroundGames(limits: ProcessLimits): ProcessLimits {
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
