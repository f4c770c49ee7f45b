import type { Constants, GameRuleId, Replacement } from '../../../../reference/pacman/index.ts';

/** A plausible way to get one rule wrong. */
export interface Mistake {
  /** `rule/name`. */
  id: string;
  rule: GameRuleId;
  /** For the student: what their program does, and what it should do. */
  says(constants: Constants): string;
  replace: Replacement;
}

export function mistake(rule: GameRuleId, name: string, says: string | Mistake['says'], replace: Replacement): Mistake {
  return { id: `${rule}/${name}`, rule, says: typeof says === 'string' ? () => says : says, replace };
}
