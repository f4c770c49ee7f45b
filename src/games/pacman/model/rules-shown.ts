import type { GameRuleId } from '../../../../reference/pacman/index.ts';
import type { RuleEvent } from '../../../api/trace.ts';
import { activeRules } from '../../../kit/model/coverage.ts';
import { partOfRule } from '../rules.ts';

/** A rule about standing still counts only for a program in which the thing also moves. */
const NEEDS: Partial<Record<GameRuleId, GameRuleId>> = {
  'move-blocked': 'move-step',
  'ghost-boxed-in': 'ghost-step',
  'scared-pace': 'ghost-step',
};

const WHOLE_PROGRAM_RULES = ['api-signature', 'memory-safety', 'end-game'];

export function rulesShown(games: RuleEvent[][][], part: string): Set<string> {
  // A game belongs to Part B only once a ghost, a capsule or an added item has really got into it.
  const counted = games.filter(
    ([setup]) => part === 'A' || setup?.some(({ rule, passive }) => !passive && partOfRule(rule) === 'B'),
  );
  const rules = activeRules(counted);
  if (rules.size > 0) for (const rule of WHOLE_PROGRAM_RULES) rules.add(rule);
  for (const [rule, needed] of Object.entries(NEEDS)) if (!rules.has(needed)) rules.delete(rule);
  return rules;
}
