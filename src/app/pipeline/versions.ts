import { UnknownVersion } from '../../api/errors.ts';
import { SEVERAL_VERSIONS } from '../../api/findings.ts';
import type { Submission } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { questionsOf, reviewFields } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { readProvided } from '../../kit/cpp/provided.ts';
import { versionsToGrade } from '../../kit/cpp/versions/choose.ts';

const MOST_BUILDS = 4;

/** Grades the version that `use` names. Without it, of several, the likeliest that builds; and a person is asked. */
export async function gradeOneVersion(
  submission: Submission,
  assignment: Assignment,
  use: string | undefined,
  grade: (version: Submission) => Promise<Report>,
): Promise<Report> {
  if (submission.kind !== 'source') {
    if (use === undefined) return grade(submission);
    throw new UnknownVersion(`use "${use}" chooses among sources, and ${submission.name} has none.`, []);
  }
  const course = { entryPoint: assignment.game.entryPoint ?? 'main', provided: readProvided(assignment) };
  const versions = versionsToGrade(submission, course, use);
  const choices = versions.map(({ name }) => name);
  const unbuilt: Report[] = [];
  for (const { name, submission: version } of versions.slice(0, MOST_BUILDS)) {
    const report = await grade(version);
    if (versions.length === 1 || report.status === 'error') return report;
    if (report.status !== 'not-built') {
      const passedOver = choices.slice(0, unbuilt.length);
      const reason = passedOver.length > 0 ? `, since ${listed(passedOver)} did not build` : '';
      return asking(report, choices, `${name} was graded for now${reason}`);
    }
    unbuilt.push(report);
  }
  const [first] = unbuilt as [Report];
  const rules = first.rules.map((rule) => ({ ...rule, pendingPoints: rule.maxPoints, standing: 'pending' as const }));
  return asking(
    { ...first, rules, deductions: [] },
    choices,
    `${listed(choices.slice(0, unbuilt.length))} did not build, and the errors shown are those of ${choices[0]}`,
  );
}

function asking(report: Report, choices: string[], outcome: string): Report {
  const text = `There are ${choices.length} versions of the work: ${listed(choices)}. ${outcome}. Choose one with "use" in the marks, or with --use.`;
  return {
    ...report,
    status: 'needs-review',
    ...reviewFields([{ kind: SEVERAL_VERSIONS, text, choices }, ...questionsOf(report)]),
  };
}
