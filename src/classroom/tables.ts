import type { Assignment } from '../assignment/assignment.ts';
import { compareText, sum, unique } from '../collections.ts';
import { csvOf } from './csv.ts';
import type { Store, StudentRecord, Summary } from './store.ts';

export type Row = Pick<StudentRecord, 'name' | 'id' | 'slug' | 'isMarkedLate' | 'history' | 'failure'> & Summary;

export interface Question {
  /** The same for students who have the same trouble. */
  cause: string;
  detail: string;
}

export function rowsOf(store: Store): Row[] {
  return [...store.records.values()]
    .flatMap((record) => (record.published ? [{ ...record, ...record.published.summary }] : []))
    .sort((a, b) => compareText(a.name, b.name));
}

/** What keeps a grade from being final, marks by hand aside. A zero for not building is a person's to confirm. */
export function questionsOf({ status, problem, review, failure, isAccepted, override }: Row): Question[] {
  const questions = review.map((line) => ({
    cause: line
      .replace(/^\d+ (points?) /, 'Some points ')
      .replace(/ is pending/, ' are pending')
      .replace(/, because .*/, '.')
      .replace(/\b\d+ /g, 'some '),
    detail: line,
  }));
  if (failure && !(override && status !== 'error' && review.length === 0))
    return [{ cause: 'The grader failed.', detail: failure }, ...questions];
  if (!problem || isAccepted || override) return questions;
  const cause = /does not (compile|link|build)/.test(problem)
    ? 'Does not compile.'
    : 'Could not be opened, built or run.';
  return [{ cause, detail: problem }, ...questions];
}

export function gradesCsv(rows: Row[], { shares, manual, extraCredit }: Assignment): string {
  const parts = unique(shares.map(({ part }) => part));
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
  return csvOf([
    [...heading, 'late', 'late_penalty', 'total', 'broken_rules', 'notes', 'report'],
    ...rows.map((row) => [
      ...[row.name, row.id, row.status, row.score, row.maxScore],
      ...parts.map((part) => row.parts[part]),
      ...[sum(row.deductions.map(({ points }) => points)), row.pending],
      ...byHand.map((id) => row.manual[id]),
      row.late ? `${row.late.days} d` : row.isMarkedLate ? 'LATE' : '',
      ...[row.late?.points ?? 0, row.total, row.brokenRules.join(' ')],
      unique([
        row.problem,
        ...questionsOf(row).map(({ detail }) => detail),
        row.override && `Override: ${row.override.reason}`,
        row.provisional && 'Provisional.',
      ])
        .filter(Boolean)
        .join(' '),
      `students/${row.slug}.html`,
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
