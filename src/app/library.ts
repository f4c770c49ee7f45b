/** The library. docs/library.md has an example. */

import type { Transcript } from '../api/transcript.ts';
import { redact } from '../core/marking/redact.ts';
import type { Report } from '../core/marking/report-fields.ts';
import { withWaivers } from '../core/marking/waive.ts';
import { recordedGolden } from '../core/scenario/recorded-golden.ts';
import { throwProblems } from '../core/yaml-file.ts';
import { loadAssignment } from './games/assignments.ts';
import { loadScenarios } from './games/scenarios.ts';
import { gradeWith } from './pipeline/grade.ts';
import { makePlan } from './pipeline/plan.ts';
import { targetOf } from './pipeline/target.ts';

export * as maze from '../../reference/maze/index.ts';
export { UnknownVersion, UsageError } from '../api/errors.ts';
export type { Cause, Check, Deduction, Evidence, Verdict } from '../api/findings.ts';
export type { Fix, SourceLine } from '../api/source.ts';
export type { Frame } from '../api/transcript.ts';
export * as pacman from '../games/pacman/engine.ts';
export type { Report, Transcript };

/** As the flags of `grade run`. */
export interface GradeOptions {
  assignment?: string;
  cases?: string[];
  filter?: string;
  hints?: string;
  use?: string;
  allow?: string[];
  sandbox?: boolean;
  showHidden?: boolean;
  showFix?: boolean;
}

/** Grades a path, or a command that speaks the protocol. Only a `UsageError` rejects; all else is in the report. */
export async function gradeSubmission(submission: string | string[], options: GradeOptions = {}): Promise<Report> {
  const target = await targetOf(submission, { ...options, sandbox: options.sandbox ?? true });
  const plan = { ...(await makePlan(target.assignment, options)), isForStaff: options.showFix };
  const report = await gradeWith(plan, target.name, target.open, target.start, options.hints, options.use);
  return redact(withWaivers(report, plan.assignment), target.assignment, options);
}

/** What the reference does in a scenario file; for a plain program, what its golden holds. */
export function replayScenario(path: string, options: { assignment?: string } = {}): Transcript {
  const { loaded, problems, unmet } = loadScenarios(
    [path],
    options.assignment ? loadAssignment(options.assignment) : undefined,
  );
  const [only] = loaded;
  throwProblems([...problems, ...unmet, ...(loaded.length > 1 ? [`${path}: a folder, not one scenario`] : [])]);
  if (!only) throw new Error('a scenario was neither loaded nor complained of');
  const { scenario, assignment } = only;
  const { game, settings } = assignment;
  return game.recorded
    ? recordedGolden(scenario, game.recorded, assignment).transcript
    : game.replay(scenario.script, settings);
}
