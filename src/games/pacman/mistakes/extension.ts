// The mistakes of a course's module: its own, and those that follow from any change without its author's help.
import { constantCase, omit, uniq, uniqBy, upperFirst } from 'es-toolkit';
import { HANDOUT_CONSTANTS } from '../../../../reference/pacman/index.ts';
import { changeOf } from '../../../kit/model/compare.ts';
import { hookNamesOf } from '../extension/hooks.ts';
import type { CourseRule, PacmanHooks } from '../extension/spec.ts';
import type { Lab } from '../lab.ts';
import type { PacmanComparison, PacmanTrial } from '../model/trace.ts';
import { anItem, courseSentence, HANDOUT_RULE_IDS, statementOf } from '../rules.ts';
import { itemMistakes } from './items.ts';
import { type CatalogueEntry, otherLab } from './mistake.ts';

export function extensionMistakes(lab: Lab): CatalogueEntry[] {
  const own = lab.courseRules.flatMap((rule) =>
    rule.mistakes.map(({ name, says, hooks }) =>
      withHooks(rule, name, courseSentence(says, lab), { ...rule.hooks, ...hooks }),
    ),
  );
  const automatic = [...lab.courseRules.flatMap((rule) => notMade(rule, lab)), ...lab.addedItems.flatMap(itemMistakes)];
  return uniqBy([...own, ...automatic], ({ id }) => id);
}

function notMade(rule: CourseRule, lab: Lab): CatalogueEntry[] {
  if (hookNamesOf(rule.hooks).length === 0) return [];
  const statement = statementOf(rule.id, lab);
  const item = lab.addedItems.find(({ name }) => rule.id === `eat-${name}`);
  const seen = item
    ? `${upperFirst(anItem(item))} is eaten, but nothing comes of it.`
    : HANDOUT_RULE_IDS.includes(rule.id)
      ? 'The program plays this rule as it was before the course changed it.'
      : 'The program plays as if this rule were not there.';
  return [withHooks(rule, 'not-made', `${seen} The rule: ${statement}`, {})];
}

function withHooks({ id }: CourseRule, name: string, says: string, hooks: PacmanHooks): CatalogueEntry {
  return otherLab(id, name, says, (lab) => ({
    ...lab,
    courseRules: lab.courseRules.map((rule) => (rule.id === id ? { ...rule, hooks, isLenient: false } : rule)),
  }));
}

/** A constant of the module that is one off, or off by what the score is. The rule whose statement gives it pays. */
export function fittedConstants(
  { observation }: PacmanTrial,
  { first, expected }: PacmanComparison,
  lab: Lab,
): CatalogueEntry[] {
  if (first?.kind !== 'frame' || first.turn === 0) return [];
  const extra = changeOf(observation.frames, first.turn, 'score') - changeOf(expected.frames, first.turn, 'score');
  const constants: [string, number][] = Object.entries(omit(lab.constants, Object.keys(HANDOUT_CONSTANTS) as never[]));
  return constants.flatMap(([name, right]) => {
    const rule = lab.courseRules.find(
      ({ id }) => statementOf(id, lab) !== statementOf(id, withConstant(lab, name, right + 1)),
    );
    const values = uniq([right + extra, right - extra, right + 1, right - 1]).filter(
      (value) => value !== right && value > 0,
    );
    return rule
      ? values.map((value) =>
          otherLab(
            rule.id,
            `${name}-is-${value}`,
            `The program plays as if ${constantCase(name)} were ${value}; it should be ${right}.`,
            (other) => withConstant(other, name, value),
          ),
        )
      : [];
  });
}

function withConstant(lab: Lab, name: string, value: number): Lab {
  return { ...lab, constants: { ...lab.constants, [name]: value } };
}
