// The loop of a watch: when to grade, and whether a result is still the latest by the time it is known.

import { setTimeout } from 'node:timers/promises';
import { compact, uniq } from 'es-toolkit';
import type { Submission } from '../../api/submission.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { type Content, changedContents } from './contents.ts';
import type { Course, Setup } from './course.ts';
import { OUR_OUTPUT, type Stamps } from './places.ts';
import { isTorn, PATIENCE_MS, patienceFor, rewrittenSince, type Snapshot, supersedes } from './readings.ts';
import { Saves } from './saves.ts';
import { removeCopyOf } from './script-copy.ts';
import type { OpenedWork, Work } from './work.ts';

/** An error is what would have ended a single run. */
export type Outcome = { report: Report; openingNotes: string[] } | { report?: undefined; error: unknown };

export interface Round {
  /** What was saved, by name. */
  saved: string[];
  /** Nothing if no byte that is graded changed. */
  outcome?: Outcome;
  /** No code was saved, so there is something to say only if the result is new. */
  isIncidental?: boolean;
}

export interface Watch {
  work: Work;
  course: Course;
  /** The absolute path to which reports are written. */
  out?: string;
  grade(setup: Setup, open: () => Promise<Submission>): Promise<Report>;
  answer(round: Round): void;
}

interface Reading extends Snapshot {
  work: OpenedWork;
}

interface Answered extends Snapshot {
  hasFailed: boolean;
}

/** Code that is written without pause must not keep the watch reading. */
const MOST_READINGS = 3;
/** Up to this age a round is about to end, and a second beside it would only slow both. */
const SHORT_ROUND_MS = 1000;

export class Rounds {
  readonly #watch: Watch;
  readonly #saves: Saves;
  #answered: Answered | undefined;
  /** The reading before the one in hand. It may hold files that are newer than the last answer. */
  #previous: Snapshot | undefined;
  /** A round cannot be stopped, so one that a save has overtaken runs on, unheard. Never more than one does. */
  #overtaken: Promise<Outcome> | undefined;

  constructor(watch: Watch) {
    this.#watch = watch;
    this.#saves = new Saves(() => [...watch.work.places(), ...watch.course.places], watch.out);
  }

  /** Never ends, unless the first load or `answer` throws. */
  async run(): Promise<void> {
    try {
      let reading: Reading | undefined = await this.#read(this.#saves.look());
      while (reading) {
        const next: Reading | undefined = await this.#respondTo(reading);
        removeCopyOf(reading.work.submission);
        this.#previous = reading;
        reading = next ?? (await this.#after(reading, Infinity));
      }
    } finally {
      await this.#saves.close();
    }
  }

  /** Grades if there is cause to. Gives the reading of a save that took this one's place. */
  async #respondTo(now: Reading): Promise<Reading | undefined> {
    const last = this.#answered;
    if (!last) return this.#grade(now, { saved: [] });
    const changed = changedContents(last.contents, now.contents);
    const meant = changed.filter(({ isIncidental }) => !isIncidental);
    const rewritten = rewrittenSince(last.stamps, now);
    if (meant.length > 0) return this.#grade(now, { saved: labelsOf(meant) });
    if (rewritten.length > 0 && (last.hasFailed || changed.length > 0))
      return this.#grade(now, { saved: labelsOf(rewritten) });
    // A log that is still growing must not keep the grader busy.
    if (changed.length > 0)
      return (
        (await this.#after(now, PATIENCE_MS)) ?? this.#grade(now, { saved: labelsOf(changed), isIncidental: true })
      );
    if (rewritten.length > 0) this.#watch.answer({ saved: labelsOf(rewritten) });
    last.stamps = now.stamps;
    return undefined;
  }

  async #grade(now: Reading, round: Round): Promise<Reading | undefined> {
    const started = performance.now();
    const grading = outcomeOf(this.#watch, now.work);
    const overtaking = await this.#saveThatOvertakes(grading, now);
    if (overtaking) {
      this.#overtaken = grading;
      return overtaking;
    }
    const outcome = await grading;
    const { report } = outcome;
    const patience = this.#answered ? patienceFor(compact([this.#answered, this.#previous]), now, report) : 0;
    if (report?.status === 'error') this.#watch.course.distrust();
    const next = await this.#saveThatSupersedes(now, started + patience);
    if (next) return next;
    this.#watch.answer({ ...round, outcome });
    this.#answered = { contents: now.contents, stamps: now.stamps, hasFailed: !report || report.score === null };
    return undefined;
  }

  /** Nothing if the grading ends first. */
  async #saveThatOvertakes(grading: Promise<Outcome>, graded: Reading): Promise<Reading | undefined> {
    const ending = new AbortController();
    const ended = grading.then(() => ending.abort());
    await Promise.race([ended, Promise.all([this.#overtaken, setTimeout(SHORT_ROUND_MS, null, { ref: false })])]);
    return ending.signal.aborted ? undefined : this.#saveThatSupersedes(graded, Infinity, ending.signal);
  }

  /** Looks at least once. Any other change, such as a log's, is left for the next round and does not end the wait. */
  async #saveThatSupersedes(graded: Reading, until: number, signal?: AbortSignal): Promise<Reading | undefined> {
    let seen = graded;
    do {
      const next = await this.#after(seen, until - performance.now(), signal);
      if (!next || supersedes(next, graded)) return next;
      removeCopyOf(next.work.submission);
      seen = next;
    } while (performance.now() < until && !signal?.aborted);
    return undefined;
  }

  async #after({ stamps }: Reading, waitMs: number, signal?: AbortSignal): Promise<Reading | undefined> {
    const later = await this.#saves.after(stamps, waitMs, signal);
    return later && this.#read(later);
  }

  async #read(stamps: Stamps, tries = MOST_READINGS): Promise<Reading> {
    const reading = await read(this.#watch, stamps);
    if (tries === 1 || !isTorn(this.#answered, reading, this.#saves.look())) return reading;
    removeCopyOf(reading.work.submission);
    return this.#read((await this.#saves.after(stamps, 0)) ?? stamps, tries - 1);
  }
}

async function read({ work, course }: Watch, stamps: Stamps): Promise<Reading> {
  course.read(stamps, work.places());
  // A fault in the course's files is the outcome of the round. At the start, it is the user's to mend first.
  const { plan } = await course.setup().catch((error) => course.latest ?? Promise.reject(error));
  const opened = await work.read(plan.assignment, stamps);
  const contents = new Map([...opened.contents, ...course.read(stamps, work.places())]);
  for (const [path, stamp] of stamps) if (stamp === OUR_OUTPUT) contents.delete(path);
  return { stamps, contents, work: opened };
}

async function outcomeOf({ course, grade }: Watch, { submission, open }: OpenedWork): Promise<Outcome> {
  try {
    return { report: await grade(await course.setupFor(submission), open), openingNotes: submission?.notes ?? [] };
  } catch (error) {
    return { error };
  }
}

function labelsOf(contents: Content[]): string[] {
  return uniq(contents.map(({ label }) => label));
}
