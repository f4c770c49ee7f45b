import { type Cell, fire, type Ghost, isOnBoard, type World } from './world.ts';

export const PACMAN = 'C';
export const LIVE_GHOST = '@';
export const SCARED_GHOST = 'X';

/** One character a cell, row by row. A ghost hides whatever shares its cell, a dead Pacman too. */
export function draw(world: World): string[] {
  const screen: string[] = [...world.items];
  const paint = (cell: Cell, glyph: string): void => {
    if (isOnBoard(world, cell)) screen[cell.row * world.columns + cell.column] = glyph;
  };
  if (world.pacman) paint(world.pacman, PACMAN);
  for (const ghost of world.ghosts) paint(ghost.at, world.rules.ghostGlyph(world, ghost));
  return screen;
}

export function ghostGlyph(world: World, ghost: Ghost): string {
  if (world.power === 0) return LIVE_GHOST;
  // A winning frame may show either glyph, so it proves nothing about this rule.
  if (world.foodCount !== 0) {
    const when = world.power === world.constants.capsuleDuration ? 'starts' : 'lasts';
    fire(world, 'scared-look', [when, ghost.lastMove ?? 'unmoved'], [ghost.at]);
  }
  return SCARED_GHOST;
}
