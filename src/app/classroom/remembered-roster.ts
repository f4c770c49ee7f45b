import { attempt } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import { findName, unknownName } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import type { Settings } from './ledger/settings.ts';
import { marksOf } from './marks/columns.ts';
import { type MarkColumn, type Roster, readMarkColumns, readRoster } from './roster.ts';

/** Canvas and Blackboard end a column's title with its number, which outlasts a change of name. */
const COLUMN_NUMBER = /(\d+)\)?$/;

/** Unless `stated` names another, the grades go in the column that they went in before, and in no other. */
export function rosterOf(settings: Settings, stated: string | undefined, assignment?: Assignment): Roster | undefined {
  const { gradebook, column, encoding } = settings;
  if (!gradebook && stated) throw new UsageError('--column needs --gradebook');
  if (!gradebook && settings.markColumns) throw new UsageError('--mark-column needs --gradebook');
  if (!gradebook) return undefined;
  const markColumns = markColumnsOf(gradebook, settings, assignment);
  const read = (title: string | undefined): Roster => readRoster(gradebook, { column: title, encoding, markColumns });
  if (stated || !column) return read(column);
  const [error, same] = attempt<Roster, Error>(() => read(column));
  if (!error) return same;
  if (!(error instanceof UsageError)) throw error;
  const numberOf = (title: string): string | undefined => COLUMN_NUMBER.exec(title)?.[1];
  const [, renamed] = attempt(() => read(numberOf(column) ?? column));
  if (renamed && numberOf(renamed.title) === numberOf(column)) return renamed;
  throw new UsageError(`${error.message}\nThese results went into "${column}" before. Another column needs --column.`);
}

/** The titles in full, so that a later sheet's "Lab 7 oral" is not taken for what "oral" named in this one. */
export function markTitlesOf({ markColumns }: Roster): Settings['markColumns'] {
  const titles = markColumns.flatMap(({ marks, title }) => marks.map((mark) => [mark, title]));
  return titles.length > 0 ? Object.fromEntries(titles) : undefined;
}

function markColumnsOf(gradebook: string, { markColumns, encoding }: Settings, assignment?: Assignment): MarkColumn[] {
  if (!markColumns) return [];
  try {
    const titles = Object.entries(markColumns).map(([name, title]) => [markNamed(name, assignment), title]);
    return readMarkColumns(gradebook, Object.fromEntries(titles), encoding);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`${error.message}\nIf an earlier run gave --mark-column, --forget mark-column drops it.`);
  }
}

function markNamed(name: string, assignment: Assignment | undefined): string {
  if (!assignment) return name;
  const marks = Object.keys(marksOf(assignment));
  const mark = findName(name, marks);
  if (mark) return mark;
  const problem = marks.length > 0 ? unknownName('mark', name, marks) : 'this assignment has no marks by hand';
  throw new UsageError(`--mark-column: ${problem}`);
}
