import type { Examination } from './examination.ts';
import type { Findings } from './findings.ts';
import type { Scenario } from './scenario.ts';
import type { SourceProgram, SubmittedFile } from './submission.ts';
import type { Observation, RuleEvent, Trace } from './trace.ts';
import type { Frame } from './transcript.ts';
import type { Cell, Charge, Comparison, Suspect, Symptom, Trial } from './trial.ts';

/** A plausible way to get one rule wrong. Only the model that lists it knows how to play it. */
export interface Mistake {
  /** `rule/name`. */
  id: string;
  rule: string;
  /** For the student: what their program does, and what it should do. */
  explanation: string;
  /** It is what a function that was never written would do. */
  isStub?: boolean;
  /** That function's name. */
  stubOf?: string;
  /** The function in which it would be, where the rule is one function's alone. */
  inside?: string;
  /** It always shows before the first turn, so later failures need not try it. */
  isInSetup?: boolean;
  /** It is nothing but another value for one of the constants. The kit plays these itself. */
  constant?: { name: string; value: number };
  /** It is no slip: the program keeps other rules, such as last year's. So it stands though no small edit mends it. */
  isOtherRules?: boolean;
  /** Its explanation names no behaviour, so the student is told of a game as well. */
  needsExample?: boolean;
}

/** How to tell of a wrong constant. One without a guide goes by its name, to the rule that fires where it matters. */
export interface ConstantGuide<Script = unknown> {
  /** The rule that pays. */
  rule: string;
  /** Its name in a student's program, for the sentence that serves where there is no `says`. */
  label?: string;
  says?(found: number, right: number): string;
  /** Its value in the handout. Once a course has changed any, or a rule, a wrong value is likelier than a slip that plays the same. */
  usual?: number;
  /** It is only added to a counter, so a game shows its value, which may be any. */
  isAmount?: boolean;
  /** The values that a game's first difference suggests. By default, those near the right one are tried. */
  candidates?(trial: Trial<Script>, comparison: Comparison, right: number): number[];
  /** A game that shows a value too large for the others to show. */
  gauge?: { script: Script; read(observation: Observation): number | undefined };
}

/** A script as a reader is shown it. */
export interface Steps {
  /** The calls, NewGame first. */
  setup: string[];
  inputs: string[];
}

export interface RunOptions<Known extends Mistake = Mistake> {
  mistakes?: readonly Known[];
  /** The program's side of the comparison. It says if a driver left out or added a step that the reference must match. */
  observation?: Observation;
  /** Asked before each turn, of the frame so far. It only saves time, so it may be ignored. */
  stopAt?(rows: string[], turn: number): boolean;
}

export interface PlayOptions {
  /** Called as soon as some game is known to fail, so that other work can begin. Play waits for it to get under way. */
  onFailure?(failed?: Trial[]): Promise<void>;
  /** Only the frames matter, so no game need be played twice. */
  isRough?: boolean;
  /** Leaves a game that a sanitizer stopped as it is. `Player.finish` plays it on. */
  isHasty?: boolean;
}

/** A submission's source, for finding a slip's line and trying edits on it. */
export interface Editable<Script> extends SourceProgram {
  /** A game's requests, and the lines that a right program replies. */
  dialogueOf(trial: Trial<Script>): { requests: string[]; replies: string[] };
  /** The numbers and characters of the game's rules, as C writes them. */
  literals: string[];
  /** The program with some files changed, or nothing if that does not build. */
  playerWith(files: SubmittedFile[]): Promise<Player<Script> | undefined>;
}

/** A submission that is ready to play. */
export interface Player<Script> {
  /** A scenario that is missing from the result was skipped, because the program kept dying. */
  play(scenarios: Scenario<Script>[], options?: PlayOptions): Promise<Trial<Script>[]>;
  /** Whether `play` would find nothing wrong in any of them. It is quicker, and says no when in doubt. */
  passesAll?(scenarios: Scenario<Script>[]): Promise<boolean>;
  /** The trials of a hasty play, as an ordinary one would have given them. */
  finish?(trials: Trial<Script>[]): Promise<Trial<Script>[]>;
  /** What is known of the program as a whole, once it has played. */
  inspect(trials: Trial<Script>[]): Partial<Findings>;
  /** The student's own line for a symptom, as `game.cpp:41`. */
  locate?(trial: Trial<Script>, symptom: Symptom): Promise<string | undefined>;
  /** The functions that are known never to have been written. */
  stubs?(): Promise<Map<string, 'empty' | 'not defined'>>;
  source?: Editable<Script>;
}

/** Where the rules allow more than the reference does. */
export interface Readings<Script, Played extends Trace, Known extends Mistake> {
  allowsCell(expected: Played, turn: number, cell: Cell, found: string): boolean;
  /** Whether nothing from this turn on can be held against the program. */
  isOpenFrom(trial: Trial<Script, Played>, expected: Played, turn: number): boolean;
  /** A second trace to try, for a program that differs from the usual one. */
  alternative(trial: Trial<Script, Played>, usual: Comparison<Played>, mistakes: readonly Known[]): Played | undefined;
  /** Whether a game keeps clear of all that the rules leave open. */
  isFair(script: Script, played: Played): boolean;
}

