// An input with a wrong count or a misplaced end mark shows itself: the model leaves some unread, or waits for more.
import { memoize } from 'es-toolkit';
import { converse } from '../converse.ts';
import type { Work } from '../running/prepare.ts';
import type { Runnable } from '../running/runnable.ts';
import { linesOf, type Script } from '../script.ts';
import type { Example } from './sample.ts';

/** Whether the model reads to the end of an input as it does in the scenario that it was made from. True if unknown. */
export function readingCheck(work: Work, runnable: Runnable): (script: Script, base: Example) => Promise<boolean> {
  /** Below 0 if it waits for more. */
  const unreadIn = async (script: Script): Promise<number | undefined> => {
    const heard = await converse(work, runnable, script);
    return heard && linesOf(script.input).length - heard.prompts.length;
  };
  const habitIn = memoize(async ({ script, outcome }: Example) => {
    const [run] = await runnable.run([wordByWord(script)]);
    const unread = run?.output === outcome.output ? await unreadIn(wordByWord(script)) : undefined;
    const readsWords = unread !== undefined && unread <= 0;
    return readsWords
      ? { typed: wordByWord, unread }
      : { typed: lineByLine, unread: await unreadIn(lineByLine(script)) };
  });
  return async (script, base) => {
    if (script.input === base.script.input && script.args.join() === base.script.args.join()) return true;
    const { typed, unread } = await habitIn(base);
    // One that leaves a scenario unread stops once it knows the answer, wherever that is.
    if (unread === undefined || unread > 0) return true;
    return [undefined, unread].includes(await unreadIn(typed(script)));
  };
}

function wordByWord(script: Script): Script {
  return { ...script, input: (script.input.match(/\S+/g) ?? []).map((word) => `${word}\n`).join('') };
}

function lineByLine(script: Script): Script {
  return { ...script, input: script.input.replace(/(?<=[^\n])$/, '\n') };
}
