import type { Launch } from '../../../api/launcher.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Fault } from '../../../api/trace.ts';
import { parseEnding, watchArguments } from '../../../host/process/limits.ts';
import { readSanitizerFinding, sanitizerEnvironment } from '../../cpp/sanitizers.ts';
import { Endpoint, type EndpointOptions, type Run, scaled, subjectOf } from './endpoint.ts';
import { type Cut, ReplyReader } from './reader.ts';
import type { Request } from './wire.ts';
import { unescapeText } from './wire.ts';
export interface ForkServerOptions extends EndpointOptions {
  /** The student's functions, by the driver's numbers for them. */
  functions: string[];
  /** What a sentence calls each of them. */
  subjects: string[];
  /** What the driver does under any other number: it reads the game in order to write a frame. */
  reading: { inside: string; subject: string };
  /** Has a sanitizer's report name its lines. */
  explains?: boolean;
}

/** The exit status of native/fork-server.c when the machine fails it. The student's globals can give it too. */
const SERVER_TROUBLE = 70;
const LOADER_TROUBLE =
  /error while loading shared libraries|version `.*' not found|cannot execute|No such file or directory\n?$/;
const ALLOCATOR_ABORT = /^(free|malloc|munmap_chunk|double free|corrupted|\*\*\* stack)/m;

/** A student's functions behind a game's driver and kit/cpp's fork server, which plays each game in a fork. */
export class ForkServer extends Endpoint {
  declare readonly options: ForkServerOptions;

  /** Only narrows the type of the options. */
  constructor(options: ForkServerOptions) {
    super(options);
  }

  explaining(): ForkServer {
    return new ForkServer({ ...this.options, explains: true });
  }

  protected override get channel(): 'report' {
    return 'report';
  }

  protected override launchFor(limitHits: number): Launch {
    const { launch, explains = false } = this.options;
    // Naming a report's lines takes time of its own.
    const limits = explains ? scaled(this.options.limits, 10) : this.options.limits;
    return {
      ...launch,
      env: {
        ...launch.env,
        ...sanitizerEnvironment(explains),
        GRADE_LIMITS: forkServerLimits(limits, limitHits),
        ...(explains && { GRADE_EXPLAIN: '1' }),
      },
      // The server holds each game to the limits, so those around it are only a backstop.
      limits: {
        ...scaled(limits, limitHits > 0 ? 1.5 : 5),
        memoryMb: limits.memoryMb * 2,
        processes: limits.processes * 3,
        outputKb: limits.outputKb + 4096,
      },
    };
  }

  protected override readerOf(games: Request[][]): ReplyReader {
    return new ForkServerReader(games, this.options);
  }

  protected override mayBeOurs(run: Run): boolean {
    const { ending } = run.result;
    return super.mayBeOurs(run) || (ending.kind === 'exit' && ending.code === SERVER_TROUBLE);
  }

  protected override faultOf(cut: Cut, request: Request, stderr: string): Fault {
    const { ending } = cut;
    const fault = super.faultOf(cut, request, stderr);
    const sanitizer = ending.kind === 'exit' ? readSanitizerFinding(stderr) : undefined;
    if (!sanitizer)
      return {
        ...fault,
        isMemoryFault: ending.kind === 'signal' && (/SEGV|BUS/.test(ending.signal) || ALLOCATOR_ABORT.test(stderr)),
      };
    return {
      verdict: sanitizer.isUnsafe && sanitizer.kind !== 'SEGV' ? 'memory-error' : fault.verdict,
      description: `${subjectOf(cut, request)} ${sanitizer.description}`,
      signature: sanitizer.signature,
      inside: fault.inside,
      sanitizer,
    };
  }

  protected override whyNoGreeting(ended: string, printed: string): string {
    return LOADER_TROUBLE.test(printed)
      ? `The executable needs libraries that this machine lacks. Hand in the source.\n${printed}`
      : `The program ${ended} before main, while its globals were being set up.\n${printed}`;
  }
}

export function forkServerLimits(limits: ProcessLimits, limitHits: number): string {
  return [...watchArguments(limits), Math.ceil(limits.outputKb * 1024), limitHits].join(' ');
}

/** After a game's replies the server says what it printed, what it leaked, and how it ended. */
class ForkServerReader extends ReplyReader {
  readonly #options: ForkServerOptions;

  constructor(games: Request[][], options: ForkServerOptions) {
    super(games, options.protocol);
    this.#options = options;
  }

  protected override get isOurs(): boolean {
    return true;
  }

  protected override takeReply(reply: string, requests: Request[]): boolean {
    const { functions, subjects, reading } = this.#options;
    if (reply.startsWith('stderr '))
      this.current.stderr = Buffer.from(unescapeText(reply.slice('stderr '.length)), 'latin1').toString();
    else if (reply.startsWith('leak ')) {
      const [, blocks, bytes, madeIn] = reply.split(' ');
      this.current.leak = {
        blocks: Number(blocks),
        bytes: Number(bytes),
        madeIn: functions[Number(madeIn)] ?? reading.inside,
      };
    } else if (reply.startsWith('done')) {
      const [, number, kind = '', which = ''] = reply.split(' ');
      const [ending, inside] = [parseEnding(kind, which), functions[Number(number)]];
      if (ending)
        this.current.cut = inside
          ? { ending, inside, subject: subjects[Number(number)] }
          : { ending, ...reading, isInFrame: true };
      this.closeGame();
    } else if (this.current.replies.length < requests.length) this.current.replies.push(reply);
    else return false;
    return true;
  }

  protected override closeGame(): void {
    this.current.checksLeaks = this.greeting?.endsWith(' leaks');
    super.closeGame();
  }
}
