import {
  DIRECTIONS,
  type Direction,
  type Grid,
  neighbour,
  type Player,
  placesOf,
  type RuleId,
  ruleOfMove,
  type Square,
} from '../../../../reference/maze/index.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { type Board, isSameBoard } from '../../../kit/console/screen/layout.ts';
import { dangerTest, hasHumanWalked, type Legend } from './legend.ts';
import { type InputResult, type Position, promptOf, shows, triesAt } from './position.ts';

export type SeenSquare = Square | 'unknown';

/** A position in the reference's terms. */
export interface Situation {
  position: Position;
  squares: Grid<SeenSquare>;
  /** Whose turn it is, if the tries show it. */
  actor: Actor | undefined;
  /** The steps that led here. Nothing if one of them could not be understood. */
  history: Step[] | undefined;
}

export interface Actor {
  role: Player['role'];
  place: number;
}

/** One direction for one player, with the rule that the reference applies to it. */
export interface Move {
  role: Player['role'];
  origin: number;
  direction: Direction;
  target: number | undefined;
  /** Nothing for a step off the board. */
  square: SeenSquare | undefined;
  rule: RuleId;
}

/** A move that was tried. */
export interface Step extends Move {
  situation: Situation;
  position: Position;
  result: InputResult;
}

/** Translates the positions played into the reference's terms, with one legend. */
export interface Interpretation {
  legend: Legend;
  /** Enemies move without being asked. */
  isAutomatic: boolean;
  squaresOf(board: Board): Grid<SeenSquare>;
  /** Cached, so only for a position at which no more moves will be tried. */
  situationOf(position: Position): Situation;
  situationSoFar(position: Position): Situation;
  /** The game is waiting for a move, in words that it has used for one before. */
  asksForMove(result: InputResult): boolean;
  mentionsDanger(step: Step): boolean;
}

export function createInterpretation(legend: Legend, positions: Position[]): Interpretation {
  const squaresOf = ({ columns, cells }: Board): Grid<SeenSquare> => ({
    columns,
    cells: cells.map((glyph) => legend.get(glyph) ?? 'unknown'),
  });
  const walked = positions.filter(hasHumanWalked);
  const plainSteps = walked.flatMap((position) => {
    const { board, human } = position;
    return triesAt(position).flatMap(({ direction, result }) =>
      squaresOf(board).cells[neighbour(board, human, direction) ?? -1] === 'empty' ? [{ board, result }] : [],
    );
  });
  const enemiesOn = (board: Board): string => placesOf(squaresOf(board), 'enemy').join();
  const isAutomatic =
    shareOf(plainSteps, ({ board, result }) => enemiesOn(result.screen.boards.at(-1) ?? board) !== enemiesOn(board)) >
    0.1;
  const situations = new Map<Position, Situation>();
  const situationSoFar = (position: Position): Situation => {
    const before = position.previous && situationOf(position.previous.position);
    const squares = withoutTrails(squaresOf(position.board), position, before);
    return { position, squares, actor: actorAt(position, squares, isAutomatic), history: historyOf(position, before) };
  };
  const situationOf = (position: Position): Situation => {
    const situation = situations.get(position) ?? situationSoFar(position);
    situations.set(position, situation);
    return situation;
  };
  let prompts: Set<string> | undefined;
  const asksForMove = ({ isOver, screen }: InputResult): boolean => {
    // A refused move shows how the game asks again.
    prompts ??= new Set(
      positions.map(situationOf).flatMap((situation) => {
        const refusals = stepsOf(situation).filter(({ rule, result }) => rule === 'move-blocked' && !result.isOver);
        return situation.actor
          ? [situation.position, ...refusals.map(({ result }) => result)].map((own) => promptOf(own.screen))
          : [];
      }),
    );
    return !isOver && prompts.has(promptOf(screen));
  };
  return {
    legend,
    isAutomatic,
    squaresOf,
    situationOf,
    situationSoFar,
    asksForMove,
    mentionsDanger: dangerTest(plainSteps),
  };
}

export function movesOf(squares: Grid<SeenSquare>, { role, place }: Actor): Move[] {
  return DIRECTIONS.map((direction) => {
    const target = neighbour(squares, place, direction);
    const square = squares.cells[target ?? -1];
    return {
      role,
      origin: place,
      direction,
      target,
      square,
      rule: ruleOfMove(role, square === 'unknown' ? 'empty' : square),
    };
  });
}

export function stepsOf(situation: Situation): Step[] {
  const { position, squares, actor } = situation;
  return (actor ? movesOf(squares, actor) : []).flatMap((move) => {
    const result = position.tries[move.direction];
    return result ? [{ ...move, situation, position, result }] : [];
  });
}

export function hasArrived({ position, origin, target, result }: Step): boolean {
  return shows(result, position.board.cells[origin], target);
}

/** The glyphs that the human, or the typed enemies, picked up in these steps. */
export function treasuresTaken(steps: Step[], role: Player['role']): string[] {
  return steps.flatMap((step) =>
    step.role === role && step.square === 'treasure' ? [step.position.board.cells[step.target ?? -1] ?? ''] : [],
  );
}

/** Nothing after a move that broke the rules, since the game's state can no longer be inferred from its screens. */
function historyOf({ board, previous }: Position, before: Situation | undefined): Step[] | undefined {
  if (!before) return [];
  if (isSameBoard(board, before.position.board)) return before.history;
  const last = stepsOf(before).find(({ direction }) => direction === previous?.direction);
  const isOrderly = last?.rule === 'move-step' && (hasArrived(last) || last.square === 'trap');
  return before.history && isOrderly ? [...before.history, last] : undefined;
}

/** Makes the glyphs that a player leaves behind `unknown`. Read as players, they would fail other rules too. */
function withoutTrails(squares: Grid<SeenSquare>, position: Position, before: Situation | undefined): Grid<SeenSquare> {
  const cells = squares.cells.map((square, place): SeenSquare => {
    if (square === 'human') return place === position.human ? square : 'unknown';
    return square === 'enemy' && before?.squares.cells[place] === 'unknown' ? 'unknown' : square;
  });
  const earlier = before ? placesOf(before.squares, 'enemy') : [];
  const hasMultiplied = placesOf({ ...squares, cells }, 'enemy').length > earlier.length;
  const suspects = before?.actor?.role === 'enemy' ? [before.actor.place] : earlier;
  for (const place of hasMultiplied ? suspects : []) if (cells[place] === 'enemy') cells[place] = 'unknown';
  return { ...squares, cells };
}

function actorAt(position: Position, squares: Grid<SeenSquare>, isAutomatic: boolean): Situation['actor'] {
  const { board, human } = position;
  const tries = triesAt(position);
  const firsts = tries.map(({ result }) => result.screen.boards[0] ?? board);
  // If every direction does the same, the game was only waiting for a key.
  if (tries.length === DIRECTIONS.length && firsts.every((after) => isSameBoard(after, firsts[0] as Board)))
    return undefined;
  const isElsewhere = (after: Board): boolean =>
    after.cells.some((glyph, place) => glyph === board.cells[human] && board.cells[place] !== glyph);
  if (hasHumanWalked(position) || firsts.some(isElsewhere)) return { role: 'human', place: human };
  if (isAutomatic) return undefined;
  const movers = placesOf(squares, 'enemy').filter((place) =>
    tries.some(({ direction, result }) => {
      const target = neighbour(board, place, direction) ?? place;
      return board.cells[target] !== board.cells[place] && shows(result, board.cells[place], target);
    }),
  );
  return movers.length === 1 ? { role: 'enemy', place: movers[0] as number } : undefined;
}
