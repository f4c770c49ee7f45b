// A person plays a student's Maze as the referee does. It is launched for each request, so nothing waits while they think.

import { describeEnding } from '../../api/ending.ts';
import { UnreadableProgram } from '../../api/errors.ts';
import type { Play, PlayedWork } from '../../api/game.ts';
import type { Retake } from '../../api/played.ts';
import { launchInteractive } from '../../kit/console/interactive-program.ts';
import { type Conditions, createRecorder, pathTo } from '../../kit/console/recorder.ts';
import { withBuildSite } from '../../kit/cpp/site.ts';
import { USUAL_CONDITIONS } from './conditions.ts';
import { prepare, whyUndrivable } from './prepare.ts';

export function withPlayable<Result>(
  { submission, assignment, launcher }: PlayedWork,
  use: (play: Play) => Promise<Result>,
): Promise<Result> {
  const obstacle = whyUndrivable(submission);
  if (obstacle) throw new UnreadableProgram(obstacle);
  const { limits } = assignment;
  return withBuildSite(launcher, limits.build, async (site) => {
    const { runnable } = await prepare(site, submission, assignment);
    return use(async ({ seed, lines }, origin) => {
      const program = await launchInteractive(runnable, launcher, limits.run);
      const recorder = createRecorder(program, conditionsOf(origin?.evidence.retake));
      const last = await recorder.open(seed, lines).finally(program.close);
      return {
        exchanges: pathTo(last).map(({ line, text, unshown = '' }) => ({
          input: line,
          output: text.slice(0, text.length - unshown.length),
        })),
        ending: last.ending && describeEnding(last.ending, limits.run),
      };
    });
  });
}

function conditionsOf(retake: Retake | undefined): Conditions {
  if (!retake) return USUAL_CONDITIONS;
  const { seedsRand, delaysMs } = retake;
  return { seedsRand, delayMs: (index) => delaysMs[index] ?? delaysMs.at(-1) ?? USUAL_CONDITIONS.delayMs(index) };
}
