export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Cells in reading order. A place is an index into them. */
export interface Grid<Cell> {
  columns: number;
  cells: Cell[];
}

/** Nothing if the step leaves the board. */
export function neighbour(grid: Grid<unknown>, place: number, direction: Direction): number | undefined {
  const { columns, cells } = grid;
  const column = place % columns;
  if (direction === 'left') return column > 0 ? place - 1 : undefined;
  if (direction === 'right') return column < columns - 1 ? place + 1 : undefined;
  const next = direction === 'up' ? place - columns : place + columns;
  return next >= 0 && next < cells.length ? next : undefined;
}

/** In the order of `DIRECTIONS`. */
export function neighbours(grid: Grid<unknown>, place: number): number[] {
  const { columns, cells } = grid;
  const places: number[] = [];
  if (place >= columns) places.push(place - columns);
  if (place + columns < cells.length) places.push(place + columns);
  if (place % columns > 0) places.push(place - 1);
  if (place % columns < columns - 1) places.push(place + 1);
  return places;
}

export function placesOf<Cell>(grid: Grid<Cell>, cell: Cell): number[] {
  const places: number[] = [];
  for (let at = grid.cells.indexOf(cell); at >= 0; at = grid.cells.indexOf(cell, at + 1)) places.push(at);
  return places;
}

/** Steps from the nearest source to each place, through open cells. A closed cell can be reached but not passed. */
export function distancesFrom<Cell>(
  grid: Grid<Cell>,
  sources: number[],
  isOpen: (cell: Cell, place: number) => boolean,
): number[] {
  const distances = new Array<number>(grid.cells.length).fill(Number.POSITIVE_INFINITY);
  const queue = [...sources];
  for (const source of sources) distances[source] = 0;
  for (const place of queue) {
    for (const next of neighbours(grid, place)) {
      if (distances[next] !== Number.POSITIVE_INFINITY) continue;
      distances[next] = (distances[place] as number) + 1;
      if (isOpen(grid.cells[next] as Cell, next)) queue.push(next);
    }
  }
  return distances;
}

/** Steps between two places if nothing were in the way. */
export function stepsApart({ columns }: Grid<unknown>, a: number, b: number): number {
  return Math.abs(Math.floor(a / columns) - Math.floor(b / columns)) + Math.abs((a % columns) - (b % columns));
}
