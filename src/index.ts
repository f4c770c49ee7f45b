/** The library. docs/library.md has an example. */
import { loadAssignment } from './assignment/assignment.ts';
import { gradeWith } from './judge/grade.ts';
import { makePlan } from './judge/plan.ts';
import { redact } from './judge/redact.ts';
import type { Report } from './judge/report-fields.ts';
import { targetOf } from './judge/target.ts';
import { loadScenarios } from './scenario/suite.ts';
import type { Transcript } from './scenario/transcript.ts';
import { throwProblems } from './scenario/yaml-file.ts';

export { UsageError } from './errors.ts';
export * from './games/engines.ts';
export type { Cause, Check, Deduction, Evidence, Verdict } from './judge/findings.ts';
export type { Frame } from './scenario/transcript.ts';
export type { Report, Transcript };

/** As the flags of `grade run`. */
export interface GradeOptions {
  assignment?: string;
  cases?: string[];
  filter?: string;
  hints?: string;
  allow?: string[];
  sandbox?: boolean;
  showHidden?: boolean;
}

/** Grades a path, or a command that speaks the protocol. Only a `UsageError` rejects; all else is in the report. */
export async function gradeSubmission(submission: string | string[], options: GradeOptions = {}): Promise<Report> {
  const target = await targetOf(submission, { ...options, sandbox: options.sandbox ?? true });
  const report = await gradeWith(
    await makePlan(target.assignment, options),
    target.name,
    target.open,
    target.start,
    options.hints,
  );
  return options.showHidden ? report : redact(report);
}

/** What the reference does in a scenario file. */
export function replayScenario(path: string, options: { assignment?: string } = {}): Transcript {
  const { loaded, problems, unmet } = loadScenarios(
    [path],
    options.assignment ? loadAssignment(options.assignment) : undefined,
  );
  const [only] = loaded;
  throwProblems([...problems, ...unmet, ...(loaded.length > 1 ? [`${path}: a folder, not one scenario`] : [])]);
  if (!only) throw new Error('a scenario was neither loaded nor complained of');
  return only.assignment.game.replay(only.scenario.script, only.assignment.settings);
}
