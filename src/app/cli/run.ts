import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { UsageError } from '../../api/errors.ts';
import { redact } from '../../core/marking/redact.ts';
import { exitStatusOf } from '../../core/marking/report.ts';
import { withWaivers } from '../../core/marking/waive.ts';
import { withMarks } from '../../core/marking/with-marks.ts';
import { writeWhole } from '../../host/files.ts';
import { gapWarnings } from '../pipeline/gaps.ts';
import { gradeWith } from '../pipeline/grade.ts';
import { makePlan } from '../pipeline/plan.ts';
import type { TargetOptions } from '../pipeline/target.ts';
import { type Format, RENDERERS } from '../report/index.ts';
import { casesOption, dueOption, formatOption, namedTarget, takingSubmission } from './options.ts';
import { coloursFor, print, warn, withStatus } from './terminal.ts';

interface RunOptions extends TargetOptions {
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
}

export function addRunCommand(program: Command): void {
  takingSubmission(program.command('run', { isDefault: true }))
    .description('grade one submission (the default command)')
    .addOption(casesOption())
    .option('--filter <text>', 'only the scenarios whose name, title or rule holds this text')
    .addOption(formatOption(Object.keys(RENDERERS)))
    .option('--out <file>', 'write the report to a file')
    .option('--hints <file>', 'how to read a program that draws the game in its own way')
    .option('--use <path>', 'of several versions of the work, the file, folder or archive to grade')
    .addOption(dueOption())
    .option('--submitted <time>', 'with --due: when it was handed in')
    .option('--verbose', 'show a failure in full for every fault')
    .option('--show-hidden', 'for staff: show hidden scenarios like any other')
    .option('--show-fix', 'for staff: also show the edit that mends each cause')
    .action(run);
}

async function run(words: string[], options: RunOptions): Promise<void> {
  const { name, assignment, open, start } = await namedTarget(words, options);
  const days = await lateness(options, assignment.graceMinutes);
  const plan = {
    ...(await makePlan(assignment, options)),
    isForStaff: options.showFix,
    isHandedBack: options.format === 'gradescope',
  };
  gapWarnings(plan).forEach(warn);
  const whole = await withStatus(`Grading ${name}…`, () =>
    gradeWith(plan, name, open, start, options.hints, options.use),
  );
  const told = redact(withWaivers(whole, plan.assignment), assignment, options);
  const report = withMarks(told, { daysLate: days }, assignment);
  const text = RENDERERS[options.format](report, {
    colours: coloursFor(options.out ? false : undefined),
    verbose: options.verbose,
  });
  if (report.status === 'error' && (options.out || options.format !== 'text'))
    warn(`the grader failed: ${report.problem}`);
  if (!options.out) print(text);
  else if (report.status === 'error' && existsSync(options.out)) warn(`${options.out} was left as it was.`);
  else writeWhole(options.out, text);
  process.exitCode = exitStatusOf(report);
}

async function lateness({ due, submitted }: RunOptions, graceMinutes: number): Promise<number> {
  if (!due && !submitted) return 0;
  if (!due || !submitted) throw new UsageError('--due and --submitted go together');
  const { daysLateBetween } = await import('../../core/marking/late.ts');
  return daysLateBetween(submitted, due, graceMinutes);
}
