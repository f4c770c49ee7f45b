// Where a program reads each line of its input. That is presentation only: what is graded is the ordinary run's output.
import { isCompilable } from '../../api/submission.ts';
import { type Conversation, typeTo, type Way } from '../../kit/runs/typist.ts';
import type { Dialogue } from './dialogue.ts';
import type { Work } from './running/prepare.ts';
import type { Run, Runnable } from './running/runnable.ts';
import { linesOf, type Script } from './script.ts';

/** A longer input is data that nobody types, and each line takes a millisecond to place. */
const MOST_LINES_PLACED = 1000;

/** A run that ended by itself, with each line of input placed where the program read it; or else all of it first. */
export async function dialogueOfRun(work: Work, runnable: Runnable, script: Script, run: Run): Promise<Dialogue> {
  const lines = linesOf(script.input);
  const prompts = (await promptsIn(run, work, runnable, script)) ?? lines.map(() => '');
  const outputs = [...prompts, run.output.slice(prompts.join('').length)];
  return {
    exchanges: outputs.map((output, index) => (index === 0 ? { output } : { input: lines[index - 1], output })),
    exitStatus: run.ending.kind === 'exit' ? run.ending.code : 0,
  };
}

async function promptsIn(run: Run, work: Work, runnable: Runnable, script: Script): Promise<string[] | undefined> {
  const { length } = linesOf(script.input);
  if (length === 0 || length > MOST_LINES_PLACED) return undefined;
  for (const way of waysFor(work)) {
    const heard = await converse(work, runnable, script, way);
    if (!heard) continue;
    const printed = heard.prompts.join('') + heard.farewell;
    const isSameRun = heard.prompts.length > length ? run.output.startsWith(printed) : run.output === printed;
    if (isSameRun) return heard.prompts.slice(0, length);
  }
  return undefined;
}

export async function converse(
  work: Work,
  runnable: Runnable,
  script: Script,
  way: Way = waysFor(work)[0],
): Promise<Conversation | undefined> {
  return typeTo(work.launcher, work.assignment.limits.run, await runnable.start(), script, way);
}

/** The likelier first. */
export function waysFor({ submission }: Work): [Way, Way] {
  const isNative =
    submission.kind === 'executable' ||
    (submission.kind === 'source' && submission.files.some(({ path }) => isCompilable(path)));
  return isNative ? ['terminal', 'pipes'] : ['pipes', 'terminal'];
}
