// What a student's name for a hidden scenario means, as far as the assignment alone can tell.

import { uniq } from 'es-toolkit';
import type { Script } from '../../../reference/maze/index.ts';
import { UsageError } from '../../api/errors.ts';
import type { Scenario } from '../../api/scenario.ts';
import { count, listed } from '../../api/words.ts';
import { hasOwnGame } from '../../core/assignment.ts';
import { aliasesByCheck } from '../../core/marking/redact.ts';
import { isPlayable } from '../../games/maze/report/checks.ts';
import { courseOf } from '../../kit/model/departures.ts';
import type { Plan } from '../pipeline/plan.ts';

type Suite = Pick<Plan, 'assignment' | 'scenarios'>;

interface Planned extends Pick<Scenario, 'id' | 'hidden' | 'rules'> {
  scenario: Scenario;
}

const NUMBERED = /^hidden\/\d+$/;
const HASHED = /^hidden-[0-9a-f]{6}$/;
const BY_STUDENT = 'Look it up in their own report, with --results <folder> --student <name>.';

export function isHiddenName(name: string): boolean {
  return NUMBERED.test(name) || HASHED.test(name);
}

/** Only where it is the same for every student who was graded by the whole of this suite. */
export function hiddenInSuite(name: string, plan: Suite): { scenario: Scenario; remark: string } {
  const { assignment, scenarios } = plan;
  const hidden = scenarios.filter((scenario) => scenario.hidden);
  if (hidden.length === 0)
    throw new UsageError(
      `${name} stands for a hidden scenario, and this assignment has none. Staff can look it up, with --assignment and the course's own folder.`,
    );
  if (HASHED.test(name)) {
    const scenario = hidden.find(({ rules }) => rules.includes(name));
    if (!scenario) throw new UsageError(`no hidden scenario here is ${name}; it may have been renamed or removed`);
    return { scenario, remark: `${name} is ${scenario.id}.` };
  }
  if (hasOwnGame(assignment))
    throw new UsageError(`in a course's own game, ${name} may differ from student to student. ${BY_STUDENT}`);
  const aliases = [...aliasesByCheck({ checks: plannedChecks(plan) })];
  const meant = aliases.flatMap(([check, alias]) => (alias === name ? [check] : []));
  const [first] = meant;
  if (!first) {
    const shared = `${count(uniq(aliases.map(([, alias]) => alias)).length, 'hidden name is', 'hidden names are')} the same for everyone, and ${name} is not among them`;
    const isOpenEnded = assignment.game.model !== undefined;
    throw new UsageError(isOpenEnded ? `${shared}. Later ones follow a student's faults. ${BY_STUDENT}` : shared);
  }
  refuseSeveral(name, meant);
  return {
    scenario: first.scenario,
    remark: `${name} is ${first.id}, in a report on the whole suite as it is today.`,
  };
}

/** The rule stands beside the name in the student's report, so it tells them apart. */
export function refuseSeveral(name: string, checks: Pick<Planned, 'id' | 'rules'>[]): void {
  if (uniq(checks.map(({ id }) => id)).length < 2) return;
  const each = uniq(checks.map(({ id, rules }) => `${id} (under ${listed(rules)})`));
  throw new UsageError(`${name} stands for ${listed(each)}. Show the one that is meant by its own name.`);
}

/** The checks that a built-in game makes of every program, in their order. Those that follow from faults come after. */
function plannedChecks({ assignment, scenarios }: Suite): Planned[] {
  const { game, settings } = assignment;
  const checkOf = (scenario: Scenario): Planned => ({ ...scenario, scenario });
  if (game.recorded) return scenarios.map(checkOf);
  const model = game.model?.(settings);
  if (model) return scenarios.filter(courseOf(model, assignment, scenarios).asGraded).map(checkOf);
  return (scenarios as Scenario<Script>[])
    .filter(isPlayable)
    .flatMap((scenario) => scenario.rules.map((rule) => ({ ...checkOf(scenario), rules: [rule] })));
}
