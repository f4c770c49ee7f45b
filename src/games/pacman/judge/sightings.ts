import { type GameRuleId, isPartBRule, type RuleEvent } from '../../../../reference/pacman/index.ts';
import type { Coverage } from '../../../api/findings.ts';
import type { Part } from '../rules.ts';
import type { Comparison } from './compare.ts';
import type { Trial } from './trial.ts';

/** Standing still is a merit only in something that can also move. */
const NEEDS: Partial<Record<GameRuleId, GameRuleId>> = {
  'move-blocked': 'move-step',
  'ghost-boxed-in': 'ghost-step',
  'scared-pace': 'ghost-step',
};

const WHOLE_PROGRAM_RULES = ['api-signature', 'memory-safety', 'end-game'];

type Seen = Record<Part, Set<string>>;

/**
 * Whether each rule's event was really seen in the program: in a turn that agreed with the reference, and not merely
 * as a refusal. Of a rule that these games never show in that way, a passing scenario is evidence enough.
 */
export function coverageOf(
  comparisons: Map<Trial, Comparison>,
  planned: Pick<Trial, 'scenario' | 'part' | 'reference'>[],
  isWholeSuite: boolean,
): Coverage[] {
  const possible = seenIn(planned.map(({ part, reference }) => ({ part, turns: reference.events })));
  const seen = seenIn(
    [...comparisons].map(([{ part }, { expected, agreedTurns }]) => ({
      part,
      turns: agreedTurns.map((turn) => expected.events[turn] ?? []),
    })),
  );
  const partOf = (rule: string, part: Part): Part => (isPartBRule(rule) ? 'B' : part);
  const passed = new Set(
    [...comparisons].flatMap(([{ scenario, part }, { first }]) =>
      first ? [] : scenario.rules.map((rule) => `${partOf(rule, part)} ${rule}`),
    ),
  );
  const tested = new Set(
    planned.flatMap(({ scenario, part }) => scenario.rules.map((rule) => `${partOf(rule, part)} ${rule}`)),
  );
  // A generated game is about whatever happens in it.
  if (isWholeSuite || planned.some(({ scenario }) => scenario.rules.length === 0))
    for (const part of ['A', 'B'] as const) for (const rule of possible[part]) tested.add(`${part} ${rule}`);
  return [...tested].map((key) => {
    const [part, id] = key.split(' ') as [Part, string];
    return { id, part, seen: possible[part].has(id) ? seen[part].has(id) : passed.has(key) };
  });
}

function seenIn(games: { part: Part; turns: RuleEvent[][] }[]): Seen {
  const seen: Seen = { A: new Set(), B: new Set() };
  for (const { part, turns } of games) {
    // A game belongs to Part B only once a ghost or a capsule has really got into it.
    const counts =
      part === 'A' ||
      turns[0]?.some(({ rule, passive }) => !passive && (rule === 'add-ghost' || rule === 'add-capsule'));
    if (counts) for (const events of turns) for (const { rule, passive } of events) if (!passive) seen[part].add(rule);
  }
  for (const rules of Object.values(seen)) {
    if (rules.size > 0) for (const rule of WHOLE_PROGRAM_RULES) rules.add(rule);
    for (const [rule, needed] of Object.entries(NEEDS)) if (!rules.has(needed)) rules.delete(rule);
  }
  return seen;
}
