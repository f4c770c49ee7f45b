import { group } from 'd3-array';
import { omit, sumBy, union } from 'es-toolkit';
import { count, listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { totalOf } from '../../core/marking/score.ts';
import { mainPurposeOf, markPurposeOf, type Purpose } from './column-purpose.ts';
import type { StudentRecord } from './ledger/record.ts';
import { pageOf } from './marks/directory.ts';
import { type Authors, isInAnotherName } from './match-roster.ts';
import { numberIn } from './number-in.ts';
import type { MarkColumn, Person, Roster } from './roster.ts';
import { openItemsOf, type Row } from './tables.ts';

export interface FilledGradebook {
  content: Buffer;
  /** The main column's title. */
  column: string;
  /** In the main column. */
  filled: number;
  /** The number that went into it, by slug. */
  grades: Map<string, number>;
  /** The same for each column of marks by hand, by its key in `givenMarks`. */
  marks: Map<string, Map<string, number>>;
  /** All that staff should know before they upload it. */
  remarks: string[];
  /** A cell is blank for a reason that only the sheet shows. */
  needsPerson: boolean;
}

/** A row of the sheet, and the hand-ins that are or may be theirs. */
interface Entry {
  person: Person;
  claims: { row: Row; isSure: boolean }[];
}

interface Named {
  remark: string;
  name: string;
}

interface FilledColumn extends Pick<FilledGradebook, 'grades' | 'filled' | 'needsPerson'> {
  /** By the index of the sheet's row. */
  values: Map<number, string>;
  named: Named[];
}

type Cell = { grade: number; remark?: string } | { grade?: undefined; remark?: string; isTrouble?: boolean };

/** The sheet with each final grade filled in. The last two have, by slug, the numbers that went into one before. */
export function fillGradebook(
  roster: Roster,
  rows: Row[],
  authors: Map<string, Authors>,
  assignment: Assignment,
  earlier = new Map<string, number[]>(),
  earlierMarks = new Map<string, StudentRecord['givenMarks']>(),
): FilledGradebook {
  const entries = entriesOf(roster, rows, authors);
  const purpose = mainPurposeOf(roster, rows, assignment);
  const main = fillColumn(entries, purpose, roster, (slug) => earlier.get(slug));
  const others = roster.markColumns.map((column) => {
    const key = column.marks.toSorted().join('+');
    const own = markPurposeOf(column, assignment);
    const filled = fillColumn(inColumn(entries, column), own, roster, (slug) => earlierMarks.get(slug)?.[key]);
    return { ...filled, key, column: column.column, remarks: markRemarks(column, own, filled, main) };
  });
  const unmatched = rows.flatMap(({ slug }) =>
    (authors.get(slug)?.missing ?? []).map((name) => ({ remark: 'Unmatched: not in the sheet', name })),
  );
  const isNobodyMatched = rows.length > 0 && entries.every(({ claims }) => claims.length === 0);
  const columns = [{ ...main, column: roster.column }, ...others];
  return {
    content: roster.sheet.withColumns(new Map(columns.map(({ column, values }) => [column, values]))),
    filled: main.filled,
    grades: main.grades,
    marks: new Map(others.map(({ key, grades }) => [key, grades])),
    remarks: [
      ...linesOf([...unmatched, ...main.named]),
      ...groupRemarks(rows, authors),
      ...purpose.remarks,
      ...others.flatMap(({ remarks }) => remarks),
    ],
    column: roster.title,
    needsPerson: isNobodyMatched || columns.some(({ needsPerson }) => needsPerson),
  };
}

function entriesOf({ people: everyone }: Roster, rows: Row[], authors: Map<string, Authors>): Entry[] {
  const claims = group(
    rows.flatMap((row) => {
      const { people = [], doubtful = [] } = authors.get(row.slug) ?? {};
      return [...people, ...doubtful].map((person) => ({ person, row, isSure: people.includes(person) }));
    }),
    ({ person }) => person,
  );
  return union(everyone, [...claims.keys()]).map((person) => ({ person, claims: claims.get(person) ?? [] }));
}

/** What a cell holds, and whether it is excused, differs from column to column. */
function inColumn(entries: Entry[], { people, testStudent }: MarkColumn): Entry[] {
  const byIndex = new Map([...people, ...(testStudent ? [testStudent] : [])].map((one) => [one.index, one]));
  return entries.map(({ person, claims }) => ({ person: byIndex.get(person.index) ?? person, claims }));
}

function fillColumn(
  entries: Entry[],
  purpose: Purpose,
  { format }: Roster,
  earlierOf: (slug: string) => number[] | undefined,
): FilledColumn {
  const values = new Map<number, string>();
  const grades = new Map<string, number>();
  const named: Named[] = [];
  let needsPerson = purpose.isTooSmall;
  for (const entry of entries) {
    const { person, claims } = entry;
    const cell = cellOf(entry, purpose);
    let name = person.name || person.id;
    const standing = numberIn(person.cell);
    const isOurs = claims.some(({ row }) => earlierOf(row.slug)?.includes(standing ?? Number.NaN));
    if (cell.grade !== undefined) {
      if (standing !== undefined && !isOurs && standing !== cell.grade)
        named.push({ remark: 'Replaced a grade that was already in the sheet', name: `${name} (${person.cell})` });
      values.set(person.index, format(cell.grade));
      for (const { row } of claims) grades.set(row.slug, cell.grade);
    } else if (!person.isExcused && !person.isLocked) {
      needsPerson ||= Boolean(cell.isTrouble);
      // A number of ours that no longer holds is taken back. One that staff typed there is theirs.
      if (isOurs) values.set(person.index, '');
      if (person.cell)
        name += isOurs ? ` (our earlier ${person.cell} is taken out)` : ` (the sheet's ${person.cell} stays)`;
    }
    if (cell.remark) named.push({ remark: cell.remark, name });
  }
  return { values, grades, named, needsPerson, filled: [...values.values()].filter(Boolean).length };
}

function linesOf(named: Named[]): string[] {
  return [...group(named, ({ remark }) => remark)].map(
    ([remark, own]) => `${remark}: ${own.map(({ name }) => name).join('; ')}`,
  );
}

/** What was said of someone under the main column is not said again. */
function markRemarks({ title, marks }: MarkColumn, purpose: Purpose, own: FilledColumn, main: FilledColumn): string[] {
  const said = new Set(main.named.map((one) => JSON.stringify(one)));
  const lines = [...linesOf(own.named.filter((one) => !said.has(JSON.stringify(one)))), ...purpose.remarks];
  return [
    `Filled in ${count(own.filled, 'cell')} under "${title}", with the ${marks.join(' + ')} mark`,
    ...lines.map((line) => `  ${line}`),
  ];
}

function groupRemarks(rows: Row[], authors: Map<string, Authors>): string[] {
  const groups = rows
    .filter((row) => isInAnotherName(row, authors.get(row.slug)))
    .map(({ name, slug }) => `${name} (${authors.get(slug)?.people[0]?.name})`);
  const remark = "Not in the student's own name, as a group's would be. Any other members' cells are not filled";
  return groups.length > 0 ? [`${remark}: ${groups.join('; ')}`] : [];
}

function cellOf({ person, claims }: Entry, purpose: Purpose): Cell {
  const { takesScore, marks, waitsFor, extras, most, isTooSmall } = purpose;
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
  const given = marks.map((id) => row.manual[id] ?? null);
  // Most have no extra credit, which needs no remark unless the cell holds something.
  if (!takesScore && given.every((points) => points === null))
    return person.cell ? { remark: `No ${listed(marks, 'or')} mark` } : {};
  const grade = takesScore
    ? totalOf(row.score, [...given, row.adjustment?.points ?? 0], row.late?.points ?? 0)
    : totalOf(0, given, 0);
  if (takesScore && grade === 0 && row.total < totalOf(0, Object.values(omit(row.manual, marks)), 0))
    return { grade, remark: 'Given 0, and the rest of their penalty is not taken from the marks by hand' };
  if (most === undefined || grade <= most) return { grade };
  return grade - sumBy(extras, (id) => row.manual[id] ?? 0) <= most
    ? { grade: most, remark: `Capped at ${most}, since the column has no room for all of their extra credit` }
    : { remark: `Left blank, since the grade is above the column's maximum of ${most}`, isTrouble: true };
}
