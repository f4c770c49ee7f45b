import { type Constants, HANDOUT_CONSTANTS } from './constants.ts';
import { HANDOUT_GLYPHS } from './display-rules.ts';
import { type Replacement, rulesWith } from './rules.ts';
import type { Variants } from './variants.ts';
import {
  type AddedCall,
  type AddedItem,
  type Cell,
  type Direction,
  EMPTY,
  type Glyphs,
  type Item,
  type RuleEvent,
  type State,
  type World,
} from './world.ts';

export type AddCall =
  | { name: 'AddWall' | 'AddFood' | 'AddPacman' | 'AddCapsule' | AddedCall; row: number; column: number }
  | { name: 'AddGhost'; row: number; column: number; direction: Direction };

/** A whole game: `NewGame(rows, columns)`, the calls, then a turn for each direction. */
export interface Script {
  rows: number;
  columns: number;
  calls: AddCall[];
  turns: Direction[];
}

export interface Frame {
  rows: string[];
  score: number;
  food: number;
  state: State;
}

export interface Replay {
  /** What each call returned. */
  results: boolean[];
  /** The frame after the setup, then one a turn. Turns after the end of the game are not played. */
  frames: Frame[];
  /** The rules that fired in the setup, then in each turn. */
  events: RuleEvent[][];
  /** Whether the last frame is the end of the game. */
  ended: boolean;
  /** Where Pacman is in the last frame, even under a ghost. */
  pacman: Cell | undefined;
}

export interface EngineOptions {
  constants?: Constants;
  glyphs?: Glyphs;
  variants?: Variants;
  addedItems?: readonly AddedItem[];
  replacements?: readonly Replacement[];
}

export function replay(script: Script, options: EngineOptions = {}): Replay {
  const world = createWorld(script.rows, script.columns, options);
  const results = script.calls.map((call) => applyCall(world, call));
  const frames = [frameOf(world)];
  const events = [world.events];
  let ended = false;
  for (const direction of script.turns) {
    ended = !playTurn(world, direction);
    frames.push(frameOf(world));
    events.push(world.events);
    if (ended) break;
  }
  return { results, frames, events, ended, pacman: world.pacman };
}

export function createWorld(rows: number, columns: number, options: EngineOptions = {}): World {
  const world: World = {
    rows,
    columns,
    constants: options.constants ?? HANDOUT_CONSTANTS,
    glyphs: options.glyphs ?? HANDOUT_GLYPHS,
    variants: options.variants ?? {},
    addedItems: options.addedItems ?? [],
    rules: rulesWith(options.replacements ?? []),
    items: new Array<Item>(rows * columns).fill(EMPTY),
    pacman: undefined,
    ghosts: [],
    score: 0,
    foodCount: 0,
    state: 'onGoing',
    power: 0,
    refreshed: false,
    hasHadPower: false,
    ghostsRestNext: false,
    turn: 0,
    eaten: [],
    events: [],
  };
  world.rules.newGame(world);
  return world;
}

/** A copy to try a move on. Replacements that keep state of their own share it with the original. */
export function copyWorld(world: World): World {
  const copy = { ...world };
  copy.items = world.items.slice();
  copy.ghosts = world.ghosts.map(({ at, heading, lastMove }) => ({ at, heading, lastMove }));
  return copy;
}

export function applyCall(world: World, call: AddCall): boolean {
  const cell = { row: call.row, column: call.column };
  switch (call.name) {
    case 'AddWall':
      return world.rules.addWall(world, cell);
    case 'AddFood':
      return world.rules.addFood(world, cell);
    case 'AddPacman':
      return world.rules.addPacman(world, cell);
    case 'AddCapsule':
      return world.rules.addCapsule(world, cell);
    case 'AddGhost':
      return world.rules.addGhost(world, cell, call.direction);
    default: {
      const item = world.addedItems.find((added) => added.call === call.name);
      return item !== undefined && world.rules.addItem(world, cell, item);
    }
  }
}

/** Plays one turn and says whether the game goes on. */
export function playTurn(world: World, direction: Direction): boolean {
  world.events = [];
  world.rules.movePacman(world, direction);
  if (world.state === 'onGoing') world.rules.moveGhosts(world);
  return world.state === 'onGoing';
}

export function frameOf(world: World): Frame {
  const screen = world.rules.draw(world).join('');
  const rows: string[] = [];
  for (let row = 0; row < world.rows; row++) rows.push(screen.slice(row * world.columns, (row + 1) * world.columns));
  return { rows, score: world.score, food: world.foodCount, state: world.state };
}
