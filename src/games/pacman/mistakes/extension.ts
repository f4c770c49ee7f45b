// The mistakes of a course's module: its own, and those that follow from any change without its author's help.
import { uniqBy, upperFirst } from 'es-toolkit';
import { hookNamesOf } from '../extension/hooks.ts';
import type { CourseRule, PacmanHooks } from '../extension/spec.ts';
import type { Lab } from '../lab.ts';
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
