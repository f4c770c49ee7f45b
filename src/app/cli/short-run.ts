import { setFlagsFromString } from 'node:v8';

/** By then a run has shown that it is a long one. */
const SHORT_RUN_MS = 2000;

/**
 * Holds back V8's optimising compiler. In a short run it takes a third of all processor time, from the student's
 * compiler and program, for code that is hardly used again.
 */
export function expectShortRun(): void {
  const resume = (): void => setFlagsFromString('--opt');
  setFlagsFromString('--no-opt');
  setTimeout(resume, SHORT_RUN_MS).unref();
  // The code cache is written at exit, and is good only under the flags that a run starts with.
  process.prependOnceListener('exit', resume);
}
