import pLimit from 'p-limit';
import { messageOf, UsageError } from '../../../api/errors.ts';
import type { Origin, Play } from '../../../api/game.ts';
import type { Launcher } from '../../../api/launcher.ts';
import type { Played, PlayRequest } from '../../../api/played.ts';
import type { Submission } from '../../../api/submission.ts';
import { visible } from '../../../api/visible.ts';
import type { Assignment } from '../../../core/assignment.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import type { LauncherOptions } from '../../../host/process/launcher.ts';
import { startLauncher } from '../../pipeline/launcher.ts';
import { makePlan } from '../../pipeline/plan.ts';
import { gradedVersion } from '../../pipeline/versions.ts';
import { refusalOf } from './refusal.ts';
import { repeatWatcher } from './repeats.ts';
import { screensOf } from './screens.ts';
import { Shelf } from './shelf.ts';

/** It has no hints: they change how the referee reads a game, and never what the game shows. */
export interface Work {
  /** Changes whenever the files do. */
  key: string;
  open(): Promise<Submission | undefined>;
  use?: string;
  report: Report;
}

interface Build {
  play: Play;
  noteOn: ReturnType<typeof repeatWatcher>;
}

const BUILDS_KEPT = 4;
const PLAYS_AT_ONCE = 4;

export function canPlay({ game }: Assignment): boolean {
  return game.withPlayable !== undefined;
}

/** Plays students' programs for staff. Each request is a game from its start, and only builds are kept between them. */
export class Player {
  readonly #options: LauncherOptions;
  readonly #builds = new Shelf<Build>(BUILDS_KEPT);
  readonly #inTurn = pLimit(PLAYS_AT_ONCE);
  #launcher: Launcher | undefined;
  #isClosed = false;

  constructor(launcher: LauncherOptions) {
    this.#options = launcher;
  }

  /** Never rejects: whatever keeps the program from being played is the `problem`. */
  async play(work: Work, assignment: Assignment, request: PlayRequest): Promise<Played> {
    try {
      const refusal = refusalOf(request);
      if (refusal) throw new UsageError(refusal);
      return await this.#inTurn(() => this.#play(work, assignment, request));
    } catch (error) {
      return { screens: [], problem: visible(messageOf(error)) };
    }
  }

  /** Lets the plays that have begun finish, and removes every build. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#builds.clear();
  }

  #play(work: Work, assignment: Assignment, request: PlayRequest): Promise<Played> {
    if (this.#isClosed) throw new UsageError('The review has ended.');
    const origin = request.check === undefined ? undefined : originOf(request.check, work.report, assignment);
    const { use, chosen } = work.report.provenance;
    return this.#builds.lend(
      JSON.stringify([work.key, work.use ?? use, chosen, assignment.folder, assignment.hash]),
      (keep) => this.#withBuild(work, assignment, keep),
      async ({ play, noteOn }) => {
        const { exchanges, ending } = await play(request, origin);
        // What an ending prints may differ by where it was cut off.
        const note = noteOn(request, ending ? exchanges.slice(0, -1) : exchanges);
        return {
          screens: screensOf(exchanges),
          ...(ending && { ending: `The program ${ending}.` }),
          ...(note && { note }),
        };
      },
    );
  }

  async #withBuild(work: Work, assignment: Assignment, use: (build: Build) => Promise<void>): Promise<void> {
    const { game } = assignment;
    if (!game.withPlayable) throw new UsageError(`A submission for ${game.name} cannot be played by hand.`);
    const launcher = await this.#sandboxedLauncher();
    const handedIn = await work.open();
    if (!handedIn) throw new UsageError('There is no work to play.');
    const submission = gradedVersion(handedIn, assignment, work.report, work.use);
    await game.withPlayable({ submission, assignment, launcher }, (play) => use({ play, noteOn: repeatWatcher() }));
  }

  async #sandboxedLauncher(): Promise<Launcher> {
    const launcher = this.#launcher ?? (await startLauncher(this.#options));
    if (launcher.sandboxProblem)
      throw new UsageError(
        `Playing a student's program needs the sandbox, and ${launcher.sandboxProblem}. See "grade doctor", or accept the risk with --no-sandbox.`,
      );
    this.#launcher = launcher;
    return launcher;
  }
}

function originOf(id: string, { checks }: Report, assignment: Assignment): Origin {
  const check = checks.find((one) => one.id === id);
  if (!check) throw new UsageError(`The report has no check called ${id}.`);
  return {
    evidence: check.evidence,
    async script() {
      const scenario = (await makePlan(assignment)).scenarios.find((one) => one.id === id);
      if (!scenario) throw new UsageError(`The course's folder has no scenario called ${id}.`);
      return scenario.script;
    },
  };
}
