import type { Scenario } from './scenario.ts';
import type { Fix, SourceLine } from './source.ts';
import type { Fault, Leak, Observation, RuleEvent, Trace } from './trace.ts';

/** One game, and what a program did in it. */
export interface Trial<Script = unknown, Played extends Trace = Trace> {
  scenario: Scenario<Script>;
  script: Script;
  part: string;
  /** The game's rules are judged on this. */
  observation: Observation;
  /** The same game under the sanitizers, when they stopped some game and a plain build was used. */
  sanitized?: Observation;
  /** The same game went otherwise when fresh memory was not zero. `members` are those that made the difference. */
  unset?: { observation: Observation; fill: 'negative' | 'positive'; members: string[] };
  reference: Played;
}

export interface Cell {
  readonly row: number;
  readonly column: number;
}

export interface Difference {
  /** A call gave the wrong result, the program gave no answer, or a frame differs. */
  kind: 'result' | 'fault' | 'frame';
  /** 0 is the setup. */
  turn: number;
  /** The index of the setup call, when it was a call that differed; -1 for NewGame. */
  call?: number;
  /** The names of the facts that differ. */
  facts: string[];
  cells: Cell[];
}

/** An observation held against a trace. */
export interface Comparison<Played extends Trace = Trace> {
  expected: Played;
  first: Difference | undefined;
  /** How many calls and frames agreed before the first difference. -1 if NewGame failed; infinite if nothing differs. */
  reach: number;
  /** A wrong counter does not end the comparison, so these may lie after the first difference. */
  agreedTurns: number[];
  lastDifferingTurn: number;
}

/** How one game shows a fault. */
export type Symptom =
  /** `observation` is given where it is not the trial's own. */
  | { kind: 'play'; comparison: Comparison; observation?: Observation }
  /** `part` is given where the function that failed belongs to a later part than the game does. */
  | { kind: 'fault'; fault: Fault; observation: Observation; part?: string }
  | { kind: 'leak'; leak: Leak };

/** One fault of the program's, and the rule that pays for it. */
export interface Charge<Script = unknown> {
  rule: string;
  part: string;
  explanation: string;
  /** Set when the fault is understood, so that games about other rules can be judged around it. */
  mistake?: string;
  /** A function was never written, which spoils every game that calls it. */
  isStub?: boolean;
  /** The function that it is about, where that is known. */
  inside?: string;
  /** The rule was inferred from where games go wrong, and the explanation is only the rule's statement. */
  isEstimate?: boolean;
  /** The explanation names no behaviour, so a game has to be told too. */
  needsExample?: boolean;
  /** It may only follow from another fault, so its rule is for a person to decide. */
  isPending?: boolean;
  /** Where it is pending for some other reason. */
  whyPending?: string;
  /** It shows only in a copy of the program with other faults mended. */
  isMasked?: boolean;
  /** The edits that clear it or, if it is not `isWhole`, a part of it. */
  proof?: { fixes: Fix[]; isWhole: boolean; lacksReturn: boolean };
  /** Where to look, the likeliest first. */
  lines?: SourceLine[];
  /** The steps of a game, by its scenario's id, in which that edit makes a difference. */
  struck?: Map<string, number[]>;
  shownBy: Map<Trial<Script>, Symptom>;
  /** Where charges were merged: the games that show the one whose rule pays. */
  own?: Map<Trial<Script>, Symptom>;
  /** The game that the explanation speaks of. */
  best?: Trial<Script>;
  /** Whether some other game shows the same fault. */
  symptomIn(trial: Trial<Script>): Symptom | undefined;
  /** Of a known mistake: whether a game went right where that mistake would have spoilt it. */
  isContradictedBy?(trial: Trial<Script>): boolean;
}

/** A rule that fired at or before a game's first difference, and how well it accounts for that, from 0 to 1. */
export interface Suspect {
  event: RuleEvent;
  weight: number;
  /** It fired before that turn, and may have left a wrong state that shows only now. */
  isEarlier?: boolean;
}
