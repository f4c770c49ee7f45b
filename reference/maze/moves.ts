import { DIRECTIONS, type Direction, type Grid, neighbour } from './grid.ts';
import {
  CHOICES,
  type Constants,
  type Ground,
  type Player,
  type RuleId,
  type Square,
  squaresOf,
  type World,
} from './world.ts';

/** Which rule decides a step onto a square. No square means off the board. */
export function ruleOfMove(role: Player['role'], target: Square | undefined): RuleId {
  if (target === undefined || target === 'wall') return 'move-blocked';
  if (target === 'enemy') return role === 'human' ? 'human-meets-enemy' : 'enemy-meets-enemy';
  if (target === 'human') return 'enemy-catches-human';
  return target === 'exit' && role === 'human' ? 'exit-ends' : 'move-step';
}

export function legalMoves(squares: Grid<Square>, place: number): Direction[] {
  return DIRECTIONS.filter((direction) => {
    const target = neighbour(squares, place, direction);
    return target !== undefined && squares.cells[target] !== 'wall';
  });
}

/** Returns the rules that fired. */
export function move(world: World, player: Player, direction: Direction, constants: Constants): RuleId[] {
  const target = neighbour(world.ground, player.place, direction);
  const rule = ruleOfMove(player.role, target === undefined ? undefined : squaresOf(world).cells[target]);
  if (target === undefined || rule === 'move-blocked' || rule === 'enemy-meets-enemy') return [rule];
  player.place = target;
  if (rule === 'move-step') return [rule, ...collectTreasure(world, player, constants), ...springTrap(world, player)];
  if (rule !== 'exit-ends') {
    world.state = 'destroyed';
    return [rule];
  }
  world.state = 'escaped';
  player.points += constants.exitPoints;
  return [rule, 'exit-point'];
}

function collectTreasure({ ground }: World, player: Player, { treasurePoints }: Constants): RuleId[] {
  const worths: Partial<Record<Ground, number>> = { treasure: 1, gem: CHOICES.gemWorth, crown: CHOICES.crownWorth };
  const worth = worths[ground.cells[player.place] as Ground];
  if (!worth) return [];
  player.points += worth * treasurePoints;
  ground.cells[player.place] = 'empty';
  return [worth === 1 ? 'treasure-points' : 'step-2-feature', 'treasure-vanishes'];
}

function springTrap(world: World, player: Player): RuleId[] {
  if (player.role !== 'human' || world.ground.cells[player.place] !== 'trap') return [];
  world.lives -= 1;
  if (world.lives === 0) world.state = 'destroyed';
  return ['step-2-feature'];
}
