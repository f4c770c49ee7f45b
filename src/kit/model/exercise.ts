import type { Model } from '../../api/model.ts';
import type { Scenario } from '../../api/scenario.ts';

/** How a rule comes up in a game: it takes effect, it is only looked at or refuses something, or neither. */
export function firingOf(model: Model, script: unknown, rule: string): 'active' | 'passive' | undefined {
  if (model.memoryRules?.includes(rule)) return 'active';
  const own = model.run(script).events.flatMap((events) => events.filter((event) => event.rule === rule));
  if (own.length === 0) return undefined;
  return own.some(({ passive }) => !passive) ? 'active' : 'passive';
}

/** The rules that no scenario with points puts to the test. One that fires passively counts only where it is named. */
export function unexercised(model: Model, scenarios: Pick<Scenario, 'script' | 'rules' | 'scored'>[]): string[] {
  const scored = scenarios.filter((scenario) => scenario.scored);
  return model.rules.filter(
    (rule) =>
      !scored.some(({ script, rules }) => rules.includes(rule) && firingOf(model, script, rule)) &&
      !scored.some(({ script }) => firingOf(model, script, rule) === 'active'),
  );
}
