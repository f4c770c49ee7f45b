// The report has these, so they may need none of Node's types.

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

/** What the compiler said of a line that it still built. */
export interface Warning {
  file: string;
  line: number;
  text: string;
}
