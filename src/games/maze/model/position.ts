// The tree of positions and steps that a model makes of recorded turns. It is all that the judges see of play.
import type { Direction, Grid, Player, RuleId, Square, World } from '../../../../reference/maze/index.ts';
import type { Board, Screen } from '../../../kit/console/screen/layout.ts';
import type { Input, Turn } from './turn.ts';

/** A prompt for a move, and the state of the game there. */
export interface Position {
  turn: Turn;
  arrival?: Step;
  world: World;
  squares: Grid<Square>;
  /** As last drawn, with the moves made since. */
  board: Board;
  /** No move has been made since the board was drawn. */
  isDrawn: boolean;
  /** The screen that asked this player. A refusal need not repeat it. */
  screen: Screen;
  history: History;
  steps: Step[];
}

/** A direction that could be typed at a position. */
export interface Move {
  from: Position;
  direction?: Direction;
  role: Player['role'];
  origin: number;
  target?: number;
  /** What is on the target. Nothing off the board. */
  square?: Square;
  glyph?: string;
  /** The rule that decides it. */
  rule: RuleId;
}

/** Where the boards of a reply show the player who was to move. */
export type Outcome = 'arrived' | 'stayed' | 'elsewhere' | 'vanished' | 'undrawn';

export interface Step extends Move {
  turn: Turn;
  input: Input;
  /** The reference's world after the move. */
  expected: World;
  outcome: Outcome;
  /** Nothing if the game is over, or can no longer be followed. */
  to?: Position;
}

/** A step onto a treasure. */
export interface Pickup {
  step: Step;
  glyph: string;
  place: number;
}

/** What has happened in a game so far, as far as it bears on the points or on what may be judged. */
export interface History {
  /** At the start. */
  enemies: number;
  humanTurns: number;
  humanTook: Pickup[];
  /** An automatic enemy's pickup is filed under the human's step before it. */
  enemiesTook: Pickup[];
  /** The human's first return to a square whose treasure was gone. */
  revisit?: Step;
  hasForfeit: boolean;
  /** A game may go astray after bad input, which is a fault of that rule alone. */
  hasRefusal: boolean;
  /** Nothing but the pickups can have changed the points. */
  isAccountedFor: boolean;
}
