import { sum } from 'es-toolkit';
import { expect, test } from 'vitest';
import { renderClassPage } from '../../src/app/classroom/class-page.ts';
import { anchorOf } from '../../src/app/report/html/parts/anchor.ts';
import { reportOf, unchecked } from '../support/findings.ts';
import { course, failed, failing, globals, marked, numberIn, rowOf, tableIn, textOf } from './fixtures.ts';

const FAULTY = failing([failed('a/b', 'r1')]);

test('each row adds up to its score, and then to its total', () => {
  const reports = [
    marked(FAULTY, { manual: { oral: 20.5 }, daysLate: 2, adjustment: { points: -1, reason: 'Why' } }),
    marked(reportOf({ deductions: globals(20) }), { override: { score: 9, reason: 'Appeal' } }),
    marked(reportOf({ deductions: globals(10) }), { daysLate: 3 }),
    reportOf({ checks: unchecked(['r2']) }),
  ];
  const [headings, ...rows] = tableIn(
    renderClassPage(
      reports.map((one, index) => rowOf(`s${index}`, one)),
      course,
    ),
    'students',
  );
  expect(headings.slice(2, -1).join()).toBe(
    'Part A,Deducted,Raised to 0,Override,Score,oral,Adjusted,Late,Raised to 0,Total,Pending',
  );
  const [score, total] = ['Score', 'Total'].map((heading) => headings.indexOf(heading));
  for (const [index, cells] of rows.entries()) {
    const numbers = cells.map(numberIn);
    const sums = [numbers[score], sum(numbers.slice(2, score)), numbers[total], sum(numbers.slice(score, total))];
    expect(sums).toEqual([reports[index].score, reports[index].score, reports[index].total, reports[index].total]);
  }
  expect(rows.map((cells) => cells[score + 1])).toEqual(['20.5', 'no mark', 'no mark', 'no mark']);
  expect([rows[0][1], rows[3][total + 1]]).toEqual(['graded, 2 days late', '2']);
});

test('names are in the order that people expect, and those who lack a mark are named', () => {
  const rows = ['Zoe', 'team 10', 'team 9', 'Émile'].map((name) => rowOf(name, FAULTY));
  const html = renderClassPage([...rows, rowOf('ben', marked(FAULTY, { manual: { oral: 0 } }))], course);
  expect(tableIn(html, 'students').map(([name]) => name)).toEqual([
    'Student',
    'ben',
    'Émile',
    'team 9',
    'team 10',
    'Zoe',
  ]);
  expect(rows[0].name).toBe('Zoe');
  expect(textOf(html)).toContain('4 students have no oral mark yet. Émile · team 9 · team 10 · Zoe');
  expect(html).toMatch(/grade review.*href="similarity.csv"/);
});

test('a common mistake is a sentence, with a link to the failure of each who made it', () => {
  const other = reportOf({
    checks: [failed('secret', 'r1', {}, { hidden: true })],
    causes: [{ rule: 'r1', explanation: 'Something else.', check: 'secret' }],
    deductions: globals(1, 1),
  });
  const html = renderClassPage([rowOf('ada', FAULTY), rowOf('ben', other)], {
    ...course,
    statements: { r1: 'Gold counts.' },
  });
  expect(tableIn(html, 'mistakes').slice(1)).toEqual([
    ['2', 'r1', 'The program breaks this rule, and its page says how. Gold counts. ada · ben'],
    ['1', 'global-variable', expect.stringMatching(/^The program has a global variable.*\. ben$/)],
  ]);
  expect(html).toContain(`href="students/ada.html#${anchorOf('a/b')}"`);
  expect(html).not.toContain('secret');
});

test('a long list of names loses nobody', () => {
  const rows = Array.from({ length: 30 }, (_, index) => rowOf(`s${index}`, FAULTY));
  expect(tableIn(renderClassPage(rows, course), 'mistakes')[1][2].match(/s\d+/g)).toEqual(rows.map(({ name }) => name));
});
