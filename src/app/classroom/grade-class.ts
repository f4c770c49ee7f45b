import { readFileSync } from 'node:fs';
import { isEqual, isNotNil, once } from 'es-toolkit';
import pLimit from 'p-limit';
import type { Launcher } from '../../api/launcher.ts';
import { hashOf } from '../../host/hash.ts';
import { packagePath, packageVersion } from '../../host/package.ts';
import type { LauncherOptions } from '../../host/process/launcher.ts';
import { letTimersRun } from './ledger/lock.ts';
import { type StudentRecord, UNKNOWN_HAND_IN } from './ledger/record.ts';
import type { Summary } from './ledger/summary.ts';
import type { Objection } from './objection.ts';
import { createPool, createPoolInThisThread } from './pool.ts';
import { publish } from './publish.ts';
import { type Grader, regrade } from './regrade.ts';
import { type Circumstances, chooseWork, standingOf } from './standing.ts';

export interface ClassRun extends Circumstances {
  /** By slug. */
  hints: Map<string, string>;
  jobs: number;
  compiler: string;
  launcher: LauncherOptions;
  /** A launcher with those options. */
  started: Launcher;
  sanitizersWork(): Promise<boolean>;
  onProgress(): void;
}

export interface Movement {
  student: string;
  from: number;
  to: number | null;
  because: string[];
}

export interface Graded {
  /** Slugs. */
  regraded: Set<string>;
  /** The slugs of those whose stored score no longer counts. */
  outdated: Set<string>;
  /** The names of those of whom nothing says whether they were late. */
  undated: string[];
  /** The names of those whose override was given under another maximum. */
  rescaled: string[];
  moved: Movement[];
  objections: Objection[];
}

/** Each result is on disk as soon as it is known, so the same call goes on after any interruption. */
export async function gradeClass(run: ClassRun): Promise<Graded> {
  const { plan, store } = run;
  const { assignment, ...portable } = plan;
  const pool = assignment.game.recorded
    ? createPoolInThisThread(plan, run.started)
    : createPool(
        { assignmentFolder: assignment.folder, rubric: assignment.hash, plan: portable, launcher: run.launcher },
        run.jobs,
      );
  const shared = {
    // A filter may match every scenario, and still leave out what only a whole run checks.
    cases: plan.isPartial ? `part ${plan.hash}` : plan.hash,
    rubric: assignment.hash,
    compiler: run.compiler,
    version: `${packageVersion()} ${hashOf(readFileSync(packagePath('dist', 'worker.js')))}`,
  };
  const grader = { assignment, store, pool, shared, sanitizersWork: once(run.sanitizersWork) };
  const graded: Graded = {
    regraded: new Set(),
    outdated: new Set(),
    undated: [],
    rescaled: [],
    moved: [],
    objections: [],
  };
  const limit = pLimit({ concurrency: run.jobs, rejectOnClear: true });
  // Only a failure to store a result gets here. The jobs in hand are allowed to finish; no more are begun.
  const stopping = (error: unknown): never => {
    limit.clearQueue();
    throw error;
  };
  const outcomes = await Promise.allSettled(
    store.records.map((record) => limit(() => settle(record, grader, run, graded).then(run.onProgress, stopping))),
  );
  await pool.close();
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
  return graded;
}

/** One student, from what staff have said to the page that is handed back. */
async function settle(record: StudentRecord, grader: Grader, run: ClassRun, graded: Graded): Promise<void> {
  await letTimersRun();
  const { slug } = record;
  const { assignment, store } = grader;
  const choice = await chooseWork(record, run);
  const { said, objections } = choice;
  const { report, outdated } = await regrade(record, choice.chosen, run.hints.get(slug), grader);
  if (outdated) objections.push({ text: `${record.name}: ${outdated}`, holds: [slug] });
  if (report) objections.push(...afterLoss(record));
  const { standing, lateness } = standingOf(record, choice, run);
  const before = record.published?.summary;
  publish(store, record, assignment, report, standing);

  graded.objections.push(...objections);
  if (report) graded.regraded.add(slug);
  // Canvas marks all late work.
  if (lateness.days === undefined && !lateness.doubt && !record.key.startsWith('canvas '))
    graded.undated.push(record.name);
  if (said.override && before?.override && before.maxScore !== record.published?.summary.maxScore)
    graded.rescaled.push(record.name);
  if (outdated) graded.outdated.add(slug);
  else graded.moved.push(...movementOf(record, before, report !== undefined));
}

/** With the record went the means to tell an old download from the newest. */
function afterLoss({ name, slug, shown, history }: StudentRecord): Objection[] {
  const [before, now] = history.slice(-2).map(({ score }) => score);
  if (shown !== UNKNOWN_HAND_IN || now === undefined || before === now) return [];
  const text = `${name} scored ${before} before their record was lost, and ${now} now. Run this again with the newest download.`;
  return [{ text, holds: [slug] }];
}

function movementOf(
  { name, published, history }: StudentRecord,
  before: Summary | undefined,
  isRegraded: boolean,
): Movement[] {
  const after = published?.summary;
  if (!before || !after || before.total === null || after.total === null || before.total === after.total) return [];
  const differs = (part: (summary: Summary) => unknown): boolean => !isEqual(part(before), part(after));
  const [earlier, latest] = [history.at(-2), history.at(-1)];
  const isRescored = isRegraded && earlier?.score !== latest?.score;
  const isWaived = differs(({ waived }) => waived);
  const isRemarked =
    differs(({ manual, override, adjustment }) => [
      Object.values(manual).filter(isNotNil),
      override?.reason,
      adjustment?.points,
    ]) ||
    (!isRescored && !isWaived && differs(({ score }) => score));
  const because = [
    ...(isRescored ? (latest?.because ?? []) : []),
    ...(isWaived ? ['waived rules'] : []),
    ...(isRemarked ? ['marks'] : differs(({ late }) => late) ? ['lateness'] : []),
  ];
  return [{ student: name, from: before.total, to: after.total, because }];
}