/** What a game knows about its own faults, to sharpen the kit's diagnosis. Each has a default. */
export interface Heuristics<Script, Played extends Trace, Known extends Mistake> {
  /** Mistakes that differ only in a value, which is read off the first difference. */
  fit?(trial: Trial<Script, Played>, comparison: Comparison<Played>): Known[];
  /** By the constant's name. */
  constants?: Record<string, ConstantGuide<Script>>;
  /** Never empty for a game that differs. By default, all that fired in that turn or call. */
  suspects?(trial: Trial<Script, Played>, comparison: Comparison<Played>): Suspect[];
  /** Of the rules that fired in one part's games, those that earn points. By default, all that are not passive. */
  rulesShown?(games: RuleEvent[][][], part: string): Set<string>;
  /** What held in a turn as an event fired, each completing "only when …". By default, the event's details. */
  conditions?(event: Played['events'][number][number], turn: Played['events'][number]): string[];
  /** The same for charges that are one omission, repeated in several functions. */
  omissionOf?(charge: Charge<Script>): string | undefined;
  /** Whether a game first differs where the model only guesses at the rules, so that any other fault may be the cause. */
  isUnsure?(trial: Trial<Script, Played>, comparison: Comparison<Played>): boolean;
  /** Faults that no frame shows, such as a leak. `mendedIn` is the function in which an edit clears them. */
  otherCharges?(trials: Trial<Script>[], mendedIn?: string): Charge<Script>[];
}

/** A part of a course's own rule that never takes effect. */
export interface IdleRule<Script = unknown, Played extends Trace = Trace> {
  rule: string;
  /** A sentence without its full stop. */
  says: string;
  /** No other part of the rule does either. */
  isWhole: boolean;
  /** Whether a program's first difference is of a kind that it could have made. */
  mayExplain(trial: Trial<Script, Played>, comparison: Comparison<Played>): boolean;
}

/** The rules that a course has added or replaced. Other constants, glyphs and names do not count. */
export interface OwnRules<Script, Played extends Trace> {
  /** The handout's rules that now read otherwise. */
  restated: string[];
  /** Whether a game goes otherwise for them. */
  changes(script: Script): boolean;
  idleIn(scripts: Iterable<Script>): IdleRule<Script, Played>[];
  /** For staff: a warning for each statement that these games make untrue. */
  contradictionsIn(scripts: Script[]): string[];
}

/** A game under one assignment's settings, as the kit needs it in order to grade, diagnose, fuzz and audit. */
export interface Model<Script = unknown, Played extends Trace = Trace, Known extends Mistake = Mistake> {
  /** Plays the reference. */
  run(script: Script, options?: RunOptions<Known>): Played;
  /** Makes the submission ready to play, calls `use`, and then removes whatever was built. */
  connect<Result>(examination: Examination<Script>, use: (player: Player<Script>) => Promise<Result>): Promise<Result>;
  /** The same game for the same seed and index. */
  generate(seed: number, index: number): Script;
  /** The generated games that every grade includes. */
  generated: { games: number; seed: number; hidden: boolean };
  /** Of two mistakes that explain a program equally well, the earlier is named. */
  mistakes: Known[];
  /** The rules that can fire. */
  rules: readonly string[];
  /** The whole numbers among the constants, and the same game with others. `fromModel` supplies this. */
  constants?: { values: Record<string, number>; with(values: Record<string, number>): Model<Script> };
  /** It was made from the model that a player's trials come with, and plays otherwise. */
  isAmended?: boolean;

  stepsOf(script: Script): Steps;
  /** A sentence of the kit's, with the names that a course has given to the game's functions. */
  reworded?(text: string): string;
  /** The script with only its first turns. */
  upTo(script: Script, turns: number): Script;
  /** How hard a game is to take in. Smaller games make better evidence. */
  sizeOf(script: Script): number;
  /** Smaller scripts, in rounds: a round is tried only if none of the one before still fails. */
  reductions(script: Script): Iterable<Script[]>;
  /** The same game in a form that reads better, kept if it still fails. */
  tidy?(script: Script): Script;

  partOf(script: Script): string;
  /** For a rule that belongs to one part, whichever game shows it. */
  partOfRule?(rule: string): string | undefined;
  /** Rules about memory, which every game exercises and no trace shows. */
  memoryRules?: string[];
  /** Facts that are compared by their change in each turn, with what a sentence calls them. */
  counters?: Record<string, string>;
  /** Whether a program's frame ends its game. */
  isEnd?(frame: Frame, start: Frame): boolean;
  ownRules?: OwnRules<Script, Played>;
  readings?: Readings<Script, Played, Known>;
  heuristics?: Heuristics<Script, Played, Known>;
}
