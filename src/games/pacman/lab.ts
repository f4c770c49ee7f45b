import { pick } from 'es-toolkit';
import type { AddedItem, Constants, Glyphs, Replay, Script, Variants } from '../../../reference/pacman/index.ts';
import { guarded } from '../../kit/turns/guard.ts';
import { type EngineOptions, replay } from './engine.ts';
import { hookNamesOf, replacementsOf } from './extension/hooks.ts';
import type { CourseRule } from './extension/spec.ts';
import { glyphsOf, redrawn } from './glyphs.ts';
import type { Settings } from './settings.ts';

/** This year's lab: all that decides how the reference plays and draws. */
export interface Lab {
  constants: Constants;
  glyphs: Glyphs;
  variants: Variants;
  addedItems: readonly AddedItem[];
  /** Those that a course's module adds or replaces. */
  courseRules: readonly CourseRule[];
}

export function labOf(settings: Settings): Lab {
  const { constants, variants = {}, addedItems = [], extension } = settings;
  return { constants, glyphs: glyphsOf(settings), variants, addedItems, courseRules: extension?.rules ?? [] };
}

export function replayIn(lab: Lab, script: Script, options: EngineOptions = {}): Replay {
  return guardedIn(lab, () => replay(script, engineOptionsOf(lab, options)));
}

/** Further replacements go on top of the course's, as a student's mistake departs from this year's rules. */
export function engineOptionsOf(
  lab: Lab,
  { replacements = [], mendsState, stopAt }: EngineOptions = {},
): EngineOptions {
  const { constants, glyphs, variants, addedItems, courseRules } = lab;
  const own = courseRules.flatMap(replacementsOf);
  return { constants, glyphs, variants, addedItems, replacements: [...own, ...replacements], mendsState, stopAt };
}

/** A mistake may lead to states that the course's hooks were never meant for, and that is no fault of the module. */
export function withMistakes(lab: Lab, mistakes: readonly { amend?(lab: Lab): Lab }[]): Lab {
  if (mistakes.length === 0) return lab;
  const lenient: Lab = { ...lab, courseRules: lab.courseRules.map((rule) => ({ ...rule, isLenient: true })) };
  return mistakes.reduce((sofar, { amend }) => amend?.(sofar) ?? sofar, lenient);
}

/** For work that may run the course's own code, whose failure is never a student's. */
export function guardedIn<Result>({ courseRules }: Lab, action: () => Result): Result {
  return courseRules.length > 0 ? guarded('pacman', action) : action();
}

/**
 * How a transcript may differ from the handout's, constants aside. A change inside a hook is not here: it is found by
 * playing each golden again, so that rewording or reformatting the module leaves them fresh.
 */
export function departuresOf(settings: Settings): object | undefined {
  const { glyphs, variants, addedItems, courseRules } = labOf(settings);
  const departures = [
    ...Object.entries(pick(glyphs, redrawn(glyphs))),
    ...Object.entries(variants).filter(([, isOn]) => isOn),
    ...addedItems.map(({ call, glyph, countsAsFood = false }) => [call, glyph, countsAsFood]),
    ...courseRules.flatMap(({ id, hooks }) => hookNamesOf(hooks).map((hook) => [id, hook])),
  ];
  return departures.length > 0 ? { lab: departures.map((words) => words.join(' ')).sort() } : undefined;
}
