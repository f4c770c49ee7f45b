// How to steer a game towards a situation, and which boards get there soonest.
import { minBy } from 'es-toolkit';
import {
  distancesFrom,
  type Grid,
  neighbours,
  placesOf,
  type Square,
  squaresOf,
  stepsApart,
} from '../../../../reference/maze/index.ts';
import { isTreasure } from '../model/history.ts';
import type { Model } from '../model/model.ts';
import type { Move, Position } from '../model/position.ts';
import { humanStepsTo, isPlain, isThreatened, movesAt } from '../model/steps.ts';
import { UNJUDGED } from '../model/trace.ts';

import { escapeFromChasers } from './escape.ts';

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

const FAR = 1000;
/** What a way over treasure that was not asked for counts for, in steps. */
const DETOUR = 8;
const isOpen = (square: Square): boolean => square === 'empty' || square === 'human';
const isWalkable = (square: Square): boolean => isOpen(square) || isTreasure(square);
const isNoWall = (square: Square): boolean => square !== 'wall';

/** Lower is better. Nothing if the board cannot bring the goal about. */
export function costOf(goal: Goal, model: Model, position: Position): number | undefined {
  const { world, board } = position;
  if (
    ![...(goal.collect ?? []), ...(goal.glyph === undefined ? [] : [goal.glyph])].every((glyph) =>
      board.cells.includes(glyph),
    )
  )
    return undefined;
  if (goal.outruns) return escapeFromChasers(position)?.length;
  const squares = squaresOf(world);
  const enemies = world.enemies.map(({ place }) => place);
  const canMove = (from: number): boolean =>
    neighbours(board, from).some((next) => isWalkable(squares.cells[next] as Square));
  if (model.hasTypedEnemies && !enemies.every(canMove)) return undefined;
  const threats = distancesFrom(squares, model.hasTypedEnemies ? [] : enemies, isNoWall);
  let [place, cost, risk] = [world.human.place, 0, 0];
  const left = [...board.cells];
  const walkTo = (targets: number[]): boolean => {
    const distances = routeLengths(squares, [place]);
    const target = minBy(targets, (one) => distances[one] as number);
    if (target === undefined || (distances[target] as number) >= FAR) return false;
    [place, cost] = [target, cost + (distances[target] as number)];
    risk += Math.max(0, cost + 1 - (threats[target] as number));
    return true;
  };
  for (const glyph of goal.collect ?? []) {
    if (!walkTo(placesOf({ ...board, cells: left }, glyph))) return undefined;
    left[place] = '\0';
    if (isTreasure(squares.cells[place])) squares.cells[place] = 'empty';
  }
  const nearest = (from: number, targets: number[]): number => {
    const distances = distancesFrom(squares, [from], isWalkable);
    return Math.min(...targets.filter((target) => target !== from).map((target) => distances[target] as number));
  };
  if (goal.enemiesFirst || goal.wantsCrowd) {
    const targets = goal.enemiesFirst === 'collect' ? placesOf(squares, 'treasure') : enemies;
    cost += Math.min(...enemies.map((enemy) => nearest(enemy, targets))) * 3;
  }
  if (goal.destination === 'exit' && !walkTo(placesOf(world.ground, 'exit'))) return undefined;
  if (goal.destination === 'glyph' && !goal.collect && !walkTo(placesOf(board, goal.glyph))) return undefined;
  if (goal.destination === 'enemy') {
    const isRightWay = (enemy: number): boolean =>
      goal.enemiesFirst === 'collide' || canAttack(goal.attacker, squares, enemy);
    cost += nearest(place, enemies.filter(isRightWay));
    risk = goal.collect ? risk : 0;
  }
  if (goal.destination === 'everywhere' || goal.destination === 'nowhere') {
    const room = distancesFrom(squares, [place], isOpen).filter(
      (far, at) => far < FAR && squares.cells[at] === 'empty',
    );
    if (room.length === 0) return undefined;
    risk +=
      goal.destination === 'nowhere' && !goal.wantsCrowd
        ? -Math.min(FAR, threats[place] as number)
        : goal.wantsCrowd
          ? 0
          : -room.length;
  }
  return Number.isFinite(cost) ? cost + risk * 4 : undefined;
}

/** Each move changes by one how far apart two players are, so only one of them can be the one to close the gap. */
export function canAttack(attacker: Goal['attacker'], squares: Grid<Square>, enemy: number): boolean {
  return !attacker || stepsApart(squares, squares.cells.indexOf('human'), enemy) % 2 === Number(attacker === 'human');
}

/** The moves that would keep the game going, the best first. `noise` is from 0 to 1, and settles ties. */
export function movesTowards(goal: Goal, model: Model, position: Position, noise: () => number): Move[] {
  const moves = movesAt(position);
  const costFor = position.world.turn === 0 ? humanCosts(goal, model, position) : enemyCosts(goal, position);
  return moves
    .map((move) => ({ move, cost: costFor(move) + noise() / 2 }))
    .filter(({ cost }) => Number.isFinite(cost))
    .sort((a, b) => a.cost - b.cost)
    .map(({ move }) => move);
}

