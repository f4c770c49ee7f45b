import { uniq } from 'es-toolkit';
import {
  type AddCall,
  type Constants,
  type Direction,
  type Replay,
  replay,
  type Script,
} from '../../../reference/pacman/index.ts';
import type { Frame, Transcript } from '../../api/transcript.ts';
import type { Part } from './rules.ts';

export const KEYS: Record<Direction, string> = { up: 'w', left: 'a', down: 's', right: 'd', idle: 'i' };

export const TOO_MANY_GHOSTS = 'it adds a ghost beyond the limit';

/** A frame as a program reports it: its state may be any word or number. */
export interface SeenFrame {
  rows: string[];
  score: number;
  food: number;
  state: string;
}

export function callText(call: AddCall): string {
  return `${call.name} ${call.row} ${call.column}${call.name === 'AddGhost' ? ` ${call.direction}` : ''}`;
}

export function setupTexts(script: Script): string[] {
  return [`NewGame ${script.rows} ${script.columns}`, ...script.calls.map(callText)];
}

export function partOf(script: Script): Part {
  return script.calls.some(({ name }) => name === 'AddGhost' || name === 'AddCapsule') ? 'B' : 'A';
}

/** How hard a game is to take in. Smaller games make better evidence. */
export function sizeOf(script: Script): number {
  const moves = script.turns.filter((direction) => direction !== 'idle').length;
  return 3 * script.rows * script.columns + 4 * script.turns.length + 2 * script.calls.length + moves;
}

/** Where a game relies on what the handout leaves open, so that two correct programs could differ. */
export function openPoints(script: Script, played: Replay): string[] {
  const [start] = played.frames;
  const hasTurns = script.turns.length > 0;
  const points = {
    [TOO_MANY_GHOSTS]: played.events[0]?.some(({ details }) => details[0] === 'beyond'),
    'it adds an idle ghost': script.calls.some((call) => call.name === 'AddGhost' && call.direction === 'idle'),
    'it plays a turn with no food on the board': hasTurns && start?.food === 0,
    'it plays a turn with no Pacman': hasTurns && !played.pacman,
  };
  return Object.entries(points).flatMap(([point, applies]) => (applies ? [point] : []));
}

export function toFrame({ rows, score, food, state }: SeenFrame): Frame {
  return { rows, facts: { score, food, state } };
}

export function fromTranscript({ setup, turns }: Transcript): { results: boolean[]; frames: SeenFrame[] } {
  return {
    results: setup.slice(1).map(({ result }) => result === 'true'),
    frames: turns.map(({ frame: { rows, facts } }) => ({
      rows,
      score: Number(facts.score),
      food: Number(facts.food),
      state: String(facts.state),
    })),
  };
}

export function toTranscript(
  script: Script,
  played: { results: boolean[]; frames: SeenFrame[] } & Partial<Pick<Replay, 'events'>>,
): Transcript {
  return {
    setup: setupTexts(script).map((call, index) =>
      index === 0 ? { call } : { call, result: String(played.results[index - 1]) },
    ),
    turns: played.frames.map((frame, turn) => {
      const direction = script.turns[turn - 1];
      const fired = played.events?.[turn]?.filter((event) => turn === 0 || !event.passive) ?? [];
      return {
        ...(direction ? { input: KEYS[direction] } : {}),
        frame: toFrame(frame),
        rules: uniq(fired.map(({ rule }) => rule)),
      };
    }),
  };
}

export function referenceTranscript(script: Script, constants: Constants): Transcript {
  return toTranscript(script, replay(script, { constants }));
}
