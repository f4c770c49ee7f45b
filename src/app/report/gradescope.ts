import { isFailure } from '../../api/findings.ts';
import { visible } from '../../api/visible.ts';
import { count } from '../../api/words.ts';
import type { Report, RuleResult } from '../../core/marking/report-fields.ts';
import { renderFailure } from './failure.ts';
import { partName } from './losses.ts';
import { NO_COLOURS } from './test-cases.ts';
import { renderText } from './text.ts';

/** The same test stands in export/gradescope/run_autograder, for when `grade` itself does not finish. */
const NO_GRADE = {
  name: 'Not graded: the grader failed',
  score: 0,
  max_score: 0,
  status: 'failed',
  output:
    'The 0 shown is not a grade, and says nothing about your submission. Tell the course staff, who can run it again.',
  output_format: 'text',
  visibility: 'visible',
};

const WAIVED = 'Waived: everyone gets these points.';
const REMARKS: Partial<Record<RuleResult['standing'], string>> = {
  pending: 'Pending: a person will check this.',
  unseen: 'This rule was not seen to work, because of another fault.',
};

/** Gradescope's `results.json`. It has no way to say "no grade" and needs a score, so a failure is a test worth nothing. */
export function gradescopeResults(report: Report): object {
  return {
    ...(report.total === null ? {} : { score: report.total }),
    // Without this, Gradescope takes the output for HTML and drops vector<int>.
    output_format: 'text',
    output: renderText(report, NO_COLOURS, !report.scenariosAreRules),
    visibility: 'visible',
    stdout_visibility: 'hidden',
    tests: report.total === null ? [NO_GRADE] : testsOf(report),
  };
}

function testsOf(report: Report): object[] {
  const testOf = (name: string, score: number, maxScore: number, output: string): object => ({
    name: visible(name),
    score,
    max_score: maxScore,
    status: score === maxScore ? 'passed' : 'failed',
    output: visible(output),
    output_format: 'text',
    visibility: 'visible',
  });
  const rules = report.rules.map(({ id, part, points, maxPoints, standing, statement }) => {
    const causes = report.causes.flatMap(({ rule, explanation }) =>
      rule === id && standing !== 'earned' ? [explanation] : [],
    );
    const remark = report.waived?.includes(id) ? WAIVED : REMARKS[standing];
    const check = report.scenariosAreRules && report.checks.find(({ rules }) => rules.includes(id));
    if (check) {
      const output = check.scored && isFailure(check) ? renderFailure(check, '', NO_COLOURS) : (remark ?? check.title);
      return testOf(check.id, points, maxPoints, output);
    }
    return testOf(
      report.scenariosAreRules ? id : `${partName(part)}: ${id}`,
      points,
      maxPoints,
      [statement, ...causes, remark].filter(Boolean).join('\n'),
    );
  });
  const deductions = report.deductions.map(({ reason, points, detail }) =>
    testOf(`Deduction: ${reason}`, -points, 0, detail),
  );
  const late = report.late ? [testOf('Late', -report.late.points, 0, `${count(report.late.days, 'day')} late.`)] : [];
  return [...rules, ...deductions, ...late];
}
