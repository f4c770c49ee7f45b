import type { Constants } from './constants.ts';
import type { GameRuleId } from './rule-ids.ts';
import type { Rules } from './rules.ts';
import type { Variants } from './variants.ts';

export const DIRECTIONS = ['up', 'down', 'left', 'right', 'idle'] as const;
export const STATES = ['losing', 'onGoing', 'winning'] as const;
export type Direction = (typeof DIRECTIONS)[number];
export type State = (typeof STATES)[number];

export const EMPTY = ' ';
export const WALL = '#';
export const FOOD = '.';
export const CAPSULE = 'o';
/** Any name that a course gives. Written so, it leaves the handout's names beside it on offer in an editor. */
export type CourseName = string & {};
/** One of the handout's characters, however the course draws it, or the name of an added item. */
export type Item = typeof EMPTY | typeof WALL | typeof FOOD | typeof CAPSULE | CourseName;

export type Glyphs = Record<'pacman' | 'wall' | 'food' | 'capsule' | 'ghost' | 'scaredGhost', string>;

/** Such as `AddFruit`. One name stands for them all, so that a test for `AddGhost` still narrows a call's type. */
export type AddedCall = 'AddItem';

/** An item of the course's own. It is added as food is, and ghosts pass over it. Its rules are `add-` and `eat-` its name. */
export interface AddedItem {
  name: string;
  call: AddedCall;
  glyph: string;
  countsAsFood?: boolean;
}

export interface Cell {
  readonly row: number;
  readonly column: number;
}

export interface Ghost {
  at: Cell;
  heading: Direction;
  /** A reversal cannot be seen until the ghost's next move, so that move reports it again. */
  lastMove?: 'step' | 'bounce' | 'boxed-in';
}

/** A rule took effect. */
export interface RuleEvent {
  rule: GameRuleId | CourseName;
  /** Which case of the rule it was, such as `['left', 'wall']`. */
  details: string[];
  cells: Cell[];
  /** True when a function with an empty body would look the same. */
  passive: boolean;
  /** Whether Pacman had power at that moment. */
  powered: boolean;
}

export interface World {
  readonly rows: number;
  readonly columns: number;
  readonly constants: Constants;
  readonly glyphs: Glyphs;
  readonly variants: Variants;
  readonly addedItems: readonly AddedItem[];
  readonly rules: Rules;
  /** Row by row. Pacman and the ghosts are drawn over these. */
  items: Item[];
  pacman: Cell | undefined;
  ghosts: Ghost[];
  score: number;
  foodCount: number;
  state: State;
  /** Moves of power left; 0 without power. */
  power: number;
  /** Whether the present power, or the last one, was extended by another capsule. */
  refreshed: boolean;
  hasHadPower: boolean;
  ghostsRestNext: boolean;
  /** The turn in play, from 1. */
  turn: number;
  /** All that Pacman has eaten, in order: `food`, `capsule`, `ghost` or an added item's name. Replaced, never changed. */
  eaten: readonly string[];
  /** What fired since the last call or turn began. */
  events: RuleEvent[];
}

const OFFSETS: Record<Direction, Cell> = {
  up: { row: -1, column: 0 },
  down: { row: 1, column: 0 },
  left: { row: 0, column: -1 },
  right: { row: 0, column: 1 },
  idle: { row: 0, column: 0 },
};

export const OPPOSITE: Record<Direction, Direction> = {
  up: 'down',
  down: 'up',
  left: 'right',
  right: 'left',
  idle: 'idle',
};

const ITEM_NAMES: Record<Item, Occupant> = { [EMPTY]: 'empty', [WALL]: 'wall', [FOOD]: 'food', [CAPSULE]: 'capsule' };

export type Occupant = 'empty' | 'wall' | 'food' | 'capsule' | 'boundary' | 'ghost' | 'pacman' | CourseName;

export function neighbour(cell: Cell, direction: Direction): Cell {
  const offset = OFFSETS[direction];
  return { row: cell.row + offset.row, column: cell.column + offset.column };
}

/** A cell just off the board becomes the one at the opposite edge. */
export function wrapped({ rows, columns }: World, { row, column }: Cell): Cell {
  return { row: (row + rows) % rows, column: (column + columns) % columns };
}

/** The cell that a ghost reaches in one step. */
export function ghostStep(world: World, from: Cell, heading: Direction): Cell {
  const to = neighbour(from, heading);
  return world.variants.ghostsWrap ? wrapped(world, to) : to;
}

export function sameCell(a: Cell | undefined, b: Cell): boolean {
  return a !== undefined && a.row === b.row && a.column === b.column;
}

export function isOnBoard(world: World, { row, column }: Cell): boolean {
  return row >= 0 && row < world.rows && column >= 0 && column < world.columns;
}

export function itemAt(world: World, cell: Cell): Item {
  return (isOnBoard(world, cell) && world.items[cell.row * world.columns + cell.column]) || EMPTY;
}

export function itemName(world: World, cell: Cell): Occupant {
  const item = itemAt(world, cell);
  return ITEM_NAMES[item] ?? item;
}

export function isEdible(world: World, cell: Cell): boolean {
  const item = itemAt(world, cell);
  return item !== EMPTY && item !== WALL;
}

export function putItem(world: World, cell: Cell, item: Item): void {
  if (isOnBoard(world, cell)) world.items[cell.row * world.columns + cell.column] = item;
}

export function ghostAt(world: World, cell: Cell): Ghost | undefined {
  return world.ghosts.find((ghost) => sameCell(ghost.at, cell));
}

/** The topmost thing on a cell. */
export function occupant(world: World, cell: Cell): Occupant {
  if (!isOnBoard(world, cell)) return 'boundary';
  if (ghostAt(world, cell)) return 'ghost';
  return sameCell(world.pacman, cell) ? 'pacman' : itemName(world, cell);
}

export function fire(world: World, rule: RuleEvent['rule'], details: string[], cells: Cell[] = []): void {
  world.events.push({ rule, details, cells, passive: false, powered: world.power > 0 });
}

export function firePassive(world: World, rule: RuleEvent['rule'], details: string[], cells: Cell[] = []): void {
  world.events.push({ rule, details, cells, passive: true, powered: world.power > 0 });
}
