// Hidden games come last and in a process of their own, so that nothing of them can reach a game that the student sees,
// in memory or through the scratch folder. Visible ones come first in the result too: sentences are worded from them.

import { partition } from 'es-toolkit';
import type { Player, PlayOptions } from '../../api/model.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { Trial } from '../../api/trial.ts';

export async function playApart(
  player: Player<unknown>,
  scenarios: Scenario[],
  options?: PlayOptions,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const group of partition(scenarios, ({ hidden }) => !hidden))
    if (group.length > 0) trials.push(...(await player.play(group, options)));
  return trials;
}

export async function finishApart(player: Player<unknown>, hasty: Trial[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const group of partition(hasty, ({ scenario }) => !scenario.hidden))
    trials.push(...((await player.finish?.(group)) ?? group));
  return trials;
}
