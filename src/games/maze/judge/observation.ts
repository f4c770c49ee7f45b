import type { RuleId } from '../../../../reference/maze/index.ts';
import type { ProcessLimits } from '../../../api/limits.ts';
import type { Hints } from '../hints.ts';
import type { Learnt } from '../model/learner.ts';
import type { Survey, Turn } from '../model/turn.ts';
import type { Settings } from '../settings.ts';

/** All that was played and learnt. Each `judge…` function is a pure function of it. */
export interface PlayRecord extends Survey, Learnt {
  /** Games that went on when played at once, and ended when the same moves came a day late. */
  lateEndings: Turn[];
  settings: Settings;
  limits: ProcessLimits;
  hints: Hints;
}

/** What staff are asked about. */
export type Topic =
  | 'start'
  | 'keys'
  | 'model'
  | 'glyphs'
  | 'list'
  | 'ending'
  | 'points'
  | 'enemies'
  | 'rates'
  | 'feature'
  | 'once'
  | 'unseen';

/** Where something was seen: in the game up to `turn`, at `event` if that came earlier. */
export interface Where {
  turn: Turn;
  event?: Turn;
  /** The screen to set beside it, in place of the one before. Null for none. */
  beside?: Turn | null;
}

/** One piece of evidence about one rule. The message of an unclear one says why it settles nothing. */
export interface Observation {
  rule: RuleId;
  kind: 'pass' | 'fault' | 'unclear';
  message: string;
  where?: Where;
  /** It cannot come from one misread screen, so it need not be seen in two games. */
  isConclusive?: boolean;
  /** It holds however the screens are read. */
  needsNoModel?: boolean;
  /** A doubt that other games, in which it could not arise, do nothing to settle. */
  outweighsPasses?: boolean;
  topic?: Topic;
}

export function pass(rule: RuleId, where: Where): Observation {
  return { rule, kind: 'pass', message: '', where };
}

export function settledPass(rule: RuleId, message = ''): Observation {
  return { rule, kind: 'pass', message, isConclusive: true };
}

export function fault(rule: RuleId, message: string, where?: Where): Observation {
  return { rule, kind: 'fault', message, where };
}

export function conclusiveFault(rule: RuleId, message: string, where?: Where): Observation {
  return { rule, kind: 'fault', message, where, isConclusive: true };
}

export function unclear(rule: RuleId, topic: Topic, message: string, where?: Where): Observation {
  return { rule, kind: 'unclear', message, where, topic };
}

/** Only the place of a step or a position, so that an observation does not hold on to the rest. */
export function at({ turn }: { turn: Turn }, event?: { turn: Turn }): Where {
  return { turn, ...(event && { event: event.turn }) };
}

export function nameOf({ role }: { role: 'human' | 'enemy' }): string {
  return role === 'human' ? 'the human' : 'an enemy';
}
