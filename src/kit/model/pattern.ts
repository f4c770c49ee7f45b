import { intersection, minBy } from 'es-toolkit';
import type { Model } from '../../api/model.ts';
import type { RuleEvent } from '../../api/trace.ts';
import type { Charge, Trial } from '../../api/trial.ts';
import { eventsByStep } from './trial.ts';

/** A pattern is told only if chance would give it this seldom. */
const MOST_CHANCE = 0.001;
/** Something that nearly always holds says nothing. */
const MOST_USUAL = 0.7;

/** What held every time that a charge showed, though often it does not. It completes "only when …". */
export function patternOf(model: Model, { rule, shownBy, struck }: Charge, trials: Trial[]): string | undefined {
  const conditionsIn = (step: RuleEvent[]): string[] =>
    step.flatMap((event) =>
      event.rule === rule
        ? (model.heuristics?.conditions?.(event, step) ?? event.details.map((detail) => `the case is "${detail}"`))
        : [],
    );
  const fires = (step: RuleEvent[]): boolean => step.some((event) => event.rule === rule);
  const failures = [...shownBy].map(([{ scenario, reference }, symptom]) => {
    const end = symptom.kind === 'play' ? symptom.comparison.reach + 2 : 0;
    const steps = eventsByStep(reference).slice(0, end);
    return conditionsIn(
      steps.findLast((step, index) => fires(step) && (struck?.get(scenario.id)?.includes(index) ?? true)) ?? [],
    );
  });
  const firings = trials.flatMap(({ reference }) => eventsByStep(reference).filter(fires).map(conditionsIn));
  const shareOf = (condition: string): number =>
    firings.filter((held) => held.includes(condition)).length / firings.length;
  const rarest = minBy(
    failures.reduce((common, held) => intersection(common, held), failures[0] ?? []),
    shareOf,
  );
  return rarest && shareOf(rarest) <= MOST_USUAL && shareOf(rarest) ** failures.length <= MOST_CHANCE
    ? rarest
    : undefined;
}
