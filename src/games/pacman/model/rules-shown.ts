import type { GameRuleId } from '../../../../reference/pacman/index.ts';
import type { RuleEvent } from '../../../api/trace.ts';
import { activeRules } from '../../../kit/model/coverage.ts';

/** A rule about standing still counts only for a program in which the thing also moves. */
const NEEDS: Partial<Record<GameRuleId, GameRuleId>> = {
  'move-blocked': 'move-step',
  'ghost-boxed-in': 'ghost-step',
  'scared-pace': 'ghost-step',
};

const WHOLE_PROGRAM_RULES = ['api-signature', 'memory-safety', 'end-game'];

export function rulesShown(games: RuleEvent[][][], part: string): Set<string> {
  // A game belongs to Part B only once a ghost or a capsule has really got into it.
  const counted = games.filter(
    ([setup]) =>
      part === 'A' || setup?.some(({ rule, passive }) => !passive && (rule === 'add-ghost' || rule === 'add-capsule')),
  );
  const rules = activeRules(counted);
  if (rules.size > 0) for (const rule of WHOLE_PROGRAM_RULES) rules.add(rule);
  for (const [rule, needed] of Object.entries(NEEDS)) if (!rules.has(needed)) rules.delete(rule);
  return rules;
}
