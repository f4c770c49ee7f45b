import { UsageError } from '../../api/errors.ts';
import { readSheet, type Sheet } from './csv.ts';
import { isBlackboardHeading, readBlackboard } from './rosters/blackboard.ts';
import { isCanvasHeading, readCanvas } from './rosters/canvas.ts';
import { isMoodleHeading, readMoodle } from './rosters/moodle.ts';
import { cellAt, type Person, refuse, type Table } from './rosters/table.ts';

export type { Person };

/** A sheet exported from a platform: who is in the class, and where our grade goes. */
export interface Roster {
  platform: 'canvas' | 'moodle' | 'blackboard';
  sheet: Sheet;
  column: number;
  title: string;
  /** What the column is out of, if the sheet says. */
  outOf: number | undefined;
  people: Person[];
  /** Canvas's stand-in for staff, who is not among the people but may have handed something in. */
  testStudent?: Person;
  /** With the sheet's own decimal mark. */
  format(grade: number): string;
}

const PLATFORMS = [
  { platform: 'blackboard', isHeading: isBlackboardHeading, read: readBlackboard },
  { platform: 'canvas', isHeading: isCanvasHeading, read: readCanvas },
  { platform: 'moodle', isHeading: isMoodleHeading, read: readMoodle },
] as const;

export function readRoster(path: string, options: { column?: string; encoding?: string } = {}): Roster {
  const sheet = readSheet(path, options.encoding);
  const rows = sheet.rows.map((row, index) => ({ ...row, index })).filter(({ cells }) => cells.some(Boolean));
  for (const [at, heading] of rows.entries()) {
    const found = PLATFORMS.find(({ isHeading }) => isHeading(heading, rows[at + 1]));
    if (!found) continue;
    const table = { path, heading, rows: rows.slice(at + 1) };
    const reading = found.read(table, options.column);
    // Its cells have slipped, so the grade would land in another column.
    const slipped = table.rows.find(({ cells }) => cells.slice(heading.cells.length).some(Boolean));
    if (slipped)
      refuse(
        table,
        'this row has more cells than the heading; a cell that holds the separator needs quotes',
        slipped.line,
      );
    const mark = decimalMarkOf(table, reading.column, sheet.delimiter);
    return {
      ...reading,
      platform: found.platform,
      sheet,
      title: cellAt(heading, reading.column),
      format: (grade) => String(Number(grade.toFixed(5))).replace('.', mark),
    };
  }
  throw new UsageError(
    `${path}:1: not a Canvas gradebook (no ID column), a Moodle grading worksheet (no participants) or a Blackboard Grade Center file (no Username and grade columns)`,
  );
}

/** The numbers in and beside the column know best: a section may be called 1.2 in any country. */
function decimalMarkOf({ rows }: Table, column: number, delimiter: string): string {
  const cells = [column, column + 1].flatMap((at) => rows.map((row) => cellAt(row, at)));
  const marks = (some: string[], number: RegExp): string[] => some.flatMap((cell) => number.exec(cell)?.[1] ?? []);
  const [mark] = [
    ...marks(cells, /^\d+([.,])\d\d?$/),
    ...marks(
      rows.flatMap((row) => row.cells),
      /^\d+([.,])\d\d$/,
    ),
  ];
  return mark ?? (delimiter === ';' ? ',' : '.');
}
