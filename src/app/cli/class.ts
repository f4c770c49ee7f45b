import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Presets, SingleBar } from 'cli-progress';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../../api/errors.ts';
import { visibleLine } from '../../api/visible.ts';
import { findName } from '../../api/words.ts';
import { parseTime } from '../../core/marking/late.ts';
import { checkedEncoding } from '../classroom/csv.ts';
import { SETTINGS_FILE } from '../classroom/ledger/settings.ts';
import { isSameFile } from '../classroom/remembered.ts';
import { describeResult, exitStatusOf, someOf } from '../classroom/result-text.ts';
import { type ClassFlags, runClass } from '../classroom/run-class.ts';
import { LAYOUTS } from '../classroom/student.ts';
import { assignmentOption, casesOption, dueOption, repeated, sandboxOption, wholeNumber } from './options.ts';
import { print } from './terminal.ts';
import { holdOptimiser, keepHeapSmall } from './tuning.ts';
import { warnOfUnusedKit } from './unused-kit.ts';

/** Optimising pays only in a class that takes longer. */
const USUAL_CLASS_SECONDS = 180;

export function addClassCommand(program: Command): void {
  program
    .command('class')
    .description('grade a whole class; the results remember their flags, and a rerun grades only what has changed')
    .argument(
      '[download]',
      "a platform's download, or a folder of submissions; without one, the results are brought up to date",
    )
    .option('--out <folder>', 'where the results go; by default under reports/')
    .option('--jobs <n>', 'submissions at once', wholeNumber(1), availableParallelism())
    .option('--marks <csv>', 'marks and decisions by staff; repeatable; by default marks.csv in the results', repeated)
    .option('--hints <folder>', 'a hint file for each student who needs one; by default hints/ in the results')
    .addOption(dueOption())
    .option('--gradebook <csv>', 'a sheet exported from Canvas, Moodle or Blackboard, to fill in')
    .option('--column <title>', "the sheet's column for this assignment")
    .option('--mark-column <mark=title>', 'a column of its own for a mark by hand; repeatable', markColumn)
    .option('--feedback', 'also write feedback.zip, to hand the reports back')
    .option('--against <folder|zip>', "earlier years' work, for similarity.csv; repeatable", repeated)
    .addOption(
      new Option('--layout <layout>', "how the download's files are named; found when not given").choices(LAYOUTS),
    )
    .option('--encoding <name>', 'of sheets and file names that are not Unicode; found when not given', checkedEncoding)
    .option('--forget <what>', 'drop a student, or a file or flag that the results remember; repeatable', repeated)
    .addOption(assignmentOption())
    .addOption(casesOption())
    .option('--filter <text>', 'only the scenarios whose name, title or rule holds this text')
    .addOption(sandboxOption())
    .action(gradeDownload);
}

function markColumn(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, mark, title] = /^\s*([^=]*[^=\s])\s*=\s*(.*\S)/.exec(value) ?? [];
  if (!mark || !title) throw new InvalidArgumentError('Give the mark and the title, as in "oral=Lab 6 oral".');
  if (findName(mark, Object.keys(earlier))) throw new InvalidArgumentError(`${mark} can have only one column.`);
  return { ...earlier, [mark]: title };
}

async function gradeDownload(path: string | undefined, flags: ClassFlags & { out?: string }): Promise<void> {
  const out = resultsFolder(path, flags.out);
  if (flags.due !== undefined) parseTime(flags.due);
  if (flags.gradebook && (flags.filter || flags.cases))
    throw new UsageError('--filter and --cases give a part of a grade, which must not go into the gradebook');
  const bar = new SingleBar(
    { clearOnComplete: true, linewrap: true, format: '{bar} {value}/{total} students, {eta_formatted} left' },
    Presets.shades_classic,
  );
  keepHeapSmall();
  const resumeOptimiser = holdOptimiser(USUAL_CLASS_SECONDS);
  const result = await runClass(path, out, flags, {
    onStart: (students) => bar.start(students, 0),
    onProgress: () => bar.increment(),
    // Comparing the sources and writing the tables is all our own work.
    onGraded: resumeOptimiser,
    onObjection({ text, isMistake }, names) {
      bar.stop();
      const holding = names.length > 0 ? `\n  Holds back ${visibleLine(someOf(names))}.` : '';
      process.stderr.write(`${isMistake ? 'error' : 'warning'}: ${visibleLine(text)}${holding}\n`);
    },
  }).finally(() => bar.stop());
  if (result.assignment.isBuiltIn && !flags.assignment) warnOfUnusedKit();
  print(describeResult(result).map(visibleLine).join('\n'));
  process.exitCode = exitStatusOf(result);
}

function resultsFolder(path: string | undefined, out: string | undefined): string {
  if (path === undefined) {
    if (out !== undefined && ['records', SETTINGS_FILE].some((name) => existsSync(join(out, name)))) return out;
    throw new UsageError('name a download, as in "grade class submissions.zip", or earlier results with --out');
  }
  if (!existsSync(path)) throw new UsageError(`${path}: no such file or folder`);
  if (/\.csv$/i.test(path))
    throw new UsageError(`${path} is a sheet, not a download; each marks file needs a --marks of its own`);
  const folder = out ?? join('reports', basename(resolve(path)).replace(/\.zip$/i, ''));
  if (isSameFile(folder, path)) throw new UsageError('--out must not be the folder of submissions itself');
  return folder;
}
