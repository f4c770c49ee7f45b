import { maxBy, minBy } from 'es-toolkit';
import { distancesFrom, type Grid, placesOf, stepsApart } from '../../../../reference/maze/index.ts';
import type { Board } from '../../../kit/console/screen/layout.ts';
import {
  type Actor,
  hasArrived,
  type Interpretation,
  type Move,
  movesOf,
  type SeenSquare,
  type Situation,
  type Step,
  stepsOf,
  treasuresTaken,
} from './situation.ts';

/** A situation that a rule needs, and how to steer a game towards it. */
export interface Goal {
  /** The glyphs that the human picks up first, in order. */
  collect: string[];
  /** Where the human goes after that. */
  destination: 'exit' | 'enemy';
  /** What typed enemies are steered towards. */
  enemyTarget?: 'human' | 'enemy' | 'treasure';
  /** Who is to step onto whom, if the goal is a collision. */
  attacker?: Actor['role'];
  /** Whether a step is the situation sought. */
  isReachedBy(step: Step): boolean;
}

/** What it would take to reach a goal on one board. */
export interface Cost {
  /** Boards are tried from the lowest rank up. A board on which the goal is unlikely has a penalty in its rank. */
  rank: number;
  /** An estimate of the moves for each player, without that penalty. */
  steps: number;
}

/** More than any distance on a board, so that whatever carries it is chosen last. */
const PENALTY = 1000;
const isClear = (square: SeenSquare): boolean => square === 'empty' || square === 'human' || square === 'enemy';

/**
 * Every move changes the distance between two players by one, so the distance at the start decides which of them can
 * ever step onto the other. Only a forfeited turn changes that.
 */
export function canAttack(attacker: Actor['role'], squares: Grid<SeenSquare>): boolean {
  const [human = 0] = placesOf(squares, 'human');
  return placesOf(squares, 'enemy').some(
    (enemy) => stepsApart(squares, enemy, human) % 2 === Number(attacker === 'human'),
  );
}

/** Allows for detours where an automatic enemy could get in the way. Nothing if the board is of no use for the goal. */
export function costOf(goal: Goal, board: Board, interpretation: Interpretation): Cost | undefined {
  const squares = interpretation.squaresOf(board);
  const enemies = placesOf(squares, 'enemy');
  if (goal.collect.some((glyph) => !board.cells.includes(glyph))) return undefined;
  const threats = interpretation.isAutomatic ? distancesFrom(squares, enemies, (square) => square !== 'wall') : [];
  let [place = 0] = placesOf(squares, 'human');
  let [steps, detours] = [0, 0];
  const visited = new Set([place]);
  for (const stop of [...goal.collect.map((glyph) => placesOf(board, glyph)), placesOf(squares, goal.destination)]) {
    const distances = distancesFrom(
      squares,
      [place],
      (square, at) => visited.has(at) || (isClear(square) && square !== 'enemy'),
    );
    const next = minBy(
      stop.filter((at) => !visited.has(at)),
      (at) => distances[at] as number,
    );
    // A route that ends early is still of some use: reaching its first stop shows what that glyph is.
    if (next === undefined || !Number.isFinite(distances[next]))
      return visited.size > 1 ? costFrom(steps, PENALTY) : undefined;
    steps += distances[next] as number;
    if (interpretation.isAutomatic && squares.cells[next] !== 'enemy')
      detours += 4 * Math.max(0, steps + 1 - (threats[next] as number));
    visited.add(next);
    place = next;
  }
  if (goal.enemyTarget !== 'enemy' && goal.enemyTarget !== 'treasure') {
    const isWrongParity = goal.attacker && !canAttack(goal.attacker, squares);
    return costFrom(steps + detours, isWrongParity ? PENALTY : 0);
  }
  const enemyDistances = enemies.flatMap((enemy) => {
    const distances = distancesFrom(squares, [enemy], isClear);
    return placesOf(squares, goal.enemyTarget as SeenSquare).flatMap((at) =>
      at === enemy ? [] : [distances[at] as number],
    );
  });
  return costFrom(steps / 4 + Math.min(...enemyDistances), 0);
}

