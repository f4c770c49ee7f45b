/** Whose fault a failure is decides the exit status, and whether it may cost a student anything. */

export const EXIT = { passed: 0, fellShort: 1, usage: 2, graderFailed: 3, needsPerson: 4 } as const;

/** The user's or the staff's: a wrong flag, a missing path, a bad scenario, a stale golden. */
export class UsageError extends Error {}

/** `use` names no version of the work, or more than one. */
export class UnknownVersion extends UsageError {
  /** What it could name. */
  readonly choices: string[];

  constructor(message: string, choices: string[]) {
    super(message);
    this.choices = choices;
  }
}

/** The submission's: it cannot be opened, built or started. */
export class SubmissionError extends Error {}

/** The submission's code was refused by the compiler or the linker. */
export class CompileError extends SubmissionError {
  /** What the compiler itself suggests. */
  fixIts: FixIt[] = [];
}

/** A text in place of a range of a file. Lines and columns count from 1, columns in bytes. */
export interface FixIt {
  file: string;
  from: { line: number; column: number };
  to: { line: number; column: number };
  text: string;
}

/** The submission may be right, but this form of it cannot be read. Its points are pending. */
export class UnreadableProgram extends Error {}

/** Ours or the machine's. Any error of another class counts as this too. */
export class GraderError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a `catch` around work on a copy that we edited: its failing to build or start says nothing of the submission. */
export function unlessRefused(error: unknown): undefined {
  if (error instanceof SubmissionError) return undefined;
  throw error;
}
