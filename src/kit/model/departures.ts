import type { Model } from '../../api/model.ts';
import type { Charge, Trial } from '../../api/trial.ts';
import { compare, compareWith } from './compare.ts';
import { fromTranscript } from './transcripts.ts';

/** A trial whose golden is not what the reference gives. */
export interface Departure {
  /** The trial up to where the two first differ, to be judged like any other. */
  agreed: Trial | undefined;
  /** For a program that followed both that far, and then not the golden. */
  charge: Charge | undefined;
}

/** Grading follows a golden, also one that the reference would not give. Nothing for a trial whose golden agrees. */
export function departureOf(model: Model, trial: Trial): Departure | undefined {
  const { golden, rules } = trial.scenario;
  if (!golden) return undefined;
  const { results, frames } = fromTranscript(golden.transcript);
  const split = compare(model, { ...trial, observation: { results, frames, stderr: '' } }).first;
  if (!split) return undefined;

  const [start, last] = [frames[0], frames.at(-1)];
  const ended = Boolean(start && last && model.isEnd?.(last, start));
  const comparison = compareWith(model, trial, { ...trial.reference, results, frames, ended });
  const differsThere = comparison.first !== undefined && comparison.lastDifferingTurn >= split.turn;
  const charge: Charge = {
    rule: rules[0] ?? '',
    part: trial.part,
    explanation: "The program does not do what the course's own golden transcript shows.",
    shownBy: new Map([[trial, { kind: 'play', comparison }]]),
    symptomIn: () => undefined,
  };
  return { agreed: before(model, trial, split.turn), charge: differsThere ? charge : undefined };
}

function before(model: Model, trial: Trial, turn: number): Trial | undefined {
  if (turn === 0) return undefined;
  const script = model.upTo(trial.script, turn - 1);
  return { ...trial, script, reference: model.run(script) };
}
