// For a plain program: which scenarios a class fails, and who fails them alike.
import { group } from 'd3-array';
import { count } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { markedLine } from '../report/html/run-figures.ts';
import { type Markup, markup } from '../report/markup.ts';
import type { WrongRun } from './ledger/summary.ts';
import type { Row } from './tables.ts';

interface Sharing {
  students: Row[];
  /** Each is what all of them, and nobody else, did with one scenario. */
  runs: WrongRun[];
}

const MOST_SHOWN = 20;

export function failedScenarios(rows: Row[], { statements }: Assignment): Markup {
  const ranked = [...group(rows.flatMap(wrongRunsOf), ({ rule }) => rule).values()].sort((a, b) => b.length - a.length);
  if (ranked.length === 0) return markup`<p>None.</p>`;
  return markup`<table id="mistakes"><tr><th class="number">Students</th><th>Scenario</th><th>Title</th></tr>
${ranked.slice(0, MOST_SHOWN).map(({ 0: first, length }) => markup`<tr><td class="number">${length}</td><td class="tight">${first?.check}</td><td>${statements[first?.rule ?? '']}</td></tr>\n`)}</table>`;
}

export function sharedOutput(rows: Row[], link: (row: Row) => Markup): Markup {
  const sharings = sharingsIn(rows);
  if (sharings.length === 0) return markup`<p id="shared">No two students share a wrong output.</p>`;
  const items = sharings.slice(0, MOST_SHOWN).map(({ students, runs: [first, ...others] }) => {
    const { check, message, lines } = first as WrongRun;
    return markup`<details open><summary><b>${count(students.length, 'student')}</b> on ${check}${others.length > 0 && ` and ${count(others.length, 'more scenario')}`}: ${message}</summary>
${lines && markup`<pre>expected  ${markedLine(lines.expected)}\ntheirs    ${markedLine(lines.actual)}</pre>`}
<p>${students.map((row, index) => markup`${index > 0 && ', '}${link(row)}`)}</p></details>\n`;
  });
  const left = sharings.length - items.length;
  return markup`<div id="shared">${items}${left > 0 && markup`<p class="soft">And ${count(left, 'smaller group')}.</p>`}</div>`;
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
