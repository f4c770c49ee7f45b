import { draw, ghostGlyph } from './display-rules.ts';
import * as ghostRules from './ghost-rules.ts';
import * as pacmanRules from './pacman-rules.ts';
import * as setupRules from './setup-rules.ts';

/** Rules call each other through `world.rules`, so any one of them can be replaced from outside. */
export const HANDOUT_RULES = { ...setupRules, ...pacmanRules, ...ghostRules, draw, ghostGlyph };

export type Rules = typeof HANDOUT_RULES;

/** Called once a game with the rules it builds on, so it may keep state of its own in a closure. */
export type Replacement = (base: Rules) => Partial<Rules>;

export function rulesWith(replacements: readonly Replacement[]): Rules {
  let rules = HANDOUT_RULES;
  for (const replace of replacements) rules = Object.assign({}, rules, replace(rules));
  return rules;
}
