import { DIRECTIONS, type Direction, type Grid } from '../../../../reference/maze/index.ts';

const PAIR = /[([]\s*(-?\d+)\s*,\s*(-?\d+)\s*[)\]]/g;
const OFFSETS = { up: '-1,0', down: '1,0', left: '0,-1', right: '0,1' };

/** Whether a text has a `(row, column)`. */
export function hasPair(text: string): boolean {
  return text.search(PAIR) >= 0;
}

/** For each `(row, column)` in a text, its direction from a place, if it is next to it. */
export function directionsOfPairs(
  text: string,
  { columns }: Grid<unknown>,
  from: number,
  isColumnFirst = false,
): (Direction | undefined)[] {
  return [...text.matchAll(PAIR)].map(([, first, second]) => {
    const [row, column] = isColumnFirst ? [second, first] : [first, second];
    const offset = `${Number(row) - Math.floor(from / columns)},${Number(column) - (from % columns)}`;
    return DIRECTIONS.find((direction) => OFFSETS[direction] === offset);
  });
}
