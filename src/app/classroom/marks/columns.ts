import { editDistance, findName } from '../../../api/words.ts';
import type { Assignment } from '../../../core/assignment.ts';
import { asText, csvOf } from '../csv.ts';
import type { Identity } from '../student.ts';

export const WHO = ['student', 'id'];
const DECISIONS = ['verdicts', 'accept', 'override', 'reason', 'submitted', 'extension', 'use'];
/** The staff's own, which say nothing about a grade. */
const NOT_READ = /^(notes?\b.*|comments?|marker)$/is;

export function columnsOf({ manual, extraCredit }: Assignment): string[] {
  return [...WHO, ...Object.keys({ ...manual, ...extraCredit }), ...DECISIONS];
}

export function blankMarks(students: Pick<Identity, 'name' | 'id'>[], assignment: Assignment): string {
  const columns = columnsOf(assignment);
  const blanks = columns.slice(WHO.length).map(() => '');
  // Zeros that a spreadsheet strips do no harm; digits that it rounds away and names that become dates do.
  const lasting = (text: string): string => (/^\d{1,11}$/.test(text) ? text : asText(text));
  return csvOf([columns, ...students.map(({ name, id }) => [lasting(name), lasting(id), ...blanks])]);
}

export function columnNamed(title: string, valid: string[]): string | undefined {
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
