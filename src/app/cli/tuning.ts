// V8's defaults suit a server that runs for days. Only the command changes them; the library leaves its host's alone.

import { setFlagsFromString } from 'node:v8';

/**
 * Holds back the optimising compiler for that long, or until the function that it gives is called. While a grade waits
 * for compilers and programs, it takes a quarter of all processor time from them and gives little back.
 */
export function holdOptimiser(seconds: number): () => void {
  const resume = change('--no-opt', '--opt');
  setTimeout(resume, seconds * 1000).unref();
  return resume;
}

/** Left alone, V8 lets garbage grow to several times what is live, so memory would rise with the size of a class. */
export function keepHeapSmall(): void {
  change('--heap-growing-percent=25', '--heap-growing-percent=0');
}

/** Fuzzing keeps its first games. V8 would learn from that to put all later ones in the old heap, which is slow to sweep. */
export function expectGarbage(): void {
  change('--no-allocation-site-pretenuring', '--allocation-site-pretenuring');
}

function change(flag: string, usual: string): () => void {
  const restore = (): void => setFlagsFromString(usual);
  setFlagsFromString(flag);
  // The compiled code that is cached at exit is only used again under the flags that a run starts with.
  process.prependOnceListener('exit', restore);
  return restore;
}
