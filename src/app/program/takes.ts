import { setTimeout } from 'node:timers/promises';
import { isEqual } from 'es-toolkit';
import { describeEnding } from '../../api/ending.ts';
import { isSameOutcome } from '../../games/program/compare/judge.ts';
import { dialogueOfRun } from '../../games/program/converse.ts';
import type { Dialogue, Outcome } from '../../games/program/dialogue.ts';
import type { Work } from '../../games/program/running/prepare.ts';
import type { Run, Runnable } from '../../games/program/running/runnable.ts';
import type { Script } from '../../games/program/script.ts';
import { withModel } from './model.ts';

/** What the model did with a script. `trouble` and `fault` complete "The model …". */
export type Take = {
  /** What a sanitizer found. All else is then of the build without sanitizers. */
  fault?: string;
} & ({ kind: 'ran'; dialogue: Dialogue } | { kind: 'trouble'; trouble: string });

/** C's `time` lags the precise clock by up to this much. */
const CLOCK_TICK_MS = 20;
const VARIES =
  'does something else from one run to the next; look for chance, a variable that is never set, or the clock ("ignore" can leave out a time)';

export const FAULT_ADVICE =
  'Submissions with such a fault fail there. Mend the model, or put "sanitizers: false" in assignment.yaml.';

/** A take for each script. One that only repeats its `known` outcome is spared a second run, and its dialogue has no input placed. */
export function takesOf(model: Work, scripts: Script[], known: (Outcome | undefined)[] = []): Promise<Take[]> {
  return withModel(model, (runnable) => takesWith(model, runnable, scripts, known));
}

export async function takesWith(
  model: Work,
  runnable: Runnable,
  scripts: Script[],
  known: (Outcome | undefined)[] = [],
): Promise<Take[]> {
  const { assignment } = model;
  const runs = await runnable.run(scripts);
  if (assignment.settings.sanitizers && runs.some(({ fault }) => fault?.verdict === 'memory-error')) {
    const plain = { ...model, assignment: { ...assignment, settings: { ...assignment.settings, sanitizers: false } } };
    return (await takesOf(plain, scripts, known)).map((take, index) => ({
      ...take,
      fault: runs[index]?.fault?.verdict === 'memory-error' ? faultIn(runs[index]) : undefined,
    }));
  }
  // A program that seeds from the clock repeats itself within one second.
  const nextSecond = Math.ceil(Date.now() / 1000) * 1000 + CLOCK_TICK_MS;
  const takes: Take[] = [];
  const fresh: number[] = [];
  for (const [index, run] of runs.entries()) {
    const outcome = outcomeOfRun(run);
    if (!outcome)
      takes.push({ kind: 'trouble', trouble: faultIn(run) ?? describeEnding(run.ending, assignment.limits.run) });
    else if (isEqual(outcome, known[index]))
      takes.push({
        kind: 'ran',
        dialogue: { exchanges: [{ output: outcome.output }], exitStatus: outcome.exitStatus },
      });
    else {
      takes.push({ kind: 'ran', dialogue: await dialogueOfRun(model, runnable, scripts[index] as Script, run) });
      fresh.push(index);
    }
  }
  if (fresh.length === 0) return takes;
  await setTimeout(Math.max(0, nextSecond - Date.now()));
  const again = await runnable.run(fresh.map((index) => scripts[index] as Script));
  for (const [turn, index] of fresh.entries()) {
    if (!isSameOutcome(outcomeOfRun(again[turn] as Run), outcomeOfRun(runs[index] as Run), assignment.settings))
      takes[index] = { kind: 'trouble', trouble: VARIES };
  }
  return takes;
}

function outcomeOfRun({ output, ending, fault }: Run): Outcome | undefined {
  return ending.kind === 'exit' && !fault ? { output, exitStatus: ending.code } : undefined;
}

function faultIn(run: Run | undefined): string | undefined {
  const fault = run?.fault;
  return fault && `${fault.description}${fault.location ? ` (${fault.location})` : ''}`;
}
