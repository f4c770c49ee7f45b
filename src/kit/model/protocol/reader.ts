import { StringDecoder } from 'node:string_decoder';
import type { Ending } from '../../../api/ending.ts';
import type { Control, ProcessResult } from '../../../api/launcher.ts';
import type { Leak } from '../../../api/trace.ts';
import type { Request } from './wire.ts';
import { type Protocol, REPLY_PREFIX, replyForms } from './wire.ts';

/** All that a process said about one game. */
export interface Exchange {
  replies: string[];
  cut?: Cut;
  leak?: Leak;
  checksLeaks?: boolean;
  stderr?: string;
}

/** How a game was cut short. */
export interface Cut {
  ending: Ending;
  /** The function that was running, and how a sentence names it, if the process knows. */
  inside?: string;
  subject?: string;
  /** A frame was being written, so the last reply may be half of one. */
  isInFrame?: boolean;
}

const KEPT_STDERR_BYTES = 4096;

/** Sorts the lines of one process into games. */
export class ReplyReader {
  greeting: string | undefined;
  protected current: Exchange = { replies: [] };
  readonly #games: Request[][];
  readonly #forms: ReturnType<typeof replyForms>;
  readonly #decoder = new StringDecoder('utf8');
  readonly #finished: Exchange[] = [];
  #unfinishedLine = '';
  #isOutOfStep = false;

  constructor(games: Request[][], protocol: Protocol) {
    this.#games = games;
    this.#forms = replyForms(protocol);
  }

  hear(chunk: Buffer, control: Control): void {
    const lines = (this.#unfinishedLine + this.#decoder.write(chunk)).split('\n');
    this.#unfinishedLine = lines.pop() ?? '';
    if (lines.filter((line) => this.#takeLine(line)).length > 0) control.renew();
    if (this.#isOutOfStep || (!this.isOurs && this.#isDone())) control.stop();
  }

  finish({ ending, stderr }: ProcessResult): Exchange[] {
    if (!this.isOurs) this.#takeLine(this.#unfinishedLine);
    if (!this.#isDone() && !this.#isOutOfStep) {
      this.current.cut = { ending };
      this.current.stderr = stderr.subarray(-KEPT_STDERR_BYTES).toString();
      this.closeGame();
    }
    return this.#finished;
  }

  /** Our own process ends every line and exits by itself. A student's may do neither. */
  protected get isOurs(): boolean {
    return false;
  }

  /** Says whether the reply was progress. */
  protected takeReply(reply: string, requests: Request[]): boolean {
    const { replies } = this.current;
    this.#isOutOfStep = !this.#forms[requests[replies.length]?.expects ?? 'ok'].test(reply);
    replies.push(reply);
    if (this.#isOutOfStep || replies.length === requests.length) this.closeGame();
    return true;
  }

  protected closeGame(): void {
    this.#finished.push(this.current);
    this.current = { replies: [] };
  }

  #isDone(): boolean {
    return this.greeting !== undefined && this.#finished.length === this.#games.length;
  }

  /** A prompt with no line break may stand before the prefix. */
  #takeLine(line: string): boolean {
    const start = line.indexOf(REPLY_PREFIX);
    if (start < 0 || this.#isOutOfStep || this.#isDone()) return false;
    const reply = line.slice(start + REPLY_PREFIX.length).trimEnd();
    if (this.greeting !== undefined) return this.takeReply(reply, this.#games[this.#finished.length] ?? []);
    this.greeting = reply;
    return true;
  }
}
