// The model, as the judge of inputs that no scenario has.
import { memoize } from 'es-toolkit';
import { UsageError, unlessRefused } from '../../../api/errors.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { isCompilable, type SubmittedFile } from '../../../api/submission.ts';
import { failureOf } from '../compare/judge.ts';
import { dialogueOfRun } from '../converse.ts';
import { type Dialogue, dialogueOf, type Outcome, outcomeOf } from '../dialogue.ts';
import { type Work, withRunnable } from '../running/prepare.ts';
import type { Run, Runnable } from '../running/runnable.ts';
import type { Script } from '../script.ts';
import { readingCheck } from './reading.ts';
import { type Example, type Sample, scriptOf } from './sample.ts';

export interface Oracle {
  /** The model, under the least time that is ample for its scenarios. */
  work: Work;
  /** The scenarios in which the model does what the golden says. */
  examples: Example[];
  leftOut: Scenario<Script>[];
  /** Nothing for an input on which the model crashes, faults, is slow, or gives up as it does in no scenario. */
  answer(scripts: Script[]): Promise<(Outcome | undefined)[]>;
  dialogueOf(script: Script): Promise<Dialogue>;
  /** Builds what it takes to tell whether an input is fit to judge by. */
  withRetrial<Result>(use: (isSound: IsSound) => Promise<Result>): Promise<Result>;
}

/** Whether the model reads the input whole, and its answer rests neither on chance nor on memory that was never set. */
export type IsSound = (sample: Sample, answer: Outcome) => Promise<boolean>;

/** `withRunnable`, but one that blames the staff for a model that does not build. */
export type WithModel = typeof withRunnable;

/** Where the model needs more than this share of the time, a slower program that is right could run out of it. */
const SHARE_OF_TIME = 0.25;
const INPUTS = { native: 500, interpreted: 200 };
const RETRIALS = 3;
const UNCAUGHT = /^Traceback \(most recent call last\)|^\s+at .+:\d+\)?$/m;

export async function withOracle<Result>(
  model: Work,
  scenarios: Scenario<Script>[],
  withModel: WithModel,
  use: (oracle: Oracle) => Promise<Result>,
): Promise<Result> {
  const { assignment } = model;
  const { limits } = assignment;
  const run = { ...limits.run, cpuSeconds: limits.run.cpuSeconds * SHARE_OF_TIME };
  const hurried = { ...model, assignment: { ...assignment, limits: { ...limits, run } } };
  const attempt = (work: Work): Promise<Result> =>
    withModel(work, async (runnable) => {
      const runs = await runnable.run(scenarios.map(({ script }) => script));
      const isSlow = runs.some(({ ending }) => ending.kind === 'limit' && ending.limit === 'cpu');
      return isSlow && work === hurried ? attempt(model) : use(oracleOf(work, runnable, scenarios, runs));
    });
  return attempt(hurried);
}

function oracleOf(work: Work, runnable: Runnable, scenarios: Scenario<Script>[], runs: Run[]): Oracle {
  const examples = scenarios.flatMap(({ id, hidden, script, golden }, index): Example[] => {
    if (!golden || !agrees(work, outcomeOf(golden.transcript), runs[index] as Run)) return [];
    const outcome = outcomeOf(golden.transcript);
    return [{ id, hidden, script, outcome, dialogue: dialogueOf(golden.transcript) }];
  });
  if (examples.length === 0)
    throw new UsageError('the model passes none of the scenarios. Grade it as a submission to see why.');
  const statuses = new Set([0, ...examples.map(({ outcome }) => outcome.exitStatus)]);
  const answerIn = ({ ending, fault, output, errors }: Run): Outcome | undefined => {
    if (fault || ending.kind !== 'exit' || !statuses.has(ending.code)) return undefined;
    return ending.code !== 0 && UNCAUGHT.test(errors) ? undefined : { output, exitStatus: ending.code };
  };
  const isReadWhole = readingCheck(work, runnable);
  return {
    work,
    examples,
    leftOut: scenarios.filter(({ id }) => !examples.some((example) => example.id === id)),
    answer: async (scripts) => (await runnable.run(scripts)).map(answerIn),
    dialogueOf: async (script) => dialogueOfRun(work, runnable, script, (await runnable.run([script]))[0] as Run),
    withRetrial: (use) =>
      withWatched(work, runnable, (watched) => {
        const isFaulty = async (script: Script): Promise<boolean> =>
          (await watched.run([script], { findsUnset: true })).some(({ fault }) => fault);
        // A course may have turned the sanitizers off because its model always trips them.
        const isTolerated = memoize(async ({ script }: Example) => watched !== runnable && isFaulty(script));
        return use(async (sample, answer) => {
          const script = scriptOf(sample);
          if (!(await isReadWhole(script, sample.base))) return false;
          if ((await isFaulty(script)) && !(await isTolerated(sample.base))) return false;
          return (await runnable.run(Array(RETRIALS).fill(script))).every((again) => agrees(work, answer, again));
        });
      }),
  };
}

/** How many inputs are worth trying when no number is given. An interpreter takes far longer to start. */
export function inputsFor(...works: Work[]): number {
  return works.every(isNative) ? INPUTS.native : INPUTS.interpreted;
}

function isNative({ submission }: Work): boolean {
  return submission.kind === 'source'
    ? submission.files.some(({ path }) => isCompilable(path))
    : submission.kind === 'executable';
}

export function agrees({ assignment: { settings, limits } }: Work, expected: Outcome, run: Run): boolean {
  return !failureOf(expected, run, settings, limits.run);
}

export function withFiles(work: Work, files: SubmittedFile[]): Work {
  const { submission } = work;
  return submission.kind === 'source' ? { ...work, submission: { ...submission, files } } : work;
}

/** For a copy of the model that we have edited, which a course's strict flags may refuse. Nothing if it has no such command. */
export function withoutOwnBuild(work: Work): Work | undefined {
  const { assignment } = work;
  const settings = { ...assignment.settings, build: undefined, run: undefined };
  return assignment.settings.build === undefined ? undefined : { ...work, assignment: { ...assignment, settings } };
}

/** Calls `use` with what was built, or gives the compiler's refusal. An error from `use` is never taken for one. */
export async function ifBuilt<Result>(
  work: Work,
  use: (runnable: Runnable) => Promise<Result>,
): Promise<{ result: Result } | { refusal: string }> {
  let isBuilt = false;
  return withRunnable(work, async (runnable) => {
    isBuilt = true;
    return { result: await use(runnable) };
  }).catch((error) => {
    if (isBuilt) throw error;
    return unlessRefused(error) ?? { refusal: String(error.message) };
  });
}

/** The model with the sanitizers, even where the course builds without them. */
async function withWatched<Result>(
  model: Work,
  own: Runnable,
  use: (watched: Runnable) => Promise<Result>,
): Promise<Result> {
  const { assignment } = withoutOwnBuild(model) ?? model;
  const isWatched = assignment === model.assignment && assignment.settings.sanitizers;
  if (isWatched || !isNative(model)) return use(own);
  const settings = { ...assignment.settings, sanitizers: true };
  const built = await ifBuilt({ ...model, assignment: { ...assignment, settings } }, use);
  return 'result' in built ? built.result : use(own);
}
