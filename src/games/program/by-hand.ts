// A person plays a plain program. It runs from its start for each request, so nothing waits while they think.

import { describeEnding, type Ending } from '../../api/ending.ts';
import { UnreadableProgram, UsageError } from '../../api/errors.ts';
import type { Play } from '../../api/game.ts';
import { MOST_LINES_PLAYED, type PlayRequest } from '../../api/played.ts';
import { faultIn } from '../../kit/runs/faults.ts';
import { seeded } from '../../kit/runs/seeded.ts';
import { sitAt } from '../../kit/runs/typist.ts';
import { waysFor } from './converse.ts';
import { type Work, withRunnable } from './running/prepare.ts';
import { linesOf, type Script, withoutLineEnd } from './script.ts';

/** Unnamed addresses and a map of memory. The ending says what it means. */
const SANITIZER_REPORT = /(\w+Sanitizer:DEADLYSIGNAL\n)?={20,}\n==\d+==ERROR: \w+Sanitizer[\s\S]*/;

export function withPlayable<Result>(work: Work, use: (play: Play<Script>) => Promise<Result>): Promise<Result> {
  if (process.platform !== 'linux') throw new UnreadableProgram('A program can be played on Linux only.');
  const { launcher, assignment } = work;
  return withRunnable(work, (runnable) =>
    use(async (request, origin) => {
      const script = scriptOf(request, await origin?.script());
      const start = await seeded(await runnable.start(), request.seed);
      const manner = { way: waysFor(work)[0], endsInput: request.endsInput ?? false };
      const sitting = await sitAt(launcher, assignment.limits.run, start, script, manner);
      if (!sitting) throw new UnreadableProgram('This machine does not let the grader see a program wait for input.');
      const lines = linesOf(script.input).map(withoutLineEnd);
      const [path = ''] = start.command;
      const outputs = sitting.outputs.map((output) =>
        runnable.withoutSite(output.replaceAll(path, start.name ?? path)),
      );
      return {
        exchanges: outputs.map((output, index) => ({
          input: lines[index - 1],
          output: output.replace(SANITIZER_REPORT, ''),
        })),
        ending: sitting.ending && endingOf(sitting.ending, outputs.at(-1) ?? '', work),
      };
    }),
  );
}

/** A scenario's own input comes first. */
function scriptOf({ lines, args }: PlayRequest, scenario: Script = { args: [], input: '', files: {} }): Script {
  const typed = [...linesOf(scenario.input), ...lines.map((line) => `${line}\n`)];
  if (typed.length > MOST_LINES_PLAYED)
    throw new UsageError(`The input has ${typed.length} lines, and at most ${MOST_LINES_PLAYED} can be played.`);
  const input = typed.map((line, index) => (index < typed.length - 1 ? `${withoutLineEnd(line)}\n` : line)).join('');
  return { args: args ?? scenario.args, input, files: scenario.files };
}

function endingOf(ending: Ending, lastOutput: string, { submission, assignment }: Work): string {
  const paths = submission.kind === 'source' ? submission.files.map(({ path }) => path) : [];
  const fault = faultIn(ending, lastOutput, paths);
  const place = fault?.location ? ` (${fault.location})` : '';
  return `${fault?.description ?? describeEnding(ending, assignment.limits.run)}${place}`;
}
