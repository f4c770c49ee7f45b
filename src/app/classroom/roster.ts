import { UsageError } from '../../api/errors.ts';
import { readSheet, type Sheet } from './csv.ts';
import { isBlackboardHeading, readBlackboard } from './rosters/blackboard.ts';
import { isCanvasHeading, readCanvas } from './rosters/canvas.ts';
import { isMoodleHeading, readMoodle } from './rosters/moodle.ts';
import { cellAt, type Person, type Reading, refuse, type Table } from './rosters/table.ts';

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
  markColumns: MarkColumn[];
  /** With the sheet's own decimal mark. */
  format(grade: number): string;
}

/** A column for marks by hand, which add up in it. Its people are the roster's, with their cells in this column. */
export interface MarkColumn extends Reading {
  title: string;
  marks: string[];
}

const PLATFORMS = [
  { platform: 'blackboard', isHeading: isBlackboardHeading, read: readBlackboard },
  { platform: 'canvas', isHeading: isCanvasHeading, read: readCanvas },
  { platform: 'moodle', isHeading: isMoodleHeading, read: readMoodle },
] as const;

export function readRoster(
  path: string,
  { column, encoding, markColumns = [] }: { column?: string; encoding?: string; markColumns?: MarkColumn[] } = {},
): Roster {
  const { sheet, table, platform, read } = openSheet(path, encoding);
  const reading = read(table, { title: column, taken: markColumns });
  // Its cells have slipped, so the grade would land in another column.
  const slipped = table.rows.find(({ cells }) => cells.slice(table.heading.cells.length).some(Boolean));
  if (slipped)
    refuse(
      table,
      'this row has more cells than the heading; a cell that holds the separator needs quotes',
      slipped.line,
    );
  const mark = decimalMarkOf(table, reading.column, sheet.delimiter);
  return {
    ...reading,
    platform,
    sheet,
    title: cellAt(table.heading, reading.column),
    markColumns,
    format: (grade) => String(Number(grade.toFixed(5))).replace('.', mark),
  };
}

/** `titles` is by mark. Marks that name one column share it. */
export function readMarkColumns(path: string, titles: Record<string, string>, encoding?: string): MarkColumn[] {
  const { table, read } = openSheet(path, encoding);
  const columns = new Map<number, MarkColumn>();
  for (const [mark, title] of Object.entries(titles)) {
    const reading = read(table, { title: presentTitle(title, table), mark });
    const marks = [...(columns.get(reading.column)?.marks ?? []), mark];
    columns.set(reading.column, { ...reading, marks, title: cellAt(table.heading, reading.column) });
  }
  return [...columns.values()];
}

/** Canvas and Blackboard end a column's title with its number, which outlasts a change of name. */
function presentTitle(title: string, { heading }: Table): string {
  const numberOf = (text: string): string | undefined => /(?:\(\d+\)|\|\s*\d+)$/.exec(text)?.[0];
  if (heading.cells.includes(title) || !numberOf(title)) return title;
  return heading.cells.find((cell) => numberOf(cell) === numberOf(title)) ?? title;
}

function openSheet(path: string, encoding?: string): { sheet: Sheet; table: Table } & (typeof PLATFORMS)[number] {
  const sheet = readSheet(path, encoding);
  const rows = sheet.rows.map((row, index) => ({ ...row, index })).filter(({ cells }) => cells.some(Boolean));
  for (const [at, heading] of rows.entries()) {
    const found = PLATFORMS.find(({ isHeading }) => isHeading(heading, rows[at + 1]));
    if (found) return { ...found, sheet, table: { path, heading, rows: rows.slice(at + 1) } };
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
