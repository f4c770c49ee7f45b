import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { group } from 'd3-array';
import { maxBy } from 'es-toolkit';
import pLimit from 'p-limit';
import { messageOf, SubmissionError } from '../../api/errors.ts';
import type { Assignment } from '../../core/assignment.ts';
import { ungradedReport } from '../../core/marking/report.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import type { Decisions } from '../../core/marking/with-marks.ts';
import { hashOf } from '../../host/hash.ts';
import { packagePath, packageVersion } from '../../host/package.ts';
import type { LauncherOptions } from '../../host/process/launcher.ts';
import { DEFAULT_LIMITS } from '../../host/process/limits.ts';
import { createAllowance } from '../../host/submission/allowance.ts';
import { fromFiles } from '../../host/submission/open.ts';
import { detectGame, loadAssignment } from '../games/assignments.ts';
import type { Plan } from '../pipeline/plan.ts';
import { createPool, type Pool } from './pool.ts';
import { publish } from './publish.ts';
import type { Inputs, Store, StudentRecord } from './store.ts';
import type { Student } from './student.ts';

export interface ClassRun {
  students: Student[];
  plan: Plan;
  store: Store;
  decisions: Map<string, Decisions>;
  jobs: number;
  compiler: string;
  launcher: LauncherOptions;
  hintsFolder: string;
  onProgress(): void;
}

export interface Movement {
  student: string;
  from: number | null;
  to: number | null;
  because: string[];
}

const SAMPLED_FOR_DETECTION = 9;

/** Each result is on disk as soon as it is known, so the same call goes on after any interruption. */
export async function gradeClass(run: ClassRun): Promise<{ graded: number; moved: Movement[] }> {
  const { plan, store, decisions } = run;
  const { assignment, ...portable } = plan;
  const pool = createPool({ assignmentFolder: assignment.folder, plan: portable, launcher: run.launcher }, run.jobs);
  const shared = {
    cases: plan.hash,
    rubric: assignment.hash,
    compiler: run.compiler,
    version: `${packageVersion()} ${hashOf(readFileSync(packagePath('dist', 'worker.js')))}`,
  };
  const absent = store.recordsBeyond(run.students);
  const records = run.students.map((student) => store.recordOf(student));
  const limit = pLimit({ concurrency: run.jobs, rejectOnClear: true });
  const moved: Movement[] = [];
  let graded = 0;
  const work = async (student: Student, record: StudentRecord): Promise<void> => {
    const before = record.published?.summary.total;
    const report = await regrade(student, record, shared, pool, run);
    publish(store, record, decisions.get(student.key) ?? {}, assignment, report);
    const after = record.published?.summary.total ?? null;
    if (before !== undefined && before !== null && before !== after) {
      moved.push({
        student: student.name,
        from: before,
        to: after,
        because: (report && record.history.at(-1)?.because) || ['marks'],
      });
    }
    graded += Number(report !== undefined);
    run.onProgress();
  };
  // Only a failure to store a result gets here. The jobs in hand are allowed to finish; no more are begun.
  const stopping = (error: unknown): never => {
    limit.clearQueue();
    throw error;
  };
  const outcomes = await Promise.allSettled(
    run.students.map((student, index) => limit(() => work(student, records[index] as StudentRecord).catch(stopping))),
  );
  await pool.close();
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
  for (const record of absent) publish(store, record, decisions.get(record.key) ?? {}, assignment);
  return { graded, moved };
}

/** The assignment that most of a few submissions look like. */
export async function detectClassAssignment(students: Student[]): Promise<Assignment> {
  const stride = Math.ceil(students.length / SAMPLED_FOR_DETECTION);
  const votes: string[] = [];
  for (const student of students.filter((_, index) => index % stride === 0)) {
    const opening = student
      .load(DEFAULT_LIMITS.unpack, [])
      .then(({ files }) => fromFiles(student.name, files, createAllowance(student.name, DEFAULT_LIMITS.unpack)));
    // One that cannot be opened has no vote; its cause is reported when it is graded.
    votes.push(
      ...(await opening.then(
        (submission) => [detectGame(submission)],
        () => [],
      )),
    );
  }
  const winner = maxBy([...group(votes, (vote) => vote).values()], (alike) => alike.length)?.[0];
  return loadAssignment(winner ?? detectGame(undefined));
}

/** The new report, or nothing if the stored one still holds or the grader failed. */
async function regrade(
  student: Student,
  record: StudentRecord,
  shared: Omit<Inputs, 'submission' | 'hints'>,
  pool: Pool,
  { plan, store, hintsFolder }: ClassRun,
): Promise<Report | undefined> {
  const { assignment } = plan;
  const hints = [record.slug, student.name, student.id]
    .flatMap((stem) => (stem && !stem.includes('/') ? [`${stem}.yaml`, `${stem}.yml`] : []))
    .map((name) => join(hintsFolder, name))
    .find(existsSync);
  let inputs: Inputs;
  let report: Report;
  try {
    const loaded = await student.load(assignment.limits.unpack, assignment.game.expectedFiles ?? []).catch((error) => {
      if (error instanceof SubmissionError) return error;
      throw error;
    });
    const contents =
      loaded instanceof Error ? [loaded.message] : loaded.files.flatMap(({ path, bytes }) => [path, bytes]);
    inputs = { submission: hashOf(...contents), hints: hints ? hashOf(readFileSync(hints)) : '', ...shared };
    record.failure = undefined;
    if (JSON.stringify(inputs) === JSON.stringify(record.inputs) && store.hasReport(record)) return undefined;
    report =
      loaded instanceof Error
        ? ungradedReport({ assignment, submission: student.name, isPartial: false }, loaded)
        : await pool.grade({ name: student.name, ...loaded, hints });
    if (report.status === 'error') throw new Error(report.problem ?? '');
  } catch (error) {
    record.failure = messageOf(error);
    return undefined;
  }
  const because = record.inputs
    ? Object.keys(inputs).filter((name) => inputs[name as keyof Inputs] !== record.inputs?.[name as keyof Inputs])
    : [];
  store.saveReport(record, inputs, report);
  record.history.push({ at: new Date().toISOString(), score: report.score, status: report.status, because });
  record.inputs = inputs;
  return report;
}
