import { minBy } from 'es-toolkit';
import type { Direction } from '../../../../reference/maze/index.ts';
import type { Model } from '../model/model.ts';
import type { Move, Position, Step } from '../model/position.ts';
import { isPlain, movesAt, positionsFrom } from '../model/steps.ts';
import { firstPosition } from '../model/trace.ts';

/** With more enemies than this, trying every order of their turns takes too long. */
const MOST_ENEMIES = 4;

/** For a game that does not draw each move: plays rounds until only one order of the enemies foretells their boards. */
export async function findTurnOrder(
  model: Model,
  first: Position,
  take: (move: Move) => Promise<Step>,
): Promise<number[] | undefined> {
  const places = first.world.enemies.map(({ place }) => place);
  if (places.length > MOST_ENEMIES) return undefined;
  const rivals = ordersOf(places).map((order) => ({
    order,
    opening: firstPosition(model, first.turn, order) as Position,
  }));
  const roundsForetold = (opening: Position): number =>
    positionsFrom(model, opening).filter(
      ({ arrival, history }) => arrival?.outcome === 'arrived' && arrival.from.isDrawn === false && !history.hasRefusal,
    ).length;
  for (const { opening } of [...rivals, ...rivals]) {
    const [best, second] = rivals
      .map((rival) => ({ ...rival, rounds: roundsForetold(rival.opening) }))
      .sort((a, b) => b.rounds - a.rounds);
    if (best && best.rounds > (second?.rounds ?? 0)) return best.order;
    await playRound(opening, take);
  }
  return undefined;
}

/** Enemies that go different ways, and ways that they have not gone yet, are easier to tell apart. */
async function playRound(opening: Position, take: (move: Move) => Promise<Step>): Promise<void> {
  const used: (Direction | undefined)[] = [];
  let position: Position | undefined = opening;
  while (position && used.length < opening.world.enemies.length + 2 && !(position.isDrawn && used.length > 1)) {
    const { steps } = position;
    const isStale = (move: Move): boolean =>
      move.role === 'enemy' && steps.some((step) => step.direction === move.direction);
    const moves: Move[] = movesAt(position).filter(isPlain);
    const move = minBy(moves, (one) => 2 * Number(isStale(one)) + Number(used.slice(1).includes(one.direction)));
    used.push(move?.direction);
    position = move && (await take(move)).to;
  }
}

function ordersOf(places: number[]): number[][] {
  if (places.length < 2) return [places];
  return places.flatMap((first) => ordersOf(places.filter((place) => place !== first)).map((rest) => [first, ...rest]));
}
