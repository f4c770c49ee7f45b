import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { VNode } from 'preact';
import { count } from '../../../api/words.ts';
import { Pre } from '../../report/html/parts/text.tsx';
import { type OpenItem, openItemsOf, type Row } from '../tables.ts';
import type { ClassProps } from './class-props.ts';
import { Names, StudentLink } from './links.tsx';

const LARGEST_GROUP_OPEN = 10;

/** The grades in doubt, by cause; then who lacks each mark. */
export function Queue({ rows, assignment }: ClassProps): VNode {
  const questions = rows.flatMap((row) => openItemsOf(row).map((question) => ({ row, ...question })));
  const groups = [...group(questions, ({ cause }) => cause)].sort(([, a], [, b]) => b.length - a.length);
  return (
    <div id="queue">
      {groups.length === 0 && <p>No grade is in doubt.</p>}
      {groups.map(([cause, items]) => (
        <Doubts cause={cause} items={items} />
      ))}
      {Object.keys(assignment.manual).map((id) => (
        <Unmarked id={id} rows={rows.filter((row) => (row.manual[id] ?? null) === null)} />
      ))}
    </div>
  );
}

function Doubts({ cause, items }: { cause: string; items: (OpenItem & { row: Row })[] }): VNode {
  const [first = '', ...others] = uniq(items.map(({ detail }) => detail));
  const heading = others.length === 0 && first.startsWith(cause) ? first : cause;
  return (
    <details open={items.length <= LARGEST_GROUP_OPEN}>
      <summary>
        <b>{heading}</b> ({items.length})
      </summary>
      <ul>
        {items.map(({ row, detail, screen }) => (
          <li>
            <StudentLink row={row} /> <span class="soft">{detail.replace(heading, '').trim()}</span>
            {screen && (
              <details>
                <summary>The screen that raised it</summary>
                <Pre text={screen} />
              </details>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}

function Unmarked({ id, rows }: { id: string; rows: Row[] }): VNode | null {
  if (rows.length === 0) return null;
  return (
    <div class="unmarked">
      <b>
        {count(rows.length, 'student has', 'students have')} no {id} mark yet.
      </b>
      <Names students={rows.map((row) => ({ row }))} />
    </div>
  );
}
