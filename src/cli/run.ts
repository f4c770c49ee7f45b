import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { writeWhole } from '../files.ts';
import { gradeWith } from '../judge/grade.ts';
import { makePlan } from '../judge/plan.ts';
import { redact } from '../judge/redact.ts';
import { exitStatusOf } from '../judge/report.ts';
import { type Format, RENDERERS } from '../report/index.ts';
import { casesOption, formatOption, type SubmissionOptions, takingSubmission, targetOf } from './options.ts';
import { coloursFor, print, warn, withStatus } from './terminal.ts';

interface RunOptions extends SubmissionOptions {
  filter?: string;
  format: Format;
  out?: string;
  hints?: string;
  verbose?: boolean;
  showHidden?: boolean;
}

export function addRunCommand(program: Command): void {
  takingSubmission(program.command('run', { isDefault: true }))
    .description('grade one submission (the default command)')
    .addOption(casesOption())
    .option('--filter <text>', 'only the scenarios whose name, title or rule holds this text')
    .addOption(formatOption(Object.keys(RENDERERS)))
    .option('--out <file>', 'write the report to a file')
    .option('--hints <file>', 'how to read a program that draws the game in its own way')
    .option('--verbose', 'show a failure in full for every fault')
    .option('--show-hidden', 'for staff: show hidden scenarios like any other')
    .action(run);
}

async function run(words: string[], options: RunOptions): Promise<void> {
  const { name, assignment, open, start } = await targetOf(words, options);
  const plan = await makePlan(assignment, options);
  const whole = await withStatus(`Grading ${name}…`, () => gradeWith(plan, name, open, start, options.hints));
  const report = options.showHidden ? whole : redact(whole);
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
