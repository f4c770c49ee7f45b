import type { Random } from '../random.ts';
import { distancesFrom, type Grid, placesOf } from './grid.ts';
import { CHOICES, type Constants, type Feature, type Ground, type Square } from './world.ts';

/** So that a course's wall rate near 100% cannot loop for ever. */
const MOST_ATTEMPTS = 10_000;

export function generateBoard(random: Random, constants: Constants, feature?: Feature): Grid<Square> {
  let board = rollBoard(random, constants, feature);
  for (let attempt = 0; feature === 'always-solvable' && !isSolvable(board) && attempt < MOST_ATTEMPTS; attempt++) {
    board = rollBoard(random, constants, feature);
  }
  for (let enemy = 0; enemy < CHOICES.enemies; enemy++) {
    const free = placesOf(board, 'empty');
    if (free.length > 0) board.cells[random.pick(free)] = 'enemy';
  }
  return board;
}

export function isSolvable(board: Grid<Square>): boolean {
  const distances = distancesFrom(board, placesOf(board, 'human'), (square) => square !== 'wall');
  return placesOf(board, 'exit').some((exit) => Number.isFinite(distances[exit]));
}

function rollBoard(random: Random, constants: Constants, feature?: Feature): Grid<Square> {
  const between = Array.from({ length: CHOICES.side ** 2 - 2 }, () => rollGround(random, constants, feature));
  return { columns: CHOICES.side, cells: ['human', ...between, 'exit'] };
}

function rollGround(random: Random, { wallPercent, treasurePercent }: Constants, feature?: Feature): Ground {
  if (random.chance(wallPercent / 100)) return 'wall';
  if (random.chance(treasurePercent / 100)) {
    return feature === 'treasure-kinds' ? random.pick<Ground>(['treasure', 'gem', 'crown']) : 'treasure';
  }
  return feature === 'traps' && random.chance(CHOICES.trapPercent / 100) ? 'trap' : 'empty';
}
