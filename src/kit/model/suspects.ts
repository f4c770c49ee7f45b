import type { Model } from '../../api/model.ts';
import type { Comparison, Suspect, Trial } from '../../api/trial.ts';

/** For a game with no heuristics: a wrong state usually shows in the turn that made it. */
const EARLIER_WEIGHT = 0.5;

/** The rules that may have caused a game's first difference. Never empty for a game that has one. */
export function suspectsIn(model: Model, trial: Trial, comparison: Comparison): Suspect[] {
  const { first, expected } = comparison;
  if (!first) return [];
  if (model.heuristics?.suspects) return model.heuristics.suspects(trial, comparison);
  const here = expected.events[first.turn]?.filter(({ call }) => first.call === undefined || call === first.call) ?? [];
  const suspects = [
    ...here.map((event) => ({ event, weight: 1 })),
    ...expected.events
      .slice(0, first.turn)
      .flat()
      .map((event) => ({ event, weight: EARLIER_WEIGHT, isEarlier: true })),
  ];
  const rule = trial.scenario.rules[0] ?? model.rules[0] ?? '';
  return suspects.length > 0 ? suspects : [{ event: { rule, details: [], passive: false }, weight: 1 }];
}
