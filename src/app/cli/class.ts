import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Presets, SingleBar } from 'cli-progress';
import type { Command } from 'commander';
import { ascending } from 'd3-array';
import { EXIT, GraderError, UsageError } from '../../api/errors.ts';
import { visibleLine } from '../../api/visible.ts';
import { count, listed } from '../../api/words.ts';
import { parseTime } from '../../core/marking/late.ts';
import { writeWhole } from '../../host/files.ts';
import { compilerVersion } from '../../kit/cpp/compiler.ts';
import { renderClassPage } from '../classroom/class-page.ts';
import { withDownload } from '../classroom/download.ts';
import { detectClassAssignment, gradeClass, type Movement } from '../classroom/grade-class.ts';
import { fillGradebook, readGradebook } from '../classroom/gradebook.ts';
import { blankMarks, readMarks } from '../classroom/marks.ts';
import { Store } from '../classroom/store.ts';
import type { Student } from '../classroom/student.ts';
import { gradesCsv, historyCsv, openItemsOf, type Row, rowsOf } from '../classroom/tables.ts';
import { statedAssignment } from '../games/assignments.ts';
import { startLauncher } from '../pipeline/launcher.ts';
import { makePlan } from '../pipeline/plan.ts';
import { assignmentOption, casesOption, dueOption, sandboxOption, wholeNumber } from './options.ts';
import { print, warn } from './terminal.ts';

interface ClassOptions {
  assignment?: string;
  cases?: string[];
  filter?: string;
  out?: string;
  jobs: number;
  sandbox: boolean;
  marks?: string;
  hints?: string;
  due?: string;
  gradebook?: string;
  column?: string;
}

export function addClassCommand(program: Command): void {
  program
    .command('class')
    .description('grade a whole class; the same command goes on after an interruption')
    .argument('<download>', 'a folder of submissions, or a zip from Canvas or Moodle')
    .option('--out <folder>', 'where the results go; by default under reports/')
    .option('--jobs <n>', 'submissions at once', wholeNumber(1), availableParallelism())
    .option('--marks <csv>', 'marks and decisions by staff; by default marks.csv in the results')
    .option('--hints <folder>', 'a hint file for each student who needs one; by default hints/ in the results')
    .addOption(dueOption())
    .option('--gradebook <csv>', 'a sheet exported from Canvas or Moodle, to fill in')
    .option('--column <title>', "the sheet's column for this assignment")
    .addOption(assignmentOption())
    .addOption(casesOption())
    .option('--filter <text>', 'only the scenarios whose name, title or rule holds this text')
    .addOption(sandboxOption())
    .action((path: string, options: ClassOptions) => {
      const out = options.out ?? join('reports', basename(resolve(path)).replace(/\.zip$/i, ''));
      if (resolve(out) === resolve(path)) throw new UsageError('--out must not be the folder of submissions itself');
      return withDownload(path, { except: [out] }, ({ students }) => runClass(path, out, students, options));
    });
}

async function runClass(path: string, out: string, students: Student[], options: ClassOptions): Promise<void> {
  // All that staff can get wrong is checked before the first student is graded.
  const due = options.due ? parseTime(options.due) : undefined;
  const gradebook = options.gradebook ? readGradebook(options.gradebook, options.column) : undefined;
  if (options.hints && !existsSync(options.hints)) throw new UsageError(`${options.hints}: no such folder`);
  const assignment = statedAssignment(options, [path]) ?? (await detectClassAssignment(students));
  const plan = await makePlan(assignment, options);
  if (gradebook && plan.isPartial)
    throw new UsageError('--filter and --cases give a part of a grade, which must not go into the gradebook');
  const store = new Store(out);
  const absent = store.recordsBeyond(students);
  const marksPath = options.marks ?? join(out, 'marks.csv');
  const launcher = { sandbox: options.sandbox, secrets: [assignment.folder, path, out, ...(options.cases ?? [])] };
  const started = await startLauncher(launcher);
  if (started.sandboxProblem) {
    throw new GraderError(
      `a class needs the sandbox, and ${started.sandboxProblem}. See "grade doctor", or accept the risk with --no-sandbox.`,
    );
  }
  if (!existsSync(marksPath) && !options.marks) writeWhole(marksPath, blankMarks(students, assignment));
  const { decisions, warnings } = readMarks(marksPath, [...students, ...absent], assignment, due);
  warnings.forEach(warn);

  const bar = new SingleBar(
    { clearOnComplete: true, linewrap: true, format: '{bar} {value}/{total} students, {eta_formatted} left' },
    Presets.shades_classic,
  );
  bar.start(students.length, 0);
  const run = {
    students,
    plan,
    store,
    decisions,
    launcher,
    jobs: options.jobs,
    hintsFolder: resolve(options.hints ?? join(out, 'hints')),
  };
  const { graded, moved } = await gradeClass({
    ...run,
    compiler: await compilerVersion(started),
    onProgress: () => bar.increment(),
  }).finally(() => bar.stop());

  const rows = rowsOf(store);
  writeWhole(join(out, 'grades.csv'), gradesCsv(rows, assignment));
  writeWhole(join(out, 'history.csv'), historyCsv(rows));
  writeWhole(join(out, 'index.html'), renderClassPage(rows, assignment));
  const failed = rows.filter(({ failure }) => failure).length;
  const lines = [
    `${count(students.length, 'student')}: ${graded} graded now, ${Math.max(0, students.length - graded - failed)} unchanged${failed > 0 ? `, ${failed} where the grader failed` : ''}.`,
    ...section(
      'Kept from an earlier download',
      absent.map(({ name }) => name),
    ),
    ...section('Moved', moved.sort((a, b) => ascending(a.student, b.student)).map(describeMovement)),
    ...section(
      'Waiting for a person',
      rows.flatMap((row) => openItemsOf(row).map(({ detail }) => `${row.name}: ${detail.replaceAll('\n', ' ')}`)),
    ),
  ];
  if (gradebook) {
    const { content, filled, remarks } = fillGradebook(gradebook, rows, assignment);
    writeWhole(join(out, 'gradebook.csv'), content);
    lines.push(
      '',
      `Filled in ${count(filled, 'grade')}: ${join(out, 'gradebook.csv')}`,
      ...remarks.map((remark) => `  ${remark}`),
    );
  }
  lines.push(
    '',
    `Open ${join(out, 'index.html')}. Grades are in ${join(out, 'grades.csv')}; enter marks in ${marksPath} and run this again.`,
  );
  print(lines.map(visibleLine).join('\n'));
  process.exitCode = exitStatusOf(rows);
}

function section(title: string, items: string[]): string[] {
  return items.length > 0 ? ['', `${title} (${items.length}):`, ...items.map((item) => `  ${item}`)] : [];
}

function describeMovement({ student, from, to, because }: Movement): string {
  return `${student}: ${from} -> ${to ?? 'no score'}, since the ${listed(because) || 'stored report'} changed`;
}

function exitStatusOf(rows: Row[]): number {
  const waiting = rows.filter((row) => openItemsOf(row).length > 0);
  if (waiting.some(({ failure }) => failure)) return EXIT.graderFailed;
  if (waiting.some(({ status }) => status === 'not-built')) return EXIT.fellShort;
  return waiting.length > 0 ? EXIT.needsPerson : EXIT.passed;
}
