// What a term has come to, kept with none of the grader's code: who handed in what, and what staff have said.

import { RULES } from '../support/cheap-course.ts';

export const STUDENTS = [
  { name: 'Ada Ash', id: '11', login: 'ada', inFiles: 'ashada' },
  { name: 'Zoë Ó', id: '12', login: 'zoe', inFiles: 'ózoë' },
  { name: 'Cy Cole', id: '13', login: '00417', inFiles: '00417' },
];

export function newTerm() {
  return {
    points: [5, 10, 15],
    latePerDay: 2,
    serial: 0,
    /** Each is a list of `{ student, handIn }`. */
    downloads: [],
    wasStopped: false,
    /** The numbers of the downloads whose run was stopped before it had noted them. */
    unfinished: new Set(),
    students: STUDENTS.map((student) => ({
      ...student,
      /** The newest hand-in in any download that the results have taken in. */
      counted: undefined,
      /** The hand-ins that staff may have before them: at first none, and several after a run was stopped. */
      seen: [undefined],
      /** By column: `{ value, about }`, where `about` is what `seen` was when it was first written. */
      row: {},
      everSaid: new Map(),
      hasMisspeltRow: false,
      mayLackFiles: false,
    })),
  };
}

/** `more` has an override's reason, or the days late that a time stands for. */
export function say(student, column, value, more = {}) {
  const word = JSON.stringify([column, value, more]);
  if (!student.everSaid.has(word)) student.everSaid.set(word, student.seen);
  student.row[column] = { ...more, value, about: student.everSaid.get(word) };
}

/** The least that gives a student a number again. */
export function settle(term, student) {
  const { counted, row } = student;
  const { daysLate, serial, says } = counted;
  student.hasMisspeltRow = false;
  if (!says.includes('leaves move')) delete row.verdicts;
  else if (!row.verdicts) say(student, 'verdicts', 'move=pass');
  if (daysLate === 0) delete row.submitted;
  else say(student, 'submitted', `2024-12-${9 + daysLate} 10:${String(serial % 60).padStart(2, '0')}`, { daysLate });
  if (rightCells(term, student).includes('')) say(student, 'accept', `yes ${++term.serial}`);
}

export function takeIn(term, download, isFinished) {
  for (const { student, handIn } of download) {
    if (handIn.serial >= (student.counted?.serial ?? 0)) student.counted = handIn;
    if (isFinished && student.counted === handIn) student.mayLackFiles = false;
  }
  for (const student of term.students.filter(({ counted }) => counted))
    student.seen = isFinished ? [student.counted] : [...new Set([...student.seen, student.counted])];
}

/** The cells that are right for a student: a number, a blank, or either. */
export function rightCells({ points, latePerDay, unfinished }, student) {
  const { counted, row, hasMisspeltRow, mayLackFiles } = student;
  if (!counted || hasMisspeltRow) return [''];
  const { bonus, override, verdicts, accept, submitted, extension } = row;
  const isPending = counted.says.includes('leaves move');
  const needsTime = counted.daysLate > 0 && !submitted && latePerDay > 0;
  if (needsTime || (verdicts && !isPending) || (isPending && !verdicts && !override)) return [''];

  const mayBeFresh = (word) => word?.about.includes(counted);
  const isFresh = (word) => mayBeFresh(word) && word.about.length === 1;
  const standsIf = (holds) =>
    holds(accept) ||
    [override, submitted, ...(holds(override) ? [] : [verdicts, accept])].every((word) => !word || holds(word));
  if (!standsIf(mayBeFresh)) return [''];

  const earns = (rule) =>
    !counted.says.includes(`breaks ${rule}`) && !(rule === 'move' && verdicts?.value === 'move=fail');
  const score = override?.value ?? RULES.reduce((sum, rule, index) => sum + (earns(rule) ? points[index] : 0), 0);
  const days = Math.max(0, (submitted?.daysLate ?? 0) - (extension?.value ?? 0));
  const total = String(Math.max(0, score + (bonus?.value ?? 0) - days * latePerDay));
  return standsIf(isFresh) && !mayLackFiles && unfinished.size === 0 ? [total] : [total, ''];
}
