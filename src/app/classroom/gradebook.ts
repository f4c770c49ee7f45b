import { group } from 'd3-array';
import { sum, sumBy, union } from 'es-toolkit';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { totalOf } from '../../core/marking/score.ts';
import { pageOf } from './marks/directory.ts';
import { type Authors, isInAnotherName } from './match-roster.ts';
import { numberIn } from './number-in.ts';
import type { Person, Roster } from './roster.ts';
import { openItemsOf, type Row } from './tables.ts';

export interface FilledGradebook {
  content: Buffer;
  /** Its title. */
  column: string;
  filled: number;
  /** The number that went in, by slug. */
  grades: Map<string, number>;
  /** All that staff should know before they upload it. */
  remarks: string[];
  /** A cell is blank for a reason that only the sheet shows. */
  needsPerson: boolean;
}

/** What the column is for. */
interface Purpose {
  takesHandMarks: boolean;
  waitsFor: string[];
  isTooSmall: boolean;
  remarks: string[];
}

type Cell = { grade: number; remark?: string } | { grade?: undefined; remark: string; isTrouble?: boolean };

/** The sheet with each final grade filled in. `earlier` has, by slug, the numbers that went into one before. */
export function fillGradebook(
  roster: Roster,
  rows: Row[],
  authors: Map<string, Authors>,
  assignment: Assignment,
  earlier = new Map<string, number[]>(),
): FilledGradebook {
  const purpose = purposeOf(roster, rows, assignment);
  const claims = group(
    rows.flatMap((row) => {
      const { people = [], doubtful = [] } = authors.get(row.slug) ?? {};
      return [...people, ...doubtful].map((person) => ({ person, row, isSure: people.includes(person) }));
    }),
    ({ person }) => person,
  );
  const values = new Map<number, string>();
  const grades = new Map<string, number>();
  const named = rows.flatMap(({ slug }) =>
    (authors.get(slug)?.missing ?? []).map((name) => ({ remark: 'Unmatched: not in the sheet', name })),
  );
  let needsPerson = purpose.isTooSmall || (claims.size === 0 && rows.length > 0);
  for (const person of union(roster.people, [...claims.keys()])) {
    const own = claims.get(person) ?? [];
    const cell = cellOf(person, own, purpose, roster.outOf, assignment);
    let name = person.name || person.id;
    const standing = numberIn(person.cell);
    const isOurs = own.some(({ row }) => earlier.get(row.slug)?.includes(standing ?? Number.NaN));
    if (cell.grade !== undefined) {
      if (standing !== undefined && !isOurs && standing !== cell.grade)
        named.push({ remark: 'In place of a grade that did not come from here', name: `${name} (${person.cell})` });
      values.set(person.index, roster.format(cell.grade));
      for (const { row } of own) grades.set(row.slug, cell.grade);
    } else if (!person.isExcused && !person.isLocked) {
      needsPerson ||= Boolean(cell.isTrouble);
      // A number of ours that no longer holds is taken back. One that staff typed there is theirs.
      if (isOurs) values.set(person.index, '');
      if (person.cell)
        name += isOurs ? ` (our earlier ${person.cell} is taken out)` : ` (the sheet's ${person.cell} stays)`;
    }
    if (cell.remark) named.push({ remark: cell.remark, name });
  }
  const remarks = [...group(named, ({ remark }) => remark)].map(
    ([remark, own]) => `${remark}: ${own.map(({ name }) => name).join('; ')}`,
  );
  return {
    content: roster.sheet.withColumn(roster.column, values),
    filled: [...values.values()].filter(Boolean).length,
    grades,
    remarks: [...remarks, ...groupRemarks(rows, authors), ...purpose.remarks],
    column: roster.title,
    needsPerson,
  };
}

function groupRemarks(rows: Row[], authors: Map<string, Authors>): string[] {
  const groups = rows
    .filter((row) => isInAnotherName(row, authors.get(row.slug)))
    .map(({ name, slug }) => `${name} (${authors.get(slug)?.people[0]?.name})`);
  const remark = "Not in the student's own name, as a group's would be. Any other members' cells are not filled";
  return groups.length > 0 ? [`${remark}: ${groups.join('; ')}`] : [];
}

