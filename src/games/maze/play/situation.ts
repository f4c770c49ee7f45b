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
import { shareOf } from '../screen/frequency.ts';
import { type Board, isSameBoard } from '../screen/layout.ts';
import { alarmTest, hasHumanWalked, type Legend } from './legend.ts';
import { type Outcome, type Position, promptOf, shows } from './position.ts';

export type Seen = Square | 'unknown';

/** A position in the reference's terms. */
export interface Situation {
  position: Position;
  squares: Grid<Seen>;
  /** Whose turn it is, if the tries show it. */
  actor: { role: Player['role']; place: number } | undefined;
  /** The steps that led here. Nothing if one of them could not be understood. */
  history: Step[] | undefined;
}

/** One try, with the rule that the reference applies to it. */
export interface Step {
  situation: Situation;
  position: Position;
  role: Player['role'];
  origin: number;
  direction: Direction;
  target: number | undefined;
  /** Nothing for a step off the board. */
  square: Seen | undefined;
  rule: RuleId;
  outcome: Outcome;
}

/** Everything that was played, read with one legend. */
export interface Reading {
  legend: Legend;
  /** Enemies move without being asked. */
  isAutomatic: boolean;
  squaresOf(board: Board): Grid<Seen>;
  situationOf(position: Position): Situation;
  /** The game is waiting for a move, in words that it has used for one before. */
  asksForMove(outcome: Outcome): boolean;
  isAlarming(step: Step): boolean;
}

export function createReading(legend: Legend, positions: Position[]): Reading {
  const squaresOf = ({ columns, cells }: Board): Grid<Seen> => ({
    columns,
    cells: cells.map((glyph) => legend.get(glyph) ?? 'unknown'),
  });
  const walked = positions.filter(hasHumanWalked);
  const plainSteps = walked.flatMap(({ board, human, tries }) =>
    DIRECTIONS.flatMap((direction) =>
      legend.get(board.cells[neighbour(board, human, direction) ?? -1] ?? '\0') === 'empty'
        ? [{ board, outcome: tries[direction] }]
        : [],
    ),
  );
  const enemiesOn = (board: Board): string => placesOf(squaresOf(board), 'enemy').join();
  const isAutomatic =
    shareOf(plainSteps, ({ board, outcome }) => enemiesOn(outcome.screen.boards.at(-1) ?? board) !== enemiesOn(board)) >
    0.1;
  const situations = new Map<Position, Situation>();
  const situationOf = (position: Position): Situation => {
    const known = situations.get(position);
    if (known) return known;
    const before = position.previous && situationOf(position.previous.position);
    const squares = withoutTrails(squaresOf(position.board), position, before);
    const last = before && stepsOf(before).find(({ direction }) => direction === position.previous?.direction);
    const history = before ? before.history && last && [...before.history, last] : [];
    const situation = { position, squares, actor: actorAt(position, squares, isAutomatic), history };
    situations.set(position, situation);
    return situation;
  };
  let prompts: Set<string> | undefined;
  const asksForMove = ({ isOver, screen }: Outcome): boolean => {
    // A refused move shows how the game asks again.
    prompts ??= new Set(
      positions.map(situationOf).flatMap((situation) => {
        const refusals = stepsOf(situation).filter(({ rule, outcome }) => rule === 'move-blocked' && !outcome.isOver);
        return situation.actor
          ? [situation.position, ...refusals.map(({ outcome }) => outcome)].map((own) => promptOf(own.screen))
          : [];
      }),
    );
    return !isOver && prompts.has(promptOf(screen));
  };
  return { legend, isAutomatic, squaresOf, situationOf, asksForMove, isAlarming: alarmTest(plainSteps) };
}

export function stepsOf(situation: Situation): Step[] {
  const { position, squares, actor } = situation;
  if (!actor) return [];
  return DIRECTIONS.map((direction) => {
    const target = neighbour(squares, actor.place, direction);
    const square = squares.cells[target ?? -1];
    const rule = ruleOfMove(actor.role, square === 'unknown' ? 'empty' : square);
    return {
      situation,
      position,
      role: actor.role,
      origin: actor.place,
      direction,
      target,
      square,
      rule,
      outcome: position.tries[direction],
    };
  });
}

export function hasArrived({ position, origin, target, outcome }: Step): boolean {
  return shows(outcome, position.board.cells[origin], target);
}

/** The glyphs that the human, or the typed enemies, picked up in these steps. */
export function lootOf(steps: Step[], role: Player['role']): string[] {
  return steps.flatMap((step) =>
    step.role === role && step.square === 'treasure' ? [step.position.board.cells[step.target ?? -1] ?? ''] : [],
  );
}

/** A trail is one fault. Taking its marks for players would turn it into many. */
function withoutTrails(squares: Grid<Seen>, position: Position, before: Situation | undefined): Grid<Seen> {
  const cells = squares.cells.map((square, place): Seen => {
    if (square === 'human') return place === position.human ? square : 'unknown';
    return square === 'enemy' && before?.squares.cells[place] === 'unknown' ? 'unknown' : square;
  });
  const earlier = before ? placesOf(before.squares, 'enemy') : [];
  const hasMultiplied = placesOf({ ...squares, cells }, 'enemy').length > earlier.length;
  const suspects = before?.actor?.role === 'enemy' ? [before.actor.place] : earlier;
  for (const place of hasMultiplied ? suspects : []) if (cells[place] === 'enemy') cells[place] = 'unknown';
  return { ...squares, cells };
}

function actorAt(position: Position, squares: Grid<Seen>, isAutomatic: boolean): Situation['actor'] {
  const { board, tries, human } = position;
  const firsts = DIRECTIONS.map((direction) => tries[direction].screen.boards[0] ?? board);
  // If every direction does the same, the game was only waiting for a key.
  if (firsts.every((after) => isSameBoard(after, firsts[0] as Board))) return undefined;
  const isElsewhere = (after: Board): boolean =>
    after.cells.some((glyph, place) => glyph === board.cells[human] && board.cells[place] !== glyph);
  if (hasHumanWalked(position) || firsts.some(isElsewhere)) return { role: 'human', place: human };
  if (isAutomatic) return undefined;
  const movers = placesOf(squares, 'enemy').filter((place) =>
    DIRECTIONS.some((direction) => {
      const target = neighbour(board, place, direction) ?? place;
      return board.cells[target] !== board.cells[place] && shows(tries[direction], board.cells[place], target);
    }),
  );
  return movers.length === 1 ? { role: 'enemy', place: movers[0] as number } : undefined;
}
