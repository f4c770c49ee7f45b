import type { Mistake, Model } from '../../api/model.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { Observation, Trace } from '../../api/trace.ts';
import type { Frame } from '../../api/transcript.ts';
import type { Cell, Comparison, Difference, Trial } from '../../api/trial.ts';

/** Diagnosis and charging ask for the same few sets of mistakes again and again. */
const cache = new WeakMap<Trial, Map<string, Comparison>>();

/** Holds an observation against the reference with the given mistakes made its rules, under every allowed reading. */
export function compare<Script>(
  model: Model<Script>,
  trial: Trial<Script>,
  mistakes: readonly Mistake[] = [],
): Comparison {
  const key = mistakes.length === 0 ? '' : mistakes.map(({ id }) => id).join();
  const known = cache.get(trial)?.get(key);
  if (known) return known;
  const comparison = compareUncached(model, trial, mistakes);
  cache.set(trial, (cache.get(trial) ?? new Map()).set(key, comparison));
  return comparison;
}

/** For mistakes that are only being tried. The reference need not be played beyond `lastTurn`. */
export function compareUncached<Script>(
  model: Model<Script>,
  trial: Trial<Script>,
  mistakes: readonly Mistake[],
  lastTurn = Number.POSITIVE_INFINITY,
): Comparison {
  const { observation, script, reference } = trial;
  const stopAt = (rows: string[], turn: number): boolean =>
    turn >= lastTurn || !beginsWith(observation.frames[turn]?.rows, rows);
  const expected = mistakes.length === 0 ? reference : model.run(script, { mistakes, observation, stopAt });
  const usual = compareWith(model, trial, expected);
  const alternative = model.readings?.alternative(trial, usual, mistakes);
  const other = alternative && compareWith(model, trial, alternative);
  return other && other.agreedTurns.length > usual.agreedTurns.length ? other : usual;
}

/** Whether a game agrees with the reference and has no fault or leak. Nothing of it is kept. */
export function isFlawless<Script>(
  model: Model<Script>,
  scenario: Scenario<Script>,
  read: (likely: Frame[]) => Observation,
): boolean {
  const { script } = scenario;
  const reference = model.run(script);
  const observation = read(reference.frames);
  const trial = { scenario, script, part: model.partOf(script), observation, reference };
  return !observation.fault && !observation.leak && !compareUncached(model, trial, []).first;
}

export function compareWith<Script>(model: Model<Script>, trial: Trial<Script>, expected: Trace): Comparison {
  const { results, frames, fault } = trial.observation;
  const comparison: Comparison = {
    expected,
    first: undefined,
    reach: Number.POSITIVE_INFINITY,
    agreedTurns: [],
    lastDifferingTurn: -1,
  };
  const call =
    fault?.inside === 'NewGame' ? -1 : expected.results.findIndex((result, index) => results[index] !== result);
  // A call that returned the wrong result may still have done the right thing, so the frames are compared too.
  if (call >= 0 || fault?.inside === 'NewGame') {
    const kind = results[call] === undefined ? 'fault' : 'result';
    Object.assign(comparison, {
      first: { kind, turn: 0, call, facts: [], cells: [] },
      reach: call,
      lastDifferingTurn: 0,
    });
  }
  for (let turn = 0; turn < expected.frames.length && !model.readings?.isOpenFrom(trial, expected, turn); turn++) {
    const difference = differenceAt(model, turn, frames, expected);
    if (!difference) {
      comparison.agreedTurns.push(turn);
      continue;
    }
    comparison.first ??= difference;
    comparison.reach = Math.min(comparison.reach, expected.results.length + turn);
    comparison.lastDifferingTurn = turn;
    // After a wrong counter alone, its later changes can still be right.
    const { kind, cells, facts } = difference;
    if (kind === 'fault' || cells.length > 0 || facts.some((name) => !model.counters?.[name])) break;
  }
  return comparison;
}

export function changeOf(frames: Frame[], turn: number, counter: string): number {
  return Number(frames[turn]?.facts[counter] ?? 0) - Number(frames[turn - 1]?.facts[counter] ?? 0);
}

/** The same for two differences of one sort, wherever on the board they lie. */
export function sortOf(difference: Difference | undefined): string {
  return difference ? [difference.kind, difference.cells.length > 0, ...difference.facts].join() : '';
}

function differenceAt<Script>(
  model: Model<Script>,
  turn: number,
  frames: Frame[],
  expected: Trace,
): Difference | undefined {
  const [seen, wanted] = [frames[turn], expected.frames[turn]];
  if (!seen || !wanted) return { kind: 'fault', turn, facts: [], cells: [] };
  if (seen === wanted && frames[turn - 1] === expected.frames[turn - 1]) return undefined;
  let facts: string[] | undefined;
  for (const name in wanted.facts) {
    const isRight = model.counters?.[name]
      ? changeOf(frames, turn, name) === changeOf(expected.frames, turn, name)
      : seen.facts[name] === wanted.facts[name] || String(seen.facts[name]) === String(wanted.facts[name]);
    if (!isRight) facts = [...(facts ?? []), name];
  }
  if (!facts && seen.rows.length === wanted.rows.length && beginsWith(seen.rows, wanted.rows)) return undefined;
  const cells = wrongCells(seen, wanted).filter(
    (cell) => !model.readings?.allowsCell(expected, turn, cell, [...(seen.rows[cell.row] ?? '')][cell.column] ?? ''),
  );
  return facts || cells.length > 0 ? { kind: 'frame', turn, facts: facts ?? [], cells } : undefined;
}

function wrongCells(seen: Frame, wanted: Frame): Cell[] {
  const cells: Cell[] = [];
  for (let row = 0; row < Math.max(seen.rows.length, wanted.rows.length); row++) {
    if (seen.rows[row] === wanted.rows[row]) continue;
    const [found, right] = [[...(seen.rows[row] ?? '')], [...(wanted.rows[row] ?? '')]];
    for (let column = 0; column < Math.max(found.length, right.length, 1); column++)
      if (found[column] !== right[column] || wanted.rows[row] === undefined) cells.push({ row, column });
  }
  return cells;
}

function beginsWith(rows: string[] | undefined, first: string[]): boolean {
  for (let row = 0; row < first.length; row++) if (first[row] !== rows?.[row]) return false;
  return true;
}