function purposeOf({ outOf }: Roster, rows: Row[], { shares, manual, extraCredit }: Assignment): Purpose {
  const machineMost = sumBy(shares, ({ maxPoints }) => maxPoints);
  const most = machineMost + sum(Object.values(manual));
  const byHand = Object.keys(manual);
  const isAnyMarked = rows.some((row) =>
    [...byHand, ...Object.keys(extraCredit)].some((id) => row.manual[id] !== null),
  );
  const isAnyRequired = rows.some((row) => byHand.some((id) => row.manual[id] !== null));
  // A column that has room for the marks by hand waits for them.
  const hasRoom = outOf === undefined ? isAnyRequired : outOf > machineMost;
  const takesHandMarks = hasRoom || outOf === undefined || most === machineMost;
  const isTooSmall = outOf !== undefined && outOf < machineMost;
  const worth = most > machineMost ? `${machineMost}, or ${most} with the ${listed(byHand)} mark` : String(most);
  const remarks: string[] = [];
  if (isTooSmall)
    remarks.push(
      `The column is out of ${outOf} and the assignment is worth ${worth}. Grades are not scaled, so change one of them.`,
    );
  else if (outOf !== undefined && ![machineMost, most, most + sum(Object.values(extraCredit))].includes(outOf))
    remarks.push(`The column is out of ${outOf}; grades were not scaled.`);
  else if (!takesHandMarks && isAnyMarked)
    remarks.push(
      `The column is out of ${outOf}, so it has the machine's score less lateness. The marks by hand are not in it; a column out of ${most} would take them.`,
    );
  else if (!hasRoom && byHand.length > 0)
    remarks.push(`Grades were filled in without waiting for the ${listed(byHand)} mark.`);
  return { takesHandMarks, waitsFor: hasRoom ? byHand : [], isTooSmall, remarks };
}

function cellOf(
  person: Person,
  claims: { row: Row; isSure: boolean }[],
  { takesHandMarks, waitsFor, isTooSmall }: Purpose,
  outOf: number | undefined,
  { extraCredit }: Assignment,
): Cell {
  const [{ row } = { row: undefined }] = claims;
  if (person.isExcused) return { remark: 'Excused, and left so' };
  if (!row)
    return {
      remark: person.handIn?.state === 'submitted' ? 'Handed in, but in no download so far' : 'Handed nothing in',
    };
  if (person.isLocked) return { remark: 'Locked in the gradebook, and left so' };
  const whose = listed(claims.map((claim) => `"${claim.row.name}" (${pageOf(claim.row.slug)})`));
  if (claims.some(({ isSure }) => !isSure))
    return {
      remark: `Left blank, since ${whose} may be someone else's; check the name and id, and enter this grade by hand`,
      isTrouble: true,
    };
  if (claims.length > 1)
    return {
      remark: `Left blank, since ${whose} are one person's; drop one with --forget and the name of its page`,
      isTrouble: true,
    };
  if (isTooSmall) return { remark: 'Left blank, since the column is too small' };
  if (row.total === null || row.score === null || openItemsOf(row).length > 0)
    return { remark: 'Left blank, waiting for a person' };
  if (waitsFor.some((id) => typeof row.manual[id] !== 'number'))
    return { remark: `Left blank, waiting for the ${listed(waitsFor)} mark` };
  const grade = takesHandMarks ? row.total : totalOf(row.score, [], row.late?.points ?? 0);
  if (outOf === undefined || grade <= outOf) return { grade };
  const extra = sumBy(Object.keys(extraCredit), (id) => row.manual[id] ?? 0);
  return grade - extra <= outOf
    ? { grade: outOf, remark: `Capped at ${outOf}, since the column has no room for all of their extra credit` }
    : { remark: `Left blank, since the grade is above the column's maximum of ${outOf}`, isTrouble: true };
}
