import type { Constants, GameRuleId } from '../../../reference/pacman/index.ts';
import type { Rule } from '../../api/game.ts';
import type { Settings } from './settings.ts';

export type RuleId = GameRuleId | 'api-signature' | 'memory-safety';
export type Part = 'A' | 'B';
export const PARTS: Part[] = ['A', 'B'];

const STATEMENTS: Record<RuleId, (constants: Constants) => string> = {
  'api-signature': () => 'The given functions keep their names and parameters.',
  'memory-safety': () => 'The program touches only memory that it owns, and has no undefined behaviour.',
  'new-game': () =>
    'NewGame gives a grid of spaces of the size asked for, with score 0, no food and the state onGoing.',
  'end-game': () => 'EndGame frees everything that the game allocated, once.',
  'add-wall': () => 'AddWall works only on an empty cell of the board; otherwise it returns false and changes nothing.',
  'add-food': () =>
    'AddFood works only on an empty cell of the board, and counts the food; otherwise it returns false and changes nothing.',
  'add-pacman': () =>
    'AddPacman works once, on an empty cell of the board; otherwise it returns false and changes nothing.',
  'move-step': () => 'Pacman takes one step and leaves an empty cell behind; on idle he stays.',
  'move-blocked': () => 'A wall or the boundary leaves Pacman where he is.',
  'eat-food': (c) => `Food adds ${c.foodScore} to the score and leaves one food fewer.`,
  'turn-cost': (c) => `Every turn costs ${c.turnCost}, also a blocked, idle, winning or fatal one.`,
  win: () => 'Eating the last food or capsule wins at once, also when it lay under a ghost.',
  'add-ghost': () =>
    'AddGhost works on an empty cell, food or a capsule, and not on a wall, Pacman, a ghost or off the board.',
  'ghost-limit': (c) => `A game takes ${c.maxGhosts} ghosts, and all of them play.`,
  'add-capsule': () =>
    'AddCapsule works on an empty cell (one more food) or on food (the count stays), and nowhere else.',
  'ghost-step': () => 'A ghost takes one step a turn along its heading.',
  'ghost-covers': () => 'Food and capsules survive under a ghost and show again when it leaves.',
  'ghost-order': () => 'Ghosts move one after another, in the order they were added.',
  'ghost-bounce': () => 'A ghost that meets a wall, a ghost or the boundary reverses and steps in the same turn.',
  'ghost-boxed-in': () => 'A ghost that is blocked both ways stays where it is, reversed once.',
  'pacman-meets-ghost': () =>
    'Pacman loses when he steps on a ghost that is not scared, and does not eat what lies under it.',
  'ghost-catches-pacman': () => 'A ghost that is not scared ends the game when it steps on Pacman.',
  'eat-capsule': (c) => `A capsule adds ${c.capsuleScore} to the score, leaves one food fewer and gives power at once.`,
  'scared-look': (c) => `Ghosts show as X from the capsule's turn, and as @ again ${c.capsuleDuration} turns after it.`,
  'scared-pace': () =>
    "Scared ghosts move on the capsule's turn and every second turn after it, then every turn once power ends.",
  'power-length': (c) =>
    `Power lasts for Pacman's next ${c.capsuleDuration} moves, blocked and idle ones too, and ends before the ghosts' move in the last of those turns.`,
  'power-refresh': (c) =>
    `A capsule under power resets the count to ${c.capsuleDuration}, and the ghosts' rhythm goes on unbroken; after power has ended, the rhythm starts afresh.`,
  'eat-ghost': (c) =>
    `Stepping on a scared ghost adds ${c.ghostScore}, removes it, and eats the food or capsule under it.`,
  'scared-ghost-arrives': (c) =>
    `A scared ghost that steps on Pacman is eaten for ${c.ghostScore}; the food on the cell it left stays.`,
};

export const RULES: Rule<Settings>[] = Object.entries(STATEMENTS).map(([id, statement]) => ({
  id,
  statement: (settings) => statement(settings.constants),
}));
