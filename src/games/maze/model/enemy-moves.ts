// What automatic enemies did in the reply to a step.
import { DIRECTIONS, type Direction, neighbour, neighbours, type Square } from '../../../../reference/maze/index.ts';
import type { Model } from './model.ts';
import type { Step } from './position.ts';
import { hasArrived, isPlain } from './steps.ts';
import { kindsOf } from './trace.ts';

export interface EnemyMove {
  step: Step;
  origin: number;
  /** Nothing if it stayed. */
  direction?: Direction;
}

/** The moves that can be told apart: no other enemy was near, and exactly one square in reach holds an enemy now. */
export function enemyMovesOf(model: Model, step: Step): EnemyMove[] {
  const { from, turn } = step;
  const board = model.read(turn).boards.at(-1);
  if (model.hasTypedEnemies || !board || !isPlain(step) || from.history.hasRefusal || step.input.kind !== 'key')
    return [];
  const after = kindsOf(model, board);
  if (!hasArrived(step) && after[step.target ?? -1] !== 'enemy') return [];
  const origins = from.world.enemies.map(({ place }) => place);
  const reachOf = (origin: number): number[] => [origin, ...neighbours(board, origin)];
  return origins.flatMap((origin) => {
    const found = reachOf(origin).filter((place) => after[place] === 'enemy');
    const [place] = found;
    const isShared = origins.some((other) => other !== origin && reachOf(other).includes(place ?? -1));
    // Once one enemy has ended the game, the others no longer move.
    if (found.length !== 1 || isShared || (turn.state === 'over' && place === origin)) return [];
    return [{ step, origin, direction: DIRECTIONS.find((direction) => neighbour(board, origin, direction) === place) }];
  });
}

/** Fewer enemies are drawn than before, and none can be under an item. `under` is what it is then taken to be under. */
export function hasLostAnEnemy(model: Model, { from, turn }: Step, under: Square[] = []): boolean {
  const board = model.read(turn).boards.at(-1);
  if (!board) return false;
  const after = kindsOf(model, board);
  const { enemies } = from.world;
  const inReach = enemies.flatMap(({ place }) => neighbours(board, place)).map((place) => after[place] as Square);
  const plain: Square[] = ['empty', 'wall', 'enemy', ...under];
  return (
    after.filter((kind) => kind === 'enemy').length < enemies.length && inReach.every((kind) => plain.includes(kind))
  );
}
