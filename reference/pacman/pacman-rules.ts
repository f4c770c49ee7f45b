import { MOST_GHOST_FACTOR } from './variants.ts';
import {
  type AddedItem,
  CAPSULE,
  type Cell,
  type CourseName,
  type Direction,
  EMPTY,
  FOOD,
  fire,
  firePassive,
  type Ghost,
  ghostAt,
  isOnBoard,
  itemAt,
  itemName,
  neighbour,
  putItem,
  WALL,
  type World,
  wrapped,
} from './world.ts';

export type MoveOutcome = 'idle' | 'blocked' | 'step' | 'food' | 'capsule' | 'killed' | CourseName;

export function movePacman(world: World, direction: Direction): void {
  world.turn++;
  const outcome = world.rules.tryPacmanMove(world, direction);
  world.rules.chargeTurn(world, outcome);
  world.rules.countDownPower(world, outcome);
}

export function tryPacmanMove(world: World, direction: Direction): MoveOutcome {
  const { rules, pacman: from } = world;
  if (!from) return 'idle';
  if (direction === 'idle') {
    firePassive(world, 'move-step', ['idle'], [from]);
    return 'idle';
  }
  const to = rules.pacmanTarget(world, from, direction);
  const wraps = world.variants.wrapAround && !isOnBoard(world, neighbour(from, direction));
  if (rules.blocksPacman(world, to)) {
    const obstacle = isOnBoard(world, to) ? 'wall' : 'boundary';
    fire(world, 'move-blocked', wraps ? [direction, obstacle, 'wraps'] : [direction, obstacle], [from, to]);
    return 'blocked';
  }
  if (wraps) fire(world, 'move-blocked', [direction, 'boundary', 'wraps'], [from, to]);
  world.pacman = to;
  fire(world, 'move-step', [direction], [from, to]);
  const ghost = ghostAt(world, to);
  return ghost ? rules.meetGhost(world, ghost) : rules.eatItem(world, to);
}

export function pacmanTarget(world: World, from: Cell, direction: Direction): Cell {
  const to = neighbour(from, direction);
  return world.variants.wrapAround ? wrapped(world, to) : to;
}

export function blocksPacman(world: World, cell: Cell): boolean {
  return !isOnBoard(world, cell) || itemAt(world, cell) === WALL;
}

export function costOfTurn(world: World, _outcome: MoveOutcome): number {
  return world.constants.turnCost;
}

export function chargeTurn(world: World, outcome: MoveOutcome): void {
  world.score -= world.rules.costOfTurn(world, outcome);
  fire(world, 'turn-cost', [outcome, world.state]);
}

/** What `food`, a `capsule`, a `ghost` or an added item is worth just now. */
export function scoreFor(world: World, eaten: string): number {
  const { foodScore, capsuleScore, ghostScore } = world.constants;
  if (eaten === 'ghost') return ghostScore * world.rules.ghostFactor(world);
  return eaten === 'food' ? foodScore : eaten === 'capsule' ? capsuleScore : 0;
}

export function ghostFactor(world: World): number {
  if (!world.variants.doublingGhostScore) return 1;
  const sinceCapsule = world.eaten.slice(world.eaten.lastIndexOf('capsule') + 1);
  const factor = Math.min(2 ** sinceCapsule.filter((eaten) => eaten === 'ghost').length, MOST_GHOST_FACTOR);
  if (factor > 1) fire(world, 'eat-ghost', [`times-${factor}`]);
  return factor;
}

export function collect(world: World, eaten: string): void {
  world.score += world.rules.scoreFor(world, eaten);
  world.eaten = [...world.eaten, eaten];
}

export function meetGhost(world: World, ghost: Ghost): MoveOutcome {
  if (world.power === 1) fire(world, powerRule(world), ['last-bite'], [ghost.at]);
  return world.rules.canEatGhost(world) ? world.rules.eatGhost(world, ghost) : world.rules.dieOnGhost(world, ghost);
}

