import { group } from 'd3-array';
import { sum, uniq } from 'es-toolkit';
import { count } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { page } from '../report/html/page.ts';
import { partName } from '../report/losses.ts';
import { type Markup, markup } from '../report/markup.ts';
import { failedScenarios, sharedOutput } from './shared-output.ts';
import { type OpenItem, openItemsOf, type Row } from './tables.ts';

const BINS = 12;
const TALLEST_BAR_REM = 8;
const MOST_MISTAKES_SHOWN = 20;

export function renderClassPage(rows: Row[], assignment: Assignment): string {
  const scores = rows.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const maxScore = sum(assignment.shares.map(({ maxPoints }) => maxPoints));
  const median =
    ((scores[Math.floor((scores.length - 1) / 2)] ?? 0) + (scores[Math.floor(scores.length / 2)] ?? 0)) / 2;
  const waiting = rows.filter((row) => openItemsOf(row).length > 0).length;
  const body = markup`<h1>${assignment.title}</h1>
<p class="soft">${count(rows.length, 'student')} · median ${median} of ${maxScore} · ${scores.filter((score) => score === maxScore).length} with full marks · ${waiting} waiting for a person</p>
<h2>Scores</h2>
${histogram(scores, maxScore)}
<h2>Needs a person</h2>
${queue(rows, assignment)}
${
  assignment.game.recorded
    ? markup`<h2>Most failed scenarios</h2>\n${failedScenarios(rows, assignment)}\n<h2>Shared wrong output</h2>\n${sharedOutput(rows, link)}`
    : markup`<h2>Most common mistakes</h2>\n${commonMistakes(rows, assignment)}`
}
<h2>Students</h2>
${table(rows, assignment)}`;
  return page(`${assignment.title}: class results`, body, 'sort.js');
}

function link({ name, slug }: Row): Markup {
  return markup`<a href="students/${encodeURIComponent(slug)}.html">${name}</a>`;
}

/** Full marks have a bar of their own. */
function histogram(scores: number[], maxScore: number): Markup {
  const width = maxScore <= BINS ? 1 : Math.ceil(maxScore / BINS / 5) * 5;
  const starts = [...Array.from({ length: Math.ceil(maxScore / width) }, (_, index) => index * width), maxScore];
  const bins = starts.map((start, index) => {
    const next = starts[index + 1] ?? Number.POSITIVE_INFINITY;
    return {
      label: start === maxScore || next === start + 1 ? String(start) : `${start}–${next - 1}`,
      size: scores.filter((score) => score >= start && score < next).length,
    };
  });
  const tallest = Math.max(1, ...bins.map(({ size }) => size));
  return markup`<div class="histogram">${bins.map(
    ({ label, size }) =>
      markup`<div class="bin"><span>${size || ''}</span><div class="bar" style="height:${((TALLEST_BAR_REM * size) / tallest).toFixed(2)}rem"></div><span class="range">${label}</span></div>`,
  )}</div>`;
}

function queue(rows: Row[], { manual }: Assignment): Markup {
  const questions = rows.flatMap((row) => openItemsOf(row).map((question) => ({ row, ...question })));
  const groups = [...group(questions, ({ cause }) => cause)].sort(([, a], [, b]) => b.length - a.length);
  const unmarked = Object.keys(manual).flatMap((id) => {
    const lacking = rows.filter((row) => row.manual[id] === null).length;
    return lacking > 0 ? [markup`<p>${count(lacking, 'student has', 'students have')} no ${id} mark yet.</p>`] : [];
  });
  return markup`<div id="queue">${groups.length === 0 && markup`<p>No grade is in doubt.</p>`}${groups.map(([cause, own]) => queueGroup(cause, own))}${unmarked}</div>`;
}

function queueGroup(cause: string, items: (OpenItem & { row: Row })[]): Markup {
  const [first = '', ...others] = uniq(items.map(({ detail }) => detail));
  const heading = others.length === 0 && first.startsWith(cause) ? first : cause;
  const entries = items.map(({ row, detail, screen }) => {
    const own = detail.replace(heading, '').trim();
    return markup`<li>${link(row)} <span class="soft">${own}</span>${screen && markup`<details><summary>The screen that raised it</summary><pre>${screen}</pre></details>`}</li>`;
  });
  return markup`<details${items.length <= 10 && ' open'}><summary><b>${heading}</b> (${items.length})</summary><ul>${entries}</ul></details>\n`;
}

function commonMistakes(rows: Row[], { statements }: Assignment): Markup {
  const statementOf = (rule: string): string => `Other faults against: ${statements[rule]}`;
  const made = rows.flatMap((row) => [
    ...row.causes.map(({ rule, explanation, isKnown }) => ({
      row,
      rule,
      text: isKnown ? explanation : statementOf(rule),
    })),
    ...row.deductions.map(({ reason }) => ({ row, rule: reason, text: 'A deduction.' })),
  ]);
  const ranked = [...group(made, ({ rule, text }) => `${rule} ${text}`).values()]
    .map((alike) => ({ ...alike[0], students: uniq(alike.map(({ row }) => row)).length }))
    .sort((a, b) => b.students - a.students);
  if (ranked.length === 0) return markup`<p>None.</p>`;
  return markup`<table id="mistakes"><tr><th class="number">Students</th><th>Rule</th><th>Mistake</th></tr>
${ranked.slice(0, MOST_MISTAKES_SHOWN).map(({ students, rule, text }) => markup`<tr><td class="number">${students}</td><td class="tight">${rule}</td><td>${text}</td></tr>\n`)}</table>`;
}

function table(rows: Row[], { shares, game }: Assignment): Markup {
  const parts = uniq(shares.map(({ part }) => part));
  const heading = (title: string, kind = ''): Markup =>
    markup`<th class="${kind}"><button type="button">${title}</button></th>`;
  const numbers = (row: Row): (number | null | undefined)[] => [
    row.score,
    ...parts.map((part) => row.parts[part]),
    sum(row.deductions.map(({ points }) => points)),
    row.total,
  ];
  return markup`<div class="scroll"><table id="students">
<thead><tr>${heading('Student')}${heading('Status')}${['Score', ...parts.map(partName), 'Deducted', 'Total'].map((title) => heading(title, 'number'))}${heading(game.recorded ? 'Failed scenarios' : 'Broken rules')}</tr></thead>
<tbody>
${rows.map(
  (row) =>
    markup`<tr><td>${link(row)}</td><td class="tight ${row.status === 'graded' ? '' : 'wait'}">${row.status}</td>${numbers(row).map((number) => markup`<td class="number">${number}</td>`)}<td>${row.brokenRules.join(', ')}</td></tr>\n`,
)}</tbody>
</table></div>`;
}
