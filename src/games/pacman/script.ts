import type { AddCall, Direction, Replay, Script } from '../../../reference/pacman/index.ts';
import type { Part } from './rules.ts';

export const KEYS: Record<Direction, string> = { up: 'w', left: 'a', down: 's', right: 'd', idle: 'i' };

export const TOO_MANY_GHOSTS = 'it adds a ghost beyond the limit';

export function callText(call: AddCall): string {
  return `${call.name} ${call.row} ${call.column}${call.name === 'AddGhost' ? ` ${call.direction}` : ''}`;
}

export function setupTexts(script: Script): string[] {
  return [`NewGame ${script.rows} ${script.columns}`, ...script.calls.map(callText)];
}

const PART_A_CALLS = ['AddWall', 'AddFood', 'AddPacman'];

export function partOf(script: Script): Part {
  return script.calls.every(({ name }) => PART_A_CALLS.includes(name)) ? 'A' : 'B';
}

/** How hard a game is to take in. Smaller games make better evidence. */
export function sizeOf(script: Script): number {
  const moves = script.turns.filter((direction) => direction !== 'idle').length;
  return 3 * script.rows * script.columns + 4 * script.turns.length + 2 * script.calls.length + moves;
}

/** Where a game relies on what the handout leaves open, so that two correct programs could differ. `food` is the count at the start. */
export function openPoints(
  script: Script,
  played: Pick<Replay, 'events' | 'pacman'> & { food: number | undefined },
): string[] {
  const hasTurns = script.turns.length > 0;
  const points = {
    [TOO_MANY_GHOSTS]: played.events[0]?.some(({ details }) => details[0] === 'beyond'),
    'it adds an idle ghost': script.calls.some((call) => call.name === 'AddGhost' && call.direction === 'idle'),
    'it plays a turn with no food on the board': hasTurns && played.food === 0,
    'it plays a turn with no Pacman': hasTurns && !played.pacman,
  };
  return Object.entries(points).flatMap(([point, applies]) => (applies ? [point] : []));
}
