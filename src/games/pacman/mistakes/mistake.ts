import { pascalCase } from 'es-toolkit';
import type { Constants, GameRuleId, Replacement } from '../../../../reference/pacman/index.ts';
import type { Mistake } from '../../../api/model.ts';

/** A mistake, before an assignment's constants are known. */
export interface CatalogueEntry {
  /** `rule/name`. */
  id: string;
  rule: GameRuleId;
  /** For the student: what their program does, and what it should do. */
  says(constants: Constants): string;
  replace: Replacement;
  stubOf?: string;
}

export interface KnownMistake extends Mistake {
  replace: Replacement;
}

export function mistake(
  rule: GameRuleId,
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

export function known({ id, rule, says, replace, stubOf }: CatalogueEntry, constants: Constants): KnownMistake {
  const isInSetup = rule === 'new-game' || rule.startsWith('add-');
  const inside = stubOf ?? (isInSetup ? pascalCase(rule) : undefined);
  return { id, rule, explanation: says(constants), replace, stubOf, isStub: stubOf !== undefined, inside, isInSetup };
}
