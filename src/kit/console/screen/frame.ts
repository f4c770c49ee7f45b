// Tells the squares of a board from its borders, rules, labels and the text beside it.
import { group } from 'd3-array';
import { maxBy, sumBy } from 'es-toolkit';
import { tally } from './frequency.ts';
import type { Layout } from './layout.ts';

/** Lines of one screen that a cutter cuts into equally many pieces. */
export type Block = string[][];

export type Window = Pick<Layout, 'rows' | 'columns'>;

type Axis = 'row' | 'column';

/** A place in a block, and how often each glyph was seen there. */
interface Cell extends Record<Axis, number> {
  seen: Map<string, number>;
}

export const LEAST_SIDE = 3;

/** Two readings, since a line that is all floor may be squares or a border drawn like them. */
export function withoutFrame(samples: Block[]): Window[] {
  const cells = (samples[0] ?? []).flatMap((pieces, row) =>
    pieces.map((_, column): Cell => ({ row, column, seen: tally(samples.map((block) => block[row]?.[column] ?? '')) })),
  );
  const varying = cells.filter(varies);
  const informative = varying.length > LEAST_SIDE ? varying : cells;
  const terrain = terrainIn(informative);
  const terrainCells = informative.filter(({ seen }) => [...seen.keys()].some((glyph) => terrain.has(glyph)));
  const floor = maxBy([...totalsOf(terrainCells)], ([, count]) => count)?.[0];
  const kindOf = (line: Cell[]): 'squares' | 'floor' | 'frame' => {
    const totals = [...totalsOf(line)];
    const shareOf = (isCounted: (glyph: string) => boolean): number =>
      sumBy(totals, ([glyph, count]) => (isCounted(glyph) ? count : 0)) / (line.length * samples.length);
    if (totals.length === 1) return totals[0]?.[0] === floor && floor !== '' ? 'floor' : 'frame';
    // A label may be a glyph too, but it is the same on every board.
    if (informative === varying && !line.some(varies))
      return shareOf((glyph) => glyph === floor) > 0.5 ? 'floor' : 'frame';
    return shareOf((glyph) => terrain.has(glyph)) > 0.1 ? 'squares' : 'frame';
  };
  const kindsAlong = (axis: Axis, across: Axis): [number, ReturnType<typeof kindOf>][] => {
    const crossing = new Set(terrainCells.map((cell) => cell[across]));
    const lines = group(
      cells.filter((cell) => crossing.has(cell[across])),
      (cell) => cell[axis],
    );
    return [...lines].map(([index, line]) => [index, kindOf(line)]);
  };
  const [rows, columns] = [kindsAlong('row', 'column'), kindsAlong('column', 'row')];
  return [['squares', 'floor'], ['squares']].map((kept) => {
    const indices = (lines: typeof rows): number[] =>
      lines.flatMap(([index, kind]) => (kept.includes(kind) ? [index] : []));
    return { rows: indices(rows), columns: indices(columns) };
  });
}

function varies({ seen }: Cell): boolean {
  return seen.size > 1;
}

/** The glyphs that turn up in more than one row and more than one column. */
function terrainIn(cells: Cell[]): Set<string> {
  const uses = group(
    cells.flatMap((cell) => [...cell.seen.keys()].map((glyph) => ({ glyph, cell }))),
    ({ glyph }) => glyph,
  );
  return new Set(
    [...uses].flatMap(([glyph, own]) => {
      const spreads = (axis: Axis): boolean => own.some(({ cell }) => cell[axis] !== own[0]?.cell[axis]);
      return spreads('row') && spreads('column') ? [glyph] : [];
    }),
  );
}

function totalsOf(cells: Cell[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { seen } of cells) for (const [glyph, count] of seen) totals.set(glyph, (totals.get(glyph) ?? 0) + count);
  return totals;
}
