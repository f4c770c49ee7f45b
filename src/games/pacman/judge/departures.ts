import { type Constants, replay } from '../../../../reference/pacman/index.ts';
import type { RuleId } from '../rules.ts';
import { fromTranscript } from '../script.ts';
import type { Charge, Showing } from './charges.ts';
import { compare, compareWith, type Difference, type Expectation } from './compare.ts';
import type { Trial } from './trial.ts';

export interface Departure {
  /** The trial up to where its golden and the reference part, to be judged like any other. */
  agreed: Trial | undefined;
  /** For a program that followed both that far, and then not the golden. */
  charge: Charge | undefined;
}

/** Grading follows a golden, also one that the reference would not give. Nothing for a trial whose golden agrees. */
export function departureOf(trial: Trial, constants: Constants): Departure | undefined {
  const { golden, rules } = trial.scenario;
  if (!golden) return undefined;
  const { results, frames } = fromTranscript(golden.transcript);
  const parting = compare(
    { ...trial, observation: { results, frames, checksLeaks: false, stderr: '' } },
    [],
    constants,
  ).first;
  if (!parting) return undefined;

  const expected: Expectation = {
    ...trial.reference,
    results,
    frames,
    ended: frames.at(-1)?.state !== frames[0]?.state,
  };
  const comparison = compareWith(trial, expected);
  const showing: Showing = { kind: 'play', comparison };
  const differsThere = comparison.first !== undefined && comparison.lastDifferingTurn >= parting.turn;
  const explanation = "The program does not do what the course's own golden transcript shows.";
  const charge = {
    rule: rules[0] as RuleId,
    part: trial.part,
    explanation,
    shownBy: new Map([[trial, showing]]),
    showIn: () => undefined,
  };
  return { agreed: upTo(trial, parting, constants), charge: differsThere ? charge : undefined };
}

function upTo(trial: Trial, { turn }: Difference, constants: Constants): Trial | undefined {
  if (turn === 0) return undefined;
  const script = { ...trial.script, turns: trial.script.turns.slice(0, turn - 1) };
  return { ...trial, script, reference: replay(script, { constants }) };
}
