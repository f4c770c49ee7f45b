import { range } from 'es-toolkit';
import { GENERATED, generatedScenario, type Scenario } from '../../api/scenario.ts';
import { hashOf } from '../../host/hash.ts';
import type { Assignment } from '../assignment.ts';
import { departuresOf } from './scenario.ts';

/** The scenarios that come from the assignment's seed and not from files. */
export function generatedScenarios({ game, settings }: Assignment): Scenario[] {
  const model = game.model?.(settings);
  if (!model) return [];
  const { games, seed, hidden } = model.generated;
  return range(games).map((index) => {
    const script = model.generate(seed, index);
    const id = GENERATED + String(index + 1).padStart(3, '0');
    const hash = hashOf(JSON.stringify([script, settings.constants]), ...departuresOf({ game, settings }));
    return { ...generatedScenario(script, id), hidden, hash };
  });
}
