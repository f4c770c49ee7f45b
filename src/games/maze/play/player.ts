import { minBy } from 'es-toolkit';
import { currentPlayer, DIRECTIONS, type Direction } from '../../../../reference/maze/index.ts';
import { inputFor } from '../model/keys.ts';
import type { Model } from '../model/model.ts';
import type { Move, Position, Step } from '../model/position.ts';
import { isConfirmed, isOrderUnknown, isPlain, isThreatened, movesAt, openingOf } from '../model/steps.ts';
import { stepsAt } from '../model/trace.ts';
import type { Input, Turn } from '../model/turn.ts';
import type { Dialogue } from './dialogue.ts';
import { findTurnOrder } from './turn-order.ts';

/** Plays by a model: from position to position, and not from screen to screen. */
export interface Player {
  model: Model;
  dialogue: Dialogue;
  open(turn: Turn): Promise<Position | undefined>;
  inputFor(position: Position, direction: Direction): Input;
  enter(position: Position, input: Input, isAside?: boolean): Promise<Step>;
  take(move: Move, isAside?: boolean): Promise<Step>;
  /** Settles whose turn it is, where that is still a guess. */
  findMover(position: Position): Promise<void>;
  /** Makes plain moves aside, the first in `direction` if given, until a board shows what came of them. */
  playUntilDrawn(position: Position | undefined, direction?: Direction): Promise<void>;
  /** The budget of moves or of hangs is used up. */
  isSpent(): boolean;
}

const MOST_MOVES = 20_000;

export function createPlayer(model: Model, dialogue: Dialogue): Player {
  let moves = 0;
  const keyFor = ({ screen, board, world, arrival }: Position, direction: Direction): Input => {
    const prompt = { screen, board, place: currentPlayer(world).place };
    const input = inputFor(model.keys, direction, prompt);
    // A game that refuses a legal move may not show its menu again.
    const hasNoMenu = (): boolean => DIRECTIONS.every((way) => inputFor(model.keys, way, prompt).kind === 'unoffered');
    return input.kind === 'unoffered' && arrival?.outcome === 'stayed' && hasNoMenu()
      ? keyFor(arrival.from, direction)
      : input;
  };
  const enter = async (position: Position, input: Input, isAside = false): Promise<Step> => {
    moves += 1;
    const turn = await dialogue.enter(position.turn, input, isAside);
    return stepsAt(model, position).find((step) => step.turn === turn) as Step;
  };
  const take = ({ from, direction }: Move, isAside = false): Promise<Step> =>
    enter(from, keyFor(from, direction as Direction), isAside);
  const quietMove = (position: Position): Move | undefined =>
    minBy(
      movesAt(position).filter(isPlain),
      (move) => Number(move.square !== 'empty') + Number(isThreatened(model, move)),
    );
  const playUntilDrawn = async (first: Position | undefined, direction?: Direction): Promise<void> => {
    if (first && !direction && isConfirmed(first)) return;
    let position = first;
    for (let count = 0; position && count <= position.world.enemies.length; count++) {
      const move = (count === 0 && movesAt(position).find((one) => one.direction === direction)) || quietMove(position);
      const step: Step | undefined = move && (await take(move, true));
      position = step?.outcome === 'undrawn' ? step.to : undefined;
    }
  };

  return {
    model,
    dialogue,
    inputFor: keyFor,
    enter,
    take,
    playUntilDrawn,
    async open(turn) {
      const first = openingOf(model, turn);
      if (!first || !isOrderUnknown(model, first)) return first;
      const order = await findTurnOrder(model, first, (move) => take(move, true));
      if (order) model.turnOrders.set(turn, order);
      return order && openingOf(model, turn);
    },
    async findMover(position) {
      const { world, history } = position;
      stepsAt(model, position);
      const isInDoubt = history.humanTurns <= 1 && world.turn > 0 && world.turn < world.enemies.length;
      if (!isInDoubt || model.drawing !== 'every-move') return;
      const byPromise = movesAt(position).sort((a, b) => Number(isPlain(b)) - Number(isPlain(a)));
      for (const { direction } of byPromise)
        if (direction && !isConfirmed(position)) await enter(position, keyFor(position, direction), true);
    },
    isSpent: () => moves > MOST_MOVES || dialogue.recorder.program.isOverBudget(),
  };
}
