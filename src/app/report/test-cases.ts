import picocolors from 'picocolors';
import { isFailure } from '../../api/findings.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { isWaived } from '../../core/marking/waive.ts';
import { renderFailure } from './failure.ts';
import { lossesOf } from './losses.ts';

export interface TestCase {
  group: string;
  name: string;
  outcome: 'passed' | 'failed' | 'error' | 'skipped';
  message: string;
  detail: string;
}

export const NO_COLOURS = picocolors.createColors(false);

/** The report as a test runner would give it. A loss that no check carries is a failed case too, so CI goes red. */
export function testCasesOf(report: Report): TestCase[] {
  const [problem = ''] = report.problem?.split('\n') ?? [];
  const build: TestCase[] = report.problem
    ? [
        {
          group: 'build',
          name: 'build',
          outcome: report.status === 'error' ? 'error' : 'failed',
          message: problem,
          detail: report.problem,
        },
      ]
    : [];
  if (report.checks.length === 0) return build;
  const checks = report.checks.map((check): TestCase => {
    const isCharged = check.scored && isFailure(check);
    const excuse = isWaived(check, report) ? 'Waived.' : 'Not scored.';
    const explanation = report.causes.find(({ rule }) => check.rules.includes(rule))?.explanation ?? '';
    return {
      group: check.id.split('/')[0] ?? '',
      name: check.id,
      outcome: isCharged ? 'failed' : check.verdict === 'passed' ? 'passed' : 'skipped',
      message: check.scored ? check.message : `${excuse} ${check.message}`,
      detail: isCharged ? renderFailure(check, explanation, NO_COLOURS) : '',
    };
  });
  const uncarried = lossesOf(report).filter(({ name, points }) => points > 0 && !report.brokenRules.includes(name));
  const losses = uncarried.map(
    ({ name, points, explanation }): TestCase => ({
      group: 'marks',
      name: `marks/${name}`,
      outcome: 'failed',
      message: `-${points}: ${explanation}`,
      detail: '',
    }),
  );
  return [...build, ...checks, ...losses];
}
