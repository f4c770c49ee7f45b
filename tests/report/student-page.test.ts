import { sum } from 'es-toolkit';
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { describe, expect, test } from 'vitest';
import { SubmissionError } from '../../src/api/errors.ts';
import { gradescopeFiles } from '../../src/app/export/gradescope.ts';
import { page } from '../../src/app/report/html/page.ts';
import { anchorOf, Failures } from '../../src/app/report/html/parts/failures.tsx';
import { renderStudentPage } from '../../src/app/report/html/student-page.ts';
import { NO_COLOURS } from '../../src/app/report/test-cases.ts';
import { renderText } from '../../src/app/report/text.ts';
import { redact } from '../../src/core/marking/redact.ts';
import { ungradedReport } from '../../src/core/marking/report.ts';
import { withWaivers } from '../../src/core/marking/waive.ts';
import { PLAYED, reportOf, unchecked } from '../support/findings.ts';
import { assignment } from '../support/model.ts';
import { course, failed, failing, GAME, globals, marked, numberIn, tableIn, textOf } from './fixtures.ts';

const PERFECT = failing([], { checks: [failed('ok', 'r1', {}, { verdict: 'passed' })] });
const FAULTY = failing([failed('a/b', 'r1', GAME)]);
const ungraded = (error) => ungradedReport({ assignment: course, submission: 'ada', isPartial: false }, error);
const waiving = (report, ...waive) => withWaivers(report, { ...course, waive });
const itemised = (oral, start, ...points) => ({
  manual: { oral },
  itemised: { oral: { start, items: points.map((one) => ({ text: `Item ${one}`, points: one })) } },
});

test.for([
  [{ manual: { oral: 30 } }, 'good', '44/44'],
  [{ manual: { oral: 30 }, daysLate: 1 }, '', '39/44'],
  [{ manual: { oral: 20 } }, '', '34/44'],
  [{}, '', '14/44 so far'],
])('a full score with %j is headed by its total', ([decisions, tone, text]) => {
  const [, classes, inner] = /<p class="score ?(\w*)">(.*?)<\/p>/.exec(renderStudentPage(marked(PERFECT, decisions)));
  expect([classes, textOf(inner)]).toEqual([tone, text]);
});

describe('the ledger adds up', () => {
  test.for([
    ['items', marked(FAULTY, itemised(27.7, 30, -2.1, -0.2)), '14 −2 +30 −2.1 −0.2 39.7'],
    ['a mark kept at 0', marked(FAULTY, itemised(0, 30, -20, -15)), '14 −2 +30 −20 −15 +5 12'],
    ['a mark kept at its most', marked(FAULTY, itemised(30, 30, 4)), '14 −2 +30 +4 −4 42'],
    ['an adjustment', marked(FAULTY, { adjustment: { points: -3, reason: 'Why' }, daysLate: 1 }), '14 −2  −3 −5 4'],
    ['an override', marked(FAULTY, { override: { score: 5, reason: 'Why' } }), '14 −2 −7  5'],
    [
      'both floors',
      marked({ ...failing([failed('a', 'r1')], { deductions: globals(20) }) }, { daysLate: 1 }),
      '14 −2 −20 +8  −5 +5 0',
    ],
    ['pending points', reportOf({ checks: unchecked(['r2']) }), '14 −2  12'],
    ['a waiver for what did not build', waiving(ungraded(new SubmissionError('No.')), 'r1'), '14 −12  2'],
    [
      "an override of the grader's failure",
      marked(ungraded(new Error('No.')), { override: { score: 9, reason: '' } }),
      '14 −14 +9  9',
    ],
  ])('with %s', ([, report, expected]) => {
    const numbers = tableIn(renderStudentPage(report), 'ledger').map(([points]) => points);
    expect(numbers.join(' ')).toBe(expected);
    expect(sum(numbers.slice(0, -1).map(numberIn))).toBeCloseTo(report.total);
  });
});

test("what staff and the compiler said is on the page, comments in the source's order", () => {
  const comments = [
    { text: 'Second', file: 'a.cpp', line: 10, code: 'int late;' },
    { text: 'First', file: 'a.cpp', line: 9 },
    { text: 'Well\r\ndone' },
  ];
  const report = failing([], { warnings: [{ file: 'a.cpp', line: 3, text: 'unused x' }] });
  const html = renderStudentPage(
    marked(report, { ...itemised(28, 30, -2), comments, adjustment: { points: 1, reason: 'A typo of ours' } }),
  );
  expect(textOf(html)).toMatch(
    /−2 Item -2 \+1 adjusted by staff A typo of ours.*Well done a.cpp, line 9 First a.cpp, line 10 int late; Second.*a.cpp:3: unused x/,
  );
  expect(html).toContain('Well\ndone');
});

test('a waiver is told once, above the ledger, and marked in the rules', () => {
  const html = renderStudentPage(waiving(FAULTY, 'r1'));
  expect(textOf(html).match(/Staff waived r1|Where the points went/g)).toEqual([
    'Staff waived r1',
    'Where the points went',
  ]);
  expect(
    tableIn(html, 'rules')
      .slice(1, 3)
      .map((cells) => cells[3]),
  ).toEqual(['✓ waived', '✓ earned']);
});

