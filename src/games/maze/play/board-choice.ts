// Which boards bring a goal about soonest.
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
import type { Position } from '../model/position.ts';

import { escapeFromChasers } from './escape.ts';
import { FAR, type Goal, isNoWall, isOpen, isWalkable, routeLengths } from './goals.ts';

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
    const safety = goal.destination === 'nowhere' ? Math.min(FAR, threats[place] as number) : room.length;
    if (!goal.wantsCrowd) risk -= safety;
  }
  return Number.isFinite(cost) ? cost + risk * 4 : undefined;
}

/** Each move changes by one how far apart two players are, so only one of them can be the one to close the gap. */
function canAttack(attacker: Goal['attacker'], squares: Grid<Square>, enemy: number): boolean {
  return !attacker || stepsApart(squares, squares.cells.indexOf('human'), enemy) % 2 === Number(attacker === 'human');
}
