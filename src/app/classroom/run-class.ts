import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pick, uniq } from 'es-toolkit';
import { GraderError, UsageError } from '../../api/errors.ts';
import { shellWord } from '../../api/words.ts';
import type { Assignment } from '../../core/assignment.ts';
import { parseTime } from '../../core/marking/late.ts';
import { writeWhole } from '../../host/files.ts';
import { compilerVersion } from '../../kit/cpp/compiler.ts';
import { sanitizerProblem } from '../../kit/cpp/sanitizers.ts';
import { withBuildSite } from '../../kit/cpp/site.ts';
import { startLauncher } from '../pipeline/launcher.ts';
import { makePlan, type Plan } from '../pipeline/plan.ts';
import { classAssignment, identityOf } from './class-assignment.ts';
import { withDownload } from './download.ts';
import { type Graded, gradeClass } from './grade-class.ts';
import type { FilledGradebook } from './gradebook.ts';
import { forgetWorksheets } from './hand-in-doubts.ts';
import { type Intake, takeIn } from './intake.ts';
import { type Ledger, openLedger } from './ledger/ledger.ts';
import { withLock } from './ledger/lock.ts';
import { PARTIAL_FOLDER, refuseOverwriting, withdrawGradebook } from './ledger/outputs.ts';
import type { StudentRecord } from './ledger/record.ts';
import { noSettings, pathFrom, type Settings, writeSettings } from './ledger/settings.ts';
import { blankMarks } from './marks/columns.ts';
import { Directory } from './marks/directory.ts';
import type { Objection } from './objection.ts';
import { doubtsAboutRelatives } from './relatives.ts';
import {
  forgettable,
  isSameFile,
  keepMarks,
  marksPaths,
  ownMarksPath,
  type RememberedFlags,
  unreadMarksIn,
  withFlags,
} from './remembered.ts';
import { rosterOf } from './remembered-roster.ts';
import { readStaffWords, refuseVanishedMarks } from './staff-words.ts';
import type { Download } from './student.ts';
import { type Row, rowsOf } from './tables.ts';
import { writeTables } from './write-tables.ts';

export interface ClassFlags extends RememberedFlags {
  assignment?: string;
  cases?: string[];
  filter?: string;
  jobs: number;
  sandbox: boolean;
}

export interface Observer {
  /** As soon as it is known, since grading a class takes a while. */
  onObjection(objection: Objection, names: string[]): void;
  onStart(students: number): void;
  onProgress(): void;
}

export interface ClassResult extends Graded, Intake {
  /** Where the results are. */
  ledger: Ledger;
  /** A partial run beside whole results, which it left alone. */
  isAside: boolean;
  settings: Settings;
  assignment: Assignment;
  download: Download | undefined;
  rows: Row[];
  gradebook: FilledGradebook | undefined;
  remarks: string[];
}

interface Run {
  ledger: Ledger;
  settings: Settings;
  plan: Plan;
  isAside: boolean;
  forgetting: string[];
  source: { path: string; download: Download } | undefined;
}

/** Takes in a download, if there is one, and brings every grade in the results up to date. */
export function runClass(
  path: string | undefined,
  out: string,
  flags: ClassFlags,
  observer: Observer,
): Promise<ClassResult> {
  return withLock(out, async () => {
    const ledger = openLedger(out);
    const { settings, forgetting } = withFlags(out, ledger.settings, flags);
    const given = [path, settings.gradebook, settings.hints, ...settings.marks, ...(flags.cases ?? [])];
    const inputs = given.filter((input) => input !== undefined);
    refuseOverwriting(ledger, inputs);
    const start = async (source: Run['source']): Promise<ClassResult> => {
      const assignment = await classAssignment(ledger, flags, path ? [path] : [], source?.download.students ?? []);
      refuseOverwriting(ledger, [assignment.folder]);
      const plan = await makePlan(assignment, flags);
      const run = { ledger, settings, plan, isAside: false, forgetting, source };
      return complete(plan.isPartial && ledger.settings.isWhole ? aside(run, flags) : run, out, flags, observer);
    };
    if (path === undefined) return start(undefined);
    const except = [out, ...inputs.filter((input) => input !== path)];
    const reading = { except, ...pick(settings, ['layout', 'encoding']) };
    return withDownload(path, reading, (download) => start({ path, download }));
  });
}

/** A partial run never replaces a whole one. It gets a folder of its own, and leaves nothing for later runs to remember. */
function aside(run: Run, flags: ClassFlags): Run {
  if (!run.source || flags.forget)
    throw new UsageError('--filter and --cases need a download, and change nothing in the results of a whole run');
  const ledger = openLedger(join(run.ledger.folder, PARTIAL_FOLDER));
  const hints = run.settings.hints ?? join(run.ledger.folder, 'hints');
  const own = { ...noSettings(), written: ledger.settings.written, marks: flags.marks ?? [] };
  return {
    ...run,
    ledger,
    isAside: true,
    settings: { ...own, hints, ...pick(run.settings, ['due', 'encoding', 'layout']) },
  };
}