test('a suggested mark goes once the mark is given', () => {
  const report = reportOf({ advice: [{ id: 'oral', suggested: 17, evidence: ['Short functions.'] }] });
  expect(renderStudentPage(report)).toContain('suggested: 17');
  expect(textOf(renderStudentPage(marked(report, { manual: { oral: 9 } })))).toContain(
    'For the oral mark Short functions.',
  );
});

test.for([
  ['on the page', (report) => textOf(renderStudentPage(report))],
  ['in the terminal', (report) => renderText(report, NO_COLOURS).replace(/\s+/g, ' ')],
])('global variables are explained once %s', ([, render]) => {
  const text = render(failing([failed('a', 'r1')], { deductions: globals(1, 1) }));
  expect(text.match(/game.cpp:\d n|outside every function/g)).toEqual([
    'game.cpp:1 n',
    'game.cpp:2 n',
    'outside every function',
  ]);
});

test('each lost rule links to its own failure', () => {
  const ids = ['a/b', 'a_b', 'a#b é'];
  const html = renderStudentPage(failing(ids.map((id, index) => failed(id, `r${index + 1}`))));
  const all = (pattern) => [...html.matchAll(pattern)].map(([, found]) => found);
  expect(all(/href="#([\w-]+)"/g)).toEqual(ids.map(anchorOf));
  expect([...new Set(all(/class="failure" id="([\w-]+)"/g))]).toEqual(ids.map(anchorOf));
});

test('staff see a hidden failure, its alias and its fix, and the student none of them', () => {
  const fix = { file: 'a.cpp', line: 1, was: 'x < 1', now: 'mended' };
  const report = reportOf({
    checks: [failed('secret', 'r1', GAME, { hidden: true })],
    causes: [{ rule: 'r1', explanation: 'Wrong.', check: 'secret', fix }],
  });
  const staff = textOf(renderToString(h(Failures, { report, aliases: { secret: 'hidden/1' } })));
  expect(staff).toMatch(/secret shown as hidden\/1.*@ ghost.*\+ mended/);
  const student = renderStudentPage(redact(report, { showLines: true }));
  expect(student).toContain(`href="#${anchorOf('hidden/1')}"`);
  expect(student).not.toMatch(/secret|mended|ghost|<script/);
});

test('boards can be read without the script, folded or not', () => {
  const report = { ...FAULTY, checks: [...FAULTY.checks, failed('other', 'r1', GAME)] };
  expect(textOf(renderStudentPage(report))).toMatch(
    /Expected 0 1 2 3 4 5 6 7 8 0 # @ .* Yours .*1 more for r1.*Expected \|#@\.{6}#\|/,
  );
});

test('control characters and tags are drawn as text, whichever field holds them', () => {
  const place = { line: 1, before: 'a', differing: 'b', after: 'c', next: ['d'], more: 0 };
  const run = {
    given: { args: ['a'], input: 'b', files: ['c'] },
    difference: { context: [{ printed: 'a', typed: 'b' }], expected: place, actual: place },
    ...{ printed: 'a', errors: 'b', output: 'c', location: 'd', replay: 'e', call: 'f', setup: ['g'] },
  };
  const line = { file: 'a', line: 1, function: 'f', code: 'c', was: 'w', now: 'n', text: 't' };
  const checks = [failed('a', 'r1', GAME), failed('b', 'r2', PLAYED), failed('c', 'r3', run), failed('d', 'r1', GAME)];
  const findings = {
    checks,
    causes: checks
      .slice(0, 3)
      .map(({ id, rules: [rule] }) => ({ rule, explanation: 'e', check: id, lines: [line], fix: line })),
    ...{ deductions: globals(1), warnings: [line], notes: ['n'], hintDraft: 'h', provenance: { compiler: 'c' } },
    review: [{ kind: 'k', text: 't', screen: 's' }],
    advice: [{ id: 'oral', suggested: 1, evidence: ['e'] }],
    problem: { status: 'needs-review', message: 'm' },
  };
  const decisions = { ...itemised(1, 2, -1), comments: [line], adjustment: { points: 1, reason: 'r' } };
  const report = { ...marked(reportOf(findings), decisions), ifMended: { score: 1, pendingPoints: 0, fixes: [line] } };
  const OURS = ['status', 'standing', 'verdict', 'direction'];
  const spoil = (key, value) =>
    typeof value === 'string' && !OURS.includes(key) ? `${value}\u202e\x1b</script><img>` : value;
  const html = renderStudentPage(JSON.parse(JSON.stringify(report), spoil));
  expect(html).toContain(String.raw`ada\u202e\x1b&lt;/script>`);
  for (const unsafe of ['\u202e', '\x1b', '<img'])
    expect(
      html
        .split(unsafe)
        .slice(0, -1)
        .map((before) => before.slice(-80)),
    ).toEqual([]);
});

test('a page for printing has no script and allows none', () => {
  const html = page('Oral', h('p', null, 'a\u202e<b>'));
  expect(html).toContain(String.raw`<p>a\u202e&lt;b></p>`);
  expect(html).not.toContain('script');
});

test("Gradescope's copy of the grader has what a page inlines", () => {
  expect(Object.keys(gradescopeFiles(assignment).files)).toEqual(
    expect.arrayContaining(['grade/dist/pages/page.css', 'grade/dist/pages/student.js']),
  );
});
