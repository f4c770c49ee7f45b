import type { Constants, Square } from '../../../../reference/maze/index.ts';
import type { Keys } from './keys.ts';
import type { Reader, Turn } from './turn.ts';
import type { Wording } from './wording.ts';

/** What each glyph is. `treasure` is the basic kind and `gem` any other. A glyph that was never tried is left out. */
export type Legend = Map<string, Square>;

/** All that the referee believes about how one game shows and takes its moves. */
export interface Model {
  read: Reader;
  keys: Keys;
  legend: Legend;
  /** Where the exit lies on most boards, for when an enemy covers it. */
  exitPlace?: number;
  hasTypedEnemies: boolean;
  /** A game with typed enemies may draw its board only once a round, or only after some moves. */
  drawing: 'every-move' | 'before-human' | 'some-moves';
  /** Where moves are not drawn at once: for each game, the enemies' first squares in the order of their turns. */
  turnOrders: Map<Turn, number[]>;
  wording: Wording;
  constants: Constants;
}

export function glyphsOf(legend: Legend, ...kinds: Square[]): string[] {
  return [...legend].flatMap(([glyph, kind]) => (kinds.includes(kind) ? [glyph] : []));
}
