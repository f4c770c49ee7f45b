import { uniq } from 'es-toolkit';
import type { Examination } from '../../api/examination.ts';
import { type Check, type Coverage, uncheckedRule } from '../../api/findings.ts';
import type { Model } from '../../api/model.ts';
import type { RuleEvent } from '../../api/trace.ts';
import type { Charge, Comparison, Trial } from '../../api/trial.ts';
import { listed } from '../../api/words.ts';
import type { Inquiry } from './charges.ts';
import { compare } from './compare.ts';
import type { Diagnosis } from './diagnose.ts';
import { stubMistakes } from './stubs.ts';

type Planned = Pick<Trial, 'scenario' | 'part' | 'reference'>;

/** A reference's game is asked about for each submission, and again for each that agrees with it. */
const knownRules = new WeakMap<RuleEvent[][], Set<string>>();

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
      [...comparisons].flatMap(([trial, comparison]) => (trial.part === part ? [agreedEvents(comparison)] : [])),
    );
    const passed = new Set(namedBy(passing));
    const tested = uniq([...namedBy(planned), ...(testsAllThatFires ? possible : [])]);
    return tested.map((id) => ({ id, part, seen: possible.has(id) ? seen.has(id) : passed.has(id) }));
  });
}

/**
 * A rule that a fault kept from showing is lost only where it needs a function that was never written. Otherwise the
 * code for it may well be right, and a person decides.
 */
export function unseenForAPerson(
  { model, stubs }: Inquiry,
  coverage: Coverage[],
  charges: Charge[],
  { mistakes }: Diagnosis,
  planned: Planned[],
  examination: Pick<Examination, 'assignment' | 'isWholeSuite'>,
): { coverage: Coverage[]; pending: Check[] } {
  const unseen = coverage.filter(({ seen }) => !seen);
  if (unseen.length === 0 || stubs.has('NewGame')) return { coverage, pending: [] };
  const unwritten = stubMistakes(mistakes, stubs);
  const ideal = planned.map((game): [Trial, Comparison] => {
    const { script } = game.scenario;
    const played = unwritten.length > 0 ? model.run(script, { mistakes: unwritten }) : game.reference;
    const trial = { ...game, script, observation: { ...played, stderr: '' } };
    return [trial, compare(model, trial, unwritten)];
  });
  const possible = coverageOf(model, new Map(ideal), planned, examination);
  const open = unseen.filter(({ id, part }) =>
    possible.some((other) => other.id === id && other.part === part && other.seen),
  );
  // A rule pays once. Its share in another part is not lost, or held up, for the fault that it has paid for.
  const isPaid = ({ id, part }: Coverage): boolean =>
    charges.some(
      (charge) =>
        charge.rule === id &&
        !charge.isPending &&
        (charge.part === part || coverage.some((other) => other.part === part && other.seen)),
    );
  const hasShare = ({ id, part }: Coverage): boolean =>
    examination.assignment.shares.some((share) => share.id === id && share.part === part);
  const broken = uniq(charges.flatMap(({ rule, isPending }) => (isPending ? [] : rule)));
  const reason = `Games go wrong over ${listed(broken) || 'another rule'} before they can test this. The code for it may be right.`;
  const waiting = open.filter((entry) => !isPaid(entry));
  return {
    coverage: coverage.flatMap((entry) =>
      waiting.includes(entry) ? [] : { ...entry, seen: entry.seen || open.includes(entry) },
    ),
    pending: waiting.filter(hasShare).map(({ id, part }) => uncheckedRule(id, part, reason)),
  };
}

/** The rules that fired, other than passively, in any turn of any game. */
export function activeRules(games: RuleEvent[][][]): Set<string> {
  const rules = new Set<string>();
  for (const game of games) for (const rule of activeRulesIn(game)) rules.add(rule);
  return rules;
}

export function activeRulesIn(game: RuleEvent[][]): Set<string> {
  const known = knownRules.get(game);
  if (known) return known;
  const rules = new Set<string>();
  for (const events of game) for (const { rule, passive } of events) if (!passive) rules.add(rule);
  knownRules.set(game, rules);
  return rules;
}

function agreedEvents({ expected: { events }, agreedTurns }: Comparison): RuleEvent[][] {
  return agreedTurns.length === events.length ? events : agreedTurns.map((turn) => events[turn] ?? []);
}
