import type { VNode } from 'preact';
import { count } from '../../../api/words.ts';
import type { Row } from '../tables.ts';
import type { ClassProps } from './class-props.ts';
import { type Column, columnsOf } from './columns.ts';
import { StudentLink } from './links.tsx';

export function StudentTable({ rows, assignment }: ClassProps): VNode {
  const columns = columnsOf({ rows, assignment });
  const heading = (title: string, kind?: string): VNode => (
    <th class={kind}>
      <button type="button">{title}</button>
    </th>
  );
  return (
    <>
      {/* The script shows it, since it does nothing without one. */}
      <p id="finder" hidden>
        <input
          id="search"
          type="search"
          aria-label="Search the students"
          placeholder="Name, id, status, rule, or “no mark”"
        />{' '}
        <output id="found" class="soft" for="search" />
      </p>
      <div class="scroll">
        <table id="students">
          <thead>
            <tr>
              {heading('Student')}
              {heading('Status')}
              {columns.map((column) => heading(column.heading, column.isSum ? 'number sum' : 'number'))}
              {heading(assignment.game.recorded ? 'Failed scenarios' : 'Broken rules')}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <StudentRow row={row} columns={columns} />
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function StudentRow({ row, columns }: { row: Row; columns: Column[] }): VNode {
  const lateness = row.late ? `, ${count(row.late.days, 'day')} late` : row.isMarkedLate && ', late';
  return (
    <tr data-id={row.id || undefined}>
      <td>
        <StudentLink row={row} />
      </td>
      <td class={row.status === 'graded' ? 'tight' : 'tight wait'}>
        {row.status}
        {lateness}
      </td>
      {columns.map(({ isSum, cellOf }) => {
        const { text, title, isAwaited } = cellOf(row);
        return (
          <td class={`number${isSum ? ' sum' : ''}${isAwaited ? ' wait' : ''}`} title={title || undefined}>
            {text}
          </td>
        );
      })}
      <td>{row.brokenRules.join(', ')}</td>
    </tr>
  );
}
