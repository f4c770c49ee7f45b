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

/** One piece of evidence about one rule. The message of an unclear one says why it settles nothing. */
export interface Observation {
  rule: RuleId;
  kind: 'pass' | 'fault' | 'unclear';
  message: string;
  trace?: Trace;
  /** The fault cannot come from a misread screen, so it need not be seen twice. */
  isConclusive?: boolean;
}

/** Everything that was played, which each `judge…` function reads. */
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

/** Leaves out what the grader may have caused: a hang that it cut short, and the idle and wall-clock limits. */
export function isProvenCrashOrLimit(ending: Ending | undefined): ending is Ending {
  return ending?.kind === 'signal' || (ending?.kind === 'limit' && ending.limit !== 'idle' && ending.limit !== 'wall');
}
