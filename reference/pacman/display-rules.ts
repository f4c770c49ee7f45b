import {
  CAPSULE,
  type Cell,
  EMPTY,
  FOOD,
  fire,
  type Ghost,
  type Glyphs,
  type Item,
  isOnBoard,
  WALL,
  type World,
} from './world.ts';

export const PACMAN = 'C';
export const LIVE_GHOST = '@';
export const SCARED_GHOST = 'X';

export const HANDOUT_GLYPHS: Glyphs = {
  pacman: PACMAN,
  wall: WALL,
  food: FOOD,
  capsule: CAPSULE,
  ghost: LIVE_GHOST,
  scaredGhost: SCARED_GHOST,
};

/** One character a cell, row by row. A ghost hides whatever shares its cell, a dead Pacman too. */
export function draw(world: World): string[] {
  const screen = world.items.map((item) => itemGlyph(world, item));
  const paint = (cell: Cell, glyph: string): void => {
    if (isOnBoard(world, cell)) screen[cell.row * world.columns + cell.column] = glyph;
  };
  if (world.pacman) paint(world.pacman, world.glyphs.pacman);
  for (const ghost of world.ghosts) paint(ghost.at, world.rules.ghostGlyph(world, ghost));
  return screen;
}

export function itemGlyph({ glyphs, addedItems }: World, item: Item): string {
  switch (item) {
    case EMPTY:
      return EMPTY;
    case WALL:
      return glyphs.wall;
    case FOOD:
      return glyphs.food;
    case CAPSULE:
      return glyphs.capsule;
    default:
      return addedItems.find(({ name }) => name === item)?.glyph ?? item;
  }
}

export function ghostGlyph(world: World, ghost: Ghost): string {
  if (world.power === 0) return world.glyphs.ghost;
  // A winning frame may show either glyph, so it proves nothing about this rule.
  if (world.foodCount !== 0) {
    const when = world.power === world.constants.capsuleDuration ? 'starts' : 'lasts';
    fire(world, 'scared-look', [when, ghost.lastMove ?? 'unmoved'], [ghost.at]);
  }
  return world.glyphs.scaredGhost;
}
