// What `fuzz` and `audit` share.
import { UsageError } from '../../api/errors.ts';
import type { Scenario } from '../../api/scenario.ts';
import { listed } from '../../api/words.ts';
import { freePath } from '../../core/scenario/save.ts';
import type { Dialogue } from '../../games/program/dialogue.ts';
import { type Oracle, withOracle } from '../../games/program/fuzz/oracle.ts';
import type { Work } from '../../games/program/running/prepare.ts';
import type { Script } from '../../games/program/script.ts';
import { warn } from '../cli/terminal.ts';
import { type ProgramAssignment, withModel } from './model.ts';
import { type Draft, saveScenario, scenarioText } from './save.ts';

export function probing<Result>(
  model: Work,
  scenarios: Scenario[],
  use: (oracle: Oracle) => Promise<Result>,
): Promise<Result> {
  const scored = scenarios.filter((scenario) => scenario.scored) as Scenario<Script>[];
  if (scored.length === 0) throw new UsageError('there is no scored scenario to start from');
  return withOracle(model, scored, withModel, (oracle) => {
    const names = oracle.leftOut.map(({ id, hidden }) => (hidden ? 'a hidden scenario' : id));
    if (names.length > 0) warn(`left out, since the model itself fails there: ${listed(names)}`);
    return use(oracle);
  });
}

/** A found input as a scenario. One that is in doubt is not scored, since it could cost a right program points. */
export function offer(
  { title, hidden, script, dialogue, doubt }: Draft & { dialogue: Dialogue; doubt?: string },
  name: string,
  folder: string | undefined,
  model: Work,
  assignment: ProgramAssignment,
): { scenario: string; saved: string | null } {
  const draft = { title, ...(hidden && { hidden }), ...(doubt && { scored: false }), script };
  const scenario = scenarioText(draft);
  const saved = folder === undefined ? null : freePath(folder, doubt ? `${name}-doubtful` : name, scenario);
  if (saved) saveScenario(saved, draft, dialogue, model, assignment);
  return { scenario, saved };
}
