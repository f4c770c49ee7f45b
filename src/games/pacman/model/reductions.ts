import type { AddCall, Script } from '../../../../reference/pacman/index.ts';
import { withoutRuns } from '../../../kit/model/shrink.ts';
import { sizeOf } from '../script.ts';

/** Drops turns, calls, rows and columns, and turns moves into waits. */
export function* reductions(script: Script): Iterable<Script[]> {
  yield singleReductions(script);
  // Dropping a row often upsets the timing, which dropping a turn with it puts right.
  yield withoutALine(script).flatMap((narrower) => withoutTurns(narrower, [1, 2]));
}

function singleReductions(script: Script): Script[] {
  const { calls, turns } = script;
  return [
    ...turns.map((_, length) => ({ ...script, turns: turns.slice(0, length) })),
    ...withoutTurns(script, [1, 2, 4, 10]),
    ...[1, 2, 8].flatMap((span) => withoutRuns(calls, span)).map((rest) => ({ ...script, calls: rest })),
    ...withoutALine(script),
    ...turns.flatMap((direction, index) =>
      direction === 'idle' ? [] : [{ ...script, turns: turns.with(index, 'idle') }],
    ),
    ...turns
      .slice(1)
      .map((_, index) => ({ ...script, turns: turns.toSpliced(index, 2, 'idle', 'idle') }))
      .filter((other) => sizeOf(other) < sizeOf(script)),
  ];
}

function withoutTurns(script: Script, spans: number[]): Script[] {
  return spans.flatMap((span) => withoutRuns(script.turns, span)).map((turns) => ({ ...script, turns }));
}

function withoutALine(script: Script): Script[] {
  return (
    [
      ['rows', 'row'],
      ['columns', 'column'],
    ] as const
  ).flatMap(([size, axis]) => {
    const lines = script[size] > 1 ? [...new Array(script[size]).keys()] : [];
    // What stood on the line either goes with it or moves to the next one.
    return lines.flatMap((line) => {
      const shifted = (call: AddCall): AddCall =>
        call[axis] > line || call[axis] === script[size] - 1 ? { ...call, [axis]: call[axis] - 1 } : call;
      return [script.calls.filter((call) => call[axis] !== line), script.calls].map((calls) => ({
        ...script,
        [size]: script[size] - 1,
        calls: calls.map(shifted),
      }));
    });
  });
}
