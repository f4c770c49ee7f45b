// For a plain program: who fails a scenario in the same way.
import { group } from 'd3-array';
import type { VNode } from 'preact';
import { count } from '../../../api/words.ts';
import { MarkedLine } from '../../report/html/parts/run-figures.tsx';
import type { WrongRun } from '../ledger/summary.ts';
import type { Row } from '../tables.ts';
import { Names } from './links.tsx';

interface Sharing {
  students: Row[];
  /** Each is what all of them, and nobody else, did with one scenario. */
  runs: WrongRun[];
}

const MOST_SHOWN = 20;

export function SharedOutput({ rows }: { rows: Row[] }): VNode {
  const sharings = sharingsIn(rows);
  if (sharings.length === 0) return <p id="shared">No two students share a wrong output.</p>;
  return (
    <div id="shared">
      {sharings.slice(0, MOST_SHOWN).map((sharing) => (
        <Shared {...sharing} />
      ))}
      {sharings.length > MOST_SHOWN && <p class="soft">And {count(sharings.length - MOST_SHOWN, 'smaller group')}.</p>}
    </div>
  );
}

function Shared({ students, runs: [first, ...others] }: Sharing): VNode {
  const { check, message, lines } = first as WrongRun;
  return (
    <details open>
      <summary>
        <b>{count(students.length, 'student')}</b> on {check}
        {others.length > 0 && ` and ${count(others.length, 'more scenario')}`}: {message}
      </summary>
      {lines && (
        <pre>
          {'expected  '}
          <MarkedLine line={lines.expected} />
          {'\ntheirs    '}
          <MarkedLine line={lines.actual} />
        </pre>
      )}
      <Names students={students.map((row) => ({ row, check }))} />
    </details>
  );
}

/** The largest first. The same students on several scenarios are one group. */
function sharingsIn(rows: Row[]): Sharing[] {
  const all = rows.flatMap((row) => wrongRunsOf(row).map((run) => ({ row, run })));
  const shared = [...group(all, ({ run }) => `${run.check} ${run.signature}`).values()].filter(
    (alike) => alike.length > 1,
  );
  return [...group(shared, (alike) => alike.map(({ row }) => row.slug).join('/')).values()]
    .map((same) => ({
      students: (same[0] ?? []).map(({ row }) => row),
      runs: same.flatMap(([first]) => first?.run ?? []),
    }))
    .sort((a, b) => b.students.length - a.students.length || b.runs.length - a.runs.length);
}

/** A score that no longer counts is of other scenarios than today's. */
function wrongRunsOf({ score, wrongRuns = [] }: Row): WrongRun[] {
  return score === null ? [] : wrongRuns;
}
