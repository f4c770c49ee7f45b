import { group } from 'd3-array';
import { chunk, uniq, uniqBy } from 'es-toolkit';
import { DIRECTIONS, type Square } from '../../../../reference/maze/index.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { isTreasure } from './history.ts';
import { glyphsOf, type Model } from './model.ts';
import type { Step } from './position.ts';
import { hasArrived, isJudgeable, isPlain, isThreatened, type Trace } from './steps.ts';
import { kindsOf } from './trace.ts';
import type { Start } from './turn.ts';

/** Below this share of steps foretold, a surprise is more likely our misreading than the game's fault. */
const LEAST_FORETOLD = 0.75;
const LEAST_STEPS = 8;
const LEAST_BOARDS = 20;
const LEAST_WHOLE = 0.5;
const MOST_ENEMY_COUNTS = 3;
const LEAST_OPEN = 0.1;

/** Why a model may not accuse, judged on play that came after its layout and keys were chosen. */
export function distrustOf(model: Model, { steps }: Trace, starts: Start[]): string | undefined {
  const { keys } = model;
  const openings = uniqBy(starts, ({ board }) => board.cells.join()).map(({ board }) => kindsOf(model, board));
  // An enemy may stand on the exit.
  const isWhole = (kinds: readonly Square[]): boolean =>
    kinds.includes('human') && (kinds.includes('exit') || kinds.at(model.exitPlace ?? -1) === 'enemy');
  if (shareOf(openings, isWhole) < LEAST_WHOLE) return 'the human and the exit could not be made out on most boards';
  if (hasStrayLine(openings, starts[0]?.board.columns ?? 1))
    return 'a row or a column of its board seems to be text or a border';
  const enemyCounts = uniq(openings.map((kinds) => kinds.filter((kind) => kind === 'enemy').length));
  if (glyphsOf(model.legend, 'wall').length === 0 && enemyCounts.length > MOST_ENEMY_COUNTS)
    return 'it seems to have no walls, and enemies that are rolled as walls are';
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
function hasStrayLine(openings: (readonly Square[])[], columns: number): boolean {
  const places = [...(openings[0] ?? []).keys()];
  const lines = [...chunk(places, columns), ...group(places, (place) => place % columns).values()];
  const isOpen = (place: number): boolean =>
    shareOf(openings, (kinds) => kinds[place] === 'empty' || isTreasure(kinds[place])) > LEAST_OPEN;
  return openings.length >= LEAST_BOARDS && lines.some((line) => !line.some(isOpen));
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
