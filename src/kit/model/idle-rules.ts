// A course's rule that never takes effect may have a slip in it. Then the reference is wrong, and the program right.

import type { AssignmentView } from '../../api/assignment.ts';
import type { Examination } from '../../api/examination.ts';
import { type Check, uncheckedRule } from '../../api/findings.ts';
import type { IdleRule, Model } from '../../api/model.ts';
import type { Charge } from '../../api/trial.ts';

/** By the whole suite and the generated games, however few of them this run plays. */
export function idleRulesOf(model: Model, { scenarios, suite = scenarios }: Examination): IdleRule[] {
  function* games(): Generator<unknown> {
    for (const { script } of suite) yield script;
    for (let index = 0; index < model.generated.games; index++) yield model.generate(model.generated.seed, index);
  }
  return model.ownRules?.idleIn(games()) ?? [];
}

function reasonOf({ says }: IdleRule): string {
  return `${says}, so the course's reference may be at fault. Staff must mend the hook, or add a scenario for it.`;
}

/** The charge, left to a person if it may be what an idle rule was meant to do. */
export function doubted(idle: IdleRule[], charge: Charge): Charge {
  const cause = idle.find(({ mayExplain }) =>
    [...charge.shownBy].every(([trial, symptom]) => symptom.kind === 'play' && mayExplain(trial, symptom.comparison)),
  );
  return cause && !charge.isStub ? { ...charge, isPending: true, whyPending: reasonOf(cause) } : charge;
}

/** Nor does a program earn such a rule by doing nothing either. */
export function idleChecks(idle: IdleRule[], { shares }: AssignmentView): Check[] {
  return shares.flatMap(({ id, part }) => {
    const cause = idle.find(({ rule, isWhole }) => rule === id && isWhole);
    return cause ? uncheckedRule(id, part, reasonOf(cause)) : [];
  });
}
