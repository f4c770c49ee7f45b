import { numberIn } from '../number-in.ts';
import { chooseColumn, type Wanted } from './column.ts';
import { cellAt, columnsTitled, personIn, plainId, type Reading, type Row, type Table } from './table.ts';

/** As in `Lab 6 [Total Pts: 120 Score] |12345`. */
const SUFFIX = /\s*(?:\[([^[\]]*)\])?\s*\|\s*\d+$/;
const USERNAME = /^User ?name$/i;
/** A total that Blackboard works out, or a column that shows something other than points. */
const NOT_POINTS = /\bup to\b|\b(Percentage|Letter|Text|Complete\/Incomplete)$/i;

export function isBlackboardHeading(row: Row): boolean {
  return columnsTitled(row, USERNAME).length > 0 && columnsTitled(row, SUFFIX).length > 0;
}

export function readBlackboard(table: Table, wanted: Wanted): Reading {
  const { heading, rows } = table;
  const scaleOf = (at: number): string => SUFFIX.exec(cellAt(heading, at))?.[1] ?? '';
  const usual = columnsTitled(heading, SUFFIX).filter(
    (at) => !NOT_POINTS.test(scaleOf(at)) && !/^(Weighted )?Total$/i.test(cellAt(heading, at).replace(SUFFIX, '')),
  );
  const column = chooseColumn(table, wanted, { usual, suffix: SUFFIX });
  const [username, last, first] = [USERNAME, /^Last Name$/i, /^First Name$/i].map(
    (title) => columnsTitled(heading, title)[0],
  );
  const idColumns = columnsTitled(heading, /^(User ?name|Student ID|E-?mail( address)?)$/i);
  const people = rows
    .filter((row) => cellAt(row, username) && !isBlackboardHeading(row))
    .map((row) => {
      const id = plainId(cellAt(row, username));
      const name = [last, first].flatMap((at) => cellAt(row, at) || []).join(', ') || id;
      const person = personIn(row, { name, id }, column, idColumns);
      return { ...person, isExcused: /^(EX|Exempt)$/i.test(person.cell) };
    });
  return { column, outOf: numberIn(/\d+(?:[.,]\d+)*/.exec(scaleOf(column))?.[0]), people };
}
