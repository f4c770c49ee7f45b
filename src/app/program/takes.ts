import { describeEnding } from '../../api/ending.ts';
import { dialogueOfRun } from '../../games/program/converse.ts';
import type { Dialogue } from '../../games/program/dialogue.ts';
import type { Work } from '../../games/program/running/prepare.ts';
import type { Run } from '../../games/program/running/runnable.ts';
import type { Script } from '../../games/program/script.ts';
import { withModel } from './model.ts';

/** What the model did with a script: a dialogue fit for a golden, or else the trouble. Texts complete "The model …". */
export type Take = { dialogue: Dialogue; trouble?: undefined } | { dialogue?: undefined; trouble: string };

export function takesOf(model: Work, scripts: Script[]): Promise<Take[]> {
  return withModel(model, async (runnable) => {
    const runs = await runnable.run(scripts);
    const takes: Take[] = [];
    for (const [index, script] of scripts.entries()) {
      const run = runs[index] as Run;
      takes.push(
        run.ending.kind === 'exit'
          ? { dialogue: await dialogueOfRun(model, runnable, script, run) }
          : { trouble: describeEnding(run.ending, model.assignment.limits.run) },
      );
    }
    return takes;
  });
}
