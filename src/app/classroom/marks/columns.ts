import { union } from 'es-toolkit';
import { editDistance, findName } from '../../../api/words.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { asText, csvOf } from '../csv.ts';
import type { Identity } from '../student.ts';

export const WHO = ['student', 'id'];
const DECISIONS = ['verdicts', 'accept', 'override', 'reason', 'submitted', 'extension', 'use'];
const FOR_THE_STUDENT = ['adjust', 'comment'];
/** These two are mostly written by `grade review`. */
const OF_REVIEW = ['items', 'overrules'];
/** What `--forget` takes to show students the comments that were kept from them. */
export const PRIVATE_COMMENTS = 'private-comments';
/** Who gave a row, and when. They say nothing about a grade. */
export const SIGNATURE = ['marker', 'when'];
/** The staff's own, as `comment` is in a file where it is private. */
const NOT_READ = /^(notes?\b.*|comments?|marker|when)$/is;

/** Each mark by hand with its maximum, extra credit too. */
export function marksOf({ manual, extraCredit }: Pick<Assignment, 'manual' | 'extraCredit'>): Record<string, number> {
  return { ...manual, ...extraCredit };
}

/** Those whose misspelling is a mistake even over an empty column. */
export function mainColumnsOf(assignment: Assignment): string[] {
  return [...WHO, ...Object.keys(marksOf(assignment)), ...DECISIONS];
}

export function columnsOf(assignment: Assignment): string[] {
  return union(mainColumnsOf(assignment), [...FOR_THE_STUDENT, ...OF_REVIEW]);
}

export function blankMarks(students: Pick<Identity, 'name' | 'id'>[], assignment: Assignment): string {
  const columns = union(mainColumnsOf(assignment), [...FOR_THE_STUDENT, 'marker']);
  const blanks = columns.slice(WHO.length).map(() => '');
  // Zeros that a spreadsheet strips do no harm; digits that it rounds away and names that become dates do.
  const lasting = (text: string): string => (/^\d{1,11}$/.test(text) ? text : asText(text));
  return csvOf([columns, ...students.map(({ name, id }) => [lasting(name), lasting(id), ...blanks])]);
}

export function columnNamed(title: string, valid: readonly string[]): string | undefined {
  return findName(title.normalize('NFKC'), valid) ?? findName(title.replace(/[\s_]+/g, '-'), valid);
}

export function isNotRead(title: string): boolean {
  return NOT_READ.test(title);
}

export function isMisspelt(title: string, valid: string[]): boolean {
  return valid.some(
    (name) => editDistance(title, name) <= 2 || title.toLowerCase().includes(name.length > 3 ? name : ` ${name}`),
  );
}
