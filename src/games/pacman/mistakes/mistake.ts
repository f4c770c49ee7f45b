import { pascalCase } from 'es-toolkit';
import type { Constants, Replacement, RuleEvent, Variants } from '../../../../reference/pacman/index.ts';
import type { Mistake } from '../../../api/model.ts';
import type { Lab } from '../lab.ts';

/** A mistake, before an assignment's constants are known. */
export interface CatalogueEntry {
  /** `rule/name`. */
  id: string;
  rule: RuleEvent['rule'];
  /** For the student: what their program does, and what it should do. It must hold if their constants are wrong too. */
  says(constants: Constants, lab: Lab): string;
  replace: Replacement;
  /** The lab that the program plays, where that is another: last year's, say. */
  amend?(lab: Lab): Lab;
  /** Whether it is a mistake in this year's lab, and one that a game can show. By default it is. */
  applies?(lab: Lab): boolean;
  stubOf?: string;
}

export interface KnownMistake extends Mistake, Pick<CatalogueEntry, 'replace' | 'amend'> {}

export function mistake(
  rule: CatalogueEntry['rule'],
  name: string,
  says: string | CatalogueEntry['says'],
  replace: Replacement,
): CatalogueEntry {
  return { id: `${rule}/${name}`, rule, says: typeof says === 'string' ? () => says : says, replace };
}

/** What a function would do if it had never been written. One with a slip in it may do the same. */
export function stub(stubOf: string, ...entry: Parameters<typeof mistake>): CatalogueEntry {
  return { ...mistake(...entry), stubOf };
}

/** A program that keeps every rule of some other lab. */
export function otherLab(
  rule: CatalogueEntry['rule'],
  name: string,
  says: string | CatalogueEntry['says'],
  amend: (lab: Lab) => Lab,
): CatalogueEntry {
  return { ...mistake(rule, name, says, () => ({})), amend };
}

export function onlyIf(applies: (lab: Lab) => unknown, entry: CatalogueEntry): CatalogueEntry {
  return { ...entry, applies: (lab) => Boolean(applies(lab)) && (entry.applies?.(lab) ?? true) };
}

/** For a mistake that this variant makes right, or leaves no way to make. */
export function unless(variant: keyof Variants, entry: CatalogueEntry): CatalogueEntry {
  return onlyIf(({ variants }) => !variants[variant], entry);
}

export function known({ id, rule, says, replace, amend, stubOf }: CatalogueEntry, lab: Lab): KnownMistake {
  const isInSetup = rule === 'new-game' || rule.startsWith('add-');
  const inside = stubOf ?? (isInSetup ? pascalCase(rule) : undefined);
  return {
    id,
    rule,
    explanation: says(lab.constants, lab),
    replace,
    amend,
    stubOf,
    isStub: stubOf !== undefined,
    inside,
    isInSetup,
    isOtherRules: amend !== undefined,
  };
}
