import type { AssignmentView } from '../../api/assignment.ts';
import type { Model } from '../../api/model.ts';
import { isGenerated } from '../../api/scenario.ts';
import type { Charge, Trial } from '../../api/trial.ts';
import { chargesOf } from './charges.ts';
import { departureOf } from './departures.ts';
import { type Diagnosis, diagnose } from './diagnose.ts';

/** Turns the scored trials into charges. `departing` are those whose golden is not what the reference gives. */
export function blame(
  model: Model,
  trials: Trial[],
  assignment: AssignmentView,
): { diagnosis: Diagnosis; charges: Charge[]; departing: Trial[] } {
  const departures = trials.map((trial) => departureOf(model, trial));
  const departing = trials.filter((_, index) => departures[index]);
  const judged = trials.flatMap((trial, index) => (departures[index] ? (departures[index].agreed ?? []) : trial));
  const diagnosis = diagnose(model, judged);
  // Generated games follow the reference. Where the course's goldens change a rule, those games alone cannot break it.
  const isOverruled = ({ rule, shownBy }: Charge): boolean =>
    departing.some(({ scenario }) => scenario.rules.includes(rule)) &&
    [...shownBy.keys()].every(({ scenario }) => isGenerated(scenario));
  const charges = chargesOf(model, judged, diagnosis, assignment).filter((charge) => !isOverruled(charge));
  return { diagnosis, departing, charges: [...charges, ...departures.flatMap((departure) => departure?.charge ?? [])] };
}
