// Goldens that no known mistake reproduces are laid over the model's games, as in a three-way merge.

import { isEqual, mapValues, omit } from 'es-toolkit';
import type { Mistake, Model } from '../../api/model.ts';
import type { Observation, Trace } from '../../api/trace.ts';
import type { Frame } from '../../api/transcript.ts';
import type { Trial } from '../../api/trial.ts';
import { compare } from './compare.ts';
import { heldTo, referenceOf } from './trial.ts';

interface Overlay {
  /** The game as the model plays it. */
  usual: Trace;
  golden: Pick<Trace, 'results' | 'frames' | 'ended'>;
  /** The first turn in which the golden differs in more than a counter. The model cannot follow it beyond that. */
  parting: number;
}

/**
 * The model, playing each scenario as its golden does. `undoing` is the mistake of playing as the model does after all;
 * it is given if goldens that count depart from the model.
 */
export function overlaid(model: Model, goldens: Trial[], undoing: Mistake | undefined): Model {
  const overlays = new Map(
    goldens.flatMap((trial) => {
      const held = heldTo(model, trial);
      const isDeparting = compare(model, held).first !== undefined;
      return isDeparting || undoing ? [[trial.script, overlayOf(model, held, isDeparting)] as const] : [];
    }),
  );
  const overlayFor = (script: unknown, mistakes: readonly Mistake[]): Overlay | undefined =>
    undoing && mistakes.includes(undoing) ? undefined : overlays.get(script);
  const played = (mistakes: readonly Mistake[]): Mistake[] => mistakes.filter((mistake) => mistake !== undoing);
  /** Where a game ends off the model's path, nothing says which other boards the rules allow. */
  const looseEnds = new WeakSet<Frame>();
  const merge = (overlay: Overlay | undefined, trace: Trace, observation?: Observation): Trace => {
    if (!overlay) return trace;
    const { usual, golden, parting } = overlay;
    const guess = mergedTrace(model, overlay, trace, undoing?.rule);
    const merged = isBorneOut(overlay, guess, observation) ? guess : mergedTrace(model, overlay, usual);
    const last = merged.frames.length - 1;
    const isOffPath = parting < last || (parting === last && !(usual.ended && usual.frames.length === last + 1));
    if (golden.ended && last === golden.frames.length - 1 && isOffPath) looseEnds.add(merged.frames[last] as Frame);
    return merged;
  };
  const { readings } = model;
  return {
    ...model,
    run(script, { mistakes = [], stopAt, ...options } = {}) {
      const overlay = overlayFor(script, mistakes);
      const isOnPath = (overlay?.parting ?? Infinity) === Infinity;
      return merge(
        overlay,
        model.run(script, { ...options, mistakes: played(mistakes), stopAt: isOnPath ? stopAt : undefined }),
        options.observation,
      );
    },
    readings: readings && {
      ...readings,
      allowsCell: (expected, turn, ...cell) =>
        looseEnds.has(expected.frames[turn] as Frame) || readings.allowsCell(expected, turn, ...cell),
      alternative(trial, usual, mistakes) {
        const other = readings.alternative(trial, usual, played(mistakes));
        return other && merge(overlayFor(trial.script, mistakes), other, trial.observation);
      },
    },
    heuristics: {
      ...model.heuristics,
      isUnsure({ script, reference }, { first, expected }) {
        const [overlay, turn] = [overlays.get(script), first?.turn ?? 0];
        return (
          overlay !== undefined && (turn > overlay.parting || !isEqual(expected.frames[turn], reference.frames[turn]))
        );
      },
    },
  };
}

function overlayOf(model: Model, trial: Trial, isDeparting: boolean): Overlay {
  const usual = referenceOf(model, trial.scenario);
  if (!isDeparting) return { usual, golden: usual, parting: Infinity };
  const { results, frames } = trial.observation;
  const recounted = frames.map(({ rows, facts }, turn) => ({
    rows,
    facts: mapValues(facts, (value, name) => (model.counters?.[name] ? (usual.frames[turn]?.facts[name] ?? 0) : value)),
  }));
  const observation = { results: usual.results, frames: recounted, stderr: '' };
  const parting = compare(model, { ...trial, observation }).first?.turn ?? Infinity;
  // Of the boards that the rules allow, the model's own is the one from which the others are known.
  const drawn = frames.map((frame, turn) => ({
    ...frame,
    rows: (turn < parting && usual.frames[turn]?.rows) || frame.rows,
  }));
  const [start, last] = [frames[0], frames.at(-1)];
  const ended = parting === Infinity ? usual.ended : Boolean(start && last && model.isEnd?.(last, start));
  return { usual, golden: { results, frames: drawn, ended }, parting };
}

/**
 * The golden, with whatever `trace` changes in the usual game. Once that is more than a counter, no golden says what the
 * course's program does, so the game stops short of the next turn in which the departing rule comes up.
 */
function mergedTrace(model: Model, { usual, golden, parting }: Overlay, trace: Trace, rule?: string): Trace {
  const counters = Object.keys(model.counters ?? {});
  const stateOf = (frame: Frame | undefined): unknown => frame && [frame.rows, omit(frame.facts, counters)];
  const firstTurn = (holds: (turn: number) => boolean): number => [...trace.frames.keys()].find(holds) ?? Infinity;
  const strays = firstTurn((turn) => !isEqual(stateOf(trace.frames[turn]), stateOf(usual.frames[turn])));
  const isUnknown = (turn: number): boolean =>
    parting <= strays || Boolean(trace.events[turn]?.some((event) => event.rule === rule));
  const isOwn = strays < golden.frames.length;
  const length = Math.min(
    trace.frames.length,
    isOwn ? firstTurn((turn) => turn > strays && isUnknown(turn)) : golden.frames.length,
  );
  const frames = trace.frames.slice(0, length).map((own, turn) => {
    const [before = own, wanted = own] = [usual, golden].map((game) => game.frames[Math.min(turn, strays)]);
    const rows = wanted.rows.map((row, index) => {
      const [base, mine] = [before.rows[index] ?? '', own.rows[index] ?? ''];
      return mine === base ? row : [...mine].map((glyph, at) => mergeOf([...base][at], [...row][at], glyph)).join('');
    });
    const facts = mapValues(own.facts, (value, name) =>
      counters.includes(String(name))
        ? Number(wanted.facts[name]) + Number(value) - Number(before.facts[name])
        : mergeOf(before.facts[name], wanted.facts[name], value),
    );
    return { rows, facts };
  });
  return {
    ...trace,
    results: trace.results.map((result, call) => mergeOf(usual.results[call], golden.results[call], result)),
    frames,
    events: trace.events.slice(0, length),
    ended: isOwn ? length === trace.frames.length && trace.ended : length === golden.frames.length && golden.ended,
  };
}

/** Beyond the parting, what a mistake does is a guess. It is kept only where the program did just that. */
function isBorneOut({ golden, parting }: Overlay, { results, frames }: Trace, observation?: Observation): boolean {
  if (!observation || parting === Infinity || !isEqual(results, golden.results)) return true;
  const turn = frames.findIndex((frame, at) => !isEqual(frame, golden.frames[at]));
  return turn >= 0 && (turn < parting || isEqual(frames[turn], observation.frames[turn]));
}

function mergeOf<Value>(usual: Value | undefined, golden: Value | undefined, own: Value): Value {
  return own === usual ? (golden ?? own) : own;
}
