import { UsageError } from '../../api/errors.ts';
import type { Examination } from '../../api/examination.ts';
import type { Findings } from '../../api/findings.ts';
import type { Launcher } from '../../api/launcher.ts';
import type { Scenario } from '../../api/scenario.ts';
import type { Submission } from '../../api/submission.ts';
import type { Assignment } from '../../core/assignment.ts';
import { gradedReport, ungradedReport } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { readYaml } from '../../core/yaml-file.ts';
import { packageVersion } from '../../host/package.ts';
import { compilerVersion } from '../../kit/cpp/compiler.ts';
import { showCommand } from '../games/scenarios.ts';
import { scoreIfMended } from './if-mended.ts';
import { machineNotes } from './machine-notes.ts';
import type { Plan } from './plan.ts';
import { gradeOneVersion } from './versions.ts';

/** Always ends in a report, except for the user's own errors. `use` chooses among versions of the work. */
export async function gradeWith(
  plan: Plan,
  name: string,
  open: () => Promise<Submission>,
  start: () => Promise<Launcher>,
  hints?: string,
  use?: string,
): Promise<Report> {
  const { assignment, scenarios, isPartial } = plan;
  const subject = { assignment, submission: name, isPartial };
  const provenance: Findings['provenance'] = { version: packageVersion(), suite: plan.hash, rubric: assignment.hash };
  const examine = async (submission: Submission, launcher: Launcher): Promise<Report> => {
    const findings = await assignment.game.examine({
      ...examinationOf(submission, launcher, assignment, scenarios),
      suite: plan.suite,
      isWholeSuite: !isPartial,
      isHandedBack: plan.isHandedBack,
      onFailures: plan.onFailures,
      hints: hints === undefined ? undefined : { path: hints, read: (keys) => readYaml(hints, keys) },
    });
    return gradedReport(subject, {
      ...findings,
      notes: [...submission.notes, ...findings.notes],
      provenance: { ...provenance, ...findings.provenance },
    });
  };
  const failed = (error: unknown, notes: string[]): Report => {
    if (error instanceof UsageError) throw error;
    return ungradedReport(subject, error, { notes: [...notes, ...machineNotes(error)], provenance });
  };
  const gradeVersion = (submission: Submission, launcher: Launcher): Promise<Report> =>
    examine(submission, launcher).catch(async (error) => {
      const report = failed(error, submission.notes);
      if (!plan.isForStaff) return report;
      return { ...report, ifMended: await scoreIfMended(submission, error, (mended) => examine(mended, launcher)) };
    });
  const notes: string[] = [];
  try {
    const submission = await open();
    notes.push(...submission.notes);
    Object.assign(provenance, { submission: submission.hash, kind: submission.kind }, use !== undefined && { use });
    const launcher = await start();
    Object.assign(provenance, { sandbox: launcher.isolation, compiler: await compilerVersion(launcher) });
    return await gradeOneVersion(submission, assignment, use, (version) => gradeVersion(version, launcher));
  } catch (error) {
    return failed(error, notes);
  }
}

/** An examination on just the given scenarios. */
export function examinationOf(
  submission: Submission,
  launcher: Launcher,
  assignment: Assignment,
  scenarios: Scenario[],
): Examination {
  return {
    submission,
    launcher,
    assignment,
    scenarios,
    isWholeSuite: false,
    showCommand: (scenario) => showCommand(scenario, assignment),
  };
}
