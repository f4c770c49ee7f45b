import { type Constants, RULE_IDS, type RuleId } from '../../../reference/maze/index.ts';
import type { Rule } from '../../api/game.ts';
import { count } from '../../api/words.ts';
import type { Settings } from './settings.ts';

export const PARTS = { basic: 'Step 1', improved: 'Step 2' };

export function partOf(rule: string): string {
  return rule === 'step-2-feature' ? PARTS.improved : PARTS.basic;
}

export function statementOf(rule: RuleId, constants: Constants): string {
  return {
    'board-corners': 'The top left square holds the human at the start, and the bottom right one is the exit.',
    'board-varies': 'Each launch brings a new board.',
    'wall-rate': `Apart from the two corners, a square is a wall ${constants.wallPercent}% of the time.`,
    'treasure-rate': `Of the squares left over, ${constants.treasurePercent}% get a treasure.`,
    'enemy-start': 'An enemy begins neither in a wall nor on the exit.',
    'moves-listed': 'Whoever is to move sees every direction that is not a wall or the edge, and no other.',
    'move-step': 'A legal move goes one square in its direction and leaves nothing behind.',
    'move-blocked': 'Walls and the edge of the board stop every player.',
    'input-case': 'A move may be typed in capitals or small letters.',
    'input-invalid': 'After an answer that is no legal move, the same player is asked again.',
    'treasure-points': `Whoever steps on a treasure gains ${count(constants.treasurePoints, 'point')}.`,
    'treasure-vanishes': 'A treasure can be taken only once.',
    'human-meets-enemy': 'The human may step onto an enemy, and that ends the game.',
    'enemy-catches-human': 'An enemy that steps onto the human ends the game.',
    'enemy-meets-enemy': 'An enemy that steps onto another stays where it was and loses its turn.',
    'exit-ends': 'The game is over once the human steps onto the exit.',
    'exit-point': `The exit is worth ${count(constants.exitPoints, 'point')} to the human.`,
    'final-report': 'The last screen gives the points of the human and of each enemy.',
    'keeps-running': 'Legal play never makes the game crash or hang.',
    'step-2-feature':
      'The game has one improvement: solvable boards, two more kinds of treasure, traps, or a limit on turns or time.',
  }[rule];
}

export const RULES: Rule<Settings>[] = RULE_IDS.map((id) => ({
  id,
  statement: ({ constants }) => statementOf(id, constants),
}));
