import { join } from 'node:path';
import { pick } from 'es-toolkit';
import { GraderError, UsageError } from '../../api/errors.ts';
import type { Launcher } from '../../api/launcher.ts';
import type { Assignment } from '../../core/assignment.ts';
import { parseTime } from '../../core/marking/late.ts';
import type { LauncherOptions } from '../../host/process/launcher.ts';
import { compilerVersion } from '../../kit/cpp/compiler.ts';
import { sanitizerProblem } from '../../kit/cpp/sanitizers.ts';
import { withBuildSite } from '../../kit/cpp/site.ts';
import { gapWarnings } from '../pipeline/gaps.ts';
import { startLauncher } from '../pipeline/launcher.ts';
import { makePlan } from '../pipeline/plan.ts';
import { admit, type Run } from './admit.ts';
import { classAssignment } from './class-assignment.ts';
import { withDownload } from './download.ts';
import { writeFeedback } from './feedback/write.ts';
import { type Graded, gradeClass } from './grade-class.ts';
import type { FilledGradebook } from './gradebook.ts';
import type { Intake } from './intake.ts';
import { type Ledger, openLedger } from './ledger/ledger.ts';
import { withLock } from './ledger/lock.ts';
import { PARTIAL_FOLDER, refuseOverwriting, withdrawUploads } from './ledger/outputs.ts';
import { noSettings, readSettings, type Settings } from './ledger/settings.ts';
import type { Objection } from './objection.ts';
import { keepsCommentsPrivate, type RememberedFlags, withFlags } from './remembered.ts';
import { rosterOf } from './remembered-roster.ts';
import { writeSimilarity } from './similarity/write.ts';
import { hintsFolder, staffFilesStamp } from './staff-files.ts';
import { circumstancesOf } from './standing.ts';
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
  onGraded?(): void;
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
  /** These two are lines about their files. */
  feedback: string[];
  similarity: string[];
  /** Marks were saved after it had read them, so it left nothing to upload. */
  isOvertaken: boolean;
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
    settings.hasPrivateComments = keepsCommentsPrivate(settings, ledger.store.records);
    const given = [
      path,
      settings.gradebook,
      settings.hints,
      ...settings.marks,
      ...(settings.against ?? []),
      ...(flags.cases ?? []),
    ];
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
  const hints = hintsFolder(run.ledger.folder, run.settings);
  const own = { ...noSettings(), written: ledger.settings.written, marks: flags.marks ?? [] };
  return {
    ...run,
    ledger,
    isAside: true,
    settings: {
      ...own,
      hints,
      feedback: flags.feedback,
      ...pick(run.settings, ['due', 'encoding', 'layout', 'hasPrivateComments']),
    },
  };
}

async function complete(run: Run, out: string, flags: ClassFlags, observer: Observer): Promise<ClassResult> {
  const { ledger, plan, source, isAside } = run;
  const { store } = ledger;
  const { assignment } = plan;
  const due = run.settings.due ? parseTime(run.settings.due) : undefined;
  const roster = rosterOf(run.settings, flags.column, assignment);
  const secrets = [
    assignment.folder,
    out,
    ...(source ? [source.path] : []),
    ...(flags.cases ?? []),
    ...(run.settings.against ?? []),
  ];
  const launcher = { sandbox: flags.sandbox, secrets };
  const started = await sandboxedLauncher(launcher);
  const compiler = await compilerVersion(started);
  const { intake, said, settings, remarks, stamp } = await admit(run, due, roster, flags.forget ?? []);

  const names = new Map(store.records.map(({ slug, name }) => [slug, name]));
  const namesOf = (slugs: string[]): string[] => slugs.flatMap((slug) => names.get(slug) ?? []);
  const tell = (objection: Objection): void => observer.onObjection(objection, namesOf(objection.holds));
  said.objections.forEach(tell);
  observer.onStart(store.records.length);
  const isFirstRun = !ledger.lacksSettings && ledger.settings.written.length === 0;
  const graded = await gradeClass({
    ...circumstancesOf(said, { plan, store, due, isFirstRun }),
    ...{ hints: said.hints, launcher, started, compiler },
    jobs: flags.jobs,
    sanitizersWork: async () => !(await withBuildSite(started, assignment.limits.build, sanitizerProblem)),
    onProgress: observer.onProgress,
  });
  observer.onGraded?.();
  graded.objections.forEach(tell);

  const objections = [...said.objections, ...graded.objections];
  const rows = rowsOf(store.records, objections, graded.outdated);
  const whole = { ledger, settings, assignment, rows, authors: said.authors };
  const similarity = await writeSimilarity(whole);
  const feedback = settings.feedback ? await writeFeedback(whole) : [];
  const written = writeTables(ledger, settings, rows, assignment, roster && { roster, authors: said.authors });
  // Looked at after they are written: a marker who saves any later than this withdraws them too.
  const isOvertaken = !isAside && stamp !== staffFilesStamp(ledger.folder, settings);
  if (isOvertaken) withdrawUploads(ledger.folder, readSettings(ledger.folder).settings ?? settings);
  return {
    ...{ feedback: isOvertaken ? [] : feedback, similarity, isOvertaken },
    ...{ ...graded, ...intake, ledger, isAside, settings, assignment, rows, objections },
    download: source?.download,
    gradebook: isOvertaken ? undefined : written.gradebook,
    remarks: [...gapWarnings(plan), ...remarks, ...written.remarks],
  };
}

async function sandboxedLauncher(options: LauncherOptions): Promise<Launcher> {
  const launcher = await startLauncher(options);
  if (!launcher.sandboxProblem) return launcher;
  throw new GraderError(
    `a class needs the sandbox, and ${launcher.sandboxProblem}. See "grade doctor", or accept the risk with --no-sandbox.`,
  );
}
