import { UsageError } from '../../api/errors.ts';
import { visibleLine } from '../../api/visible.ts';
import { editDistance, findName, unknownName } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { daysLate, parseTime, type Time } from '../../core/marking/late.ts';
import type { Decisions } from '../../core/marking/with-marks.ts';
import { throwProblems } from '../../core/yaml-file.ts';
import { csvOf, readSheet } from './csv.ts';
import type { Student } from './student.ts';

type Known = Pick<Student, 'key' | 'name' | 'id'>;

export interface Marks {
  /** By a student's key. `daysLate` is there only where the time of handing in is known. */
  decisions: Map<string, Decisions>;
  warnings: string[];
}

const YES = /^(yes\b.*|y|x|true|1)$/i;
const DECISION_COLUMNS = ['verdicts', 'accept', 'override', 'reason', 'submitted', 'extension'];

export function blankMarks(students: Known[], assignment: Assignment): string {
  const columns = columnsOf(assignment);
  return csvOf([columns, ...students.map(({ name, id }) => [name, id, ...columns.slice(2).map(() => '')])]);
}

/** Every mistake in the sheet is reported at once, before anything is graded. */
export function readMarks(path: string, students: Known[], assignment: Assignment, due: Time | undefined): Marks {
  const sheet = readSheet(path);
  const [heading, ...rows] = sheet.rows.filter(({ cells }) => cells.some(Boolean));
  const valid = columnsOf(assignment);
  const columns = heading?.cells.map((cell) => findName(cell, valid)) ?? [];
  if (!columns.includes('student') && !columns.includes('id'))
    throw new UsageError(`${path}:1: the first row must name the columns, "student" among them`);
  const strangers =
    heading?.cells.filter((cell, index) => cell && !columns[index] && !/^(notes?|comments?)$/i.test(cell)) ?? [];
  // A column of the staff's own is harmless, but a misspelt one of ours would lose its marks.
  const isMisspelt = (cell: string): boolean =>
    valid.some((name) => editDistance(cell, name) <= 2 || cell.toLowerCase().includes(name.length > 2 ? name : ' id'));
  const problems = [
    ...strangers
      .filter(isMisspelt)
      .map((cell) => `${path}:${heading?.line}: ${unknownName('column', cell, [...valid, 'notes'])}`),
    ...valid
      .filter((name) => columns.indexOf(name) !== columns.lastIndexOf(name))
      .map((name) => `${path}:${heading?.line}: two columns are called "${name}"`),
  ];
  const [byName, byId] = [
    new Map(students.map((student) => [visibleLine(student.name), student])),
    new Map(students.map((student) => [student.id, student])),
  ];
  const marks: Marks = {
    decisions: new Map(),
    warnings: strangers.map((cell) => `${path}:${heading?.line}: the column "${cell}" is not one that grade reads`),
  };
  for (const { cells, line } of rows) {
    const row = Object.fromEntries(valid.map((name) => [name, cells[columns.indexOf(name)] ?? '']));
    if (valid.slice(2).every((name) => !row[name])) continue;
    const { student: name = '', id = '' } = row;
    const student =
      (id ? byId.get(id) : undefined) ??
      byName.get(name) ??
      byName.get(name.replace(/^'/, '')) ??
      (name ? byId.get(name) : undefined);
    const complain = (message: string): void => void problems.push(`${path}:${line}: ${message}`);
    if (cells.slice(columns.length).some(Boolean))
      complain('this row has more cells than the first; a cell that holds the separator needs quotes');
    const decisions = decisionsOf(row, assignment, due, complain);
    const advice = sheet.isGuessed && /[^ -~]/.test(name) ? '. If the name is garbled, save the sheet as UTF-8' : '';
    if (!student)
      marks.warnings.push(`${path}:${line}: "${name || id}" is not in this class, so the row was not used${advice}`);
    else if (marks.decisions.has(student.key)) complain(`a second row for ${student.name}`);
    else marks.decisions.set(student.key, decisions);
  }
  throwProblems(problems.map(visibleLine));
  return marks;
}

function columnsOf({ manual, extraCredit }: Assignment): string[] {
  return ['student', 'id', ...Object.keys({ ...manual, ...extraCredit }), ...DECISION_COLUMNS];
}

function decisionsOf(
  row: Record<string, string>,
  assignment: Assignment,
  due: Time | undefined,
  complain: (message: string) => void,
): Decisions {
  const numberIn = (column: string, most: number): number | undefined => {
    const text = row[column] ?? '';
    const value = Number(text.replace(',', '.'));
    if (text && (!/^\d+([.,]\d+)?$/.test(text) || value > most))
      complain(`${column} is "${text}"; it must be a number from 0 to ${most}`);
    return text ? value : undefined;
  };
  const given = Object.entries({ ...assignment.manual, ...assignment.extraCredit }).map(([id, most]) => [
    id,
    numberIn(id, most),
  ]);
  const score = numberIn(
    'override',
    assignment.shares.reduce((total, { maxPoints }) => total + maxPoints, 0),
  );
  if (score !== undefined && !row.reason) complain('an override needs a reason');
  if (row.accept && !YES.test(row.accept) && !/^(no|n|false|0)$/i.test(row.accept))
    complain(`accept is "${row.accept}"; write yes, or leave it blank`);
  return {
    manual: Object.fromEntries(given.filter(([, points]) => points !== undefined)),
    verdicts: verdictsOf(row.verdicts ?? '', assignment, complain),
    override: score === undefined ? undefined : { score, reason: row.reason ?? '' },
    acceptance: YES.test(row.accept ?? '') ? row.accept : undefined,
    hasExtension: Boolean(row.extension),
    daysLate: latenessOf(row, due, complain),
  };
}

function verdictsOf(text: string, { game }: Assignment, complain: (message: string) => void): Record<string, boolean> {
  const names = ['all', ...game.rules.map(({ id }) => id)];
  const verdicts: Record<string, boolean> = {};
  for (const item of text
    .replace(/\s*[=:]\s*/g, '=')
    .split(/[\s;,]+/)
    .filter(Boolean)) {
    const [, word = '', verdict] = /^(.*)=(pass|fail)(?:e[sd]|s)?$/i.exec(item) ?? [];
    const rule = findName(word, names);
    if (rule) verdicts[rule] = verdict?.toLowerCase() === 'pass';
    else
      complain(
        verdict
          ? unknownName('rule', word, names)
          : `"${item}" is not a verdict, such as "${names[1]}=pass" or "all=fail"`,
      );
  }
  return verdicts;
}

function latenessOf(
  { submitted, extension = '' }: Record<string, string>,
  due: Time | undefined,
  complain: (message: string) => void,
): number | undefined {
  if (!submitted) return undefined;
  if (!due) {
    complain('a time of handing in needs --due');
    return undefined;
  }
  try {
    const days = /^(\d{0,4}(?:[.,]\d+)?)(?: *d(?:ays?)?)?$/i.exec(extension)?.[1];
    const deadline =
      days === undefined ? parseTime(extension, due) : due.plus({ days: Number(days.replace(',', '.')) });
    return daysLate(parseTime(submitted, due), deadline);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    complain(`${error.message}. If the spreadsheet rewrote it, format the column as text`);
    return undefined;
  }
}
