import {
  type AddedItem,
  CAPSULE,
  type Cell,
  type Direction,
  FOOD,
  fire,
  firePassive,
  isEdible,
  itemAt,
  itemName,
  occupant,
  putItem,
  WALL,
  type World,
} from './world.ts';

export function newGame(world: World): void {
  world.score = 0;
  world.foodCount = 0;
  world.state = 'onGoing';
  fire(world, 'new-game', []);
}

export function acceptsWall(world: World, cell: Cell): boolean {
  return occupant(world, cell) === 'empty';
}

export function addWall(world: World, cell: Cell): boolean {
  if (!decide(world, 'add-wall', cell, world.rules.acceptsWall(world, cell))) return false;
  putItem(world, cell, WALL);
  return true;
}

export function acceptsFood(world: World, cell: Cell): boolean {
  return occupant(world, cell) === 'empty';
}

export function addFood(world: World, cell: Cell): boolean {
  if (!decide(world, 'add-food', cell, world.rules.acceptsFood(world, cell))) return false;
  putItem(world, cell, FOOD);
  world.foodCount++;
  return true;
}

export function acceptsPacman(world: World, cell: Cell): boolean {
  return occupant(world, cell) === 'empty' && !world.pacman;
}

export function addPacman(world: World, cell: Cell): boolean {
  if (!decide(world, 'add-pacman', cell, world.rules.acceptsPacman(world, cell))) return false;
  world.pacman = cell;
  return true;
}

export function acceptsCapsule(world: World, cell: Cell): boolean {
  const found = occupant(world, cell);
  return found === 'empty' || found === 'food';
}

export function addCapsule(world: World, cell: Cell): boolean {
  if (!decide(world, 'add-capsule', cell, world.rules.acceptsCapsule(world, cell))) return false;
  if (itemAt(world, cell) !== FOOD) world.foodCount++;
  putItem(world, cell, CAPSULE);
  return true;
}

export function acceptsItem(world: World, cell: Cell, _item: AddedItem): boolean {
  return occupant(world, cell) === 'empty';
}

export function addItem(world: World, cell: Cell, item: AddedItem): boolean {
  if (!decide(world, `add-${item.name}`, cell, world.rules.acceptsItem(world, cell, item))) return false;
  putItem(world, cell, item.name);
  if (item.countsAsFood) world.foodCount++;
  return true;
}

export function acceptsGhost(world: World, cell: Cell): boolean {
  const found = occupant(world, cell);
  return found === 'empty' || (found === itemName(world, cell) && isEdible(world, cell));
}

export function hasRoomForGhost(world: World): boolean {
  return world.ghosts.length < world.constants.maxGhosts;
}

export function addGhost(world: World, cell: Cell, heading: Direction): boolean {
  if (!world.rules.hasRoomForGhost(world)) {
    firePassive(world, 'ghost-limit', ['beyond'], [cell]);
    return false;
  }
  if (!decide(world, 'add-ghost', cell, world.rules.acceptsGhost(world, cell))) return false;
  world.ghosts.push({ at: cell, heading, lastMove: undefined });
  if (world.ghosts.length === world.constants.maxGhosts) fire(world, 'ghost-limit', ['last'], [cell]);
  return true;
}

function decide(world: World, rule: string, cell: Cell, accepted: boolean): boolean {
  const found = occupant(world, cell);
  const details = found === 'ghost' ? [found, `over-${itemName(world, cell)}`] : [found];
  if (accepted) fire(world, rule, details, [cell]);
  else firePassive(world, rule, details, [cell]);
  return accepted;
}
