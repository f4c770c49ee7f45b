// The course's side of a watch. The plan and the launcher are kept for as long as its files say the same.

import { relative, resolve } from 'node:path';
import { isEqual, noop, omit } from 'es-toolkit';
import type { Launcher } from '../../api/launcher.ts';
import type { Submission } from '../../api/submission.ts';
import { goldenPathOf } from '../../core/scenario/golden.ts';
import { isScenarioFile } from '../../core/scenario/suite.ts';
import { openSubmission } from '../../host/submission/open.ts';
import { enclosingFolder, folderOf, namesFolder } from '../games/assignments.ts';
import { recognise } from '../games/recognise.ts';
import type { Plan } from '../pipeline/plan.ts';
import { type Target, type TargetOptions, targetOf } from '../pipeline/target.ts';
import { type Contents, changedContents, hashOfFile } from './contents.ts';
import { covers, type Place, type Stamps } from './places.ts';
import { removeCopyOf } from './script-copy.ts';

export interface CourseOptions extends TargetOptions {
  hints?: string;
}

export interface Setup {
  name: string;
  plan: Plan;
  start(): Promise<Launcher>;
}

export interface Loading {
  /** A path, or the words of a command. */
  given: string | string[];
  /** The first target, with the warnings that one run gives. */
  firstTarget(): Promise<Target>;
  planOf(target: Target): Promise<Plan>;
  /** A plan is about to be used for the first time. */
  onPlan(plan: Plan): void;
}

/** A file's own name could give a hidden scenario away. */
const LABEL = "the assignment's files";
const SUITE_FILE = /\.(ya?ml|golden)$/i;

export class Course {
  readonly places: Place[];
  readonly #options: CourseOptions;
  readonly #loading: Loading;
  readonly #hints: string | undefined;
  #stamps: Stamps = new Map();
  #contents: Contents = new Map();
  #loaded: { setup: Setup; from: Contents } | undefined;
  #isOutdated = false;

  constructor(options: CourseOptions, loading: Loading) {
    this.#options = options;
    this.#loading = loading;
    this.#hints = options.hints === undefined ? undefined : resolve(options.hints);
    const { assignment, cases = [] } = options;
    const named = assignment && namesFolder(assignment) ? folderOf(assignment) : undefined;
    const folder = assignment ? named : cases[0] && enclosingFolder(cases[0]);
    this.places = [folder, ...cases, ...cases.filter(isScenarioFile).map(goldenPathOf), this.#hints].flatMap((path) =>
      path ? [{ path: resolve(path), followsLinks: true }] : [],
    );
  }

  /** The last setup that could be loaded. */
  get latest(): Setup | undefined {
    return this.#loaded?.setup;
  }

  /** `work` may lie in the course's folder, or around it. */
  read(stamps: Stamps, work: Place[]): Contents {
    const { folder = '', gameFiles = {}, provided = [] } = this.latest?.plan.assignment ?? {};
    const known = new Set([this.#hints, ...provided, ...Object.keys(gameFiles).map((name) => resolve(folder, name))]);
    const workInside = work.filter(({ path }) => this.places.some((place) => covers(place, path)));
    const contents: Contents = new Map();
    for (const [path, stamp] of stamps) {
      const isKnown = known.has(path) || SUITE_FILE.test(path);
      const isIn = (places: Place[]): boolean => places.some((place) => covers(place, path));
      if (!isIn(this.places) || (!isKnown && isIn(workInside))) continue;
      const kept = this.#stamps.get(path) === stamp ? this.#contents.get(path)?.hash : undefined;
      const isHints = path === this.#hints;
      const label = isHints ? relative('.', path) : LABEL;
      contents.set(path, { hash: kept ?? hashOfFile(path, stamp), label, isIncidental: !isKnown, isReadLive: isHints });
    }
    [this.#stamps, this.#contents] = [stamps, contents];
    return contents;
  }

  /** As of the last `read`. Rejects, and tries again next time, if the course's files have a fault. */
  async setup(): Promise<Setup> {
    const [loaded, from] = [this.#loaded, this.#contents];
    if (loaded && !this.#isOutdated && changedContents(loaded.from, from).every(({ label }) => label !== LABEL))
      return loaded.setup;
    const target = await (loaded ? targetOf(this.#loading.given, this.#options) : this.#loading.firstTarget());
    await target.open().then(removeCopyOf, noop);
    const fresh = await this.#loading.planOf(target);
    const plan = loaded && saysTheSame(loaded.setup.plan, fresh) ? loaded.setup.plan : fresh;
    if (plan === fresh) this.#loading.onPlan(plan);
    const launcher = target.start();
    // Grading reports it.
    launcher.catch(noop);
    this.#loaded = { setup: { name: target.name, plan, start: () => launcher }, from };
    this.#isOutdated = false;
    return this.#loaded.setup;
  }

  /** After the grader's own failure, since the launcher may be what failed. */
  distrust(): void {
    this.#isOutdated = true;
  }

  /** Where no assignment is named, work that was barely begun may turn out to be for the other game, or for neither. */
  async setupFor(submission: Submission | undefined): Promise<Setup> {
    const { assignment } = (await this.setup()).plan;
    const { given } = this.#loading;
    const isStated = this.#options.assignment || !assignment.isBuiltIn || this.#options.cases?.some(enclosingFolder);
    if (!isStated && !Array.isArray(given) && submission && submission.kind !== 'command') {
      const found = await recognise(submission, (how) => openSubmission(given, assignment.limits.unpack, how));
      this.#isOutdated = found.kind !== 'unclear' && found.game !== assignment.gameName;
    }
    return this.setup();
  }
}

/** The plan's hash covers the game's code, which is loaded anew and so never equal. */
function saysTheSame(a: Plan, b: Plan): boolean {
  const factsOf = ({ hash, suite, assignment }: Plan): unknown => [hash, suite, omit(assignment, ['game'])];
  return isEqual(factsOf(a), factsOf(b));
}
