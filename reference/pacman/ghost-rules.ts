import {
  type Cell,
  type Direction,
  fire,
  firePassive,
  type Ghost,
  ghostAt,
  ghostStep,
  isEdible,
  isOnBoard,
  itemAt,
  itemName,
  neighbour,
  OPPOSITE,
  occupant,
  sameCell,
  WALL,
  type World,
} from './world.ts';

export function moveGhosts(world: World): void {
  const { rules } = world;
  if (rules.ghostsRest(world)) return;
  const before = world.ghosts.map((ghost) => ghost.at);
  if (before.length === world.constants.maxGhosts) fire(world, 'ghost-limit', ['all-play']);
  for (const ghost of rules.ghostOrder(world)) {
    if (world.state === 'losing' && !rules.ghostsMoveAfterKill()) return;
    if (orderMatters(world, ghost, before)) fire(world, 'ghost-order', [], [ghost.at]);
    rules.moveGhost(world, ghost);
  }
}

export function ghostsRest(world: World): boolean {
  if (world.power === 0) return false;
  const resting = world.ghostsRestNext && !world.variants.fastScaredGhosts;
  world.ghostsRestNext = !world.ghostsRestNext;
  if (world.ghosts.length > 0) fire(world, 'scared-pace', [resting ? 'rest' : 'move']);
  return resting;
}

export function ghostOrder(world: World): Ghost[] {
  return [...world.ghosts];
}

/** The handout leaves this open. The course's example program moves them. */
export function ghostsMoveAfterKill(): boolean {
  return true;
}

export function moveGhost(world: World, ghost: Ghost): void {
  const ahead = world.rules.ghostTarget(world, ghost);
  if (ghost.lastMove === 'boxed-in') fire(world, 'ghost-boxed-in', ['afterwards'], [ghost.at, ahead]);
  if (ghost.lastMove === 'bounce')
    firePassive(world, 'ghost-bounce', ['afterwards', `going-${ghost.heading}`], [ghost.at, ahead]);
  if (world.rules.blocksGhost(world, ahead)) {
    world.rules.bounce(world, ghost, ahead);
    return;
  }
  if (world.variants.ghostsWrap && !isOnBoard(world, neighbour(ghost.at, ghost.heading)))
    fire(world, 'ghost-bounce', [ghost.heading, 'boundary', 'wraps'], [ghost.at, ahead]);
  ghost.lastMove = 'step';
  fire(world, 'ghost-step', [ghost.heading], [ghost.at, ahead]);
  world.rules.stepGhost(world, ghost, ahead);
}

export function ghostTarget(world: World, ghost: Ghost): Cell {
  return ghostStep(world, ghost.at, ghost.heading);
}

export function blocksGhost(world: World, cell: Cell): boolean {
  return !isOnBoard(world, cell) || itemAt(world, cell) === WALL || ghostAt(world, cell) !== undefined;
}

export function bounce(world: World, ghost: Ghost, obstacle: Cell): void {
  const met = [ghost.heading, occupant(world, obstacle)];
  ghost.heading = world.rules.headingWhenBlocked(world, ghost);
  const behind = world.rules.ghostTarget(world, ghost);
  if (world.rules.blocksRetreat(world, behind)) {
    fire(world, 'ghost-boxed-in', [...met, `then-${occupant(world, behind)}`], [ghost.at, behind]);
    world.rules.stayBoxedIn(world, ghost);
    return;
  }
  ghost.lastMove = 'bounce';
  fire(world, 'ghost-bounce', met, [ghost.at, behind, obstacle]);
  world.rules.stepGhost(world, ghost, behind);
}

export function headingWhenBlocked(_world: World, ghost: Ghost): Direction {
  return OPPOSITE[ghost.heading];
}

export function blocksRetreat(world: World, cell: Cell): boolean {
  return world.rules.blocksGhost(world, cell);
}

export function stayBoxedIn(_world: World, ghost: Ghost): void {
  ghost.lastMove = 'boxed-in';
}

export function stepGhost(world: World, ghost: Ghost, to: Cell): void {
  world.rules.uncover(world, ghost);
  ghost.at = to;
  if (isEdible(world, to)) firePassive(world, 'ghost-covers', ['cover', itemName(world, to)], [to]);
  if (sameCell(world.pacman, to)) world.rules.reachPacman(world, ghost);
}

/** Items lie in a layer of their own, so nothing has to be put back. */
export function uncover(world: World, ghost: Ghost): void {
  if (!isEdible(world, ghost.at)) return;
  fire(world, 'ghost-covers', ['uncover', itemName(world, ghost.at), ghost.heading], [ghost.at]);
}

export function reachPacman(world: World, ghost: Ghost): void {
  if (world.power > 0) world.rules.eatArrivingGhost(world, ghost);
  else world.rules.catchPacman(world, ghost);
}

export function catchPacman(world: World, ghost: Ghost): void {
  world.state = 'losing';
  fire(world, 'ghost-catches-pacman', [ghost.heading, ghost.lastMove ?? 'step'], [ghost.at]);
}

export function eatArrivingGhost(world: World, ghost: Ghost): void {
  world.rules.collect(world, 'ghost');
  world.rules.removeGhost(world, ghost);
  const cameFrom = ghostStep(world, ghost.at, OPPOSITE[ghost.heading]);
  fire(world, 'scared-ghost-arrives', [ghost.lastMove ?? 'step', itemName(world, cameFrom)], [ghost.at, cameFrom]);
}

/** Whether the cell ahead holds a ghost, or held one when the turn began. */
function orderMatters(world: World, ghost: Ghost, before: Cell[]): boolean {
  if (before.length < 2) return false;
  const ahead = ghostStep(world, ghost.at, ghost.heading);
  // On a board of one row or column, a ghost wraps around onto its own cell.
  if (world.variants.ghostsWrap && sameCell(ghost.at, ahead)) return false;
  return ghostAt(world, ahead) !== undefined || before.some((cell) => sameCell(cell, ahead));
}
