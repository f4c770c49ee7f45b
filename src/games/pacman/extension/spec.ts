// What a course writes in order to extend the lab. `grade/game` exports these types, so they have to keep working.
import type { AddedItem, Cell, Constants, Direction, State } from '../../../../reference/pacman/index.ts';
import type { Sentence } from '../../../kit/turns/spec.ts';

/** The game as a hook sees it. It is a copy: a hook changes the game only by what it returns. */
export interface PacmanView<Own = object> {
  constants: Constants & Own;
  rows: number;
  columns: number;
  /** From 1. */
  turn: number;
  score: number;
  foodCount: number;
  /** Moves of power left; 0 without power. */
  power: number;
  pacman: Cell;
  ghosts: { at: Cell; heading: Direction }[];
  /** All that Pacman has eaten so far, in order: `food`, `capsule`, `ghost` or an added item's name. */
  eaten: string[];
  /** `empty`, `wall`, `food`, `capsule`, an added item's name, or `boundary` off the board. Ghosts are looked under. */
  itemAt(cell: Cell): string;
}

/** Returns what the rule makes of it. Nothing, or `usual`, leaves it to the other rules. */
type Hook<Own, Asked, Answer> = (game: PacmanView<Own> & Asked & { usual: Answer }) => Answer | undefined;

/** `idle`, `blocked`, `step`, `killed`, or the item that Pacman ate. */
type Moved = { outcome: string };
type OfGhost = { ghost: { at: Cell; heading: Direction } };

/** The questions that the reference asks in a turn. A rule takes effect whenever its answer is not the usual one. */
export interface PacmanHooks<Own = object> {
  /** Where a move takes Pacman. */
  pacmanTarget?: Hook<Own, { direction: Direction }, Cell>;
  /** Whether a cell of the board stops him. */
  blocksPacman?: Hook<Own, { cell: Cell }, boolean>;
  /** The points for `food`, a `capsule`, a `ghost` or an added item. */
  scoreFor?: Hook<Own, { item: string }, number>;
  turnCost?: Hook<Own, Moved, number>;
  /** The moves of power left once he has moved. `power` is what he had before. */
  powerAfterMove?: Hook<Own, Moved, number>;
  stateAfterMove?: Hook<Own, Moved, State>;
  /** Whether all ghosts stay still in this turn. */
  ghostsRest?: Hook<Own, object, boolean>;
  /** A ghost's heading as its move begins. */
  ghostHeading?: Hook<Own, OfGhost, Direction>;
  /** Whether a cell of the board, with no ghost on it, stops a ghost. */
  blocksGhost?: Hook<Own, { cell: Cell }, boolean>;
  headingWhenBlocked?: Hook<Own, OfGhost, Direction>;
}

/** A way to get the rule wrong. Its hooks are played in place of the rule's hooks of the same names. */
export interface PacmanMistake<Own> extends PacmanHooks<Own> {
  /** Unique within its rule. */
  name: string;
  /** For the student: what their program does, and what it should do. */
  says: Sentence<Constants & Own>;
}

export interface PacmanRule<Own> extends PacmanHooks<Own> {
  statement?: Sentence<Constants & Own>;
  points?: number;
  mistakes?: PacmanMistake<Own>[];
}

/** docs/changing-the-lab.md is the guide. */
export interface PacmanChanges<Own = object> {
  /** Further numbers for `constants` in assignment.yaml, with their defaults. */
  constants?: Own;
  /** An item called `fruit` brings the call `AddFruit` and the rules `add-fruit` and `eat-fruit`. */
  items?: Record<string, { glyph: string; countsAsFood?: boolean }>;
  /** By id. One that the lab has already is replaced. */
  rules?: Record<string, PacmanRule<Own>>;
}

/** What any hook is asked. */
export type Question = PacmanView & { usual: unknown; item?: string; outcome?: string };

/** A rule of a course's module, once checked. */
export interface CourseRule {
  id: string;
  statement?: Sentence<Constants>;
  hooks: PacmanHooks;
  /** A hook that fails leaves the usual answer. */
  isLenient?: boolean;
  /** Told whenever a hook's answer is not the usual one. */
  onDeparture?(hook: keyof PacmanHooks, question: Question): void;
  mistakes: { name: string; says: Sentence<Constants>; hooks: PacmanHooks }[];
}

export interface Extension {
  items: AddedItem[];
  /** Those of the items among them. */
  rules: CourseRule[];
}
