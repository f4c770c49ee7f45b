import { describe, expect, test } from 'vitest';
import { renderClassPage } from '../../src/app/classroom/class-page.ts';
import { summaryOf } from '../../src/app/classroom/ledger/summary.ts';
import { gradesCsv, openItemsOf } from '../../src/app/classroom/tables.ts';
import { RENDERERS } from '../../src/app/report/index.ts';
import { NO_COLOURS } from '../../src/app/report/test-cases.ts';
import { redact } from '../../src/core/marking/redact.ts';
import { withMarks } from '../../src/core/marking/with-marks.ts';
import { RULES, reportOf, unchecked } from '../support/findings.ts';
import { assignment } from '../support/model.ts';

const KEYS = { kind: 'keys', text: 'Which keys move? None of ijkl did.', rules: RULES.slice(0, 5), screen: 'H__\nGo?' };
const TRAPS = { kind: 'feature', text: 'Is this a trap?', rules: ['r6', 'r7'] };
const ASKED = { checks: unchecked(RULES), review: [KEYS, TRAPS] };

const render = (report, format = 'text') => RENDERERS[format](report, { colours: NO_COLOURS });
const rowOf = (report, name = 'ada') => ({ name, slug: name, history: [], ...summaryOf(report) });
const times = (text, words) => text.split(words).length - 1;

test('each question is put once, with its points, its rules if they are few, and its screen', () => {
  expect(render(reportOf(ASKED))).toContain(`For a person to decide
  - Which keys move? None of ijkl did.
    10 points depend on this (5 rules).
    The screen that raised it:
      H__
      Go?
  - Is this a trap?
    4 points depend on this (r6 and r7).
  - 14 points are pending.
`);
  expect(render(reportOf(ASKED))).not.toMatch(/r1|No key moved/);
});

test('rules that no question covers are still named, with their reason', () => {
  expect(render(reportOf({ ...ASKED, review: [KEYS] }))).toContain(`
  - 14 points are pending, 4 of them because r6 and r7 could not be checked.
  - r6 and r7: No key moved the human.`);
  expect(reportOf({ checks: unchecked(['r1']) }).review).toEqual([
    '2 points are pending, because r1 could not be checked.',
  ]);
});

test('verdicts answer a question once they cover its rules', () => {
  const after = (verdicts) => withMarks(reportOf(ASKED), { verdicts }, assignment);
  expect(render(after({ r6: true }))).toContain('2 points depend on this (r7).');
  expect(after({ r6: true, r7: false }).review).toEqual([KEYS.text, '10 points are pending.']);
  expect(render(after({ r6: true, r7: false }))).not.toContain('No key moved');
  expect(after({ all: true })).toMatchObject({ status: 'graded', review: [], score: 14 });
});

test('a question with no pending rule is not answered by verdicts on others', () => {
  const report = reportOf({ checks: unchecked(['r1']), review: [TRAPS] });
  expect(withMarks(report, { verdicts: { all: true } }, assignment).review).toEqual([TRAPS.text]);
});

test.for([KEYS.text, 'Which keys move?', `It cannot be played. ${KEYS.text}`])(
  'the problem "%s" and its question are said once',
  (message) => {
    const report = reportOf({ ...ASKED, problem: { status: 'needs-review', message } });
    const rows = [rowOf(report)];
    const outputs = [render(report), render(report, 'html'), gradesCsv(rows, assignment)];
    for (const output of [...outputs, renderClassPage(rows, assignment)])
      expect([times(output, 'Which keys move?'), times(output, 'None of ijkl')]).toEqual([1, 1]);
  },
);

test('the class page groups questions by their first sentence', () => {
  const other = reportOf({ ...ASKED, review: [{ ...KEYS, text: 'Which keys move? Only "." did.', screen: '<b>' }] });
  expect(openItemsOf(rowOf(other)).map(({ cause }) => cause)).toEqual(['Which keys move?', 'Some points are pending.']);
  expect(renderClassPage([rowOf(reportOf(ASKED)), rowOf(other, 'ben')], assignment)).toMatch(
    /Which keys move\?<\/b> \(2\).*>None of ijkl did\..*>Only &quot;\.&quot; did\..*<pre><code>&lt;b>/s,
  );
});

describe('beside hidden checks', () => {
  const hidden = (rules, reason) => unchecked(rules, reason).map((check) => ({ ...check, hidden: true }));
  const told = (checks, clearance) => redact(reportOf({ checks, review: [KEYS] }), { showLines: true }, clearance);

  test('a question that one must have raised loses its words and its screen', () => {
    for (const checks of [hidden(['r1']), [...hidden(['r1'], KEYS.text), ...unchecked(['r2'])]]) {
      expect(render(told(checks), 'json')).not.toMatch(/ijkl|H__/);
      expect(told(checks, { showHidden: true }).questions[0]).toEqual(KEYS);
    }
  });

  test('one that it may have raised loses its screen, and any other nothing', () => {
    expect(told([...hidden(['r1']), ...unchecked(['r2'])]).questions[0]).toEqual({ ...KEYS, screen: undefined });
    expect(told([...hidden(['r7']), ...unchecked(['r2'])]).questions[0]).toEqual(KEYS);
  });
});
