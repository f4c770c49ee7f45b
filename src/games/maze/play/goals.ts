import { distancesFrom, type Grid, type Square } from '../../../../reference/maze/index.ts';
import { isTreasure } from '../model/history.ts';
import type { Move } from '../model/position.ts';

export interface Goal {
  /** Glyphs for the human to step on first, in order. */
  collect?: string[];
  /** Then to step off the last of them, and back. */
  returns?: boolean;
  /** Where the human then heads. `everywhere`: the squares least visited. `nowhere`: away from all harm. */
  destination: 'exit' | 'enemy' | 'glyph' | 'place' | 'everywhere' | 'nowhere';
  /** The board must have it. */
  glyph?: string;
  /** The human steps onto that glyph as often as it can, and does not stop beside it. */
  treadsOnGlyph?: boolean;
  place?: number;
  /** What typed enemies do first. Otherwise they keep out of the way, or come to meet the human. */
  enemiesFirst?: 'collect' | 'collide';
  /** Who should make the last move of a meeting, which depends on whether the two are an odd number of steps apart. */
  attacker?: 'human' | 'enemy';
  /** For automatic enemies, which cannot be steered: boards on which two start close together come first. */
  wantsCrowd?: boolean;
  /** The way to the exit is planned against enemies that chase. */
  outruns?: boolean;
  humanTurns?: number;
  /** Such a move is tried aside, and the game is left. */
  isReachedBy?(move: Move): boolean;
  /** The goal counts as reached only if that move ends the game. */
  endsGame?: boolean;
}

export const FAR = 1000;
/** What a way over treasure that was not asked for counts for, in steps. */
export const DETOUR = 8;
export const isOpen = (square: Square): boolean => square === 'empty' || square === 'human';
export const isWalkable = (square: Square): boolean => isOpen(square) || isTreasure(square);
export const isNoWall = (square: Square): boolean => square !== 'wall';

export function routeLengths(squares: Grid<Square>, sources: number[]): number[] {
  const overTreasure = distancesFrom(squares, sources, isWalkable);
  return distancesFrom(squares, sources, isOpen).map((far, place) =>
    Math.min(far, (overTreasure[place] as number) + DETOUR, FAR),
  );
}
