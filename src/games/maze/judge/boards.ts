import { uniq } from 'es-toolkit';
import { neighbours, placesOf } from '../../../../reference/maze/index.ts';
import type { Legend } from '../play/legend.ts';
import type { Opening } from '../play/opening.ts';
import { hasArrived } from '../play/situation.ts';
import type { Start } from '../play/survey.ts';
import {
  conclusiveFault,
  fault,
  type Observation,
  type PlayRecord,
  pass,
  traceOf,
  traceOfStart,
  unclear,
} from './observation.ts';

export function judgeCorners({ starts, interpretation, steps }: PlayRecord): Observation[] {
  const boards = starts.map((start) => ({ start, squares: interpretation.squaresOf(start.board) }));
  const columns = starts[0]?.board.columns ?? 1;
  const size = starts[0]?.board.cells.length ?? 0;
  // An edge that nobody ever stood on may be a border that was taken for squares.
  const visited = uniq(steps.filter(hasArrived).flatMap(({ origin, target }) => [origin, target ?? origin]));
  const hasSquares = (isOnEdge: (place: number) => boolean): boolean =>
    visited.some(isOnEdge) ||
    boards.some(({ squares }) => squares.cells.some((square, place) => square === 'empty' && isOnEdge(place)));
  const edges = [
    (at: number) => at < columns,
    (at: number) => at % columns === 0,
    (at: number) => at >= size - columns,
    (at: number) => at % columns === columns - 1,
  ];
  const isWholeBoard = edges.every(hasSquares);
  const knowsExit = [...interpretation.legend.values()].includes('exit');
  return boards.flatMap(({ start, squares: { cells } }) => {
    const trace = traceOfStart(start);
    const last = cells.at(-1);
    if (cells[0] === 'human' && last === 'exit') return [pass('board-corners', trace)];
    // An enemy on the exit has a rule of its own.
    if (cells[0] === 'human' && last === 'enemy' && !cells.includes('exit')) return [];
    if (!isWholeBoard || cells[0] === 'unknown' || (cells[0] === 'human' && !knowsExit)) {
      return [unclear('board-corners', 'The corners of the board could not be told from its frame.', trace)];
    }
    return [
      fault(
        'board-corners',
        cells[0] === 'human'
          ? 'The bottom right square is not the exit.'
          : 'The top left square does not hold the human.',
        trace,
      ),
    ];
  });
}

/** `launches` are games in which nothing seeded rand but the game itself. */
export function judgeVariety(
  launches: Start[],
  seeded: Start[],
  { questions }: Opening,
  legend?: Legend,
): Observation[] {
  const [first, second] = launches;
  if (!first || !second) return [];
  const isTerrain = (place: number): boolean =>
    launches.every(({ board }) => legend?.get(board.cells[place] ?? '') !== 'enemy');
  const terrain = first.board.cells.flatMap((_, place) => (isTerrain(place) ? [place] : []));
  const differ = (starts: Start[], places: number[]): boolean =>
    uniq(starts.map(({ board }) => places.map((place) => board.cells[place]).join())).length > 1;
  const everywhere = first.board.cells.map((_, place) => place);
  const canVary = differ(seeded, everywhere);
  const hasWalls = terrain.some((place) => legend?.get(first.board.cells[place] ?? '') === 'wall');
  if (differ(launches, hasWalls && terrain.length > everywhere.length / 3 ? terrain : everywhere))
    return [pass('board-varies')];
  // There is no legend if nobody could be moved. A picture that also never varies may be a banner and not a board.
  if (!legend && !canVary) return [];
  if (!canVary && questions.some(({ options }) => options.length > 1))
    return [unclear('board-varies', 'The board is always the same, but a start-up answer may have fixed it.')];
  const advice = canVary ? ' Seed rand with srand before the board is made.' : '';
  const trace = { ...traceOfStart(second), before: first.text };
  return [
    conclusiveFault(
      'board-varies',
      `${launches.length} launches at different times all had the same walls and treasure.${advice}`,
      trace,
    ),
  ];
}

export function judgeEnemyStarts({ starts, interpretation, steps }: PlayRecord): Observation[] {
  const onExit = starts.flatMap((start) => {
    const { cells } = interpretation.squaresOf(start.board);
    if (!cells.includes('enemy')) return [];
    const isOnExit = cells.at(-1) === 'enemy' && !cells.includes('exit');
    return [
      isOnExit
        ? fault('enemy-start', 'An enemy starts on the exit.', traceOfStart(start))
        : pass('enemy-start', traceOfStart(start)),
    ];
  });
  // A wall under an enemy shows only when the enemy has left.
  const onWall = steps.flatMap(({ situation, position, result, rule }) => {
    const last = result.screen.boards.at(-1);
    if (!last || !situation.history || rule !== 'move-step' || result.isOver) return [];
    const opening = (situation.history[0]?.situation ?? situation).squares;
    const after = interpretation.squaresOf(last);
    const uncovered = placesOf(opening, 'enemy').filter(
      (place) =>
        situation.squares.cells[place] === 'enemy' &&
        after.cells[place] === 'wall' &&
        neighbours(after, place).some((next) => after.cells[next] === 'enemy'),
    );
    return uncovered.length > 0
      ? [fault('enemy-start', 'An enemy started in a wall, which shows once it has moved.', traceOf(position, result))]
      : [];
  });
  return [...onExit, ...onWall];
}