export function canEatGhost(world: World): boolean {
  return world.power > 0;
}

export function dieOnGhost(world: World, ghost: Ghost): MoveOutcome {
  world.state = 'losing';
  fire(world, 'pacman-meets-ghost', [itemName(world, ghost.at)], [ghost.at]);
  return 'killed';
}

export function eatGhost(world: World, ghost: Ghost): MoveOutcome {
  world.rules.collect(world, 'ghost');
  world.rules.removeGhost(world, ghost);
  fire(world, 'eat-ghost', [itemName(world, ghost.at)], [ghost.at]);
  return world.rules.eatItemUnderGhost(world, ghost.at);
}

export function removeGhost(world: World, ghost: Ghost): void {
  world.ghosts = world.ghosts.filter((other) => other !== ghost);
}

export function eatItemUnderGhost(world: World, cell: Cell): MoveOutcome {
  return world.rules.eatItem(world, cell);
}

export function eatItem(world: World, cell: Cell): MoveOutcome {
  const item = itemAt(world, cell);
  const added = world.addedItems.find(({ name }) => name === item);
  if (added) return world.rules.eatAddedItem(world, cell, added);
  if (item !== FOOD && item !== CAPSULE) return 'step';
  const eaten = item === FOOD ? 'food' : 'capsule';
  if (eaten === 'food') world.rules.eatFood(world, cell);
  else world.rules.eatCapsule(world, cell);
  world.rules.checkWin(world, eaten);
  return eaten;
}

export function eatFood(world: World, cell: Cell): void {
  putItem(world, cell, EMPTY);
  world.rules.collect(world, 'food');
  world.foodCount--;
  fire(world, 'eat-food', [], [cell]);
}

export function eatCapsule(world: World, cell: Cell): void {
  putItem(world, cell, EMPTY);
  world.rules.collect(world, 'capsule');
  world.foodCount--;
  fire(world, 'eat-capsule', [], [cell]);
  if (world.power > 0) world.rules.refreshPower(world);
  else world.rules.grantPower(world);
}

export function eatAddedItem(world: World, cell: Cell, { name, countsAsFood }: AddedItem): MoveOutcome {
  putItem(world, cell, EMPTY);
  world.rules.collect(world, name);
  fire(world, `eat-${name}`, [], [cell]);
  if (countsAsFood) {
    world.foodCount--;
    world.rules.checkWin(world, name);
  }
  return name;
}

export function checkWin(world: World, eaten: 'food' | 'capsule' | CourseName): void {
  if (world.foodCount !== 0) {
    firePassive(world, 'win', ['not-yet']);
    return;
  }
  world.state = 'winning';
  fire(world, 'win', [eaten]);
}

export function grantPower(world: World): void {
  if (world.hasHadPower) firePassive(world, 'power-refresh', ['afresh']);
  world.hasHadPower = true;
  world.power = world.constants.capsuleDuration;
  world.refreshed = false;
  world.ghostsRestNext = false;
}

/** The ghosts' rhythm of moving and resting goes on unbroken. */
export function refreshPower(world: World): void {
  fire(world, 'power-refresh', ['eaten', world.ghostsRestNext ? 'on-rest' : 'on-move']);
  world.power = world.constants.capsuleDuration;
  world.refreshed = true;
}

/** The capsule's own turn does not count; every later one does, right after Pacman's move. */
export function countDownPower(world: World, outcome: MoveOutcome): void {
  if (world.power === 0 || outcome === 'capsule') return;
  world.power--;
  if (world.ghosts.length === 0) return;
  if (world.power > 0) firePassive(world, powerRule(world), ['counts', `left-${world.power}`, outcome]);
  else fire(world, powerRule(world), ['ends', outcome]);
  if (world.power === 0) fire(world, 'scared-look', ['ends', outcome]);
}

function powerRule(world: World): 'power-refresh' | 'power-length' {
  return world.refreshed ? 'power-refresh' : 'power-length';
}
