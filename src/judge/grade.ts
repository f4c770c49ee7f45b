import { type Assignment, enclosingAssignment, loadAssignment } from '../assignment/assignment.ts';
import { maxBy } from '../collections.ts';
import { compilerVersion } from '../cpp/compile.ts';
import { messageOf, SubmissionError, UsageError } from '../errors.ts';
import { GAMES } from '../games/index.ts';
import { packageVersion } from '../package.ts';
import type { Launcher } from '../process/launcher.ts';
import type { Submission } from '../submission/submission.ts';
import type { Findings } from './findings.ts';
import type { Plan } from './plan.ts';
import { gradedReport, type Report, ungradedReport } from './report.ts';

/** The assignment that was named, or the one whose folder holds the given cases. */
export function statedAssignment(options: { assignment?: string; cases?: string[] }): Assignment | undefined {
  if (options.assignment) return loadAssignment(options.assignment);
  return options.cases?.[0] ? enclosingAssignment(options.cases[0]) : undefined;
}

/** The built-in assignment that a submission looks most like. One that cannot be opened looks like the first. */
export function detectAssignment(submission: Submission | undefined): Assignment {
  return loadAssignment(maxBy(GAMES, (game) => (submission ? game.recognises(submission) : 0))?.name ?? '');
}

/** Always ends in a report, except for the user's own errors. */
export async function gradeWith(
  plan: Plan,
  name: string,
  open: () => Promise<Submission>,
  start: () => Promise<Launcher>,
  hints?: string,
): Promise<Report> {
  const { assignment, scenarios, isPartial } = plan;
  const subject = { assignment, submission: name, isPartial };
  const provenance: Findings['provenance'] = { version: packageVersion(), suite: plan.hash, rubric: assignment.hash };
  const notes: string[] = [];
  try {
    const submission = await open();
    notes.push(...submission.notes);
    Object.assign(provenance, { submission: submission.hash, kind: submission.kind });
    const launcher = await start();
    Object.assign(provenance, { sandbox: launcher.isolation, compiler: await compilerVersion(launcher) });
    const findings = await assignment.game.examine({
      submission,
      assignment,
      scenarios,
      isWholeSuite: !isPartial,
      launcher,
      hints,
    });
    return gradedReport(subject, {
      ...findings,
      notes: [...notes, ...findings.notes],
      provenance: { ...provenance, ...findings.provenance },
    });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return ungradedReport(subject, error instanceof SubmissionError ? 'not-built' : 'error', messageOf(error), {
      notes,
      provenance,
    });
  }
}