async function complete(run: Run, out: string, flags: ClassFlags, observer: Observer): Promise<ClassResult> {
  const { ledger, plan, source, isAside } = run;
  const { folder, store } = ledger;
  const { assignment } = plan;
  const due = run.settings.due ? parseTime(run.settings.due) : undefined;
  const roster = rosterOf(run.settings, flags.column);
  const secrets = [assignment.folder, out, ...(source ? [source.path] : []), ...(flags.cases ?? [])];
  const launcher = { sandbox: flags.sandbox, secrets };
  const forgotten = run.forgetting.map((word) => studentNamed(word, store.records));

  const remarks = withdrawGradebook(folder, run.settings.written);
  const unfinished = run.settings.unfinished.filter((path) => !source || !isSameFile(path, source.path));
  const begun = [...unfinished, ...(source ? [source.path] : [])];
  if (!isAside && ledger.settings.written.length > 0) writeSettings(folder, { ...ledger.settings, unfinished: begun });
  const started = await startLauncher(launcher);
  if (started.sandboxProblem) {
    throw new GraderError(
      `a class needs the sandbox, and ${started.sandboxProblem}. See "grade doctor", or accept the risk with --no-sandbox.`,
    );
  }
  const compiler = await compilerVersion(started);
  for (const record of forgotten) store.forget(record);
  if (flags.forget?.includes('gradebook')) store.records.forEach(forgetWorksheets);
  const intake = await takeIn(source?.download.students ?? [], pathFrom(folder, source?.path ?? ''), store, assignment);
  const said = readStaffWords(ledger, run.settings, assignment, due, roster);
  if (!isAside) refuseVanishedMarks(ledger, run.settings, said, flags.forget);

  const settings: Settings = {
    ...run.settings,
    assignment: identityOf(assignment),
    isWhole: !plan.isPartial,
    unfinished,
    column: roster && roster.platform !== 'moodle' ? roster.title : run.settings.column,
  };
  writeSettings(folder, { ...settings, unfinished: begun });
  store.beginIntake();
  writeSettings(folder, settings);
  if (!isAside && !marksPaths(folder, settings).some(existsSync))
    writeWhole(ownMarksPath(folder), blankMarks(store.records, assignment));
  if (!isAside) keepMarks(folder, settings);

  const names = new Map(store.records.map(({ slug, name }) => [slug, name]));
  const tell = (objection: Objection): void =>
    observer.onObjection(
      objection,
      objection.holds.flatMap((slug) => names.get(slug) ?? []),
    );
  said.objections.push(...unfinished.map((path) => notTakenIn(path, [...names.keys()])));
  said.objections.forEach(tell);
  observer.onStart(store.records.length);
  const held = new Set(said.objections.flatMap(({ holds }) => holds));
  const graded = await gradeClass({
    ...said,
    plan,
    store,
    due,
    held,
    relatives: doubtsAboutRelatives(store.records, said.authors),
    isFirstRun: !ledger.lacksSettings && ledger.settings.written.length === 0,
    launcher,
    compiler,
    jobs: flags.jobs,
    sanitizersWork: async () => !(await withBuildSite(started, assignment.limits.build, sanitizerProblem)),
    onProgress: observer.onProgress,
  });
  graded.objections.forEach(tell);

  const objections = [...said.objections, ...graded.objections];
  const rows = rowsOf(store.records, objections, graded.outdated);
  const written = writeTables(ledger, settings, rows, assignment, roster && { roster, authors: said.authors });
  return {
    ...graded,
    ...intake,
    ...{ ledger, isAside, settings, assignment, rows, objections },
    download: source?.download,
    gradebook: written.gradebook,
    remarks: uniq([...remarks, ...written.remarks, ...unreadMarksIn(folder, settings)]),
  };
}

function notTakenIn(path: string, everyone: string[]): Objection {
  const advice = `Give it again, or drop it with --forget ${shellWord(path)}`;
  return {
    text: `a run on ${path} ended before that had been taken in, and it may hold newer work. ${advice}`,
    holds: everyone,
  };
}

function studentNamed(word: string, records: StudentRecord[]): StudentRecord {
  const found = new Directory(
    records.map((own) => ({ ...own, members: own.members?.length === 1 ? own.members : [] })),
  ).find(word, '');
  const record = records.find(({ slug }) => 'slug' in found && slug === found.slug);
  if (record) return record;
  throw new UsageError(`--forget: ${'why' in found && found.why}\nIt takes ${forgettable()}.`);
}
