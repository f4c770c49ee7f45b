// Where a game has no rules, each scenario is one, with the points that its file gives it.
import type { Scenario } from '../../api/scenario.ts';
import { hashOf } from '../../host/hash.ts';
import type { Assignment } from '../assignment.ts';

/** Students see every rule, so a hidden scenario's is not named after it. */
export function ownRuleOf({ id, hidden }: Scenario): string {
  return hidden ? `hidden-${hashOf(id).slice(0, 6)}` : id;
}

export function withOwnRules(assignment: Assignment, scenarios: Scenario[]): Assignment {
  if (!assignment.game.recorded) return assignment;
  const [part = ''] = assignment.parts;
  // Among the others, a hidden scenario's place would tell how its name sorts.
  const scored = scenarios.filter((scenario) => scenario.scored).sort((a, b) => Number(a.hidden) - Number(b.hidden));
  return {
    ...assignment,
    shares: scored.map((scenario) => ({ id: ownRuleOf(scenario), part, maxPoints: scenario.points ?? 0 })),
    statements: Object.fromEntries(
      scored.map((scenario) => [ownRuleOf(scenario), scenario.hidden ? 'A hidden scenario.' : scenario.title]),
    ),
  };
}
