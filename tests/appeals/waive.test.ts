import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { GraderError, SubmissionError } from '../../src/api/errors.ts';
import { wholeCheck } from '../../src/api/findings.ts';
import { jojFiles } from '../../src/app/export/joj.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { RENDERERS } from '../../src/app/report/index.ts';
import { NO_COLOURS } from '../../src/app/report/test-cases.ts';
import { redact } from '../../src/core/marking/redact.ts';
import { exitStatusOf, gradedReport, ungradedReport } from '../../src/core/marking/report.ts';
import { withWaivers } from '../../src/core/marking/waive.ts';
import { withMarks } from '../../src/core/marking/with-marks.ts';
import { packagePath } from '../../src/host/package.ts';
import { failureWith, RULES, reportOf, unchecked } from '../support/findings.ts';
import { folderWith } from '../support/index.ts';

const pacman = loadAssignment('pacman');
const waiving = (report, ...waive) => withWaivers(report, { waive, shares: pacman.shares });
const shown = (report, format) => RENDERERS[format](report, { colours: NO_COLOURS });
const failing = (id, rules) => wholeCheck({ id, title: id, rules, part: 'A', verdict: 'failed', message: 'Wrong.' });
const seenBut = (unseen) => RULES.map((id) => ({ id, part: 'A', seen: id !== unseen }));

describe('a broken rule', () => {
  const machine = reportOf(failureWith({}));
  const before = structuredClone(machine);
  const report = waiving(machine, 'r1');

  test("is earned, and the machine's report stays as it was", () => {
    expect(report).toMatchObject({ score: 14, total: 14, waived: ['r1'], brokenRules: [], causes: [] });
    expect([exitStatusOf(machine), exitStatusOf(report)]).toEqual([1, 0]);
    expect(machine).toEqual(before);
  });

  test('is a failure in no format, and one line of the notes', () => {
    expect(shown(report, 'text')).toMatch(
      /1 waived\.\n\nNotes\n {2}- Staff waived r1, so everyone gets its 2 points\.\n$/,
    );
    expect(shown(report, 'html')).toContain('Staff waived r1');
    expect(shown(report, 'tap')).toMatch(/^ok 1 - gold # SKIP Waived/m);
    expect(shown(report, 'junit')).toContain('failures="0" errors="0" skipped="1"');
    const { score, tests } = JSON.parse(shown(report, 'gradescope'));
    expect([score, tests[0]]).toMatchObject([14, { status: 'passed', output: expect.stringContaining('Waived') }]);
  });

  test('does not excuse the other rule of a check', () => {
    const both = waiving(reportOf({ checks: [failing('gold', ['r1', 'r2'])] }), 'r1');
    expect([both.score, exitStatusOf(both), both.checks[0].rules]).toEqual([12, 1, ['r2']]);
  });

  test.each([false, true])('still explains a rule that it kept unseen (hidden: %s)', (hidden) => {
    const hindered = waiving(reportOf({ ...failureWith({}, { hidden }), coverage: seenBut('r2') }), 'r1');
    const text = shown(redact(hindered, { showLines: true }), 'text');
    expect([hindered.score, exitStatusOf(hindered)]).toEqual([12, 1]);
    expect(text).toContain('still breaks r1, which may be why r2 could not be tested');
    expect(text.includes('Gold is not counted')).toBe(!hidden);
  });
});

test('an unseen rule is earned', () => {
  expect(exitStatusOf(waiving(reportOf({ coverage: seenBut('r2') }), 'r2'))).toBe(0);
});

test('a question goes when its last pending rule is waived, and no verdict takes the points back', () => {
  const review = [{ kind: 'keys', text: 'Which keys?', rules: ['r1', 'r2'] }];
  const machine = reportOf({ checks: unchecked(['r1', 'r2']), review, hintDraft: 'words:' });
  expect(waiving(machine, 'r1')).toMatchObject({
    status: 'needs-review',
    review: ['Which keys?', '2 points are pending.'],
  });
  expect(waiving(machine, 'r1', 'r2')).toMatchObject({ status: 'graded', review: [], score: 14, hintDraft: null });
  expect(withMarks(waiving(machine, 'r1'), { verdicts: { all: false } }, pacman).score).toBe(12);
});

test('the loss with no diagnosis shrinks, and then needs nobody', () => {
  const shares = Object.entries({ a: 5, b: 10, c: 25 }).map(([id, maxPoints]) => ({ id, part: 'A', maxPoints }));
  const checks = shares.map(({ id }) => failing(id, [id]));
  const machine = gradedReport(
    { assignment: { ...pacman, shares }, submission: '', isPartial: false },
    { checks, coverage: [], causes: [], deductions: [], notes: [], review: [], provenance: {} },
  );
  expect(waiving(machine, 'a').review).toEqual([expect.stringMatching(/^35 points were lost/)]);
  expect(waiving(machine, 'b')).toMatchObject({ status: 'graded', review: [] });
});

test("work that does not build gets the rule's points in every part, and a grader failure gets no score", () => {
  const after = (error) =>
    waiving(ungradedReport({ assignment: pacman, submission: '', isPartial: false }, error), 'win');
  expect(after(new SubmissionError('No.'))).toMatchObject({ status: 'not-built', score: 4 });
  expect(after(new GraderError('No.'))).toMatchObject({ status: 'error', score: null, total: null });
});

test('a partial run says nothing of a rule that it did not test', () => {
  expect(waiving({ ...reportOf({}), partial: true }, 'r1', 'win').waived).toEqual(['r1']);
});

describe('in assignment.yaml', () => {
  const text = readFileSync(packagePath('cases', 'pacman', 'assignment.yaml'), 'utf8');
  const load = (value) => loadAssignment(folderWith({ 'assignment.yaml': `waive: ${value}\n${text}` }));

  test.each([
    ['Win', ['win']],
    ['[win, eat-food, win]', ['win', 'eat-food']],
    ['', []],
  ])('"%s" leaves the hash alone', (value, waive) => {
    expect(load(value)).toMatchObject({ waive, hash: pacman.hash });
  });

  test.each([
    ['\n  - win\n  - power-refesh', 'assignment.yaml:3:5: unknown rule "power-refesh"; did you mean "power-refresh"?'],
    ['global-variable', 'a deduction, not a rule; to charge nothing, set globalVariable to 0 under "deductions"'],
    ['oral', 'a mark by hand'],
    ['hidden/3', 'name the rule'],
    ['win, eat-food', 'need brackets'],
    ['{ win: true }', 'expected a name, or a list'],
  ])('"%s" is refused', (value, problem) => {
    expect(() => load(value)).toThrow(problem);
  });

  test('JOJ is said not to honour it', () => {
    expect(jojFiles({ ...pacman, waive: ['win'] })['README.md']).toContain('its cases for win still count');
  });
});
