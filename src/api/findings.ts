import { CompileError } from './errors.ts';
import type { Retake } from './played.ts';
import type { Fix, SourceLine, Warning } from './source.ts';
import type { Frame, Heading, LegendEntry } from './transcript.ts';

export type Verdict =
  'passed' | 'failed' | 'crashed' | 'timeout' | 'output-limit' | 'memory-error' | 'skipped' | 'undetermined';

export interface Evidence {
  /** 0 is the setup. */
  turn?: number;
  /** The setup call or function in which it went wrong. */
  call?: string;
  setup?: string[];
  /** Up to and including that turn. */
  inputs?: string[];
  before?: Frame;
  expected?: Frame;
  actual?: Frame;
  /** The program's frames from the start up to, but not including, that turn. For a fault in EndGame, that turn too. */
  frames?: Frame[];
  /** For the characters in those frames. */
  legend?: LegendEntry[];
  /** In the expected game: a list for each turn, from 0. */
  headings?: Heading[][];
  /** For a program that draws in its own way: the seed of its board. */
  seed?: number;
  /** Around the failure. `end` is the game's last screen, where the fault happened earlier and only shows there. */
  screens?: { before?: string; after?: string; end?: string };
  /** Every screen from the start (the first has no input), and the index of the one where it happened. */
  play?: { screens: { input?: string; text: string }[]; at: number };
  retake?: Retake;
  /** Printed but not yet flushed when the program crashed, so a terminal never shows it. */
  unshown?: string;
  /** The student's own line, as `game.cpp:41`. */
  location?: string;
  /** What the program or a tool printed. */
  output?: string;
  /** A command that shows it again. */
  replay?: string;
  /** What a plain program was run with. A long input is cut. */
  given?: { args: string[]; input: string; files: string[] };
  difference?: OutputDifference;
  /** The end of what a plain program printed, where it did not end by itself. */
  printed?: string;
  /** The end of its standard error. */
  errors?: string;
  /** The same for two runs of one scenario that give the same wrong output, or end in the same wrong way. */
  signature?: string;
}

/** Where a plain program's output first departs from the golden. */
export interface OutputDifference {
  /** The last lines of the golden's dialogue before it. `typed` is the input that ended the line. */
  context: { printed: string; typed?: string }[];
  expected: OutputPlace;
  actual: OutputPlace;
}

/** One line of output, with its line end if it has one, split round what differs. `…` stands for what was cut. */
export interface OutputPlace {
  /** From 1. */
  line: number;
  before: string;
  /** Empty at the end of the output. */
  differing: string;
  after: string;
  /** The next few lines, and how many follow those. */
  next: string[];
  more: number;
}

export interface Check {
  id: string;
  title: string;
  /** The rules it is charged to: for a failure the cause, otherwise what it is about. */
  rules: string[];
  /** The part whose share of those rules is at stake. */
  part: string;
  scored: boolean;
  hidden: boolean;
  verdict: Verdict;
  message: string;
  evidence: Evidence;
}

export interface Cause {
  rule: string;
  /** What the program does wrong, in the lab's words. */
  explanation: string;
  /** The catalogued mistake that reproduces what the program did. */
  mistake?: string;
  /** The check that shows it best. */
  check?: string;
  /** An edit of the source cleared these failures and broke nothing, so they are one cause. */
  proved?: boolean;
  /** Where to look in the source: at most three, the likeliest first. */
  lines?: SourceLine[];
  /** That edit. Staff alone see it. `more` has its further lines. */
  fix?: Fix & { more?: Fix[] };
}

export interface Deduction {
  reason: string;
  points: number;
  detail: string;
}

/** There is one for each share that the scenarios test. `seen`: the program was seen to keep the rule. */
export interface Coverage {
  id: string;
  part: string;
  seen: boolean;
}

/** Something that a person has to decide. Code goes by the kind, never by the text. */
export interface Question {
  /** Such as `pending-points`. */
  kind: string;
  text: string;
  /** The pending rules that an answer would settle. */
  rules?: string[];
  /** The program's screen that raised it. */
  screen?: string;
  /** For `several-versions`: the paths within the hand-in that `use` may name, the likeliest first. */
  choices?: string[];
}

/** The kind of question that asks which version of the work is to be graded. */
export const SEVERAL_VERSIONS = 'several-versions';

/** `compile`: the compiler or the linker refused the code. */
export type ProblemKind = 'compile';

export function problemKindOf(error: unknown): ProblemKind | undefined {
  return error instanceof CompileError ? 'compile' : undefined;
}

/** Help for the person who gives one of the manual marks. */
export interface Advice {
  id: string;
  suggested: number | null;
  evidence: string[];
}

/** What a game found out about a submission. It holds no score. */
export interface Findings {
  checks: Check[];
  /** Most certain first. */
  causes: Cause[];
  coverage: Coverage[];
  deductions: Deduction[];
  notes: string[];
  /** What a person has to decide. */
  review: Question[];
  advice?: Advice[];
  /** The compiler's, on the student's own files. They cost nothing. */
  warnings?: Warning[];
  /** A start on the hint file that would settle what was undetermined. */
  hintDraft?: string;
  /** The program does not build or run, and the game has its own rule for what that costs. Said first. */
  problem?: { status: 'not-built' | 'needs-review'; message: string; kind?: ProblemKind };
  provenance: Record<string, string | number | boolean | null>;
}

export function isFailure(check: Check): boolean {
  return check.verdict !== 'passed' && check.verdict !== 'skipped' && check.verdict !== 'undetermined';
}

/** The same for a plain program's failures that a reader need be told of only once. */
export function wayOfFailing({ scored, message, evidence }: Check): string {
  return JSON.stringify([scored, message, evidence.location]);
}

/** With the sentences that the grader wrote, and not the student's output, in other words. */
export function rewordedCheck(check: Check, reword: (text: string) => string): Check {
  const { message, evidence } = check;
  return {
    ...check,
    message: reword(message),
    evidence: { ...evidence, call: evidence.call && reword(evidence.call) },
  };
}

/** A check of the program as a whole and not of one scenario. */
export function wholeCheck(check: Pick<Check, 'id' | 'title' | 'rules' | 'part' | 'verdict'> & Partial<Check>): Check {
  return { scored: true, hidden: false, message: '', evidence: {}, ...check };
}

/** Stands in for a rule that could not be checked, so that its points are neither given nor taken. */
export function uncheckedRule(rule: string, part: string, reason: string): Check {
  return wholeCheck({
    id: `unchecked/${rule}-${part}`,
    title: `${rule} can be checked`,
    rules: [rule],
    part,
    verdict: 'undetermined',
    message: reason,
  });
}
