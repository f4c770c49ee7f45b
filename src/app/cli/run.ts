import type { Command } from 'commander';
import { exitStatusOf } from '../../core/marking/report.ts';
import { gapWarnings } from '../pipeline/gaps.ts';
import { RENDERERS } from '../report/index.ts';
import { planFor, type RunOptions, reportOn, writeReport } from './one-report.ts';
import { casesOption, dueOption, formatOption, namedTarget, takingSubmission } from './options.ts';
import { warn } from './terminal.ts';
import { holdOptimiser } from './tuning.ts';

/** A run that outlasts this has thousands of scenarios, or much to diagnose. */
const USUAL_RUN_SECONDS = 3;

export function addRunCommand(program: Command): void {
  takingSubmission(program.command('run', { isDefault: true }))
    .description('grade one submission (the default command)')
    .option('--watch', 'grade again on each save, and say what it fixed or broke')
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
    .option('--show-fix', 'for staff: also show the edit that fixes each cause')
    .action(run);
}

async function run(words: string[], options: RunOptions): Promise<void> {
  // Loaded only now, so that a single run does not pay for it.
  if (options.watch) return (await import('./watch.ts')).watch(words, options);
  holdOptimiser(USUAL_RUN_SECONDS);
  const target = await namedTarget(words, options);
  const plan = await planFor(target.assignment, options);
  gapWarnings(plan).forEach(warn);
  const report = await reportOn(target, plan, options);
  if (report.status === 'error' && (options.out || options.format !== 'text'))
    warn(`the grader failed: ${report.problem}`);
  writeReport(report, options);
  process.exitCode = exitStatusOf(report);
}