/** The glyphs of a goal that the human has yet to step on. */
export function leftToCollect({ collect = [] }: Goal, position: Position): string[] {
  const left = [...collect];
  if (left.length === 0) return left;
  for (const { glyph } of humanStepsTo(position)) if (glyph === left[0]) left.shift();
  return left;
}

function humanCosts(goal: Goal, model: Model, position: Position): (move: Move) => number {
  const { world, board, history, squares } = position;
  if (goal.outruns) {
    const [next] = escapeFromChasers(position) ?? [];
    return ({ target }) => (next !== undefined && target === next ? 0 : Number.POSITIVE_INFINITY);
  }
  const [wanted = goal.treadsOnGlyph ? goal.glyph : undefined] = leftToCollect(goal, position);
  const enemies = world.enemies.map(({ place }) => place);
  const lastTaken = goal.returns && !history.revisit ? history.humanTook.at(-1)?.place : undefined;
  const visits = board.cells.map(() => 0);
  for (const { origin } of goal.destination === 'everywhere' ? humanStepsTo(position) : [])
    visits[origin] = (visits[origin] ?? 0) + 1;
  const unvisited = squares.cells.flatMap((square, place) =>
    square !== 'human' && isWalkable(square) && !visits[place] ? [place] : [],
  );
  const byDestination = {
    exit: placesOf(world.ground, 'exit'),
    enemy: enemies,
    glyph: placesOf(board, goal.glyph),
    place: [goal.place ?? 0],
    everywhere: unvisited,
    nowhere: [],
  };
  const isUnderfoot = goal.treadsOnGlyph && humanStepsTo(position).at(-1)?.glyph === wanted;
  const isWaiting = isEnemiesPartDue(goal, position);
  const targets =
    wanted !== undefined
      ? [...placesOf(board, wanted), ...(isUnderfoot ? [world.human.place] : [])]
      : lastTaken !== undefined
        ? [lastTaken]
        : isWaiting
          ? []
          : byDestination[goal.destination];
  const distances =
    goal.destination === 'everywhere' ? distancesFrom(squares, targets, isWalkable) : routeLengths(squares, targets);
  const threats = distancesFrom(squares, enemies, isNoWall);
  if (targets.length === 0 && (wanted !== undefined || goal.destination === 'everywhere'))
    return () => Number.POSITIVE_INFINITY;
  const isBold = goal.destination === 'enemy' && wanted === undefined && lastTaken === undefined;
  return (move) => {
    const { target = 0, glyph, square, rule } = move;
    if (!isPlain(move) && !(rule === 'move-step' && square === UNJUDGED && (glyph === wanted || target === goal.place)))
      return Number.POSITIVE_INFINITY;
    const isUnwanted = isTreasure(square) && glyph !== wanted && goal.destination !== 'everywhere';
    const way =
      targets.length > 0 ? Math.min(distances[target] as number, FAR) : -Math.min(threats[target] as number, 4);
    return way + (isUnwanted ? DETOUR : 0) + (!isBold && isThreatened(model, move) ? 3 * DETOUR : 0);
  };
}

function enemyCosts(goal: Goal, position: Position): (move: Move) => number {
  const { world, squares } = position;
  const self = world.enemies[world.turn - 1]?.place;
  const others = world.enemies.flatMap(({ place }) => (place === self ? [] : [place]));
  const isDue = isEnemiesPartDue(goal, position);
  const meets = goal.destination === 'enemy' && leftToCollect(goal, position).length === 0;
  const targets = !isDue
    ? [world.human.place]
    : goal.enemiesFirst === 'collect'
      ? placesOf(squares, 'treasure')
      : others;
  const distances = distancesFrom(squares, targets, (square, place) => isOpen(square) || place === self);
  const toExit = distancesFrom(squares, placesOf(world.ground, 'exit'), isNoWall);
  return ({ rule, square, target = 0 }) => {
    const far = Math.min(distances[target] as number, FAR);
    if (rule === 'enemy-meets-enemy') return isDue && goal.enemiesFirst === 'collide' ? -1 : 2 * FAR;
    if (isTreasure(square)) return isDue && goal.enemiesFirst === 'collect' && square === 'treasure' ? -1 : 3 * FAR;
    if (rule !== 'move-step' || square !== 'empty') return Number.POSITIVE_INFINITY;
    return isDue || meets ? far : -Math.min(far, 3) - Math.min(toExit[target] as number, 3);
  };
}

function isEnemiesPartDue({ enemiesFirst }: Goal, { history }: Position): boolean {
  return enemiesFirst === 'collect'
    ? history.enemiesTook.length === 0
    : enemiesFirst === 'collide' && !history.hasForfeit;
}

function routeLengths(squares: Grid<Square>, sources: number[]): number[] {
  const overTreasure = distancesFrom(squares, sources, isWalkable);
  return distancesFrom(squares, sources, isOpen).map((far, place) =>
    Math.min(far, (overTreasure[place] as number) + DETOUR, FAR),
  );
}
