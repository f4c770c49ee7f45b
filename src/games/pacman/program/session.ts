import { StringDecoder } from 'node:string_decoder';
import { describeEnding, type Ending, verdictOf } from '../../../api/ending.ts';
import { GraderError, SubmissionError } from '../../../api/errors.ts';
import type { Control, ProcessResult } from '../../../api/launcher.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import { excerpt } from '../../../api/visible.ts';
import { parseEnding, watchArguments } from '../../../host/process/limits.ts';
import { sanitizerEnvironment } from '../../../kit/cpp/sanitizers.ts';
import { API } from './api.ts';
import type { Player } from './program.ts';

/** All that a player said about one game. */
export interface Exchange {
  replies: string[];
  /** How the game was cut short, and inside which function if the driver knows. */
  cut?: { ending: Ending; inside?: string };
  leak?: { blocks: number; bytes: number; madeIn: string };
  /** Escaped, as the driver sends it. */
  stderr?: string;
  checksLeaks: boolean;
}

export const REPLY_PREFIX = '@grade ';
export const READING_THE_GRID = 'reading the grid';
const PROTOCOL_VERSION = 1;
const DRIVER_TROUBLE = 70;

/** Restarting a process is slow, so a program that keeps dying has its remaining games skipped. */
const PATIENCE = { total: 60, forLimit: 6 };

const REPLY_FORMS: [request: RegExp, reply: RegExp][] = [
  [/^Add/, /^(true|false)$/],
  [/^(Show|Turn)/, /^frame -?\d+ -?\d+ \S+ \|.*\|$/s],
  [/^/, /^ok$/],
];

/** Sends each game's requests and gathers the replies. Games that were given up on are left off the end. */
export async function converse(player: Player, games: string[][], { explain = false } = {}): Promise<Exchange[]> {
  const exchanges: Exchange[] = [];
  let [patience, strikes] = [PATIENCE.total, 0];
  while (exchanges.length < games.length && patience > 0) {
    const listener = new Listener(games.slice(exchanges.length), player.isDriver);
    const outcome = await run(player, listener, strikes, explain);
    if (player.isDriver && outcome.ending.kind === 'exit' && outcome.ending.code === DRIVER_TROUBLE) {
      throw new GraderError('the driver could not fork or open a pipe; the machine may be out of processes or memory');
    }
    if (listener.greeting === undefined && exchanges.length > 0) break;
    checkGreeting(player, listener, outcome);
    exchanges.push(...listener.finish(outcome));
    const hitLimit = outcome.ending.kind === 'limit';
    patience -= hitLimit ? PATIENCE.forLimit : 1;
    strikes += Number(hitLimit);
  }
  return exchanges;
}

/** Whether the program opens with the protocol's greeting. */
export async function greets(player: Player): Promise<boolean> {
  const listener = new Listener([], false);
  await run(player, listener, 1, false);
  return listener.greeting !== undefined;
}

export function hasForm(request: string, reply: string): boolean {
  return REPLY_FORMS.find(([pattern]) => pattern.test(request))?.[1].test(reply) ?? false;
}

function run(player: Player, listener: Listener, strikes: number, explain: boolean): Promise<ProcessResult> {
  const { launch, isDriver } = player;
  // Naming a report's lines takes time of its own.
  const limits = explain ? scaled(player.limits, 10) : player.limits;
  const driverLimits = [...watchArguments(limits), Math.ceil(limits.outputKb * 1024), strikes].join(' ');
  const driverEnv = {
    ...sanitizerEnvironment(explain),
    GRADE_LIMITS: driverLimits,
    ...(explain ? { GRADE_EXPLAIN: '1' } : {}),
  };
  // The driver holds each game to the limits, so those around it are only a backstop. An interpreter gets time to start.
  const around = isDriver
    ? {
        ...scaled(limits, strikes > 0 ? 1.5 : 5),
        memoryMb: limits.memoryMb * 2,
        processes: limits.processes * 3,
        outputKb: limits.outputKb + 4096,
      }
    : scaled(limits, [3, 1][strikes] ?? 0.25);
  return player.launcher.launch({
    ...launch,
    env: { ...launch.env, ...(isDriver ? driverEnv : {}) },
    limits: around,
    input: listener.games.map((requests) => `${requests.join('\n')}\n`).join(''),
    listener: { on: isDriver ? 'report' : 'stdout', hear: (chunk, control) => listener.hear(chunk, control) },
  });
}

function scaled(limits: ProcessLimits, factor: number): ProcessLimits {
  const { cpuSeconds, idleSeconds, wallSeconds } = limits;
  return {
    ...limits,
    cpuSeconds: cpuSeconds * factor,
    idleSeconds: idleSeconds * factor,
    wallSeconds: wallSeconds * Math.max(1, factor),
  };
}

