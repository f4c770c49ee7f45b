import { type Constants, DIRECTIONS, type Direction, type RuleId } from '../../../../reference/maze/index.ts';
import type { Ending } from '../../../api/ending.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Hints } from '../hints.ts';
import type { Outcome, Playable, Position } from '../play/position.ts';
import type { Reading, Situation, Step } from '../play/situation.ts';
import type { Start } from '../play/survey.ts';

/** Where in which game something was seen. */
export interface Trace {
  seed: number;
  inputs: string[];
  /** What each input means, where it is the game's word for a direction. */
  directions?: (Direction | undefined)[];
  before?: string;
  after?: string;
  ending?: Ending;
}

/** One look at one rule. A doubt says why a look settled nothing. */
export interface Observation {
  rule: RuleId;
  kind: 'kept' | 'fault' | 'doubt';
  message: string;
  trace?: Trace;
  /** Needs no second sighting: it cannot come from misreading one screen. */
  isConclusive?: boolean;
}

/** All that was played, for the judges. */
export interface Match {
  game: Playable;
  reading: Reading;
  starts: Start[];
  situations: Situation[];
  steps: Step[];
  constants: Constants;
  limits: ProcessLimits;
  hints: Hints;
}

export const kept = (rule: RuleId, trace?: Trace, message = ''): Observation => ({
  rule,
  kind: 'kept',
  message,
  trace,
});
export const doubt = (rule: RuleId, message: string, trace?: Trace): Observation => ({
  rule,
  kind: 'doubt',
  message,
  trace,
});
export const fault = (rule: RuleId, message: string, trace?: Trace): Observation => ({
  rule,
  kind: 'fault',
  message,
  trace,
});
export const proof = (rule: RuleId, message: string, trace?: Trace): Observation => ({
  ...fault(rule, message, trace),
  isConclusive: true,
});

export function traceOf(position: Position, ...outcomes: Outcome[]): Trace {
  const { seed, inputs, directions, text, tries } = position;
  return {
    directions: [
      ...directions,
      ...outcomes.map((outcome) => DIRECTIONS.find((direction) => tries[direction] === outcome)),
    ],
    seed,
    inputs: [...inputs, ...outcomes.map(({ input }) => input)],
    before: text,
    after: outcomes.map((outcome) => outcome.text).join('\n'),
    ending: outcomes.at(-1)?.ending,
  };
}

export function traceOfStart({ seed, text }: Pick<Start, 'seed' | 'text'>): Trace {
  return { seed, inputs: [], after: text };
}

/** Our own impatience, or a wait that we may have caused, proves nothing. */
export function isProvenMishap(ending: Ending | undefined): ending is Ending {
  return ending?.kind === 'signal' || (ending?.kind === 'limit' && ending.limit !== 'idle' && ending.limit !== 'wall');
}
