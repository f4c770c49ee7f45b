import { ascending } from 'd3-array';
import { sum, uniq } from 'es-toolkit';
import type { Assignment } from '../../core/assignment.ts';
import { PENDING_POINTS, questionsOf } from '../../core/marking/report.ts';
import { csvOf } from './csv.ts';
import type { StudentRecord } from './ledger/record.ts';
import type { Summary } from './ledger/summary.ts';
import type { Objection } from './objection.ts';
import { HELD } from './publish.ts';

export interface Row extends Pick<StudentRecord, 'name' | 'id' | 'slug' | 'history' | 'failure'>, Summary {
  /** The objections that hold back its total. */
  holds?: string[];
}

export interface OpenItem {
  /** The same for students who have the same trouble. */
  cause: string;
  detail: string;
  screen?: string;
}

/** With another class's marks, every row would hold back everyone. */
const MOST_HOLDS_SHOWN = 5;

/** For the kinds of question whose first sentence differs from student to student. */
const HEADINGS: Record<string, string> = {
  [PENDING_POINTS]: 'Some points are pending.',
  'unexplained-loss': 'Some points were lost with no diagnosis. One fault may be hiding work that deserves marks.',
  unplayed: 'The program crashed or hung so often that some scenarios went unplayed.',
};

/** `outdated` has the slugs of those whose stored score no longer counts. */
export function rowsOf(records: StudentRecord[], objections: Objection[], outdated: Set<string>): Row[] {
  const holding = new Map<string, string[]>();
  for (const { text, holds } of objections)
    for (const slug of holds) holding.set(slug, [...(holding.get(slug) ?? []), text].slice(0, MOST_HOLDS_SHOWN));
  return records
    .flatMap(({ name, id, slug, history, failure, published }): Row[] => {
      if (!published) return [];
      const holds = holding.get(slug);
      const withheld = outdated.has(slug) && { score: null, parts: {} };
      return [{ name, id, slug, history, failure, holds, ...published.summary, ...withheld }];
    })
    .sort((a, b) => ascending(a.name, b.name) || ascending(a.slug, b.slug));
}

/** What keeps a grade from being final, marks by hand aside. A zero for not building is a person's to confirm. */
export function openItemsOf(row: Row): OpenItem[] {
  return [...(row.holds ?? []).map((detail) => ({ cause: 'Held back.', detail })), ...ownItemsOf(row)];
}

/** Those that come from its own report. */
export function ownItemsOf(row: Row): OpenItem[] {
  const { status, problem, problemKind, review, failure, isAccepted, override } = row;
  const questions = questionsOf(row)
    .filter(({ kind }) => kind !== HELD)
    .map(({ kind, text, screen }) => ({
      cause: HEADINGS[kind] ?? firstSentenceOf(text),
      detail: text,
      screen,
    }));
  if (failure && !(override && status !== 'error' && review.length === 0))
    return [{ cause: 'The grader failed.', detail: failure }, ...questions];
  if (!problem || isAccepted || override) return questions;
  // The question's heading says more than the problem's would.
  if (questions.some(({ detail }) => detail.includes(problem))) return questions;
  if (questions.some(({ detail }) => problem.includes(detail)))
    return questions.map((item) => (problem.includes(item.detail) ? { ...item, detail: problem } : item));
  const cause = problemKind === 'compile' ? 'Does not compile.' : 'Could not be opened, built or run.';
  return [{ cause, detail: problem }, ...questions];
}

/** What follows it may be particular to one student. */
function firstSentenceOf(text: string): string {
  return /^.*?[.?!](?=\s|$)|^.*/.exec(text)?.[0] ?? text;
}

export function gradesCsv(rows: Row[], { shares, manual, extraCredit }: Assignment): string {
  const parts = uniq(shares.map(({ part }) => part));
  const byHand = Object.keys({ ...manual, ...extraCredit });
  const heading = [
    'student',
    'id',
    'status',
    'score',
    'max_score',
    ...parts.map((part) => `part_${part}`),
    'deductions',
    'pending',
    ...byHand,
  ];
  // A mark by hand of that name takes the column.
  const adjusts = !byHand.includes('adjust');
  return csvOf([
    [...heading, 'late', 'late_penalty', 'total', 'broken_rules', 'notes', 'report', ...(adjusts ? ['adjust'] : [])],
    ...rows.map((row) => [
      ...[row.name, row.id, row.status, row.score, row.maxScore],
      ...parts.map((part) => row.parts[part]),
      ...[sum(row.deductions.map(({ points }) => points)), row.pending],
      ...byHand.map((id) => row.manual[id]),
      row.late ? `${row.late.days} d` : row.isMarkedLate ? 'LATE' : '',
      ...[row.late?.points ?? 0, row.total, row.brokenRules.join(' ')],
      uniq([
        !openItemsOf(row).some(({ detail }) => detail.includes(row.problem ?? '')) && row.problem,
        ...openItemsOf(row).map(({ detail }) => detail),
        row.override && `Override: ${row.override.reason}`,
        row.adjustment && `Adjusted: ${row.adjustment.reason}`,
        row.provisional && 'Provisional.',
      ])
        .filter(Boolean)
        .join(' '),
      `students/${row.slug}.html`,
      ...(adjusts ? [row.adjustment?.points] : []),
    ]),
  ]);
}

/** Every machine grade that anyone has had. */
export function historyCsv(rows: Row[]): string {
  const lines = rows.flatMap(({ name, history }) =>
    history.map(({ at, score, status, because }) => [name, at, status, score, because.join(' ')]),
  );
  return csvOf([['student', 'graded_at', 'status', 'score', 'what_changed'], ...lines]);
}
