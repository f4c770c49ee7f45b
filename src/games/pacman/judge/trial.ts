import { type Constants, type Replay, replay, type Script } from '../../../../reference/pacman/index.ts';
import type { Scenario } from '../../../api/scenario.ts';
import type { Observation } from '../program/observation.ts';
import type { Part } from '../rules.ts';
import { partOf, sizeOf } from '../script.ts';

/** One game, and what a program did in it. */
export interface Trial {
  scenario: Scenario<Script>;
  /** The scenario's, unless its golden departs from the reference: then as much as comes before that. */
  script: Script;
  part: Part;
  /** The game rules are judged on this. */
  observation: Observation;
  /** The same game under the sanitizers, when they stopped some game and a plain build was used. */
  sanitized?: Observation;
  /** MoveGhosts was left out of each turn. */
  withoutGhosts: boolean;
  reference: Replay;
}

export function trialOf(scenario: Scenario<Script>, observation: Observation, constants: Constants): Trial {
  const { script } = scenario;
  return {
    scenario,
    script,
    part: partOf(script),
    observation,
    withoutGhosts: false,
    reference: replay(script, { constants }),
  };
}

/** A game that no file holds. */
export function scenarioOf(
  script: Script,
  id: string,
  title = 'A generated game plays as the reference does',
): Scenario<Script> {
  return {
    id,
    path: '',
    title,
    rules: [],
    hidden: false,
    scored: true,
    script,
    hash: '',
    warnings: [],
  };
}

export function isGenerated({ scenario }: Trial): boolean {
  return scenario.path === '';
}

export function smallestFirst(trials: Trial[]): Trial[] {
  return trials.toSorted((a, b) => sizeOf(a.script) - sizeOf(b.script));
}
