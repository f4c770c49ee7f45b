import { distancesFrom, neighbours } from '../../../../reference/maze/index.ts';
import { isTreasure } from '../model/history.ts';
import type { Position } from '../model/position.ts';

interface State {
  human: number;
  enemies: number[];
  way: number[];
}

const MOST_STATES = 400;

/** The squares of a way to the exit past enemies that each take a shortest path to the human, if there is one. */
export function escapeFromChasers({ squares, world }: Position): number[] | undefined {
  const distances = new Map<number, number[]>();
  const chase = (human: number, from: number[]): number[] => {
    const far = distances.get(human) ?? distancesFrom(squares, [human], (square) => square !== 'wall');
    distances.set(human, far);
    const places = [...from];
    for (const [index, place] of places.entries()) {
      const isCloser = (next: number): boolean =>
        squares.cells[next] !== 'wall' && (far[next] as number) < (far[place] as number);
      const next = neighbours(squares, place).find(isCloser);
      if (next !== undefined && !places.includes(next)) places[index] = next;
    }
    return places;
  };
  const states: State[] = [{ human: world.human.place, enemies: world.enemies.map(({ place }) => place), way: [] }];
  const seen = new Set<string>();
  for (const state of states) {
    for (const human of neighbours(squares, state.human)) {
      const ground = world.ground.cells[human];
      if (state.enemies.includes(human) || (ground !== 'empty' && ground !== 'exit' && !isTreasure(ground))) continue;
      const way = [...state.way, human];
      if (ground === 'exit') return way;
      const enemies = chase(human, state.enemies);
      const name = `${human} ${enemies}`;
      if (enemies.includes(human) || seen.has(name) || seen.size > MOST_STATES) continue;
      seen.add(name);
      states.push({ human, enemies, way });
    }
  }
  return undefined;
}
