import { type Constants, DIRECTIONS, type Direction, type RuleId } from '../../../../reference/maze/index.ts';
import type { Ending } from '../../../api/ending.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Hints } from '../hints.ts';
import type { InputResult, Playable, Position } from '../play/position.ts';
import type { Interpretation, Situation, Step } from '../play/situation.ts';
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
  kind: 'pass' | 'fault' | 'unclear';
  message: string;
  trace?: Trace;
  /** Needs no second sighting: it cannot come from misreading one screen. */
  isConclusive?: boolean;
}

/** All that was played, for the judges. */
export interface PlayRecord {
  game: Playable;
  interpretation: Interpretation;
  starts: Start[];
  situations: Situation[];
  steps: Step[];
  constants: Constants;
  limits: ProcessLimits;
  hints: Hints;
}

export const pass = (rule: RuleId, trace?: Trace, message = ''): Observation => ({
  rule,
  kind: 'pass',
  message,
  trace,
});
export const unclear = (rule: RuleId, message: string, trace?: Trace): Observation => ({
  rule,
  kind: 'unclear',
  message,
  trace,
});
export const fault = (rule: RuleId, message: string, trace?: Trace): Observation => ({
  rule,
  kind: 'fault',
  message,
  trace,
});
export const conclusiveFault = (rule: RuleId, message: string, trace?: Trace): Observation => ({
  ...fault(rule, message, trace),
  isConclusive: true,
});

export function traceOf(position: Position, ...results: InputResult[]): Trace {
  const { seed, inputs, directions, text, tries } = position;
  return {
    directions: [
      ...directions,
      ...results.map((result) => DIRECTIONS.find((direction) => tries[direction] === result)),
    ],
    seed,
    inputs: [...inputs, ...results.map(({ input }) => input)],
    before: text,
    after: results.map((result) => result.text).join('\n'),
    ending: results.at(-1)?.ending,
  };
}

export function traceOfStart({ seed, text }: Pick<Start, 'seed' | 'text'>): Trace {
  return { seed, inputs: [], after: text };
}

/** Our own impatience, or a wait that we may have caused, proves nothing. */
export function isProvenCrashOrLimit(ending: Ending | undefined): ending is Ending {
  return ending?.kind === 'signal' || (ending?.kind === 'limit' && ending.limit !== 'idle' && ending.limit !== 'wall');
}
