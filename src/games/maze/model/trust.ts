import { group } from 'd3-array';
import { chunk, uniqBy } from 'es-toolkit';
import { DIRECTIONS } from '../../../../reference/maze/index.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { isTreasure } from './history.ts';
import { glyphsOf, type Model } from './model.ts';
import type { Position, Step } from './position.ts';
import { hasArrived, isJudgeable, isPlain, isThreatened, type Trace } from './steps.ts';
import { kindsOf } from './trace.ts';

/** Below this share of steps foretold, a surprise is more likely our misreading than the game's fault. */
const LEAST_FORETOLD = 0.75;
const LEAST_STEPS = 8;
const LEAST_BOARDS = 20;
const LEAST_OPEN = 0.1;

/** Why a model may not accuse, judged on play that came after its layout and keys were chosen. */
export function distrustOf(model: Model, { positions, steps }: Trace): string | undefined {
  const { keys } = model;
  // An enemy that always starts in the exit's corner may have replaced it.
  const isCovered = positions.every(({ arrival, squares }) => arrival || squares.cells.at(-1) === 'enemy');
  if (glyphsOf(model.legend, 'exit').length === 0 && !isCovered) return 'no exit could be made out on its board';
  if (hasStrayLine(positions)) return 'a row or a column of its board seems to be text or a border';
  const walks = steps.filter(
    (step) =>
      step.role === 'human' &&
      isPlain(step) &&
      step.input.kind === 'key' &&
      step.turn.state !== 'over' &&
      isJudgeable(model, step.from) &&
      !isThreatened(model, step) &&
      (step.outcome !== 'undrawn' || hasArrived(step)),
  );
  const working = DIRECTIONS.filter((direction) =>
    walks.some((step) => step.direction === direction && hasArrived(step)),
  );
  // Pacing to and fro repeats a step that works, and proves no more than the first time did.
  const tried = uniqBy(
    walks.filter(({ direction }) => direction && (working.includes(direction) || !keys.scheme.isTold)),
    ({ turn, origin, direction }) => `${turn.seed} ${origin} ${direction}`,
  );
  if (tried.length < LEAST_STEPS || working.length < 2) return 'too few of its moves could be followed';
  if (shareOf(tried, hasArrived) < LEAST_FORETOLD) return 'its keys often did not move the human as they had at first';
  const drawn = tried.filter(({ outcome }) => outcome === 'arrived');
  if (drawn.length > 0 && shareOf(drawn, (step) => keepsItsWalls(model, step)) < LEAST_FORETOLD)
    return 'its board changed from move to move in ways that no rule explains';
  return undefined;
}

/** On boards that are rolled, every row and column has squares to walk on. */
function hasStrayLine(positions: Position[]): boolean {
  const openings = positions.filter(({ arrival }) => !arrival);
  const grids = uniqBy(openings, ({ board }) => board.cells.join()).map(({ squares }) => squares);
  const { columns = 1, cells = [] } = grids.length >= LEAST_BOARDS ? (grids[0] ?? {}) : {};
  const places = [...cells.keys()];
  const lines = [...chunk(places, columns), ...group(places, (place) => place % columns).values()];
  const isOpen = (place: number): boolean =>
    shareOf(grids, (grid) => grid.cells[place] === 'empty' || isTreasure(grid.cells[place])) > LEAST_OPEN;
  return lines.some((line) => !line.some(isOpen));
}

function keepsItsWalls(model: Model, { from, turn }: Step): boolean {
  const [before, after] = [from.board, model.read(turn).boards.at(-1) ?? from.board].map((board) =>
    kindsOf(model, board),
  );
  const isPlayer = (kind: string | undefined): boolean => kind === 'human' || kind === 'enemy';
  return (before ?? []).every(
    (kind, place) => (kind === 'wall') === (after?.[place] === 'wall') || isPlayer(kind) || isPlayer(after?.[place]),
  );
}
