import type { SourceLine, Warning } from '../../api/source.ts';
import type { SubmittedFile } from '../../api/submission.ts';
import type { Job, JobResult } from '../../host/process/session.ts';

export type { Job, JobResult };

/** How to start a program. A run's arguments follow the command. */
export interface Start extends Pick<Job, 'command' | 'name' | 'mayServe'> {
  readable: string[];
  env: Record<string, string>;
  /** What starting it puts in its folder. */
  copiedMb?: number;
  /** What must be in its folder. A run's own files win. */
  files?: SubmittedFile[];
}

/** A program of any kind that is ready to run. */
export interface Prepared {
  start: Start;
  /** It starts in no time, unlike an interpreter. */
  isNative: boolean;
  /** The files in which a fault may be placed. */
  sources: SubmittedFile[];
  /** Files that were handed in for the program to read. */
  data?: SubmittedFile[];
  notes: string[];
  warnings?: Warning[];
  /** Throws if a run that went badly says nothing of the program, since it could not have started. */
  confirmStart(result: JobResult): Promise<void>;
  instruments?: Instruments;
}

/** What we have of a program that we compiled ourselves. */
export interface Instruments {
  /** Why the sanitizers cannot be used on this machine, if they were asked for. */
  sanitizerProblem: string | undefined;
  /** The run was over before any code of the program's. */
  hasNotStarted(result: JobResult): boolean;
  /** The program as the student's own compiler would build it. */
  bare(): Promise<Start | undefined>;
  /** The same as the usual start, but with something other than zeros in memory that was never set. */
  refilled(): Promise<Start | undefined>;
  /** Where the compiler thinks that a variable may be read before it is set. */
  unsetReads: { name: string; location: string }[];
  /** Those that it sees only when it optimises, at the cost of a build. */
  furtherUnsetReads(): Promise<Instruments['unsetReads']>;
  /** For each address in a trace, the student's own line, if it is one. */
  linesAt(addresses: string[]): Promise<(SourceLine | undefined)[]>;
}
