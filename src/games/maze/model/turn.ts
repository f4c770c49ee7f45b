import type { Direction } from '../../../../reference/maze/index.ts';
import type { Ending } from '../../../api/ending.ts';
import type { Reply } from '../../../kit/console/interactive-program.ts';
import type { Conditions, Exchange } from '../../../kit/console/recorder.ts';
import { type Board, type Layout, type Screen, screenReader } from '../../../kit/console/screen/layout.ts';
import { memoized } from '../../../kit/console/screen/memoized.ts';

/** A line that was typed at a prompt for a move, and what was meant by it. */
export interface Input {
  line: string;
  direction?: Direction;
  /** `recased`: a key in another letter case. `unoffered`: a menu has no entry for the direction. */
  kind: 'key' | 'recased' | 'unoffered' | 'nonsense';
}

/** All that a game printed from one input until it asked for the next move, pauses included. Turns form a tree. */
export interface Turn extends Reply {
  seed: number;
  previous?: Turn;
  input?: Input;
  /** `over`: the program ended, or only offers another game. `other`: a prompt at which no key was seen to matter. */
  state: 'asks-for-move' | 'over' | 'other';
  next: Turn[];
  /** Its last reply, and how its game was run. */
  recording: { exchange: Exchange; conditions: Conditions };
}

/** A game's opening, and the board as it was rolled. */
export interface Start {
  turn: Turn;
  board: Board;
}

/** The first screens of many games. */
export interface Survey {
  starts: Start[];
  /** Games that crashed or hung before their first prompt. */
  failedStarts: Turn[];
  /** Games in which nothing seeded `rand` but the game itself. */
  launches: Start[];
  /** The starts under other start-up answers, where the first ones gave a wrong rate, one board or always a path. */
  otherModes: Start[][];
  /** A start-up question may choose the board, or its rates. */
  asksFor: { mode: boolean; rate: boolean };
}

export type Reader = (reply: Reply) => Screen;

export function readerOf(layout: Layout): Reader {
  const read = memoized(screenReader(layout));
  return ({ text }) => read(text);
}

export function turnsUnder(turn: Turn): Turn[] {
  const turns = [turn];
  for (const { next } of turns) turns.push(...next);
  return turns;
}

/** Instructions may draw a sample board before the real one. */
export function startsOf(turns: Turn[], read: Reader): Start[] {
  const shown = turns.map((turn) => ({ turn, boards: read(turn).boards })).filter(({ boards }) => boards.length > 0);
  const sample = shown[0]?.boards[0]?.cells.join();
  const hasSample = shown.every(({ boards }) => boards.length > 1 && boards[0]?.cells.join() === sample);
  return shown.map(({ turn, boards }) => ({ turn, board: boards[hasSample ? 1 : 0] as Board }));
}

/** A crash or a limit, as opposed to an ending that the game chose. */
export function hasFailed({ ending }: Reply): boolean {
  return ending !== undefined && ending.kind !== 'exit';
}

/** Such a failure takes time, which a crash does not. */
export function hasHung(reply: Reply): boolean {
  return hasFailed(reply) && reply.ending?.kind !== 'signal';
}

/** Leaves out what may not be the program's fault: a hang that we cut short, and waiting on something but a line. */
export function isProvenFailure(ending: Ending | undefined): ending is Ending {
  return ending?.kind === 'signal' || (ending?.kind === 'limit' && ending.limit !== 'idle');
}
