// The steps from the flags to a written report, which one run and each round of a watch share.

import { existsSync } from 'node:fs';
import { UsageError } from '../../api/errors.ts';
import { count } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { redact } from '../../core/marking/redact.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { withWaivers } from '../../core/marking/waive.ts';
import { withMarks } from '../../core/marking/with-marks.ts';
import { writeWhole } from '../../host/files.ts';
import { gradeWith } from '../pipeline/grade.ts';
import { makePlan, type Plan } from '../pipeline/plan.ts';
import type { Target, TargetOptions } from '../pipeline/target.ts';
import { type Format, RENDERERS } from '../report/index.ts';
import { coloursFor, print, warn, withStatus } from './terminal.ts';

export interface RunOptions extends TargetOptions {
  filter?: string;
  format: Format;
  out?: string;
  hints?: string;
  use?: string;
  due?: string;
  submitted?: string;
  verbose?: boolean;
  showHidden?: boolean;
  showFix?: boolean;
  watch?: boolean;
}

export async function planFor(assignment: Assignment, options: RunOptions): Promise<Plan> {
  return {
    ...(await makePlan(assignment, options)),
    isForStaff: options.showFix,
    isHandedBack: options.format === 'gradescope',
  };
}

/** With only what these flags let the reader see. */
export async function reportOn(
  { name, open, start }: Omit<Target, 'assignment'>,
  plan: Plan,
  options: RunOptions,
): Promise<Report> {
  const { assignment } = plan;
  const daysLate = await lateness(options, assignment.graceMinutes);
  const whole = await withStatus(`Grading ${name}…`, (show) => {
    const onFailures = (games: number): void => show(`${count(games, 'game')} went wrong. Looking for the cause…`);
    return gradeWith({ ...plan, onFailures }, name, open, start, options.hints, options.use);
  });
  return withMarks(redact(withWaivers(whole, assignment), assignment, options), { daysLate }, assignment);
}

export function writeReport(report: Report, { format, out, verbose }: RunOptions): void {
  const text = RENDERERS[format](report, { colours: coloursFor(out ? false : undefined), verbose });
  if (!out) print(text);
  else if (report.status === 'error' && existsSync(out)) warn(`${out} was left as it was.`);
  else writeWhole(out, text);
}

async function lateness({ due, submitted }: RunOptions, graceMinutes: number): Promise<number> {
  if (!due && !submitted) return 0;
  if (!due || !submitted) throw new UsageError('--due and --submitted go together');
  const { daysLateBetween } = await import('../../core/marking/late.ts');
  return daysLateBetween(submitted, due, graceMinutes);
}
