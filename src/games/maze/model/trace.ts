// Follows recorded turns with the reference's world beside them: what each input should do, and what the board showed.
import {
  currentPlayer,
  type Direction,
  type Ground,
  move,
  neighbour,
  type Player,
  passTurn,
  placesOf,
  ruleOfMove,
  type Square,
  squaresOf,
  type World,
  worldOf,
} from '../../../../reference/maze/index.ts';
import type { Board } from '../../../kit/console/screen/layout.ts';
import { EMPTY_HISTORY, historyAfter } from './history.ts';
import type { Legend, Model } from './model.ts';
import type { Move, Outcome, Position, Step } from './position.ts';
import type { Input, Turn } from './turn.ts';

/** The handout leaves open what a trap does, so any square that is not understood is taken for one and never judged. */
export const UNJUDGED = 'trap';

/** Enemies are taken to move in reading order, or as `order` has their squares, until play shows otherwise. */
export function firstPosition(model: Model, turn: Turn, order?: number[]): Position | undefined {
  const screen = model.read(turn);
  const board = screen.boards.at(-1);
  if (!board || turn.state === 'over') return undefined;
  const squares = { columns: board.columns, cells: [...kindsOf(model, board)] };
  if (placesOf(squares, 'human').length !== 1) return undefined;
  const world = { ...worldOf(squares), lives: Number.POSITIVE_INFINITY };
  if (order) world.enemies.sort((a, b) => order.indexOf(a.place) - order.indexOf(b.place));
  if (model.exitPlace !== undefined && !squares.cells.includes('exit')) world.ground.cells[model.exitPlace] = 'exit';
  const history = { ...EMPTY_HISTORY, enemies: world.enemies.length };
  return {
    turn,
    arrival: undefined,
    world,
    squares: squaresOf(world),
    board,
    isDrawn: true,
    screen,
    history,
    steps: [],
  };
}

const kindsByLegend = new WeakMap<Legend, WeakMap<Board, Square[]>>();

/** What is on each square. Every judge asks, so the answer is kept. */
export function kindsOf({ legend }: Pick<Model, 'legend'>, board: Board): readonly Square[] {
  const known = kindsByLegend.get(legend)?.get(board);
  if (known) return known;
  const kinds = board.cells.map((glyph) => legend.get(glyph) ?? UNJUDGED);
  kindsByLegend.set(legend, (kindsByLegend.get(legend) ?? new WeakMap()).set(board, kinds));
  return kinds;
}

export function moveAt(from: Position, direction: Direction | undefined): Move {
  const { role, place: origin } = currentPlayer(from.world);
  if (!direction) return { from, role, origin, rule: 'input-invalid' };
  const target = neighbour(from.board, origin, direction);
  const square = from.squares.cells[target ?? -1];
  const glyph = from.board.cells[target ?? -1];
  return { from, direction, role, origin, target, square, glyph, rule: ruleOfMove(role, square) };
}

/** The steps recorded so far. Who has the turn is taken from who was seen to move, so a new step can change it. */
export function stepsAt(model: Model, position: Position): Step[] {
  const { turn, steps } = position;
  if (steps.length === turn.next.length) return steps;
  if (model.hasTypedEnemies && position.isDrawn && !steps.some(isSeenToArrive) && giveTurnToMover(model, position))
    steps.length = 0;
  steps.push(...turn.next.slice(steps.length).map((next) => stepOf(model, position, next)));
  return steps;
}

/** A refused input changes nothing, not even whose turn it is. */
export function isRefusal({ rule }: Move): boolean {
  return rule === 'move-blocked' || rule === 'input-invalid';
}

function isSeenToArrive({ square, outcome }: Step): boolean {
  return square === 'empty' && outcome === 'arrived';
}

/** True if that changed whose turn it is. */
function giveTurnToMover(model: Model, { turn, world, board, history }: Position): boolean {
  const players = [world.human, ...world.enemies];
  const before = kindsOf(model, board);
  const movers = turn.next.flatMap((next) => {
    const direction = next.input?.direction;
    const frames = model.read(next).boards.map((after) => kindsOf(model, after));
    return players.filter(({ role, place }) => {
      const target = (direction && neighbour(board, place, direction)) ?? -1;
      return ['empty', 'treasure'].includes(before[target] ?? '') && frames.some((kinds) => kinds[target] === role);
    });
  });
  const [mover] = movers;
  if (!mover || movers.includes(currentPlayer(world))) return false;
  const index = players.indexOf(mover);
  if (history.humanTurns > 1 || world.turn === 0 || index < world.turn) world.turn = index;
  else world.enemies.splice(world.turn - 1, 0, ...world.enemies.splice(index - 1, 1));
  return true;
}

function stepOf(model: Model, from: Position, turn: Turn): Step {
  const input = turn.input as Input;
  const planned = moveAt(from, input.direction);
  const expected = copyOf(from.world);
  if (input.direction) move(expected, currentPlayer(expected), input.direction, model.constants);
  const frames = model.read(turn).boards.map((board) => kindsOf(model, board));
  const step: Step = Object.assign(planned, {
    turn,
    input,
    expected,
    outcome: outcomeOf(model, planned, expected, frames),
  });
  if (turn.state !== 'over' && expected.state === 'playing') step.to = positionAfter(model, step, frames.at(-1));
  return step;
}

