import { describeEnding, verdictOf } from '../../../api/ending.ts';
import { SubmissionError } from '../../../api/errors.ts';
import type { Launch, Launcher, ProcessResult } from '../../../api/launcher.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Fault, Observation } from '../../../api/trace.ts';
import type { Frame } from '../../../api/transcript.ts';
import { excerpt } from '../../../api/visible.ts';
import { fairStart } from '../../cpp/fair-start.ts';
import { observationReader } from './observation.ts';
import { type Cut, type Exchange, ReplyReader } from './reader.ts';
import type { Request } from './wire.ts';
import { greetingOf, nameOf, type Protocol, REPLY_PREFIX, requestText } from './wire.ts';
export interface EndpointOptions {
  protocol: Protocol;
  launcher: Launcher;
  limits: ProcessLimits;
  launch: Pick<Launch, 'command' | 'readable' | 'env' | 'cwd'>;
}

/** Reads a game that has been played. `likely` frames only save time. */
export type Unread = (likely?: Frame[]) => Observation;

export interface Run {
  reader: ReplyReader;
  result: ProcessResult;
}

/** Restarting is slow, so a program that keeps dying has its remaining games skipped. A limit takes longer to reach. */
const RESTARTS = { budget: 60, costOfLimit: 6 };
/** The share of the time limits that a start gets, by how often they were hit. An interpreter needs time to load. */
const TIME_FACTORS = [3, 1, 0.25];

/** A program that answers the protocol's requests on its standard streams. */
export class Endpoint {
  readonly options: EndpointOptions;
  /** A failure that looked like the machine's has been shown to be the program's own. */
  #isToBlame = false;

  constructor(options: EndpointOptions) {
    this.options = options;
  }

  /** Games that were given up on are left off the end. */
  async play(games: Request[][]): Promise<Unread[]> {
    const exchanges = await this.converse(games);
    const faultOf = (cut: Cut, request: Request, stderr: string): Fault => this.faultOf(cut, request, stderr);
    const read = observationReader(this.options.protocol, faultOf);
    return exchanges.map((exchange, index) => (likely) => read(games[index] ?? [], exchange, likely));
  }

  /** Sends each game's requests and gathers the replies, starting the program again when it dies. */
  async converse(games: Request[][]): Promise<Exchange[]> {
    const exchanges: Exchange[] = [];
    let [budget, limitHits] = [RESTARTS.budget, 0];
    while (exchanges.length < games.length && budget > 0) {
      const { reader, result } = await this.#start(games.slice(exchanges.length), limitHits);
      if (reader.greeting === undefined && exchanges.length > 0) break;
      this.#checkGreeting(reader.greeting, result);
      exchanges.push(...reader.finish(result));
      const hitLimit = result.ending.kind === 'limit';
      budget -= hitLimit ? RESTARTS.costOfLimit : 1;
      limitHits += Number(hitLimit);
    }
    return exchanges;
  }

  /** Whether the program opens with any greeting. */
  async greets(): Promise<boolean> {
    return (await this.#start([], 1)).reader.greeting !== undefined;
  }

  async #start(games: Request[][], limitHits: number): Promise<Run> {
    const { launcher } = this.options;
    const launch = this.launchFor(limitHits);
    const start = async (): Promise<Run> => {
      const reader = this.readerOf(games);
      const listener: Launch['listener'] = { on: this.channel, hear: (chunk, control) => reader.hear(chunk, control) };
      return { reader, result: await launcher.launch({ ...launch, input: requestText(games), listener }) };
    };
    if (this.#isToBlame) return start();
    const run = await fairStart({ launcher, launch }, start, (one) => (this.mayBeOurs(one) ? one.result : undefined));
    this.#isToBlame ||= this.mayBeOurs(run);
    return run;
  }

  /** Where the replies come. */
  protected get channel(): 'stdout' | 'report' {
    return 'stdout';
  }

  protected launchFor(limitHits: number): Launch {
    const { launch, limits } = this.options;
    return { ...launch, limits: scaled(limits, TIME_FACTORS[Math.min(limitHits, TIME_FACTORS.length - 1)] ?? 1) };
  }

  protected readerOf(games: Request[][]): ReplyReader {
    return new ReplyReader(games, this.options.protocol);
  }

  /** Whether the run failed as it would on a machine in trouble. */
  protected mayBeOurs({ reader }: Run): boolean {
    return reader.greeting === undefined;
  }

  protected faultOf(cut: Cut, request: Request, _stderr: string): Fault {
    const { ending, inside = nameOf(request) } = cut;
    return {
      verdict: verdictOf(ending),
      description: `${subjectOf(cut, request)} ${describeEnding(ending, this.options.limits)}`,
      signature: JSON.stringify([inside, ending]),
      inside,
    };
  }

  /** `ended` completes "The program …". */
  protected whyNoGreeting(ended: string, printed: string): string {
    const { launcher, protocol } = this.options;
    const advice =
      launcher.isolation === 'bubblewrap' && printed ? '\nIf it needs more files, name them with --allow.' : '';
    return `The program ${ended} and never sent the greeting "${REPLY_PREFIX}${greetingOf(protocol)}".\n${printed}${advice}`;
  }

  #checkGreeting(greeting: string | undefined, { ending, stderr }: ProcessResult): void {
    const wanted = greetingOf(this.options.protocol);
    if (greeting === wanted || greeting?.startsWith(`${wanted} `)) return;
    if (greeting !== undefined)
      throw new SubmissionError(
        `The program began with "${REPLY_PREFIX}${excerpt(greeting, 1, 80)}", not "${REPLY_PREFIX}${wanted}".`,
      );
    const verdict = ending.kind === 'limit' ? ` (${verdictOf(ending)})` : '';
    const ended = describeEnding(ending, this.options.limits) + verdict;
    throw new SubmissionError(this.whyNoGreeting(ended, excerpt(stderr.toString(), 8)).trim());
  }
}

/** Who a sentence about a fault begins with. */
export function subjectOf({ subject }: Cut, request: Request): string {
  return subject ?? (request.expects === 'frame' ? 'The program' : nameOf(request));
}

export function scaled(limits: ProcessLimits, factor: number): ProcessLimits {
  const { cpuSeconds, idleSeconds, wallSeconds } = limits;
  return {
    ...limits,
    cpuSeconds: cpuSeconds * factor,
    idleSeconds: idleSeconds * factor,
    wallSeconds: wallSeconds * Math.max(1, factor),
  };
}
