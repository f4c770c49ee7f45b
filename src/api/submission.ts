export interface SubmittedFile {
  /** Relative, with `/` between folders. */
  path: string;
  bytes: Buffer;
}

interface Common {
  /** As the user named it. */
  name: string;
  hash: string;
  /** What was tidied on the way in. */
  notes: string[];
}

export interface SourceSubmission extends Common {
  kind: 'source';
  files: SubmittedFile[];
  /** The folders around all the files, which their paths leave out. */
  outerFolder?: string;
  /** Of scripts, the one to start, where that has been chosen. */
  entry?: string;
}

/** A Linux executable for this machine. */
export interface ExecutableSubmission extends Common {
  kind: 'executable';
  bytes: Buffer;
  isStatic: boolean;
}

export interface CommandSubmission extends Common {
  kind: 'command';
  command: string[];
  readable: string[];
}

export type Submission = SourceSubmission | ExecutableSubmission | CommandSubmission;

/** A submission's C or C++, and how to build it again with some files changed. */
export interface SourceProgram {
  /** The student's own, as far as they are part of the program. */
  files: SubmittedFile[];
  /** The functions that the driver calls. */
  entryPoints: string[];
  /** Whether a game can leave anything behind for the next. */
  hasStatics: boolean;
  /** Builds the game's driver on kit/cpp's edit search. Gives a way to run that on an input, or the compiler's messages. */
  buildForEdits(files: SubmittedFile[]): Promise<((input: string) => Promise<string>) | string>;
}

export function isCompilable(path: string): boolean {
  return /\.(c|cc|cpp|cxx|c\+\+)$/i.test(path);
}

export function isSource(path: string): boolean {
  return isCompilable(path) || /\.(h|hh|hpp|hxx|inc|inl|tpp)$/i.test(path);
}
