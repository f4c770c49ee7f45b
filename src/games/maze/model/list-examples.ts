import { currentPlayer } from '../../../../reference/maze/index.ts';
import type { Model } from './model.ts';
import type { ListExample } from './move-list.ts';
import type { Position } from './position.ts';
import { isJudgeable, movesAt } from './steps.ts';

/** The prompts at which it is certain who is asked, and that player has a move. */
export function listExamplesOf(model: Model, positions: Position[]): (ListExample & { position: Position })[] {
  return positions.flatMap((position) => {
    const { screen, board, world, turn, arrival } = position;
    const moves = movesAt(position);
    // An empty list leaves no line to read, and a game may not offer the step onto an enemy.
    const isShutIn = moves.every(({ rule, square }) => rule === 'move-blocked' || square === 'enemy');
    if (!isJudgeable(model, position) || isShutIn) return [];
    // Enemies that changed places unseen would be asked in another order.
    if (model.drawing !== 'every-move' && position.history.hasForfeit) return [];
    // After a surprise, such as a trap, a game may not ask afresh.
    if (arrival && (arrival.rule !== 'move-step' || (arrival.outcome !== 'arrived' && arrival.outcome !== 'undrawn')))
      return [];
    const sure = moves.filter(({ rule, square }) => rule === 'move-blocked' || square === 'empty');
    const legal = Object.fromEntries(sure.map(({ direction, square }) => [direction, square === 'empty']));
    return [
      { position, screen, board, place: currentPlayer(world).place, seed: turn.seed, isOpening: !arrival, legal },
    ];
  });
}
