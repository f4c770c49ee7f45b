import type { Ending } from '../../../api/ending.ts';
import type { Findings, OutputPlace } from '../../../api/findings.ts';
import type { SourceLine, Warning } from '../../../api/source.ts';
import type { Fault } from '../../../kit/runs/faults.ts';
import type { Start } from '../../../kit/runs/prepared.ts';
import type { Script } from '../script.ts';

/** What a program did with one script. */
export interface Run {
  output: string;
  errors: string;
  ending: Ending;
  /** What a sanitizer found, or what crashed it. `description` completes "The program …". */
  fault?: Fault;
}

export interface RunOptions {
  /**
   * Also gives a fault where the output of C or C++ depends on memory that was never set, at the cost of a second build.
   * Without it that is done only if the compiler suspects as much.
   */
  findsUnset?: boolean;
  /** Leaves out the data files that were handed in. */
  withoutData?: boolean;
}

/** A submission, or the model, that is ready to run. */
export interface Runnable {
  /** A run for each script, in order. None can leave anything behind for the next. */
  run(scripts: Script[], options?: RunOptions): Promise<Run[]>;
  /**
   * For a failed script, at most three lines to look at, the likeliest first. Empty where the runs single none out.
   * Given where its output first differs, the line that printed that is among them.
   */
  suspectLines(failed: Script, passed: Script[], alsoFailed: Script[], difference?: OutputPlace): Promise<SourceLine[]>;
  /** How to start one run by other means, such as on a terminal: the script's arguments follow the command. */
  start(): Promise<Start>;
  /** Gives a text with paths as the student knows them. */
  withoutSite(text: string): string;
  warnings?: Warning[];
  /** Whether data files that were handed in are put in each run's folder. */
  hasData: boolean;
  /** Runs may add to these two. */
  notes: string[];
  provenance: Findings['provenance'];
}
