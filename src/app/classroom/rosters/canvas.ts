import { numberIn } from '../number-in.ts';
import { chooseColumn, type Wanted } from './column.ts';
import {
  cellAt,
  columnsTitled,
  type Person,
  personIn,
  plainId,
  type Reading,
  type Row,
  refuse,
  type Table,
} from './table.ts';

const ASSIGNMENT = /\s*\(\d+\)$/;
const ID = /^ID$/i;
const OTHER_ID = /^(SIS (User|Login) ID|Integration ID|(Login|User|Student) ID|E-?mail( address)?)$/i;
const NO_GRADE =
  /^(Student( Name)?|(Last|First) ?Name|Section|Root Account|Notes)$|\bID$|\b(Current|Final|Override) (Score|Points|Grade|Status)$/i;
const EXCUSED = /^(EX|Excused)$/i;

export function isCanvasHeading(row: Row): boolean {
  const [id] = columnsTitled(row, ID);
  return id !== undefined && (id > 0 || columnsTitled(row, /^Student$/i).length > 0);
}

export function readCanvas(table: Table, wanted: Wanted): Reading {
  const { heading, rows } = table;
  const [idColumn = 0] = columnsTitled(heading, ID);
  const idColumns = columnsTitled(heading, OTHER_ID);
  const hasId = (row: Row): boolean => [idColumn, ...idColumns].some((at) => cellAt(row, at));
  const students = rows.filter((row) => hasId(row) && !ID.test(cellAt(row, idColumn)));
  // In another language it is known by its place: above the students, and the only row there with numbers.
  const points =
    rows.find((row) => !hasId(row) && columnsTitled(row, /^Points Possible$/i).length > 0) ??
    rows.find(({ index, cells }) => index < (students[0]?.index ?? 0) && cells.some((cell) => numberIn(cell)));
  const maximumOf = (at: number): string => points?.cells[at] ?? '';
  const isNumeric = (cell: string): boolean => !cell || numberIn(cell) !== undefined;

  const closed = [...columnsTitled(heading, NO_GRADE), ...idColumns];
  const open = columnsTitled(heading, /./).filter((at) => !closed.includes(at) && isNumeric(maximumOf(at)));
  const usual = open.filter((at) => ASSIGNMENT.test(cellAt(heading, at)));
  // Canvas offers to make an assignment of a column that staff have added.
  const added = open.filter(
    (at) =>
      at > idColumn &&
      !usual.includes(at) &&
      students.every((row) => isNumeric(cellAt(row, at)) || EXCUSED.test(cellAt(row, at))),
  );
  const column = chooseColumn(table, wanted, { usual, added, suffix: ASSIGNMENT });

  const split = [/^Last ?Name$/i, /^First ?Name$/i].flatMap((title) => columnsTitled(heading, title));
  const nameColumns = split.length > 0 ? split : [columnsTitled(heading, /^Student( Name)?$/i)[0] ?? 0];
  const [sisColumn] = columnsTitled(heading, /^SIS User ID$/i);
  const personOf = (row: Row): Person => {
    const name = nameColumns.flatMap((at) => cellAt(row, at) || []).join(', ');
    const person = personIn(row, { name, id: canvasId(table, row, idColumn) }, column, idColumns);
    return { ...person, isExcused: EXCUSED.test(person.cell) };
  };
  const people = students.map(personOf);
  const testStudent = people.find(
    ({ name }, at) => /^(Student, Test|Test Student)$/i.test(name) && !students[at]?.cells[sisColumn ?? -1],
  );
  return {
    column,
    outOf: numberIn(maximumOf(column)),
    people: people.filter((person) => person !== testStudent),
    testStudent,
  };
}

/** Canvas's own id is a whole number, so a mark in it is a spreadsheet's doing. */
function canvasId(table: Table, row: Row, column: number): string {
  const id = plainId(cellAt(row, column));
  if (/^\d([.,]\d+)?e\+\d+$/i.test(id))
    refuse(table, `a spreadsheet has cut the ID to ${id}; export the gradebook again, and use it unopened`, row.line);
  return /^\d{1,3}([,.\s']\d{3})+([.,]00?)?$/.test(id) ? id.replace(/[.,]00?$|\D/g, '') : id;
}
