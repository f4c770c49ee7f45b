import { group } from 'd3-array';
import { listed } from '../../../api/words.ts';
import { questionsOf } from '../../../core/marking/report.ts';
import type { GradedClass } from '../graded-class.ts';
import type { StudentRecord } from '../ledger/record.ts';
import type { Authors } from '../match-roster.ts';
import { doubtsAboutRelatives } from '../relatives.ts';
import { openItemsOf, type Row } from '../tables.ts';

/** The owner of a page that may be handed back. */
export interface Recipient {
  record: StudentRecord;
  row: Row;
  /** Missing without a gradebook. */
  authors: Authors | undefined;
  /** Why the grade is not final, as a clause. */
  awaits: string | undefined;
}

/** A student, and a clause that is the same for all who have the same trouble. */
export interface Shortfall {
  name: string;
  reason: string;
}

export function recipientsOf({ ledger, rows, authors, assignment, settings }: GradedClass): {
  recipients: Recipient[];
  leftOut: Shortfall[];
} {
  const records = new Map(ledger.store.records.map((record) => [record.slug, record]));
  const relatives = doubtsAboutRelatives(ledger.store.records, authors);
  const claims = group(
    [...authors.values()].flatMap(({ people }) => people),
    (person) => person,
  );
  const recipients: Recipient[] = [];
  const leftOut: Shortfall[] = [];
  for (const row of rows) {
    const record = records.get(row.slug);
    if (!record) continue;
    const own = authors.get(row.slug);
    const awaits = settings.isWhole
      ? awaitedBy(row, Object.keys(assignment.manual))
      : 'waiting for a run of all the cases';
    if (hasGraderFailed(row)) leftOut.push({ name: row.name, reason: 'the grader failed' });
    else if (own?.doubtful.length || isOwnerInDoubt(record, row, relatives.get(row.slug)))
      leftOut.push({ name: row.name, reason: "the files may be someone else's" });
    else if (own?.people.some((person) => claims.get(person)?.length !== 1))
      leftOut.push({ name: row.name, reason: 'one person has two hand-ins; drop one with --forget' });
    else recipients.push({ record, row, authors: own, awaits });
  }
  return { recipients, leftOut };
}

/** An override that settles the grade leaves nothing for the grader to do. */
function hasGraderFailed(row: Row): boolean {
  return row.status === 'error' || (row.failure !== undefined && (!row.override || row.review.length > 0));
}

/** Such a doubt also names the classmate on the page. A word that cleared it says nothing of a later hand-in. */
function isOwnerInDoubt({ handIns, current }: StudentRecord, row: Row, aboutRelatives: string | undefined): boolean {
  const doubts = [...handIns.flatMap(({ doubts = [] }) => doubts), aboutRelatives];
  const isPresentDoubted = Boolean(handIns[current]?.doubts?.length || aboutRelatives);
  return questionsOf(row).some(
    ({ kind, text }) => doubts.includes(text) || (kind === 'stale-decision' && isPresentDoubted),
  );
}

function awaitedBy(row: Row, marksByHand: string[]): string | undefined {
  if (row.total === null || row.score === null || openItemsOf(row).length > 0) return 'waiting for a person';
  const missing = marksByHand.filter((id) => typeof row.manual[id] !== 'number');
  return missing.length > 0 ? `waiting for the ${listed(missing)} mark` : undefined;
}
