// Apart from the code that fills them, so that the library's types need none of Node's.

import type { Cause, Check, Deduction, Findings, ProblemKind, Question } from '../../api/findings.ts';
import type { Fix, Warning } from '../../api/source.ts';

export interface RuleResult {
  id: string;
  part: string;
  maxPoints: number;
  points: number;
  pendingPoints: number;
  /** `unseen`: nothing failed under this rule, but another fault kept the program from ever showing it. */
  standing: 'earned' | 'broken' | 'unseen' | 'pending';
}

/** A reusable part of a mark by hand, such as "no file comment" for −2. */
export interface MarkItem {
  text: string;
  points: number;
}

/** From staff, on the whole work or on one line. `code` is that line as the marker saw it. */
export interface Comment {
  text: string;
  file?: string;
  line?: number;
  code?: string;
  /** Other work has been graded since, in which the line may have moved or gone. */
  isEarlier?: boolean;
}

/** The one record that every format is drawn from. Its fields are documented in docs/formats.md. */
export interface Report {
  formatVersion: 1;
  assignment: string;
  title: string;
  submission: string;
  status: 'graded' | 'needs-review' | 'not-built' | 'error';
  score: number | null;
  maxScore: number;
  /** The score with the marks by hand so far and any adjustment, less any late penalty. */
  total: number | null;
  late: { days: number; points: number } | null;
  /** Staff set the score by hand. */
  override: { was: number | null; reason: string } | null;
  /** Points that staff added to the total, or took from it. */
  adjustment?: { points: number; reason: string };
  /** The rules whose points everyone gets. */
  waived?: string[];
  partial: boolean;
  /** The source was built with another compiler than the course's official one. */
  provisional: boolean;
  /** Why the program could not be built or run, or why the grader failed. */
  problem: string | null;
  problemKind?: ProblemKind;
  /** For staff: what a program that does not compile would score with the compiler's own suggestions. */
  ifMended?: { score: number; pendingPoints: number; fixes: Fix[] };
  /** For a plain program, where each scenario is a rule of its own. */
  scenariosAreRules?: true;
  rules: (RuleResult & { statement: string })[];
  checks: Check[];
  brokenRules: string[];
  causes: Cause[];
  deductions: Deduction[];
  manual: {
    id: string;
    maxPoints: number;
    points: number | null;
    isExtra: boolean;
    suggested: number | null;
    evidence: string[];
    /** With items: `points` is `start` plus theirs, kept within 0 and `maxPoints`. */
    start?: number;
    items?: MarkItem[];
  }[];
  comments?: Comment[];
  warnings?: Warning[];
  hintDraft: string | null;
  review: string[];
  /** The lines of `review` with their kinds, when there are any. */
  questions?: Question[];
  notes: string[];
  provenance: Findings['provenance'];
}
