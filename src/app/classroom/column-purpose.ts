// What goes into each column of a gradebook, by the room that it has.

import { omit, sum, sumBy } from 'es-toolkit';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { maxScoreOf } from '../../core/marking/score.ts';
import type { MarkColumn, Roster } from './roster.ts';
import type { Row } from './tables.ts';

export interface Purpose {
  /** The machine's score, with lateness and any adjustment. */
  takesScore: boolean;
  /** The marks by hand that go into it. */
  marks: string[];
  /** Those of them that a cell cannot do without. */
  waitsFor: string[];
  /** Those of them that are extra credit. */
  extras: string[];
  most: number | undefined;
  isTooSmall: boolean;
  remarks: string[];
}

/** The main column answers for all but the marks that have a column of their own. */
export function mainPurposeOf({ outOf, markColumns }: Roster, rows: Row[], assignment: Assignment): Purpose {
  const elsewhere = markColumns.flatMap(({ marks }) => marks);
  const [manual, extraCredit] = [omit(assignment.manual, elsewhere), omit(assignment.extraCredit, elsewhere)];
  const [byHand, extras] = [Object.keys(manual), Object.keys(extraCredit)];
  const machineMost = maxScoreOf(assignment.shares);
  const most = machineMost + sum(Object.values(manual));
  const isAnyGiven = (marks: string[]): boolean => rows.some((row) => marks.some((id) => row.manual[id] !== null));
  // A column that has room for the marks by hand waits for them.
  const hasRoom = outOf === undefined ? isAnyGiven(byHand) : outOf > machineMost;
  const takesHandMarks = hasRoom || outOf === undefined || most === machineMost;
  const isTooSmall = outOf !== undefined && outOf < machineMost;
  const worth = most > machineMost ? `${machineMost}, or ${most} with the ${listed(byHand)} mark` : String(most);
  const apart = elsewhere.length > 0 ? ` without the ${listed(elsewhere)} mark` : '';
  const remarks: string[] = [];
  if (isTooSmall)
    remarks.push(
      `The column is out of ${outOf} and the assignment${apart} is worth ${worth}. Grades are not scaled, so change one of them.`,
    );
  else if (outOf !== undefined && ![machineMost, most, most + sum(Object.values(extraCredit))].includes(outOf))
    remarks.push(
      `The column is out of ${outOf}${apart && ` and has the grade${apart}, which is worth ${worth}`}; grades were not scaled.`,
    );
  else if (!takesHandMarks && isAnyGiven([...byHand, ...extras]))
    remarks.push(
      `The column is out of ${outOf}, so it has the machine's score less lateness${rows.some(({ adjustment }) => adjustment) ? ', with any adjustment' : ''}. The marks by hand are not in it; a column out of ${most} would take them, or --mark-column gives each its own.`,
    );
  else if (!hasRoom && byHand.length > 0)
    remarks.push(`Grades were filled in without waiting for the ${listed(byHand)} mark.`);
  return {
    takesScore: true,
    marks: takesHandMarks ? [...byHand, ...extras] : [],
    waitsFor: hasRoom ? byHand : [],
    extras: takesHandMarks ? extras : [],
    most: outOf,
    isTooSmall,
    remarks,
  };
}

export function markPurposeOf({ marks, outOf }: MarkColumn, { manual, extraCredit }: Assignment): Purpose {
  const extras = marks.filter((id) => id in extraCredit);
  const waitsFor = marks.filter((id) => !extras.includes(id));
  const required = sumBy(waitsFor, (id) => manual[id] ?? 0);
  const worth = required + sumBy(extras, (id) => extraCredit[id] ?? 0);
  // A column out of 0 is how a gradebook gives extra credit, so there it is no limit.
  const most = outOf === 0 && waitsFor.length === 0 ? undefined : outOf;
  const isTooSmall = most !== undefined && most < required;
  const mismatch = `The column is out of ${most} and the ${listed(marks)} mark is worth ${isTooSmall ? required : worth}`;
  const remarks: string[] = [];
  if (isTooSmall) remarks.push(`${mismatch}. Marks are not scaled, so change one of them.`);
  else if (most !== undefined && most !== required && most !== worth)
    remarks.push(`${mismatch}; marks were not scaled.`);
  return { takesScore: false, marks, waitsFor, extras, most, isTooSmall, remarks };
}