function checkGreeting(player: Player, { greeting }: Listener, { ending, stderr }: ProcessResult): void {
  const wanted = `hello ${PROTOCOL_VERSION} pacman`;
  if (greeting === wanted || greeting?.startsWith(`${wanted} `)) return;
  if (greeting !== undefined)
    throw new SubmissionError(
      `The program began with "${REPLY_PREFIX}${excerpt(greeting, 1, 80)}", not "${REPLY_PREFIX}${wanted}".`,
    );
  const printed = excerpt(stderr.toString(), 8);
  if (
    /error while loading shared libraries|version `.*' not found|cannot execute|No such file or directory\n?$/.test(
      printed,
    ) &&
    player.isDriver
  ) {
    throw new SubmissionError(
      `The executable needs libraries that this machine lacks. Hand in the source.\n${printed}`,
    );
  }
  const what = `${describeEnding(ending, player.limits)}${ending.kind === 'limit' ? ` (${verdictOf(ending)})` : ''}`;
  const when = player.isDriver
    ? 'before main, while its globals were being set up'
    : `and never sent the greeting "${REPLY_PREFIX}${wanted}"`;
  const advice =
    !player.isDriver && player.launcher.isolation === 'bubblewrap' && printed
      ? '\nIf it needs more files, name them with --allow.'
      : '';
  throw new SubmissionError(`The program ${what} ${when}.\n${printed}${advice}`.trim());
}

/** Sorts the lines of one process into games. */
class Listener {
  greeting: string | undefined;
  readonly games: string[][];
  readonly #isDriver: boolean;
  readonly #decoder = new StringDecoder('utf8');
  readonly #finished: Exchange[] = [];
  #current: Omit<Exchange, 'checksLeaks'> = { replies: [] };
  #unfinishedLine = '';
  #isOutOfStep = false;

  constructor(games: string[][], isDriver: boolean) {
    this.games = games;
    this.#isDriver = isDriver;
  }

  hear(chunk: Buffer, control: Control): void {
    const lines = (this.#unfinishedLine + this.#decoder.write(chunk)).split('\n');
    this.#unfinishedLine = lines.pop() ?? '';
    if (lines.filter((line) => this.#take(line)).length > 0) control.renew();
    // The driver ends by itself; another program might wait for ever.
    if (this.#isOutOfStep || (!this.#isDriver && this.#isDone())) control.stop();
  }

  finish({ ending, stderr }: ProcessResult): Exchange[] {
    if (!this.#isDriver) this.#take(this.#unfinishedLine);
    if (!this.#isDone() && !this.#isOutOfStep) {
      this.#current.cut = { ending };
      this.#current.stderr = stderr.subarray(-4096).toString().replaceAll('\\', '\\x5c');
      this.#closeGame();
    }
    return this.#finished;
  }

  #isDone(): boolean {
    return this.greeting !== undefined && this.#finished.length === this.games.length;
  }

  /** Says whether the line was progress. A prompt with no line break may stand before the prefix. */
  #take(line: string): boolean {
    const start = line.indexOf(REPLY_PREFIX);
    if (start < 0 || this.#isOutOfStep || this.#isDone()) return false;
    const reply = line.slice(start + REPLY_PREFIX.length).trimEnd();
    const requests = this.games[this.#finished.length] ?? [];
    const { replies } = this.#current;
    if (this.greeting === undefined) this.greeting = reply;
    else if (this.#isDriver) return this.#takeFromDriver(reply, requests);
    else {
      this.#isOutOfStep = !hasForm(requests[replies.length] ?? '', reply);
      replies.push(reply);
      if (this.#isOutOfStep || replies.length === requests.length) this.#closeGame();
    }
    return true;
  }

  #takeFromDriver(reply: string, requests: string[]): boolean {
    const functionName = (index: string | undefined): string => API[Number(index)]?.name ?? READING_THE_GRID;
    if (reply.startsWith('stderr ')) this.#current.stderr = reply.slice('stderr '.length);
    else if (reply.startsWith('leak ')) {
      const [, blocks, bytes, madeIn] = reply.split(' ');
      this.#current.leak = { blocks: Number(blocks), bytes: Number(bytes), madeIn: functionName(madeIn) };
    } else if (reply.startsWith('done')) {
      const [, inside, kind = '', which = ''] = reply.split(' ');
      const ending = parseEnding(kind, which);
      if (ending) this.#current.cut = { ending, inside: functionName(inside) };
      this.#closeGame();
    } else if (this.#current.replies.length < requests.length) this.#current.replies.push(reply);
    else return false;
    return true;
  }

  #closeGame(): void {
    this.#finished.push({
      ...this.#current,
      checksLeaks: this.#isDriver && this.greeting?.endsWith(' leaks') === true,
    });
    this.#current = { replies: [] };
  }
}
