import { type AddCall, type Constants, replay, type Script } from '../../../../reference/pacman/index.ts';
import { openPoints, sizeOf } from '../script.ts';
import { inBoardOrder } from '../write-script.ts';

/** Says of each game whether it still shows the fault. Games come in batches, since starting a program costs most. */
export type StillFails = (scripts: Script[]) => Promise<boolean[]>;

const BATCH = 60;

/** The smallest game that it can reach, by dropping turns, calls, rows and columns, which still shows the fault. */
export async function shrink(script: Script, stillFails: StillFails, constants: Constants): Promise<Script> {
  const tried = new Set<string>();
  const firstFailing = async (candidates: Script[]): Promise<Script | undefined> => {
    const fresh = candidates
      .flatMap((candidate) => playable(candidate, constants) ?? [])
      .sort((a, b) => sizeOf(a) - sizeOf(b));
    const untried = fresh.filter((candidate) => tried.size < tried.add(JSON.stringify(candidate)).size);
    for (let start = 0; start < untried.length; start += BATCH) {
      const batch = untried.slice(start, start + BATCH);
      const found = batch[(await stillFails(batch)).indexOf(true)];
      if (found) return found;
    }
    return undefined;
  };
  let best = script;
  for (;;) {
    // Dropping a row often upsets the timing, which dropping a turn with it puts right.
    const smaller =
      (await firstFailing(reductionsOf(best))) ??
      (await firstFailing(withoutALine(best).flatMap((narrower) => withoutTurns(narrower, [1, 2]))));
    if (!smaller) return (await firstFailing([inBoardOrder(best)])) ?? best;
    best = smaller;
  }
}

/** The game without input after its end, unless it strays into what the handout leaves open. */
function playable(script: Script, constants: Constants): Script | undefined {
  const played = replay(script, { constants });
  return openPoints(script, played).length > 0
    ? undefined
    : { ...script, turns: script.turns.slice(0, played.frames.length - 1) };
}

function reductionsOf(script: Script): Script[] {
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

function withoutRuns<Item>(items: Item[], span: number): Item[][] {
  return items.slice(span - 1).map((_, start) => items.toSpliced(start, span));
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
