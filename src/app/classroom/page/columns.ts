import { sum, uniq } from 'es-toolkit';
import { count } from '../../../api/words.ts';
import { rounded, signed } from '../../report/html/parts/points.ts';
import { partName } from '../../report/losses.ts';
import type { Row } from '../tables.ts';
import type { ClassProps } from './class-props.ts';

export interface Cell {
  text: string | number | null | undefined;
  /** Why, for whoever points at it. */
  title?: string;
  isAwaited?: boolean;
}

export interface Column {
  heading: string;
  /** It is the sum of the columns before it, back to and including the last such. */
  isSum?: boolean;
  cellOf(row: Row): Cell;
}

/** The numbers of a class row, in the order in which they add up. A step that nobody takes is left out. */
export function columnsOf({ rows, assignment: { shares, manual, extraCredit } }: ClassProps): Column[] {
  const step = (heading: string, pointsOf: (row: Row) => number, why?: (row: Row) => string | undefined): Column[] => {
    const cellOf = (row: Row): Cell => {
      const points = row.score === null ? 0 : rounded(pointsOf(row));
      return { text: points === 0 ? null : signed(points), title: why?.(row) };
    };
    return rows.some((row) => cellOf(row).text !== null) ? [{ heading, cellOf }] : [];
  };
  return [
    ...uniq(shares.map(({ part }) => part)).map((part) => ({
      heading: partName(part),
      cellOf: (row: Row) => ({ text: row.parts[part] }),
    })),
    ...step(
      'Deducted',
      (row) => -deductedOf(row),
      (row) => uniq(row.deductions.map(({ reason }) => reason)).join(', '),
    ),
    ...step('Raised to 0', (row) => Math.max(0, -earnedOf(row))),
    ...step(
      'Override',
      (row) => (row.override ? (row.score ?? 0) - Math.max(0, earnedOf(row)) : 0),
      (row) => row.override?.reason,
    ),
    { heading: 'Score', isSum: true, cellOf: ({ score }) => ({ text: score }) },
    ...Object.keys({ ...manual, ...extraCredit }).map((id) => markColumn(id, id in extraCredit)),
    ...step(
      'Adjusted',
      (row) => row.adjustment?.points ?? 0,
      (row) => row.adjustment?.reason,
    ),
    ...step(
      'Late',
      (row) => -(row.late?.points ?? 0),
      ({ late }) => (late ? `${count(late.days, 'day')} late` : undefined),
    ),
    ...step('Raised to 0', (row) => (row.total === null ? 0 : Math.max(0, -unflooredTotalOf(row)))),
    {
      heading: 'Total',
      isSum: true,
      cellOf: ({ score, total }) =>
        total === null && score !== null ? { text: 'held', isAwaited: true } : { text: total },
    },
    ...(rows.some(({ pending }) => pending > 0) ? [{ heading: 'Pending', cellOf: pendingCell }] : []),
  ];
}

function markColumn(id: string, isExtra: boolean): Column {
  return {
    heading: id,
    cellOf({ manual }) {
      const mark = manual[id] ?? null;
      return mark === null && !isExtra ? { text: 'no mark', isAwaited: true } : { text: mark };
    },
  };
}

/** An override leaves nothing to wait for. */
function pendingCell({ pending, score, override }: Row): Cell {
  return { text: pending > 0 && score !== null && !override ? pending : null, isAwaited: true };
}

function deductedOf({ deductions }: Row): number {
  return sum(deductions.map(({ points }) => points));
}

function earnedOf(row: Row): number {
  return sum(Object.values(row.parts)) - deductedOf(row);
}

function unflooredTotalOf({ score, manual, adjustment, late }: Row): number {
  return sum([score, ...Object.values(manual), adjustment?.points].map((points) => points ?? 0)) - (late?.points ?? 0);
}
