import {
  type Cell,
  type Constants,
  LIVE_GHOST,
  PACMAN,
  type Replacement,
  type Replay,
  replay,
  SCARED_GHOST,
  sameCell,
} from '../../../../reference/pacman/index.ts';
import type { Mistake } from '../mistakes/mistake.ts';
import type { SeenFrame } from '../script.ts';
import type { Trial } from './trial.ts';

export type Aspect = 'result' | 'fault' | 'grid' | 'score' | 'food' | 'state';

export interface Difference {
  /** 0 is the setup. */
  turn: number;
  /** The index of the setup call, when it was a call that differed; -1 for NewGame. */
  call?: number;
  aspects: Aspect[];
  cells: Cell[];
}

export interface Expectation extends Omit<Replay, 'frames'> {
  frames: SeenFrame[];
}

export interface Comparison {
  expected: Expectation;
  first: Difference | undefined;
  /** How many calls and frames agreed before the first difference. Infinite when there is none. */
  reach: number;
  /** Turns that agreed. A wrong score or food count does not end the comparison, since later changes can still be right. */
  agreedTurns: number[];
  lastDifferingTurn: number;
}

const STILL_AFTER_KILL: Replacement = () => ({ ghostsMoveAfterKill: () => false });
const NO_GHOST_MOVES: Replacement = () => ({ moveGhosts: () => {} });

/** Diagnosis and charging ask for the same few sets of mistakes again and again. */
const remembered = new WeakMap<Trial, Map<string, Comparison>>();

/** Holds an observation against the reference with the given mistakes made its rules, under every allowed reading. */
export function compare(
  trial: Trial,
  mistakes: readonly Mistake[],
  constants: Constants,
  lastTurnNeeded = Number.POSITIVE_INFINITY,
): Comparison {
  if (Number.isFinite(lastTurnNeeded)) return compareAnew(trial, mistakes, constants, lastTurnNeeded);
  const known = remembered.get(trial) ?? new Map<string, Comparison>();
  const key = mistakes.map(({ id }) => id).join();
  const comparison = known.get(key) ?? compareAnew(trial, mistakes, constants, lastTurnNeeded);
  remembered.set(trial, known.set(key, comparison));
  return comparison;
}

function compareAnew(
  trial: Trial,
  mistakes: readonly Mistake[],
  constants: Constants,
  lastTurnNeeded: number,
): Comparison {
  const { frames, mendsState } = trial.observation;
  const stopAt = ({ rows }: SeenFrame, turn: number): boolean =>
    turn >= lastTurnNeeded || rows.some((row, index) => row !== frames[turn]?.rows[index]);
  const replacements = mistakes.map(({ replace }) => replace);
  if (trial.withoutGhosts) replacements.push(NO_GHOST_MOVES);
  const expected =
    mistakes.length === 0 ? trial.reference : replay(trial.script, { constants, replacements, stopAt, mendsState });
  const usual = compareWith(trial, expected);
  const lastTurn = expected.frames.length - 1;
  if (usual.lastDifferingTurn !== lastTurn || expected.frames[lastTurn]?.state !== 'losing') return usual;
  const other = compareWith(
    trial,
    replay(trial.script, { constants, mendsState, replacements: [...replacements, STILL_AFTER_KILL] }),
  );
  return other.agreedTurns.length > usual.agreedTurns.length ? other : usual;
}

export function compareWith({ observation, script, reference }: Trial, expected: Expectation): Comparison {
  const { results, frames, fault } = observation;
  const call =
    fault?.inside === 'NewGame' ? -1 : expected.results.findIndex((result, index) => results[index] !== result);
  if (call >= 0 || fault?.inside === 'NewGame') {
    const first: Difference = { turn: 0, call, aspects: [results[call] === undefined ? 'fault' : 'result'], cells: [] };
    return { expected, first, reach: call, agreedTurns: [], lastDifferingTurn: 0 };
  }
  const comparison: Comparison = {
    expected,
    first: undefined,
    reach: Number.POSITIVE_INFINITY,
    agreedTurns: [],
    lastDifferingTurn: -1,
  };
  for (let turn = 0; turn < expected.frames.length; turn++) {
    // Where a mistake keeps a finished game going, whatever else happens in that turn is beyond the rules.
    const shouldHaveEnded =
      reference.ended &&
      turn === reference.frames.length - 1 &&
      !expected.ended &&
      reference.frames[turn]?.state === 'winning';
    if (
      shouldHaveEnded &&
      frames[turn] &&
      [expected.frames[turn]?.state, 'losing'].includes(frames[turn]?.state) &&
      frames[turn]?.food === expected.frames[turn]?.food
    )
      break;
    const difference = differenceAt(turn, frames, expected);
    if (!difference) {
      comparison.agreedTurns.push(turn);
      continue;
    }
    comparison.first ??= difference;
    comparison.reach = Math.min(comparison.reach, script.calls.length + turn);
    comparison.lastDifferingTurn = turn;
    if (difference.aspects.some((aspect) => aspect !== 'score' && aspect !== 'food')) break;
  }
  return comparison;
}

export function changeOf(frames: SeenFrame[], turn: number, counter: 'score' | 'food'): number {
  return (frames[turn]?.[counter] ?? 0) - (frames[turn - 1]?.[counter] ?? 0);
}

function differenceAt(turn: number, frames: SeenFrame[], expected: Expectation): Difference | undefined {
  const [seen, wanted] = [frames[turn], expected.frames[turn]];
  if (!seen || !wanted) return { turn, aspects: ['fault'], cells: [] };
  const isEnd = expected.ended && turn === expected.frames.length - 1;
  const isAllowed = (cell: Cell, right = '', found = ''): boolean => {
    if (!isEnd) return false;
    const isGhost = (glyph: string): boolean => glyph === LIVE_GHOST || glyph === SCARED_GHOST;
    if (wanted.state === 'winning') return isGhost(right) && isGhost(found);
    return sameCell(expected.pacman, cell) && isGhost(right) && found === PACMAN;
  };
  const cells: Cell[] = [];
  for (let row = 0; row < Math.max(seen.rows.length, wanted.rows.length); row++) {
    if (seen.rows[row] === wanted.rows[row]) continue;
    const [found, right] = [[...(seen.rows[row] ?? '')], [...(wanted.rows[row] ?? '')]];
    for (let column = 0; column < Math.max(found.length, right.length, 1); column++) {
      const differs = found[column] !== right[column] || wanted.rows[row] === undefined;
      if (differs && !isAllowed({ row, column }, right[column], found[column])) cells.push({ row, column });
    }
  }
  const aspects: Aspect[] = cells.length > 0 ? ['grid'] : [];
  if (changeOf(frames, turn, 'score') !== changeOf(expected.frames, turn, 'score')) aspects.push('score');
  if (changeOf(frames, turn, 'food') !== changeOf(expected.frames, turn, 'food')) aspects.push('food');
  if (seen.state !== wanted.state) aspects.push('state');
  return aspects.length > 0 ? { turn, aspects, cells } : undefined;
}
