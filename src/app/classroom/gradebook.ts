import { group } from 'd3-array';
import { sum } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { readSheet, type Sheet } from './csv.ts';
import { openItemsOf, type Row } from './tables.ts';

/** A sheet exported from Canvas or Moodle, and where our grade goes in it. */
export interface Gradebook {
  sheet: Sheet;
  column: number;
  /** What the column is out of, if the sheet says. */
  outOf: number | undefined;
  /** Moodle silently skips a grade above that. */
  isCapped: boolean;
  people: { index: number; name: string; id: string; aliases: string[] }[];
}

const PARTICIPANT = /^\D+(\d+)$/;
const CANVAS_ASSIGNMENT = /\(\d+\)$/;

const numberIn = (cell = ''): number | undefined =>
  /^\d+([.,]\d+)?$/.test(cell) ? Number(cell.replace(',', '.')) : undefined;

export function readGradebook(path: string, columnName: string | undefined): Gradebook {
  const sheet = readSheet(path);
  const [first, ...rows] = sheet.rows
    .map(({ cells }, index) => ({ cells, index }))
    .filter(({ cells }) => cells.some(Boolean));
  const heading = first?.cells ?? [];
  const choose = (candidates: number[]): number => {
    const holding = (test: (title: string, wanted: string) => boolean): number[] =>
      heading.flatMap((title, index) => (test(title.toLowerCase(), columnName?.toLowerCase() ?? '') ? [index] : []));
    const exact = holding(
      (title, wanted) => title === wanted || title.replace(CANVAS_ASSIGNMENT, '').trim() === wanted,
    );
    const [only, ...others] = !columnName
      ? candidates
      : exact.length > 0
        ? exact
        : holding((title, wanted) => title.includes(wanted));
    if (only !== undefined && others.length === 0) return only;
    const titles = (candidates.length > 0 ? candidates.map((index) => heading[index]) : heading).map(
      (title) => `"${title}"`,
    );
    throw new UsageError(`${path}:1: say with --column which one takes the grade: ${listed(titles, 'or')}`);
  };

  const idColumn = heading.findIndex((title) => title.toUpperCase() === 'ID');
  if (idColumn > 0) {
    const column = choose(heading.flatMap((title, index) => (CANVAS_ASSIGNMENT.test(title) ? [index] : [])));
    const aliasColumns = heading.flatMap((title, index) => (index === 0 || /\bID$/i.test(title) ? [index] : []));
    const people = rows.flatMap(({ cells, index }) =>
      cells[idColumn]
        ? [
            {
              index,
              name: cells[0] ?? '',
              id: cells[idColumn]?.replace(/\.0+$/, '') ?? '',
              aliases: aliasColumns.map((at) => cells[at] ?? ''),
            },
          ]
        : [],
    );
    const outOf = rows.map(({ cells }) => (cells[idColumn] ? undefined : numberIn(cells[column]))).find(Boolean);
    return { sheet, column, outOf, isCapped: false, people };
  }
  const participants = rows.filter(({ cells }) => PARTICIPANT.test(cells[0] ?? ''));
  if (participants.length === 0)
    throw new UsageError(
      `${path}:1: not a Canvas gradebook (no ID column), nor a Moodle grading worksheet (no participants)`,
    );
  // The headings are in the user's language, but the grade always stands just before the maximum, which is the same for all.
  const maximum = heading.findLastIndex(
    (_, at) =>
      at > 2 && participants.every(({ cells }) => numberIn(cells[at]) && cells[at] === participants[0]?.cells[at]),
  );
  const english = heading.indexOf('Grade');
  const column = choose(english >= 0 ? [english] : maximum > 0 ? [maximum - 1] : []);
  const people = participants.map(({ cells, index }) => {
    const aliases = cells.slice(1, 4).flatMap((cell) => [cell, cell.replace(/@.*/, '')]);
    return { index, name: cells[1] ?? '', id: PARTICIPANT.exec(cells[0] ?? '')?.[1] ?? '', aliases };
  });
  return { sheet, column, outOf: numberIn(participants[0]?.cells[column + 1]), isCapped: true, people };
}

/** The sheet with each final grade filled in, and all that staff should know before they upload it. */
export function fillGradebook(
  { sheet, column, outOf, isCapped, people }: Gradebook,
  rows: Row[],
  assignment: Assignment,
): { content: Buffer; filled: number; remarks: string[] } {
  const machineMost = sum(assignment.shares.map(({ maxPoints }) => maxPoints));
  const byHand = Object.keys(assignment.manual);
  // A column that has room for the marks by hand waits for them.
  const needsHandMarks =
    outOf === undefined ? rows.some((row) => byHand.some((id) => row.manual[id] !== null)) : outOf > machineMost;
  const byId = group(people, ({ id }) => id);
  const byAlias = group(
    people.flatMap((person) => [...new Set([person.id, ...person.aliases])].map((alias) => ({ alias, person }))),
    ({ alias }) => alias.toLowerCase(),
  );
  const matches = group(rows, (row) => {
    const found = row.id
      ? byId.get(row.id)
      : [...new Set(byAlias.get(row.name.toLowerCase())?.map(({ person }) => person))];
    return found?.length === 1 ? found[0] : undefined;
  });
  const values = new Map<number, string>();
  const named = new Map<string, string[]>();
  const note = (remark: string, name: string): void => void named.set(remark, [...(named.get(remark) ?? []), name]);
  for (const row of matches.get(undefined) ?? [])
    note('Unmatched: not in the sheet', row.id ? `${row.name} (${row.id})` : row.name);
  for (const person of people) {
    const [row, ...others] = matches.get(person) ?? [];
    if (sheet.rows[person.index]?.cells[column]?.toUpperCase() === 'EX') note('Excused, and left so', person.name);
    else if (!row) note('Handed nothing in', person.name);
    else if (others.length > 0 || row.total === null || openItemsOf(row).length > 0)
      note('Left blank, waiting for a person', person.name);
    else if (needsHandMarks && byHand.some((id) => row.manual[id] === null))
      note(`Left blank, waiting for the ${listed(byHand)} mark`, person.name);
    else {
      const grade = isCapped && outOf !== undefined ? Math.min(row.total, outOf) : row.total;
      if (grade < row.total) note(`Capped at ${outOf}, since Moodle skips a higher grade`, person.name);
      values.set(person.index, sheet.delimiter === ';' ? String(grade).replace('.', ',') : String(grade));
    }
  }
  const remarks = [...named].map(([remark, names]) => `${remark}: ${names.join('; ')}`);
  if (outOf !== undefined && ![machineMost, machineMost + sum(Object.values(assignment.manual))].includes(outOf))
    remarks.push(`The column is out of ${outOf}; grades were not scaled.`);
  if (!needsHandMarks && byHand.length > 0)
    remarks.push(`Grades were filled in without waiting for the ${listed(byHand)} mark.`);
  return { content: sheet.withColumn(column, values), filled: values.size, remarks };
}
