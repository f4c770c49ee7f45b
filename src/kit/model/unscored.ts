import type { Check } from '../../api/findings.ts';
import type { Model, Player } from '../../api/model.ts';
import type { Trial } from '../../api/trial.ts';
import { playApart } from './apart.ts';
import { compare } from './compare.ts';
import type { Diagnosis } from './diagnose.ts';
import { resultOf } from './evidence.ts';
import { isWrong } from './proof.ts';
import { heldTo, memoryFaultOf } from './trial.ts';

/** What went wrong in the scenarios that carry no points, by id. A fault that is proved and charged is not told again. */
export async function unscoredResults(
  model: Model,
  trials: Trial[],
  diagnosis: Diagnosis,
  mended: Player<unknown> | undefined,
): Promise<Map<string, Partial<Check>>> {
  const wrong = trials.filter((trial) => !trial.scenario.scored && isWrong(model, trial));
  const again = mended
    ? await playApart(
        mended,
        wrong.map(({ scenario }) => scenario),
      )
    : [];
  const isCleared = ({ scenario }: Trial): boolean =>
    again.some((trial) => trial.scenario === scenario && !isWrong(model, heldTo(model, trial)));
  return new Map(
    wrong
      .filter((trial) => !isCleared(trial))
      .map((trial) => [trial.scenario.id, unscoredResult(model, trial, diagnosis)]),
  );
}

function unscoredResult(model: Model, trial: Trial, { mistakes }: Diagnosis): Partial<Check> {
  if (trial.observation.fault?.stub) return { verdict: 'skipped', message: 'Not played: no game can start.' };
  const memory = memoryFaultOf(trial);
  if (memory) return resultOf(model, trial, { kind: 'fault', ...memory });
  const comparison = compare(model, trial, mistakes);
  return comparison.first ? resultOf(model, trial, { kind: 'play', comparison }) : {};
}
