import { expect, test } from 'vitest';
import { CompileError, SubmissionError } from '../../src/api/errors.ts';
import { withKinds } from '../../src/app/classroom/ledger/migrate.ts';
import { openItemsOf } from '../../src/app/classroom/tables.ts';
import { reviewFields, ungradedReport } from '../../src/core/marking/report.ts';
import { withMarks } from '../../src/core/marking/with-marks.ts';
import { assignment } from '../support/model.ts';

const reportOn = (error) => ungradedReport({ assignment, submission: 'ada', isPartial: false }, error);
const PENDING = {
  ...reportOn(new SubmissionError('')),
  status: 'needs-review',
  problem: null,
  rules: [{ id: 'win', part: 'A', points: 0, maxPoints: 2, pendingPoints: 2, standing: 'pending' }],
};
const statusAfterVerdict = (report) => withMarks(report, { verdicts: { all: true } }, assignment).status;

test('a verdict answers a question by its kind, whatever its words', () => {
  expect(statusAfterVerdict({ ...PENDING, ...reviewFields([{ kind: 'pending-points', text: 'Reworded.' }]) })).toBe(
    'graded',
  );
  expect(
    statusAfterVerdict({ ...PENDING, ...reviewFields([{ kind: 'other', text: 'It is pending, because so.' }]) }),
  ).toBe('needs-review');
});

test('a problem is filed by its kind, whatever its words', () => {
  expect(openItemsOf(reportOn(new CompileError('Reworded.')))[0].cause).toBe('Does not compile.');
  expect(openItemsOf(reportOn(new SubmissionError('"does not compile.zip" is empty.')))[0].cause).toBe(
    'Could not be opened, built or run.',
  );
});

test('a report that release ab2bc89 stored, with no kinds, is settled and filed as it was then', () => {
  const stored = (review, problem = null) => withKinds(JSON.parse(JSON.stringify({ ...PENDING, review, problem })));
  const pending = '2 points are pending, because win could not be checked.';
  const unexplained = '41 points were lost with no diagnosis. One fault may be hiding work that deserves marks.';
  expect(statusAfterVerdict(stored([pending]))).toBe('graded');
  expect(withMarks(stored([pending, unexplained]), { verdicts: { all: true } }, assignment).review).toEqual([
    unexplained,
  ]);
  expect(
    openItemsOf(stored([pending, 'Look.'], 'game.cpp does not compile:\nerror')).map(({ cause }) => cause),
  ).toEqual(['Does not compile.', 'Some points are pending.', 'Look.']);
});
