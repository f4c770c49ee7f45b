import type { SubmittedFile } from './submission.ts';

/** A line of the student's, to look at. */
export interface SourceLine {
  file: string;
  line: number;
  /** Empty outside any function. */
  function: string;
  code: string;
}

/** A line as it was, and as an edit left it. For staff only. */
export interface Fix {
  file: string;
  line: number;
  was: string;
  now: string;
}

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