function costFrom(steps: number, penalty: number): Cost | undefined {
  return Number.isFinite(steps) ? { rank: steps + penalty, steps: steps % PENALTY } : undefined;
}

/** Whoever moved one round ago moves next. Nothing in the first round, when the order is still unknown. */
export function expectedActor(
  { position, squares, history }: Situation,
  { isAutomatic }: Interpretation,
): Actor | undefined {
  if (isAutomatic) return { role: 'human', place: position.human };
  const last =
    history?.length === position.inputs.length ? history.at(-1 - placesOf(squares, 'enemy').length) : undefined;
  return last?.target !== undefined && squares.cells[last.target] === last.role
    ? { role: last.role, place: last.target }
    : undefined;
}

/** The move to go on with: one that is not known to fail or to end the game, and that serves the goal best. */
export function chooseMove(
  goal: Goal,
  situation: Situation,
  interpretation: Interpretation,
  randomFraction: () => number,
): Move | undefined {
  const { squares, actor, position, history = [] } = situation;
  const opening = history[0]?.situation.squares ?? squares;
  const needsForfeit = goal.attacker && !canAttack(goal.attacker, opening) && history.length === position.inputs.length;
  const forfeit = needsForfeit && actor && movesOf(squares, actor).find(({ rule }) => rule === 'enemy-meets-enemy');
  if (forfeit) return forfeit;
  const failed = stepsOf(situation).filter((step) => !hasArrived(step) || step.result.isOver);
  const options = (actor ? movesOf(squares, actor) : []).filter(
    ({ rule, direction }) => rule === 'move-step' && !failed.some((step) => step.direction === direction),
  );
  const preference =
    actor?.role === 'human'
      ? humanPreference(goal, situation, interpretation)
      : enemyPreference(needsForfeit ? { ...goal, enemyTarget: 'enemy' } : goal, situation);
  return maxBy(options, (move) => preference(move) + randomFraction() / 2);
}

function humanPreference(
  { collect, destination }: Goal,
  { position, squares, history = [] }: Situation,
  interpretation: Interpretation,
): (move: Move) => number {
  const taken = history.filter(({ role, square }) => role === 'human' && square !== 'empty').length;
  const wanted = collect[taken];
  const targets = wanted === undefined ? placesOf(squares, destination) : placesOf(position.board, wanted);
  const distances = distanceTo(squares, targets);
  const enemies =
    interpretation.isAutomatic && (wanted !== undefined || destination === 'exit') ? placesOf(squares, 'enemy') : [];
  return ({ target = 0, square }) => {
    const isDetour = square !== 'empty' && !targets.includes(target);
    const isRisky = enemies.some((enemy) => stepsApart(squares, enemy, target) <= 1);
    return -distances(target) - (isDetour ? PENALTY : 0) - (isRisky ? 0.6 : 0);
  };
}

function enemyPreference(
  { enemyTarget }: Goal,
  { position, squares, actor, history = [] }: Situation,
): (move: Move) => number {
  const sought = enemyTarget === 'treasure' && treasuresTaken(history, 'enemy').length > 0 ? 'human' : enemyTarget;
  const targets = sought ? placesOf(squares, sought).filter((place) => place !== actor?.place) : [];
  const distances = distanceTo(squares, targets);
  const exits = placesOf(squares, 'exit');
  return ({ target = 0, square }) => {
    if (square !== 'empty' && !targets.includes(target)) return -PENALTY * 2;
    if (sought) return -distances(target);
    // An enemy without a target keeps away from the human and the exit, so as not to block the route.
    const apart = [position.human, ...exits].map((place) => stepsApart(squares, place, target));
    return Math.min(3, ...apart) + (apart[0] as number) / 4;
  };
}

function distanceTo(squares: Grid<SeenSquare>, targets: number[]): (place: number) => number {
  const distances = distancesFrom(squares, targets, isClear);
  return (place) => Math.min(PENALTY / 2, distances[place] as number);
}
