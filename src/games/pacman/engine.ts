// The reference as the grader plays it, and as the library exports it. It differs only for a game that starts in the
// wrong state, which the rules never do but a program under test may.
import {
  applyCall,
  createWorld,
  type Direction,
  type Frame,
  frameOf,
  type Replay,
  type EngineOptions as RuleOptions,
  type Script,
  type World,
} from '../../../reference/pacman/index.ts';

export * from '../../../reference/pacman/index.ts';

export interface EngineOptions extends RuleOptions {
  /** Sets the state to onGoing before the first turn, as native/play.c does. */
  mendsState?: boolean;
  /** Ends a replay early, once the caller has seen enough. */
  stopAt?: (frame: Frame, turn: number) => boolean;
}

export function replay(script: Script, options: EngineOptions = {}): Replay {
  const world = createWorld(script.rows, script.columns, options);
  const results = script.calls.map((call) => applyCall(world, call));
  const [frames, events] = [[frameOf(world)], [world.events]];
  if (options.mendsState) world.state = 'onGoing';
  let ended = false;
  for (const [turn, direction] of script.turns.entries()) {
    if (ended || options.stopAt?.(frames[turn] as Frame, turn)) break;
    ended = !playTurn(world, direction);
    frames.push(frameOf(world));
    events.push(world.events);
  }
  return { results, frames, events, ended, pacman: world.pacman };
}

/** Plays one turn and says whether the game goes on. It ends only when its state changes. */
export function playTurn(world: World, direction: Direction): boolean {
  world.events = [];
  const before = world.state;
  const goesOn = (): boolean => world.state === 'onGoing' || world.state === before;
  world.rules.movePacman(world, direction);
  if (goesOn()) world.rules.moveGhosts(world);
  return goesOn();
}
