import type { Model } from '../../api/model.ts';
import type { Comparison, Suspect, Trial } from '../../api/trial.ts';

/** The rules that may have caused a game's first difference. Never empty for a game that has one. */
export function suspectsIn(model: Model, trial: Trial, comparison: Comparison): Suspect[] {
  const { first, expected } = comparison;
  if (!first) return [];
  if (model.heuristics?.suspects) return model.heuristics.suspects(trial, comparison);
  const here = expected.events[first.turn]?.filter(({ call }) => first.call === undefined || call === first.call) ?? [];
  // Without knowledge of the game, an earlier rule is suspect only where none fired: the last one that did.
  const events =
    here.length > 0
      ? here
      : expected.events
          .slice(0, first.turn + 1)
          .flat()
          .slice(-1);
  if (events.length === 0) events.push({ rule: model.rules[0] ?? '', details: [], passive: false });
  return events.map((event) => ({ event, weight: 1 }));
}
