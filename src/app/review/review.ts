import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../api/errors.ts';
import type { Played, PlayRequest } from '../../api/played.ts';
import type { Submission } from '../../api/submission.ts';
import { openGradedWork } from '../classroom/graded-work.ts';
import { withLock } from '../classroom/ledger/lock.ts';
import {
  FEEDBACK,
  FEEDBACK_BY_MAIL,
  GRADEBOOK,
  GRADES,
  SIMILARITY,
  withdrawUploads,
} from '../classroom/ledger/outputs.ts';
import { readSettings } from '../classroom/ledger/settings.ts';
import { markingFolder } from '../classroom/marks/marking-folder.ts';
import type { Change, ItemChange } from './changes.ts';
import { classViewOf } from './class-view.ts';
import { LiveResults, type Moment } from './live-results.ts';
import { Player } from './play/player.ts';
import { saveHints } from './saving/hints.ts';
import { saveItem } from './saving/items.ts';
import { saveLineComment } from './saving/line-comments.ts';
import { saveMarks } from './saving/marks.ts';
import { type Signature, signatureOf } from './saving/signing.ts';
import { aboutOf, staffReportOf, studentIn, studentViewOf } from './student-view.ts';
import { Updater } from './updater.ts';
import type { ClassView, News, Progress, Saved } from './views.ts';

export interface ReviewOptions {
  marker: string;
  sandbox: boolean;
}

export const DOWNLOADS = [GRADEBOOK, FEEDBACK, FEEDBACK_BY_MAIL, GRADES, SIMILARITY];

/** One marker's sitting at one results folder. */
export class Review {
  readonly results: LiveResults;
  readonly marker: string;
  readonly #updater: Updater;
  readonly #player: Player;
  /** Without an update, since a run would grade a partial class whole. */
  #isPartial = false;

  constructor(folder: string, { marker, sandbox }: ReviewOptions) {
    this.results = new LiveResults(folder);
    this.marker = marker;
    const course = readSettings(folder, 'read-only').settings?.assignment?.folder;
    this.#player = new Player({ sandbox, secrets: [folder, ...(course ? [course] : [])] });
    this.#updater = new Updater({
      ...{ folder, sandbox },
      inputs: async () => (await this.results.now()).inputs,
      onCurrent: (inputs) => this.results.notePublished(inputs),
    });
  }

  /** Also notices what a spreadsheet or another marker has saved. */
  async news(known?: string): Promise<News> {
    const moment = await this.results.now();
    this.#isPartial = !moment.settings.isWhole;
    if (!this.#isPartial) this.#updater.follow(moment.inputs);
    const progress = this.#isPartial ? { state: 'partial' as const, output: '' } : this.#updater.progress;
    const files = DOWNLOADS.filter((name) => existsSync(join(moment.folder, name)));
    return {
      class: moment.version === known ? undefined : classViewOf(moment, this.marker),
      progress: { ...progress, files },
    };
  }

  async save(slug: string, about: string, change: Change): Promise<Saved> {
    const { result: undo, moment } = await this.#saving((before, signature) => {
      if (aboutOf(studentIn(before, slug).record) !== about)
        throw new UsageError('Other work of this student has been graded since the page showed it. Look at it first.');
      if (change.kind === 'line') return saveLineComment(before, slug, change, signature);
      if (change.kind === 'hints') return saveHints(before, slug, change, signature);
      return saveMarks(before, slug, change, signature);
    });
    return { student: studentViewOf(moment, slug, this.marker), class: classViewOf(moment, this.marker), undo };
  }

  async saveItem(change: ItemChange): Promise<{ id: string; class: ClassView }> {
    const { result: id, moment } = await this.#saving((before, signature) => saveItem(before, change, signature));
    return { id, class: classViewOf(moment, this.marker) };
  }

  askForFeedback(): void {
    if (this.#isPartial) throw new UsageError('These are the results of a partial run. Grade the whole class first.');
    this.#updater.runAgain({ withFeedback: true });
  }

  async workOf(slug: string): Promise<Submission | undefined> {
    const moment = await this.results.now();
    return openGradedWork(studentIn(moment, slug).record, moment.store, moment.plan.assignment);
  }

  async play(slug: string, request: PlayRequest): Promise<Played> {
    const moment = await this.results.now();
    const { record } = studentIn(moment, slug);
    const work = {
      key: aboutOf(record),
      open: () => openGradedWork(record, moment.store, moment.plan.assignment),
      use: record.inputs?.choice,
      report: staffReportOf(moment, slug),
    };
    return this.#player.play(work, moment.plan.assignment, request);
  }

  /** Waits for the tables to have the last change, and says whether they do. */
  async close(): Promise<Omit<Progress, 'files'> | undefined> {
    await this.#player.close();
    await this.results.use(async () => {});
    if (this.#isPartial) return undefined;
    await this.#updater.finish();
    return this.#updater.progress;
  }

  /** What was there to upload lacks the change, so it goes at once: before, in case we are killed, and after, in case a run has just written it. */
  #saving<Result>(
    write: (moment: Moment, signature: Signature) => Result,
  ): Promise<{ result: Result; moment: Moment }> {
    return this.results.use(async (now) => {
      const { folder } = await now();
      const withdraw = (): void => {
        const { settings } = readSettings(folder, 'read-only');
        if (settings) withdrawUploads(folder, settings);
      };
      try {
        const result = await withLock(markingFolder(folder), async () => {
          const before = await now();
          withdraw();
          const written = write(before, signatureOf(this.marker));
          withdraw();
          return written;
        });
        return { result, moment: await now() };
      } finally {
        if (!this.#isPartial) this.#updater.runAgain();
      }
    });
  }
}
