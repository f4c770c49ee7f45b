import type { Random } from '../random.ts';
import { type Direction, distancesFrom, type Grid, neighbour } from './grid.ts';
import { legalMoves } from './moves.ts';
import type { EnemyKind, Square } from './world.ts';

/** The legal moves that lie on a shortest path to the human: none if walls part them. */
export function closingMoves(squares: Grid<Square>, enemy: number, human: number): Direction[] {
  const distances = distancesFrom(squares, [human], (square) => square !== 'wall');
  return legalMoves(squares, enemy).filter(
    (direction) => (distances[neighbour(squares, enemy, direction) as number] as number) < (distances[enemy] as number),
  );
}

export function automaticMove(
  kind: EnemyKind,
  squares: Grid<Square>,
  { enemy, human }: { enemy: number; human: number },
  random: Random,
): Direction {
  const [closing] = kind === 'shortest-path' ? closingMoves(squares, enemy, human) : [];
  return closing ?? random.pick(legalMoves(squares, enemy));
}
