import {
  CAPSULE,
  type Cell,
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
} from './world.ts';

export type MoveOutcome = 'idle' | 'blocked' | 'step' | 'food' | 'capsule' | 'killed';

export function movePacman(world: World, direction: Direction): void {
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
  if (rules.blocksPacman(world, to)) {
    fire(world, 'move-blocked', [direction, isOnBoard(world, to) ? 'wall' : 'boundary'], [from, to]);
    return 'blocked';
  }
  world.pacman = to;
  fire(world, 'move-step', [direction], [from, to]);
  const ghost = ghostAt(world, to);
  return ghost ? rules.meetGhost(world, ghost) : rules.eatItem(world, to);
}

export function pacmanTarget(_world: World, from: Cell, direction: Direction): Cell {
  return neighbour(from, direction);
}

export function blocksPacman(world: World, cell: Cell): boolean {
  return !isOnBoard(world, cell) || itemAt(world, cell) === WALL;
}

export function chargeTurn(world: World, outcome: MoveOutcome): void {
  world.score -= world.constants.turnCost;
  fire(world, 'turn-cost', [outcome, world.state]);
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
  world.score += world.constants.ghostScore;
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
  if (item !== FOOD && item !== CAPSULE) return 'step';
  const eaten = item === FOOD ? 'food' : 'capsule';
  if (eaten === 'food') world.rules.eatFood(world, cell);
  else world.rules.eatCapsule(world, cell);
  world.rules.checkWin(world, eaten);
  return eaten;
}

export function eatFood(world: World, cell: Cell): void {
  putItem(world, cell, EMPTY);
  world.score += world.constants.foodScore;
  world.foodCount--;
  fire(world, 'eat-food', [], [cell]);
}

export function eatCapsule(world: World, cell: Cell): void {
  putItem(world, cell, EMPTY);
  world.score += world.constants.capsuleScore;
  world.foodCount--;
  fire(world, 'eat-capsule', [], [cell]);
  if (world.power > 0) world.rules.refreshPower(world);
  else world.rules.grantPower(world);
}

export function checkWin(world: World, eaten: 'food' | 'capsule'): void {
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
