import type { Verdict } from './findings.ts';
import type { Frame } from './transcript.ts';

/** A rule took effect in the reference. */
export interface RuleEvent {
  rule: string;
  /** Which case of the rule it was, such as `['left', 'wall']`. */
  details: string[];
  /** True when a function with an empty body would look the same, so that seeing it earns nothing. */
  passive: boolean;
  /** In the setup: the index of the call that fired it, -1 for NewGame. */
  call?: number;
}

/** What the reference did in one game. */
export interface Trace {
  /** What each setup call after NewGame returned. */
  results: boolean[];
  /** The frame after the setup, then one a turn. Turns after the end of the game are not played. */
  frames: Frame[];
  /** The rules that fired in the setup, then in each turn. */
  events: RuleEvent[][];
  /** Whether the last frame is the end of the game. */
  ended: boolean;
}

/** What a program did in one game, however it was run. */
export interface Observation extends Pick<Trace, 'results' | 'frames'> {
  /** What kept it from giving the next result or frame, or from ending the game. */
  fault?: Fault;
  leak?: Leak;
  checksLeaks?: boolean;
  stderr: string;
}

export interface Fault {
  verdict: Verdict;
  /** A sentence without its full stop. */
  description: string;
  /** The same for two faults of one kind at one place. */
  signature: string;
  /** The function or request that was running. The kit looks for the protocol's `NewGame` and `EndGame` here. */
  inside: string;
  sanitizer?: SanitizerFinding;
  /** The system itself caught a bad use of memory. */
  isMemoryFault?: boolean;
  /** When a function that was never written would give this fault: the id of that mistake. */
  stub?: string;
}

export interface SanitizerFinding {
  /** Such as `heap-buffer-overflow`. */
  kind: string;
  /** Completes "The program …". */
  description: string;
  /** The same for two findings at the same place in the code. */
  signature: string;
  /** False for an abort, which the sanitizer only reports on. */
  isUnsafe: boolean;
}

export interface Leak {
  blocks: number;
  bytes: number;
  /** The function that allocated them. */
  madeIn: string;
}
