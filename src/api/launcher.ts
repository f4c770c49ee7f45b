import type { Ending } from './ending.ts';
import type { ProcessLimits } from './limits.ts';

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
  say(text: string | Uint8Array): void;
  stop(): void;
}

export interface ProcessResult {
  ending: Ending;
  /** Each is cut at the output limit. A listener's stream is not kept. */
  stdout: Buffer;
  stderr: Buffer;
}

export type Isolation = 'bubblewrap' | 'unavailable' | 'off';

/** Starts every foreign process, under limits and, where it can, in the sandbox. */
export interface Launcher {
  isolation: Isolation;
  /** Why the sandbox is unavailable. */
  sandboxProblem?: string;
  launch(launch: Launch): Promise<ProcessResult>;
}
