import { type Grid, isSolvable, placesOf, type Square } from '../../../../reference/maze/index.ts';
import { createRandom } from '../../../../reference/random.ts';
import type { Legend } from '../model/model.ts';
import { kindsOf } from '../model/trace.ts';
import type { Start } from '../model/turn.ts';

const MIXED_BOARDS = 2000;

export function areAllSolvable(starts: Start[], legend: Legend): boolean {
  const boards = gridsOf(starts, legend);
  return boards.length > 0 && boards.every(isSolvable);
}

/** The handout does not count a way along the edges, even if it is sometimes the one and sometimes the other. */
export function keepsAnEdgeClear(starts: Start[], legend: Legend): boolean {
  return gridsOf(starts, legend).every(({ columns, cells }) => {
    const walls = placesOf({ columns, cells }, 'wall');
    const isAbove = (place: number): boolean => place < columns || place % columns === columns - 1;
    const isBelow = (place: number): boolean => place >= cells.length - columns || place % columns === 0;
    return !walls.some(isAbove) || !walls.some(isBelow);
  });
}

/**
 * How many of the boards would have no path if nothing saw to it. Each square is drawn from another board, so a route
 * that is always kept clear, or too few walls to block one, gives none.
 */
export function unsolvableByChance(starts: Start[], legend: Legend): number {
  const boards = gridsOf(starts, legend);
  const [first] = boards;
  if (!first) return 0;
  const random = createRandom(1);
  const mixed = Array.from({ length: MIXED_BOARDS }, () => ({
    ...first,
    cells: first.cells.map((square, place): Square => {
      if (square === 'human' || square === 'exit') return square;
      return random.pick(boards).cells[place] === 'wall' ? 'wall' : 'empty';
    }),
  }));
  return (mixed.filter((board) => !isSolvable(board)).length / MIXED_BOARDS) * boards.length;
}

function gridsOf(starts: Start[], legend: Legend): Grid<Square>[] {
  return starts.flatMap(({ board }) => {
    const cells = [...kindsOf({ legend }, board)];
    if (!cells.includes('exit') && cells.at(-1) === 'enemy') cells[cells.length - 1] = 'exit';
    return cells.includes('exit') && cells.includes('human') ? [{ columns: board.columns, cells }] : [];
  });
}