function outcomeOf(model: Model, planned: Move, expected: World, frames: (readonly Square[])[]): Outcome {
  const { from, role, origin, target = -1, square } = planned;
  const [first] = frames;
  if (!first) return isBoardDue(model, planned, expected) ? 'stayed' : 'undrawn';
  if (!from.isDrawn && expected.state === 'playing' && !showsPlayers(expected, first)) return 'elsewhere';
  const before = kindsOf(model, from.board);
  const isNewAt = (place: number): boolean => before[place] !== role && frames.some((kinds) => kinds[place] === role);
  if (isNewAt(target)) return 'arrived';
  if (before.some((_, place) => isNewAt(place))) return 'elsewhere';
  if (first[origin] === role) return 'stayed';
  // Some games draw an item over the player who stands on it, or give the two a glyph of their own.
  const isCovered = first[target] === UNJUDGED || (first[target] === square && square !== 'empty');
  return planned.rule === 'move-step' && isCovered ? 'arrived' : 'vanished';
}

function isBoardDue({ drawing }: Model, planned: Move, expected: World): boolean {
  if (isRefusal(planned) || drawing === 'some-moves') return false;
  if (drawing === 'every-move') return true;
  const next = copyOf(expected);
  if (next.state === 'playing') passTurn(next);
  return next.state === 'playing' && next.turn === 0;
}

function showsPlayers({ human, enemies, ground }: World, kinds: readonly Square[]): boolean {
  return [human, ...enemies].every(({ role, place }) => kinds[place] === role || ground.cells[place] !== 'empty');
}

function positionAfter(model: Model, step: Step, drawn: readonly Square[] | undefined): Position | undefined {
  const { from, turn, role, origin, target = origin, rule, outcome } = step;
  const shouldMove = rule === 'move-step';
  const isAsRuled = outcome === 'undrawn' || outcome === (shouldMove ? 'arrived' : 'stayed');
  // A trap may hold the human back or carry them off. Any other surprise leaves the state unknown.
  const isLost = outcome === 'vanished' || (model.drawing !== 'every-move' && !drawn && !isRefusal(step));
  if ((!isAsRuled || (isLost && outcome === 'stayed')) && !(shouldMove && role === 'human' && from.isDrawn && !isLost))
    return undefined;
  const world = copyOf(isAsRuled ? step.expected : from.world);
  const screen = model.read(turn);
  const board = screen.boards.at(-1) ?? { ...from.board, cells: [...from.board.cells] };
  if (drawn && !matchToBoard(model, world, drawn, from)) return undefined;
  if (!drawn && shouldMove && isAsRuled) {
    board.cells[target] = from.board.cells[origin] as string;
    board.cells[origin] = [...model.legend].find(([, kind]) => kind === world.ground.cells[origin])?.[0] ?? '';
  }
  if (model.hasTypedEnemies && !isRefusal(step)) passTurn(world);
  return {
    turn,
    arrival: step,
    world,
    squares: squaresOf(world),
    board,
    isDrawn: drawn !== undefined || (from.isDrawn && (model.drawing === 'every-move' || isRefusal(step))),
    screen: isRefusal(step) ? from.screen : screen,
    history: historyAfter(step, world, isAsRuled),
    steps: [],
  };
}

/** Takes from the board whatever the reference cannot foresee. False if a player cannot be found on it. */
function matchToBoard(model: Model, world: World, drawn: readonly Square[], from: Position): boolean {
  const grid = { columns: world.ground.columns, cells: [...drawn] };
  const before = kindsOf(model, from.board);
  // A game that leaves a trail draws more players than it has. The real ones are those that are new.
  const newestFirst = (role: Player['role'], was: Player[]): number[] => {
    const places = placesOf(grid, role);
    const standing = places.filter((place) => was.some((player) => player.place === place));
    return [...places.filter((place) => before[place] !== role), ...standing];
  };
  const { human, ground } = world;
  if (drawn[human.place] !== 'human' || (from.isDrawn && from.world.human.place === human.place)) {
    const isCovered = drawn[human.place] !== 'empty' && drawn[human.place] !== 'enemy';
    const place = newestFirst('human', [from.world.human])[0] ?? (isCovered ? human.place : undefined);
    if (place === undefined) return false;
    human.place = place;
  }
  if (!model.hasTypedEnemies) {
    const places = newestFirst('enemy', from.world.enemies).slice(0, Math.max(from.history.enemies, 1));
    world.enemies = places.map((place) => ({ role: 'enemy', place, points: 0 }));
  } else if (world.enemies.some(({ place }) => drawn[place] === 'empty')) return false;
  const occupied = [human, ...world.enemies].map(({ place }) => place);
  drawn.forEach((kind, place) => {
    if (kind !== ground.cells[place] && !occupied.includes(place))
      ground.cells[place] = kind === 'human' || kind === 'enemy' ? UNJUDGED : (kind as Ground);
  });
  return true;
}

function copyOf(world: World): World {
  const { ground, human, enemies } = world;
  return {
    ...world,
    ground: { columns: ground.columns, cells: [...ground.cells] },
    human: { ...human },
    enemies: enemies.map((enemy) => ({ ...enemy })),
  };
}
