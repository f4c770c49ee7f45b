import { constants, setPriority } from 'node:os';
import { attempt } from 'es-toolkit';
import { execa } from 'execa';
import { EXIT } from '../../api/errors.ts';
import { packagePath } from '../../host/package.ts';
import type { Progress } from './views.ts';

export interface UpdaterOptions {
  folder: string;
  sandbox: boolean;
  /** A stamp of all that staff edit. */
  inputs(): Promise<string>;
  /** A run has ended, and had these inputs all along. */
  onCurrent(inputs: string): void;
}

/** Marks come in bursts, and one run serves them all. */
const QUIET_MS = 400;
const RETRY_MS = 10_000;
const DETACHED = { all: true, reject: false, stdin: 'ignore', detached: true, cleanup: false } as const;

/**
 * Keeps the pages, the tables and the gradebook up with the marks by running `grade class`. That has a process of its
 * own, so the page never waits for it, and it ends its work even if the server is killed.
 */
export class Updater {
  readonly #options: UpdaterOptions;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;
  #wanted: string | undefined;
  #done: string | undefined;
  #wantsFeedback = false;
  #last = { output: '', hasFailed: false };

  constructor(options: UpdaterOptions) {
    this.#options = options;
  }

  get progress(): Omit<Progress, 'files'> {
    const { output, hasFailed } = this.#last;
    return { output, state: hasFailed ? 'failed' : this.#isBehind ? 'updating' : 'current' };
  }

  /** Starts a run soon, unless the last one had these inputs. */
  follow(inputs: string): void {
    if (inputs === this.#wanted) return;
    this.#wanted = inputs;
    this.#schedule(QUIET_MS);
  }

  /** A change that was undone leaves the inputs as they were, and the uploads withdrawn. */
  runAgain({ withFeedback = false } = {}): void {
    this.#done = undefined;
    this.#wantsFeedback ||= withFeedback;
    this.#schedule(QUIET_MS);
  }

  /** Ends once the last change is in the tables, or a run has failed. */
  async finish(): Promise<void> {
    await this.#running;
    clearTimeout(this.#timer);
    if (this.#isBehind) await this.#start();
    clearTimeout(this.#timer);
  }

  get #isBehind(): boolean {
    return this.#running !== undefined || this.#done === undefined || this.#done !== this.#wanted;
  }

  #schedule(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#isBehind && this.#start(), delay);
  }

  #start(): Promise<void> {
    this.#running ??= this.#run().finally(() => {
      this.#running = undefined;
      if (this.#isBehind) this.#schedule(this.#last.hasFailed ? RETRY_MS : QUIET_MS);
    });
    return this.#running;
  }

  async #run(): Promise<void> {
    const { folder, sandbox, inputs, onCurrent } = this.#options;
    const withFeedback = this.#wantsFeedback;
    const flags = [`--out=${folder}`, ...(sandbox ? [] : ['--no-sandbox']), ...(withFeedback ? ['--feedback'] : [])];
    const readInputs = (): Promise<string | undefined> => inputs().catch(() => undefined);
    const before = await readInputs();
    this.#done = before;
    const run = execa(process.execPath, [packagePath('dist', 'grade.js'), 'class', ...flags], DETACHED);
    // The marker's next key comes first. It fails only for a run that has ended already.
    attempt(() => run.pid && setPriority(run.pid, constants.priority.PRIORITY_BELOW_NORMAL));
    const { stdout, all, exitCode } = await run;
    // Whatever its status, a run that got to its end has printed a summary.
    const hasFailed = stdout === '' || exitCode === undefined || exitCode > EXIT.needsPerson;
    this.#last = { output: all || 'The run ended unexpectedly.', hasFailed };
    if (withFeedback && !hasFailed) this.#wantsFeedback = false;
    const after = await readInputs();
    this.#wanted = after ?? this.#wanted;
    if (hasFailed || after !== before) this.#done = undefined;
    if (this.#done !== undefined) onCurrent(this.#done);
  }
}
