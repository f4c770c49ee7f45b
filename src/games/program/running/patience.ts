import { verdictOf } from '../../../api/ending.ts';
import type { ProcessResult } from '../../../api/launcher.ts';
import type { ProcessLimits } from '../../../api/limits.ts';

const HANGS_IN_FULL = 4;
/** Of the time, after that. An interpreter needs some of it just to start. */
const SHARES = { native: 0.1, interpreted: 0.3 };
/** A run is always allowed this many times the longest that ended. */
const HEADROOM = 3;

/** Gives a program that keeps hanging less time, so that it does not hold up a class. */
export class Patience {
  readonly #limits: ProcessLimits;
  readonly #share: number;
  readonly #tell: (note: string) => void;
  #hangs = 0;
  #hasTold = false;
  /** In real time, so a busy machine only makes for more patience. */
  #longestSeconds = 0;

  constructor(limits: ProcessLimits, isNative: boolean, tell: (note: string) => void) {
    this.#limits = limits;
    this.#share = isNative ? SHARES.native : SHARES.interpreted;
    this.#tell = tell;
  }

  async allow<Result extends ProcessResult>(run: (limits: ProcessLimits) => Promise<Result>): Promise<Result> {
    const isShort = this.#hangs >= HANGS_IN_FULL;
    const cut = (seconds: number): number =>
      isShort ? Math.min(seconds, Math.max(seconds * this.#share, this.#longestSeconds * HEADROOM)) : seconds;
    const { cpuSeconds, idleSeconds } = this.#limits;
    const began = performance.now();
    const result = await run({ ...this.#limits, cpuSeconds: cut(cpuSeconds), idleSeconds: cut(idleSeconds) });
    if (verdictOf(result.ending) === 'timeout') {
      this.#hangs++;
      if (isShort && !this.#hasTold)
        this.#tell(`After ${HANGS_IN_FULL} runs had met the time limit, the rest were given less time.`);
      this.#hasTold ||= isShort;
    } else this.#longestSeconds = Math.max(this.#longestSeconds, (performance.now() - began) / 1000);
    return result;
  }
}
