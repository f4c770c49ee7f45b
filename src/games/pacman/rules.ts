import { inspect } from 'node:util';
import { uniq } from 'es-toolkit';
import {
  type AddedItem,
  type Constants,
  GAME_RULES,
  type GameRuleId,
  type Glyphs,
  HANDOUT_GLYPHS,
  isPartBRule,
  MOST_GHOST_FACTOR,
} from '../../../reference/pacman/index.ts';
import { GraderError } from '../../api/errors.ts';
import type { Rule } from '../../api/game.ts';
import { listed } from '../../api/words.ts';
import { type Sentence, sentenceOf } from '../../kit/turns/spec.ts';
import { sealed } from './extension/sealed.ts';
import type { Extension } from './extension/spec.ts';
import { guardedIn, type Lab, labOf } from './lab.ts';
import type { Settings } from './settings.ts';

export type RuleId = GameRuleId | 'api-signature' | 'memory-safety';
export type Part = 'A' | 'B';
export const PARTS: Part[] = ['A', 'B'];

const STATEMENTS: Record<RuleId, (lab: Lab) => string> = {
  'api-signature': () => 'The given functions keep their names and parameters.',
  'memory-safety': () => 'The program touches only memory that it owns, and has no undefined behaviour.',
  'new-game': () =>
    'NewGame gives a grid of spaces of the size asked for, with score 0, no food and the state onGoing.',
  'end-game': () => 'EndGame frees everything that the game allocated, once.',
  'add-wall': (lab) =>
    `AddWall works only on an empty cell of the board; otherwise it returns false and changes nothing.${drawnAs('wall', 'A wall', lab)}`,
  'add-food': (lab) =>
    `AddFood works only on an empty cell of the board, and counts the food; otherwise it returns false and changes nothing.${drawnAs('food', 'Food', lab)}`,
  'add-pacman': (lab) =>
    `AddPacman works once, on an empty cell of the board; otherwise it returns false and changes nothing.${drawnAs('pacman', 'Pacman', lab)}`,
  'move-step': () => 'Pacman takes one step and leaves an empty cell behind; on idle he stays.',
  'move-blocked': ({ variants }) =>
    variants.wrapAround
      ? 'Pacman leaves by one edge and enters at the opposite one. A wall leaves him where he is, also one across the edge.'
      : 'A wall or the boundary leaves Pacman where he is.',
  'eat-food': ({ constants: c }) => `Food adds ${c.foodScore} to the score and leaves one food fewer.`,
  'turn-cost': ({ constants: c }) => `Every turn costs ${c.turnCost}, also a blocked, idle, winning or fatal one.`,
  win: ({ addedItems }) => {
    const counted = addedItems.filter(({ countsAsFood }) => countsAsFood).map(({ name }) => name.replaceAll('-', ' '));
    return `Eating the last ${listed(['food', 'capsule', ...counted], 'or')} wins at once, also when it lay under a ghost.`;
  },
  'add-ghost': (lab) =>
    `AddGhost works on ${listed(['an empty cell', 'food', 'a capsule', ...lab.addedItems.map(anItem)], 'or')}, and not on a wall, Pacman, a ghost or off the board.${drawnAs('ghost', 'A ghost', lab)}`,
  'ghost-limit': ({ constants: c }) => `A game takes ${c.maxGhosts} ghosts, and all of them play.`,
  'add-capsule': (lab) =>
    `AddCapsule works on an empty cell (one more food) or on food (the count stays), and nowhere else.${drawnAs('capsule', 'A capsule', lab)}`,
  'ghost-step': () => 'A ghost takes one step a turn along its heading.',
  'ghost-covers': ({ addedItems }) =>
    `Food and capsules survive under a ghost and show again when it leaves.${addedItems.map((item) => ` So does ${anItem(item)}.`).join('')}`,
  'ghost-order': () => 'Ghosts move one after another, in the order they were added.',
  'ghost-bounce': ({ variants }) =>
    variants.ghostsWrap
      ? 'A ghost leaves by one edge and enters at the opposite one. One that meets a wall or a ghost, also across the edge, reverses and steps in the same turn.'
      : 'A ghost that meets a wall, a ghost or the boundary reverses and steps in the same turn.',
  'ghost-boxed-in': () => 'A ghost that is blocked both ways stays where it is, reversed once.',
  'pacman-meets-ghost': () =>
    'Pacman loses when he steps on a ghost that is not scared, and does not eat what lies under it.',
  'ghost-catches-pacman': () => 'A ghost that is not scared ends the game when it steps on Pacman.',
  'eat-capsule': ({ constants: c }) =>
    `A capsule adds ${c.capsuleScore} to the score, leaves one food fewer and gives power at once.`,
  'scared-look': ({ constants: c, glyphs }) =>
    `Ghosts show as ${glyphs.scaredGhost} from the capsule's turn, and as ${glyphs.ghost} again ${c.capsuleDuration} turns after it.`,
  'scared-pace': ({ variants }) =>
    variants.fastScaredGhosts
      ? 'Scared ghosts move in every turn, as the others do.'
      : "Scared ghosts move on the capsule's turn and every second turn after it, then every turn once power ends.",
  'power-length': ({ constants: c }) =>
    `Power lasts for Pacman's next ${c.capsuleDuration} moves, blocked and idle ones too, and ends before the ghosts' move in the last of those turns.`,
  'power-refresh': ({ constants: c, variants }) =>
    variants.fastScaredGhosts
      ? `A capsule under power resets the count to ${c.capsuleDuration}.`
      : `A capsule under power resets the count to ${c.capsuleDuration}, and the ghosts' rhythm goes on unbroken; after power has ended, the rhythm starts afresh.`,
  'eat-ghost': ({ constants: c, variants, addedItems }) =>
    `Stepping on a scared ghost adds ${c.ghostScore}, removes it, and eats ${addedItems.length > 0 ? 'what lies' : 'the food or capsule'} under it.${variants.doublingGhostScore ? ` Each further ghost since the last capsule, whoever steps on whom, adds twice as much as the one before, up to ${MOST_GHOST_FACTOR * c.ghostScore}. A capsule under a ghost is eaten after the ghost.` : ''}`,
  'scared-ghost-arrives': ({ constants: c, variants }) =>
    `A scared ghost that steps on Pacman is eaten for ${variants.doublingGhostScore ? 'as much as one that he steps on' : c.ghostScore}; the food on the cell it left stays.`,
};

