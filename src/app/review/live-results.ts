import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { UsageError } from '../../api/errors.ts';
import { shellWord } from '../../api/words.ts';
import { ASSIGNMENT_FILE } from '../../core/assignment.ts';
import { parseTime } from '../../core/marking/late.ts';
import { hashOf } from '../../host/hash.ts';
import { classAssignment } from '../classroom/class-assignment.ts';
import { letTimersRun } from '../classroom/ledger/lock.ts';
import type { StudentRecord } from '../classroom/ledger/record.ts';
import { readSettings, type Settings } from '../classroom/ledger/settings.ts';
import { Store } from '../classroom/ledger/store.ts';
import type { Summary } from '../classroom/ledger/summary.ts';
import type { Objection } from '../classroom/objection.ts';
import { HELD, markedReport, publishedHash, type Standing, summaryWith } from '../classroom/publish.ts';
import { rosterOf } from '../classroom/remembered-roster.ts';
import type { Roster } from '../classroom/roster.ts';
import { staffFilesStamp } from '../classroom/staff-files.ts';
import { readStaffWords, type StaffWords } from '../classroom/staff-words.ts';
import { type Circumstances, chooseWork, circumstancesOf, standingOf } from '../classroom/standing.ts';
import { type Row, rowsOf } from '../classroom/tables.ts';
import { makePlan, type Plan } from '../pipeline/plan.ts';

/** The class as the next run will find it, with marks that no run has seen yet. */
export interface Moment {
  version: string;
  /** Of all that staff edit. When it changes, the pages and tables are behind. */
  inputs: string;
  folder: string;
  store: Store;
  settings: Settings;
  plan: Plan;
  due: Circumstances['due'];
  said: StaffWords;
  objections: Objection[];
  /** By slug. */
  students: Map<string, Placed>;
}

export interface Placed {
  record: StudentRecord;
  standing: Standing;
  row: Row;
  isRegrading: boolean;
}

const HELD_BY_RUN = 'The last run held this grade back. What it printed is under Hand back.';

/** Reads a results folder while class runs and other markers write in it. It writes no grade itself. */
export class LiveResults {
  readonly #folder: string;
  readonly #store: Store;
  readonly #inTurn = pLimit(1);
  readonly #summaries = new Map<string, { hash: string; summary: Summary }>();
  #course: { stamp: string; plan: Plan; roster: Roster | undefined } | undefined;
  #moment: Moment | undefined;
  /** The `inputs` that the last run to end had begun with. */
  #published: string | undefined;

  constructor(folder: string) {
    this.#folder = folder;
    this.#store = new Store(folder, 'read-only');
  }

  /** No two calls overlap, so a change is saved against the files that it was worked out from. */
  use<Result>(work: (now: () => Promise<Moment>) => Promise<Result>): Promise<Result> {
    return this.#inTurn(() => work(() => this.#read()));
  }

  now(): Promise<Moment> {
    return this.use((now) => now());
  }

  notePublished(inputs: string): void {
    this.#published = inputs;
  }

  async #read(): Promise<Moment> {
    const [folder, store] = [this.#folder, this.#store];
    const settings = this.#settings();
    const course = settings.assignment?.folder && join(settings.assignment.folder, ASSIGNMENT_FILE);
    const { assignment, gradebook, column, markColumns, encoding } = settings;
    const courseStamp = JSON.stringify([
      assignment,
      gradebook,
      column,
      markColumns,
      encoding,
      [course, gradebook].map(writtenAt),
    ]);
    const inputs = hashOf(staffFilesStamp(folder, settings), JSON.stringify([course, gradebook].map(writtenAt)));
    const isPublished = inputs === this.#published;
    const version = hashOf(inputs, courseStamp, `${isPublished} ${writtenAt(join(folder, 'records'))} ${settings.due}`);
    if (this.#moment?.version === version) return this.#moment;

    store.reload();
    if (this.#course?.stamp !== courseStamp || this.#isOfOtherCases(this.#course.plan)) {
      const plan = await makePlan(await classAssignment({ folder, store, settings, lacksSettings: false }, {}, [], []));
      this.#course = { stamp: courseStamp, plan, roster: rosterOf(settings, undefined, plan.assignment) };
    }
    const { plan, roster } = this.#course;
    const due = settings.due ? parseTime(settings.due) : undefined;
    const said = readStaffWords({ folder, store }, settings, plan.assignment, due, roster);
    const run = circumstancesOf(said, { plan, store, due, isFirstRun: settings.written.length === 0 });
    const objections = [...said.objections];
    const placed = [];
    for (const record of store.records.filter(({ published }) => published))
      placed.push(await this.#place(record, run, said.hints.get(record.slug), isPublished, objections));
    const rows = new Map(
      rowsOf(
        placed.map(({ shown }) => shown),
        objections,
        new Set(),
      ).map((row) => [row.slug, row]),
    );
    const students = new Map(
      placed.map(({ shown: { slug }, ...own }) => [slug, { ...own, row: rows.get(slug) as Row }]),
    );
    this.#moment = { version, inputs, folder, store, settings, plan, due, said, objections, students };
    return this.#moment;
  }

  #settings(): Settings {
    const { settings } = readSettings(this.#folder, 'read-only');
    if (settings) return settings;
    throw new UsageError(
      `${this.#folder} does not say how it was graded. Run "grade class" once with its download, its flags and --out ${shellWord(this.#folder)}.`,
    );
  }

  /** A run has graded with scenarios that were edited since the plan was made. */
  #isOfOtherCases({ hash }: Plan): boolean {
    return Boolean(this.#moment?.settings.isWhole) && this.#store.records.every(({ inputs }) => inputs?.cases !== hash);
  }

  async #place(
    record: StudentRecord,
    run: Circumstances,
    hints: string | undefined,
    isPublished: boolean,
    objections: Objection[],
  ): Promise<Omit<Placed, 'row'> & { shown: StudentRecord }> {
    const { slug, inputs, published } = record;
    const { assignment } = run.plan;
    const choice = await chooseWork(record, run);
    const { standing } = standingOf(record, choice, run);
    objections.push(...choice.objections);
    // Only a run can tell that a stored grade no longer counts.
    if (isPublished && !standing.isHeld && published?.summary.questions?.some(({ kind }) => kind === HELD)) {
      standing.isHeld = true;
      objections.push({ text: HELD_BY_RUN, holds: [slug] });
    }
    const hash = publishedHash(record, assignment, standing);
    let known = [published, this.#summaries.get(slug)].find((own) => own?.hash === hash);
    if (!known) {
      await letTimersRun();
      const report = markedReport(record, this.#store.readReport(record), assignment, standing);
      known = { hash, summary: summaryWith(report, standing) };
      this.#summaries.set(slug, known);
    }
    const wanted = [choice.chosen.hash, choice.chosen.version, hints ? hashOf(readFileSync(hints)) : ''];
    const graded = [inputs?.submission, inputs?.choice, inputs?.hints];
    return {
      record,
      standing,
      shown: { ...record, published: published && { ...published, summary: known.summary } },
      isRegrading: !isPublished && wanted.some((part, at) => part !== graded[at]),
    };
  }
}

function writtenAt(path: string | undefined): string {
  return String(path && statSync(path, { bigint: true, throwIfNoEntry: false })?.mtimeNs);
}
