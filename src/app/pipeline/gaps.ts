import { listed, shellWord } from '../../api/words.ts';
import { courseOf } from '../../kit/model/departures.ts';
import { unexercised } from '../../kit/model/exercise.ts';
import { folderArgument } from '../games/assignments.ts';
import type { Plan } from './plan.ts';

/** For staff: the rules that carry points though no game, written or generated, puts them to the test. */
export function gapWarnings({ assignment, scenarios, suite = scenarios, isPartial }: Plan): string[] {
  const { game, settings, shares } = assignment;
  const model = isPartial ? undefined : game.model?.(settings);
  if (!model) return [];
  const { asGraded } = courseOf(model, assignment, suite);
  const played = scenarios.flatMap((scenario) => asGraded(scenario) ?? []);
  const rules = unexercised(model, played).filter((rule) =>
    shares.some(({ id, maxPoints }) => id === rule && maxPoints > 0),
  );
  return rules.length > 0
    ? [
        `No scenario exercises ${listed(rules)}, so a fault there goes unseen. Staff can add what is missing: ${auditCommand(assignment)}`,
      ]
    : [];
}

/** The command that fills the gaps of a course's suite. */
export function auditCommand({ folder }: Pick<Plan['assignment'], 'folder'>): string {
  const course = folderArgument(folder);
  return `grade audit ${shellWord(course)} --save ${shellWord(`${course}/added`)}`;
}
