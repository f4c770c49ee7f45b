import { DIRECTIONS, stepsApart } from '../../../../reference/maze/index.ts';
import { isTreasure } from './history.ts';
import type { Model } from './model.ts';
import type { Move, Pickup, Position, Step } from './position.ts';
import { firstPosition, isRefusal, moveAt, stepsAt } from './trace.ts';
import { hasFailed, type Turn } from './turn.ts';

/** Every position and step of some recorded games. */
export interface Trace {
  positions: Position[];
  steps: Step[];
}

export function traceOf(model: Model, games: Turn[]): Trace {
  const positions = games.flatMap((turn) => {
    const first = openingOf(model, turn);
    if (!first) return [];
    if (!isOrderUnknown(model, first)) return positionsFrom(model, first);
    // The human's first move is the same in any order.
    return [{ ...first, steps: stepsAt(model, first).map((step) => ({ ...step, to: undefined })) }];
  });
  return { positions, steps: positions.flatMap(({ steps }) => steps) };
}

const openingsByModel = new WeakMap<Model, Map<Turn | number[], Position | undefined>>();

/** A game's first position. It is kept, so that a game is followed only once under a model. */
export function openingOf(model: Model, turn: Turn): Position | undefined {
  const known = openingsByModel.get(model) ?? new Map();
  const order = model.turnOrders.get(turn);
  if (!known.has(order ?? turn)) known.set(order ?? turn, firstPosition(model, turn, order));
  openingsByModel.set(model, known);
  return known.get(order ?? turn);
}

export function isOrderUnknown({ drawing, turnOrders }: Model, { turn, world }: Position): boolean {
  return drawing !== 'every-move' && world.enemies.length > 1 && !turnOrders.has(turn);
}

export function movesAt(position: Position): Move[] {
  return DIRECTIONS.map((direction) => moveAt(position, direction));
}

/** A step onto floor, or the human's onto treasure. Whether an enemy may take a treasure is left open. */
export function isPlain({ rule, role, square }: Move): boolean {
  return rule === 'move-step' && (square === 'empty' || (role === 'human' && isTreasure(square)));
}

export function isRefusedOrPlain(move: Move): boolean {
  return isRefusal(move) || (isPlain(move) && move.square === 'empty');
}

export function isEnding({ rule }: Move): boolean {
  return rule === 'exit-ends' || rule === 'human-meets-enemy' || rule === 'enemy-catches-human';
}

/** Seen on the step's own board, or on a later one that agrees with it. */
export function hasArrived({ outcome, rule, to }: Step): boolean {
  return (
    outcome === 'arrived' || (outcome === 'undrawn' && rule === 'move-step' && to !== undefined && isConfirmed(to))
  );
}

/** A move was seen to take the player who is thought to have the turn. Nobody is accused on a guess about that. */
export function isConfirmed({ steps }: Position): boolean {
  return steps.some((step) => step.rule === 'move-step' && hasArrived(step));
}

/** The step itself, or the one later in its round whose board bears it out. */
export function drawingOf(step: Step): Step {
  const next = step.outcome === 'undrawn' ? step.to?.steps.find(hasArrived) : undefined;
  return next ? drawingOf(next) : step;
}

/** The first plain step from a position, or the rest of its round, that did not go as foreseen. */
export function refutationOf(position: Position): Step | undefined {
  if (isConfirmed(position)) return undefined;
  const plain = position.steps.filter((step) => isPlain(step) && step.input.kind === 'key');
  return plain.map((step) => (step.outcome === 'undrawn' ? step.to && refutationOf(step.to) : step)).find(Boolean);
}

/** A move is asked for; whose it is cannot be in doubt, or was confirmed; and no bad input came before. */
export function isJudgeable(model: Model, position: Position): boolean {
  const { history, arrival, turn } = position;
  if (history.hasRefusal || turn.state !== 'asks-for-move') return false;
  return !model.hasTypedEnemies || !arrival || isConfirmed(position);
}

/** Where moves are not drawn, which enemy is asked is only inferred. */
export function mayBeAnothers({ drawing }: Model, { world }: Position): boolean {
  return drawing !== 'every-move' && world.turn > 0 && world.enemies.length > 1;
}

/** An automatic enemy is near enough to the human's new square to explain an ending, or one is out of sight. */
export function isThreatened(model: Model, move: Move, reach = 1): boolean {
  const { world, history, board } = move.from;
  if (model.hasTypedEnemies) return false;
  const place = move.rule === 'move-step' ? (move.target ?? move.origin) : move.origin;
  return (
    world.enemies.length < history.enemies ||
    world.enemies.some((enemy) => stepsApart(board, enemy.place, place) <= reach)
  );
}

export function humanStepsTo(position: Position): Step[] {
  const steps: Step[] = [];
  for (let step = position.arrival; step; step = step.from.arrival) if (step.role === 'human') steps.push(step);
  return steps.reverse();
}

/** The enemies' pickups whose treasure is seen to be gone. An enemy may also walk over one and leave it. */
export function takenByEnemies({ history, squares, isDrawn }: Position): Pickup[] {
  return isDrawn ? history.enemiesTook.filter(({ place }) => squares.cells[place] === 'empty') : [];
}

/** The game ended by its own choice. */
export function endsCleanly({ turn }: Step): boolean {
  return turn.state === 'over' && !hasFailed(turn);
}

export function positionsFrom(model: Model, first: Position): Position[] {
  const positions = [first];
  for (const position of positions) for (const { to } of stepsAt(model, position)) if (to) positions.push(to);
  return positions;
}