export const HANDOUT_RULE_IDS = Object.keys(STATEMENTS);

export function rulesOfItem(name: string): string[] {
  return [`add-${name}`, `eat-${name}`];
}

/** Every rule, a course's own among them. */
export function rulesOf(extension: Extension | undefined): Rule<Settings>[] {
  const ids = uniq([...HANDOUT_RULE_IDS, ...(extension?.rules.map(({ id }) => id) ?? [])]);
  return ids.map((id) => ({ id, statement: (settings) => statementOf(id, labOf(settings)) }));
}

/** The rules that can fire in a game. */
export function gameRulesOf(extension: Extension | undefined): string[] {
  const added = extension?.rules.map(({ id }) => id).filter((id) => !HANDOUT_RULE_IDS.includes(id));
  return [...GAME_RULES, ...(added ?? [])];
}

/** A rule of Part A also has a share in Part B. What a course adds is Part B's. */
export function partOfRule(rule: string): 'B' | undefined {
  return isPartBRule(rule) || !HANDOUT_RULE_IDS.includes(rule) ? 'B' : undefined;
}

export function statementOf(id: string, lab: Lab): string {
  const own = lab.courseRules.find((rule) => rule.id === id)?.statement;
  if (own !== undefined) return courseSentence(own, lab);
  const item = lab.addedItems.find(({ name }) => rulesOfItem(name).includes(id));
  return item ? itemStatement(id, item) : STATEMENTS[id as RuleId](lab);
}

export function courseSentence(sentence: Sentence<Constants>, lab: Lab): string {
  const text = guardedIn(lab, () => sentenceOf(sentence, sealed(lab.constants, 'constant')));
  if (typeof text !== 'string' || text.trim() === '')
    throw new GraderError(`pacman: the game's own code gave ${inspect(text)} for a sentence: ${sentence}`);
  return text;
}

/** Such as `a fruit`. */
export function anItem({ name }: Pick<AddedItem, 'name'>): string {
  return `${/^[aeiou]/.test(name) ? 'an' : 'a'} ${name.replaceAll('-', ' ')}`;
}

function itemStatement(id: string, item: AddedItem): string {
  const { call, glyph, countsAsFood } = item;
  if (id.startsWith('eat-'))
    return `Pacman eats ${anItem(item)} that he steps on, for no points${countsAsFood ? ', which leaves one food fewer' : ''}.`;
  return `${call} puts ${anItem(item)} (${glyph}) on an empty cell of the board, and ${countsAsFood ? 'counts it' : 'does not count it'} as food; anywhere else it returns false and changes nothing. Only a ghost can be added on ${anItem(item)}, and ghosts pass over it.`;
}

/** Nothing for the handout's own glyph, which the handout gives. */
function drawnAs(thing: keyof Glyphs, what: string, { glyphs }: Lab): string {
  return glyphs[thing] === HANDOUT_GLYPHS[thing] ? '' : ` ${what} is drawn as '${glyphs[thing]}'.`;
}
