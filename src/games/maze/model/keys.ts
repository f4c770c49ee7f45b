import { group } from 'd3-array';
import { maxBy, sum } from 'es-toolkit';
import { DIRECTIONS, type Direction, neighbour, placesOf } from '../../../../reference/maze/index.ts';
import { commonest, shareOf } from '../../../kit/console/screen/frequency.ts';
import { type Board, isSameBoard } from '../../../kit/console/screen/layout.ts';
import type { Prompt, Scheme } from './schemes.ts';
import type { Input, Reader, Turn } from './turn.ts';

/** A scheme's key for one direction was typed, and the human went one square. */
export interface KeyEffect {
  name: Direction;
  went: Direction;
}

/** A scheme as it really works. */
export interface Keys {
  scheme: Scheme;
  /** For each direction, the one whose key leads that way. They differ in a game that mislabels its keys. */
  names: Record<Direction, Direction>;
  /** The directions in which a key was seen to take the human. */
  proven: Direction[];
  /** For each of those, how steadily its key did so; 4 at most. */
  merit: number;
}

export const OPPOSITES: Record<Direction, Direction> = { up: 'down', down: 'up', left: 'right', right: 'left' };
/** No menu of moves is this long. */
const NO_ENTRY = '9';
/** A key that does one thing less often than this is no key: a menu's first entry changes with the board. */
const STEADY_SHARE = 0.8;

export function keysOf(scheme: Scheme, effects: KeyEffect[]): Keys {
  const habits = [...group(effects, ({ name }) => name)].flatMap(([name, own]) => {
    const went = commonest(own.map((effect) => effect.went)) as Direction;
    const share = shareOf(own, (effect) => effect.went === went);
    return share >= STEADY_SHARE ? [{ name, went, share }] : [];
  });
  const best = DIRECTIONS.flatMap((direction) => {
    const own = habits.filter(({ went }) => went === direction);
    return maxBy(own, ({ name, share }) => share + Number(name === direction)) ?? [];
  });
  const names: Partial<Keys['names']> = Object.fromEntries(best.map(({ name, went }) => [went, name]));
  for (const direction of DIRECTIONS) {
    const opposite = names[OPPOSITES[direction]];
    const free = [...(opposite ? [OPPOSITES[opposite]] : []), direction, ...DIRECTIONS];
    names[direction] ??= free.find((name) => !Object.values(names).includes(name));
  }
  const proven = best.map(({ went }) => went);
  return { scheme, names: names as Keys['names'], proven, merit: sum(best.map(({ share }) => share)) };
}

export function inputFor(
  { scheme, names }: Pick<Keys, 'scheme' | 'names'>,
  direction: Direction,
  prompt: Prompt,
): Input {
  const line = scheme.lineFor(names[direction], prompt);
  return line === undefined ? { line: NO_ENTRY, direction, kind: 'unoffered' } : { line, direction, kind: 'key' };
}

/** The direction in which a glyph has newly appeared next to a place. */
export function directionTaken(glyph: string, place: number, before: Board, after: Board[]): Direction | undefined {
  return DIRECTIONS.find((direction) => {
    const next = neighbour(before, place, direction) ?? -1;
    return before.cells[next] !== glyph && after.some(({ cells }) => cells[next] === glyph);
  });
}

/** Whether some typing moved the glyph in the corner. A banner or a sample gives way to another board instead. */
export function isWalkedOn(game: Turn, read: Reader): boolean {
  const first = read(game).boards.at(-1);
  const walker = first?.cells[0];
  if (!first || walker === undefined) return false;
  const movesIn = (turn: Turn): boolean => {
    const changed = read(turn).boards.find((board) => !isSameBoard(board, first));
    if (!changed) return turn.next.some(movesIn);
    return changed.cells[0] !== walker && directionTaken(walker, 0, first, [changed]) !== undefined;
  };
  return placesOf(first, walker).length === 1 && game.next.some(movesIn);
}
