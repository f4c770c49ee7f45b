import { distancesFrom, placesOf } from '../../../../reference/maze/index.ts';
import { isTreasure } from '../model/history.ts';
import type { Model } from '../model/model.ts';
import type { Move, Position } from '../model/position.ts';
import { humanStepsTo, isPlain, isThreatened, movesAt } from '../model/steps.ts';
import { UNJUDGED } from '../model/trace.ts';

import { escapeFromChasers } from './escape.ts';
import { DETOUR, FAR, type Goal, isNoWall, isOpen, isWalkable } from './goals.ts';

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
  const targetsNow = (): number[] => {
    if (wanted !== undefined) return [...placesOf(board, wanted), ...(isUnderfoot ? [world.human.place] : [])];
    if (lastTaken !== undefined) return [lastTaken];
    return isWaiting ? [] : byDestination[goal.destination];
  };
  const targets = targetsNow();
  const byOpenWays = distancesFrom(squares, targets, isOpen);
  // Where every way leads over treasure, shunning it would only pace to and fro.
  const shunsTreasure =
    goal.destination !== 'everywhere' && (targets.length === 0 || Number.isFinite(byOpenWays[world.human.place]));
  const distances = shunsTreasure ? byOpenWays : distancesFrom(squares, targets, isWalkable);
  const threats = distancesFrom(squares, enemies, isNoWall);
  if (targets.length === 0 && (wanted !== undefined || goal.destination === 'everywhere'))
    return () => Number.POSITIVE_INFINITY;
  const isBold = goal.destination === 'enemy' && wanted === undefined && lastTaken === undefined;
  return (move) => {
    const { target = 0, glyph, square, rule } = move;
    if (!isPlain(move) && !(rule === 'move-step' && square === UNJUDGED && (glyph === wanted || target === goal.place)))
      return Number.POSITIVE_INFINITY;
    const isUnwanted = isTreasure(square) && glyph !== wanted && shunsTreasure;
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
