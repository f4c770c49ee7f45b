import { join } from 'node:path';
import { findName, listed, shellWord } from '../../api/words.ts';
import { ASSIGNMENT_FILE, waivesScenarios } from '../../core/assignment.ts';
import { hiddenName } from '../../core/marking/hidden-name.ts';
import { waivedNames } from '../../core/waiver-names.ts';
import { YamlFile } from '../../core/yaml-file.ts';
import { courseOf } from '../../kit/model/departures.ts';
import { unexercised } from '../../kit/model/exercise.ts';
import { folderArgument } from '../games/assignments.ts';
import type { Plan } from './plan.ts';

/** For staff: what in the assignment may not do what they think. */
export function gapWarnings(plan: Plan): string[] {
  return [...unexercisedWarnings(plan), ...numberedWaiverWarnings(plan)];
}

/** A number passes to another scenario when a hidden one is added or removed, and the waiver would pass with it. */
function numberedWaiverWarnings({ assignment, scenarios, isPartial }: Plan): string[] {
  if (isPartial || !waivesScenarios(assignment)) return [];
  const typed = waivedNames(new YamlFile(join(assignment.folder, ASSIGNMENT_FILE)));
  return scenarios
    .filter(({ hidden }) => hidden)
    .flatMap(({ id, rules: [rule] }, index) => {
      const name = hiddenName(index + 1);
      return findName(name, typed) && id !== name
        ? [
            `"waive" has ${name}, which is ${rule} today. Write that, since the numbers move as hidden scenarios come and go.`,
          ]
        : [];
    });
}

/** The rules that carry points though no game, written or generated, puts them to the test. */
function unexercisedWarnings({ assignment, scenarios, suite = scenarios, isPartial }: Plan): string[] {
  const { game, settings, shares, waive } = assignment;
  const model = isPartial ? undefined : game.model?.(settings);
  if (!model) return [];
  const { asGraded } = courseOf(model, assignment, suite);
  const played = scenarios.flatMap((scenario) => asGraded(scenario) ?? []);
  const rules = unexercised(model, played).filter(
    (rule) => !waive.includes(rule) && shares.some(({ id, maxPoints }) => id === rule && maxPoints > 0),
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
