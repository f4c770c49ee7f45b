import { uniq } from 'es-toolkit';
import type { Examination } from '../../api/examination.ts';
import type { Coverage } from '../../api/findings.ts';
import type { Model } from '../../api/model.ts';
import type { RuleEvent } from '../../api/trace.ts';
import type { Comparison, Trial } from '../../api/trial.ts';

type Planned = Pick<Trial, 'scenario' | 'part' | 'reference'>;

/**
 * Whether each rule's event was really seen in the program: in a turn that agreed with the reference, and not merely
 * as a refusal. Of a rule that these games never show in that way, a passing scenario is evidence enough.
 */
export function coverageOf(
  model: Model,
  comparisons: Map<Trial, Comparison>,
  planned: Planned[],
  { assignment, isWholeSuite }: Pick<Examination, 'assignment' | 'isWholeSuite'>,
): Coverage[] {
  const passing = [...comparisons].flatMap(([trial, { first }]) => (first ? [] : [trial]));
  // A generated game is about whatever happens in it.
  const testsAllThatFires = isWholeSuite || planned.some(({ scenario }) => scenario.rules.length === 0);
  return assignment.parts.flatMap((part) => {
    const shownIn = (games: RuleEvent[][][]): Set<string> =>
      model.heuristics?.rulesShown?.(games, part) ?? activeRules(games);
    const namedBy = (games: Planned[]): string[] =>
      games.flatMap((game) => game.scenario.rules.filter((rule) => (model.partOfRule?.(rule) ?? game.part) === part));
    const possible = shownIn(planned.flatMap((game) => (game.part === part ? [game.reference.events] : [])));
    const seen = shownIn(
      [...comparisons].flatMap(([trial, { expected, agreedTurns }]) =>
        trial.part === part ? [agreedTurns.map((turn) => expected.events[turn] ?? [])] : [],
      ),
    );
    const passed = new Set(namedBy(passing));
    const tested = uniq([...namedBy(planned), ...(testsAllThatFires ? possible : [])]);
    return tested.map((id) => ({ id, part, seen: possible.has(id) ? seen.has(id) : passed.has(id) }));
  });
}

/** The rules that fired, other than passively, in any turn of any game. */
export function activeRules(games: RuleEvent[][][]): Set<string> {
  const rules = new Set<string>();
  for (const turns of games)
    for (const events of turns) for (const { rule, passive } of events) if (!passive) rules.add(rule);
  return rules;
}
