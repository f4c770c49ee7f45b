import type { Dialogue } from './dialogue.ts';
import type { Work } from './running/prepare.ts';
import type { Run, Runnable } from './running/runnable.ts';
import { linesOf, type Script } from './script.ts';

/** A run that ended by itself, with each line of input placed where the program read it. */
export async function dialogueOfRun(_work: Work, _runnable: Runnable, script: Script, run: Run): Promise<Dialogue> {
  const inputs = linesOf(script.input).map((input) => ({ input, output: '' }));
  const exchanges: Dialogue['exchanges'] = [{ output: '' }, ...inputs];
  (exchanges.at(-1) as { output: string }).output = run.output;
  return { exchanges, exitStatus: run.ending.kind === 'exit' ? run.ending.code : 0 };
}
