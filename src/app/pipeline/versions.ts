import { maxBy } from 'es-toolkit';
import { UnknownVersion, UsageError } from '../../api/errors.ts';
import { SEVERAL_VERSIONS } from '../../api/findings.ts';
import type { Submission } from '../../api/submission.ts';
import { listed } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { questionsOf, reviewFields } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { readProvided } from '../../kit/cpp/provided.ts';
import { versionsToGrade } from '../../kit/cpp/versions/choose.ts';
import { scriptVersions } from './opening.ts';

const MOST_TRIED = 4;

/** Grades the version that `use` names. Without it, of several, the one that earns most; and a person is asked. */
export async function gradeOneVersion(
  submission: Submission,
  assignment: Assignment,
  use: string | undefined,
  grade: (version: Submission) => Promise<Report>,
): Promise<Report> {
  const versions = versionsOf(submission, assignment, use);
  const choices = versions.map(({ name }) => name);
  const tried: { name: string; report: Report }[] = [];
  for (const { name, submission: version } of versions.slice(0, MOST_TRIED)) {
    const report = await grade(version);
    if (versions.length === 1 || report.status === 'error') return report;
    tried.push({ name, report });
    if (report.score === report.maxScore && !isNothing(report)) break;
  }
  const working = tried.filter(({ report }) => !isNothing(report));
  const best = maxBy(working, ({ report }) => report.score ?? 0);
  const reasons = tried
    .slice(0, best && tried.indexOf(best))
    .map(({ name, report }) => `${name} ${shortfallOf(report)}`);
  if (best) {
    const since = reasons.length > 0 ? `, since ${listed(reasons)}` : '';
    return asking(best.report, best.name, choices, `${best.name} was graded for now${since}`);
  }
  const first = tried[0];
  if (!first) throw new Error('a hand-in has no version');
  const rules = first.report.rules.map((rule) => ({
    ...rule,
    points: 0,
    pendingPoints: rule.maxPoints,
    standing: 'pending' as const,
  }));
  return asking(
    { ...first.report, rules, deductions: [] },
    first.name,
    choices,
    `${listed(reasons)}; the report is on ${first.name}`,
  );
}

/** The version that `use` names, or else the one that a report is on. */
export function gradedVersion(
  submission: Submission,
  assignment: Assignment,
  { provenance }: Report,
  use = provenance.use?.toString(),
): Submission {
  const versions = versionsOf(submission, assignment, use);
  const graded = versions.length === 1 ? versions[0] : versions.find(({ name }) => name === provenance.chosen);
  if (graded) return graded.submission;
  const names = listed(versions.map(({ name }) => name));
  throw new UsageError(`The report does not say which of ${names} was graded. Choose one with "use".`);
}

function shortfallOf(report: Report): string {
  if (report.status === 'not-built') return 'did not build';
  return isNothing(report) ? 'earned nothing' : 'earned less';
}

/** A few scenarios may well all fail for the version that was meant. */
function isNothing({ status, score, partial, rules }: Report): boolean {
  return status === 'not-built' || (score === 0 && !partial && rules.some(({ standing }) => standing !== 'pending'));
}

/** The likeliest first; or just the one that `use` names. */
export function versionsOf(
  submission: Submission,
  assignment: Assignment,
  use: string | undefined,
): { name: string; submission: Submission }[] {
  if (submission.kind !== 'source') {
    if (use === undefined) return [{ name: submission.name, submission }];
    throw new UnknownVersion(`use "${use}" chooses among sources, and ${submission.name} has none.`, []);
  }
  const scripts = scriptVersions(submission, assignment, use);
  if (scripts.length > 0) return scripts;
  const { game, settings } = assignment;
  const { entryPoint = 'main' } = game;
  const course = {
    entryPoint: typeof entryPoint === 'string' ? entryPoint : entryPoint(submission.files, settings),
    provided: game.provided?.(assignment) ?? readProvided(assignment),
  };
  return versionsToGrade(submission, course, use);
}

function asking(report: Report, chosen: string, choices: string[], outcome: string): Report {
  const text = `There are ${choices.length} versions of the work: ${listed(choices)}. ${outcome}. A student can hand in again with only the one to be graded. Staff can choose one with "use" in the marks, or with --use.`;
  return {
    ...report,
    status: 'needs-review',
    provenance: { ...report.provenance, chosen },
    ...reviewFields([{ kind: SEVERAL_VERSIONS, text, choices }, ...questionsOf(report)]),
  };
}
