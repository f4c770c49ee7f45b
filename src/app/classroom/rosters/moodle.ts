import { range } from 'es-toolkit';
import { numberIn } from '../number-in.ts';
import { chooseColumn, type Wanted } from './column.ts';
import { aliasesOf, cellAt, columnsTitled, type Person, type Reading, type Row, refuse, type Table } from './table.ts';

type State = NonNullable<Person['handIn']>['state'];

const IDENTIFIER = /^Identifier$/i;
const PARTICIPANT = /^\D+(\d+)$/;
// Their places depend on the site's settings, so in another language they are known by their titles where possible.
const STATUS = /^(Status|Statut|Estado|Estat|Stato|Stav|Tila|Durum|Статус|状态|狀態|ステータス|상태)$/i;
const GROUP =
  /^(Group|Gruppe|Groupe|Grupo|Grup|Gruppo|Groep|Grupp|Grupa|Skupina|Ryhmä|Группа|小组|组|群組|グループ|그룹)$/i;
const NO = /^(No|Nein|Non|Não|Nee|Nej|Nei|Nie|Ne|Ei|Hayır|Нет|否|いいえ|아니오|아니요|false)$/i;
const OTHER_ID = /\b(e-?mail|ID|user ?name|login|number)\b/i;
const STATES: [RegExp, State][] = [
  [/^Submitted\b/i, 'submitted'],
  [/^(Draft|Reopened)\b/i, 'draft'],
  [/^No (submission|attempt)/i, 'none'],
];

const isParticipant = (row: Row | undefined, column: number): boolean =>
  row !== undefined && PARTICIPANT.test(cellAt(row, column)) && row.cells.filter(Boolean).length > 1;

export function isMoodleHeading(row: Row, next: Row | undefined): boolean {
  if (columnsTitled(row, IDENTIFIER).length > 0) return true;
  return row.cells.filter(Boolean).length > 2 && !isParticipant(row, 0) && isParticipant(next, 0);
}

export function readMoodle(table: Table, wanted: Wanted): Reading {
  if (wanted.mark !== undefined)
    refuse(
      table,
      `a Moodle worksheet has one grade column, so the ${wanted.mark} mark cannot have its own. It goes into the grade where the maximum has room for it, and is in grades.csv`,
    );
  const { heading } = table;
  const titled = (title: RegExp): number | undefined => columnsTitled(heading, title)[0];
  const identifier = titled(IDENTIFIER) ?? 0;
  const rows = table.rows.filter((row) => isParticipant(row, identifier));
  const all = (at: number, test: (cell: string) => boolean): boolean => rows.every((row) => test(cellAt(row, at)));
  const { column, maximum } = gradeColumns({ ...table, rows }, wanted);

  const isEnglish = titled(IDENTIFIER) !== undefined && titled(/^Grade$/i) !== undefined;
  const group = titled(GROUP);
  const before = range(1, column).filter((at) => at !== group);
  const email = before.findLast((at) => rows.some((row) => cellAt(row, at).includes('@')));
  const unexplained = before.filter((at) => at > (email ?? 1));
  const status = titled(STATUS) ?? (!isEnglish && unexplained.length === 1 ? unexplained[0] : undefined);
  // Blind marking leaves the names out.
  const name = titled(/^Full name$/i) ?? (!isEnglish && before[0] === 1 && status !== 1 ? 1 : undefined);
  const idColumns = isEnglish
    ? columnsTitled(heading, OTHER_ID)
    : before.filter((at) => at !== name && at < (status ?? (email ?? 1) + 1));

  // After the maximum come whether the grade can be changed, the time of the submission and the time of the grade.
  const firstTime = isEnglish
    ? undefined
    : range(column + 2, heading.cells.length).find((at) => all(at, (cell) => /^-$|\d[:.]\d\d/.test(cell)));
  const modified = titled(/^Last modified \(submission\)$/i) ?? firstTime;
  const changeable = titled(/^Grade can be changed$/i) ?? (isEnglish ? undefined : (firstTime ?? column + 3) - 1);

  const people = rows.map((row): Person => {
    const fullName = cellAt(row, name) || cellAt(row, identifier);
    const [said, time] = [cellAt(row, status), cellAt(row, modified).replace(/^-$/, '')];
    const state = STATES.find(([words]) => words.test(said))?.[1] ?? 'unknown';
    return {
      index: row.index,
      line: row.line,
      name: fullName,
      id: PARTICIPANT.exec(cellAt(row, identifier))?.[1] ?? '',
      aliases: aliasesOf(
        fullName,
        idColumns.map((at) => cellAt(row, at)),
      ),
      group: cellAt(row, group) || undefined,
      isExcused: false,
      isLocked: NO.test(cellAt(row, changeable)),
      cell: cellAt(row, column),
      handIn: said || time ? { state, status: said, modified: time } : undefined,
    };
  });
  return { column, outOf: rows.map((row) => numberIn(cellAt(row, maximum))).find(Boolean), people };
}

/** In any language the grade stands just before the maximum, which is one number for everybody. */
function gradeColumns(table: Table, wanted: Wanted): { column: number; maximum: number | undefined } {
  const { heading, rows } = table;
  const [first] = rows;
  if (!first) refuse(table, 'this Moodle worksheet has no participants');
  const isMaximum = (at: number): boolean =>
    rows.every((row) => {
      const [grade, most] = [cellAt(row, at - 1), numberIn(cellAt(row, at))];
      return most && most === numberIn(cellAt(first, at)) && (/^-?$/.test(grade) || numberIn(grade) !== undefined);
    });
  const [titled] = columnsTitled(heading, /^Grade$/i);
  const found = range(3, heading.cells.length).findLast(isMaximum);
  const grade = titled ?? (found === undefined ? undefined : found - 1);
  if (columnsTitled(heading, /^Scale$/i).length > 0)
    refuse(table, 'this assignment is graded on a scale; set its grade type to Point in Moodle, and export it again');
  if (grade === undefined)
    refuse(
      table,
      'found no grade with a maximum in points after it; set the grade type to Point in Moodle, and export the worksheet again',
    );
  const maximum = columnsTitled(heading, /^Maximum grade$/i)[0] ?? (isMaximum(grade + 1) ? grade + 1 : undefined);
  if (maximum !== undefined && !rows.some((row) => numberIn(cellAt(row, maximum))))
    refuse(table, `the maximum grade, "${cellAt(first, maximum)}", is not a number of points`, first.line);
  return { column: chooseColumn(table, wanted, { usual: [grade] }), maximum };
}
