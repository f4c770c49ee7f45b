import { chunk, groupBy, sortBy, uniqBy } from 'es-toolkit';
import { type Failure, failureOf } from '../compare/judge.ts';
import type { Dialogue, Outcome } from '../dialogue.ts';
import { type Work, withRunnable } from '../running/prepare.ts';
import type { Run, Runnable } from '../running/runnable.ts';
import type { Script } from '../script.ts';
import { departureOf, type Form } from './form.ts';
import type { IsSound, Oracle } from './oracle.ts';
import { keyOf, type Sample, scriptOf } from './sample.ts';
import { shrink, sizeOf } from './shrink.ts';
import { formOf, poolsOf } from './survey.ts';
import { variationsOf } from './vary.ts';

export interface Finding {
  script: Script;
  /** The model's. */
  dialogue: Dialogue;
  failure: Failure;
  /** Why the program may be right all the same, as a clause. */
  doubt?: string;
  /** The input may tell of a hidden scenario. */
  hidden: boolean;
}

export interface Fuzzed {
  /** Inputs on which the two were compared. */
  played: number;
  /** Inputs on which the model misbehaved. */
  dropped: number;
  findings: Finding[];
}

interface Trial {
  sample: Sample;
  answer: Outcome;
  run: Run;
  failure: Failure | undefined;
}

type Failing = Trial & { failure: Failure; doubt: string | undefined };

interface Contest {
  work: Work;
  runnable: Runnable;
  oracle: Oracle;
  form: Form;
}

const BATCH = 16;
/** Each takes the whole time limit. */
const MOST_TIMEOUTS = 4;
const MOST_FAILING = 200;
const MOST_WAYS = 4;
const SHRINK_TRIES = { quick: 200, slow: 8 };

/** Holds a program against the model on variations of the scenarios, and shrinks an input for each way that it fails. */
export function fuzz(work: Work, oracle: Oracle, { seed, games }: { seed: number; games: number }): Promise<Fuzzed> {
  return withRunnable(work, async (runnable) => {
    const total: Fuzzed = { played: 0, dropped: 0, findings: [] };
    const pools = poolsOf(oracle.examples);
    for (const [index, examples] of pools.entries()) {
      const share = Math.ceil((games - total.played - total.dropped) / (pools.length - index));
      const contest = { work, runnable, oracle, form: await formOf(examples, oracle) };
      const { played, dropped, findings } = await search(contest, seed, share);
      total.played += played;
      total.dropped += dropped;
      total.findings.push(...findings.filter(({ doubt }) => index === 0 || !doubt));
      if (findings.some(({ doubt }) => !doubt)) break;
    }
    return total;
  });
}

async function search(contest: Contest, seed: number, most: number): Promise<Fuzzed> {
  const { form, oracle } = contest;
  // A fault that a scenario shows is worth shrinking too, but the variations are what was asked for.
  const given = form.samples.slice(0, Math.floor(most / 2));
  const failing: Failing[] = [];
  let [played, dropped] = [0, 0];
  for (const samples of chunk([...given, ...variationsOf(form, seed, most - given.length)], BATCH)) {
    const trials = await trialsOf(samples, contest, MOST_TIMEOUTS);
    played += trials.filter(Boolean).length;
    dropped += trials.filter((trial) => !trial).length;
    failing.push(...failingAmong(trials, form));
    if (failing.filter(({ doubt }) => !doubt).length >= MOST_FAILING) break;
    if (failing.filter(isSlow).length >= MOST_TIMEOUTS) break;
  }
  if (failing.length === 0) return { played, dropped, findings: [] };
  return oracle.withRetrial(async (isSound) => {
    const smallest: Failing[] = [];
    for (const alike of Object.values(groupBy(surestFirst(failing), wayOf))) {
      if (smallest.length >= MOST_WAYS || (alike[0]?.doubt && smallest.some(({ doubt }) => !doubt))) break;
      const start = await firstSound(alike, isSound);
      const unsound = start ? alike.indexOf(start) : alike.length;
      [played, dropped] = [played - unsound, dropped + unsound];
      if (start) smallest.push(await shrunk(start, contest, isSound));
    }
    const findings: Finding[] = [];
    for (const one of uniqBy(surestFirst(smallest), ({ sample }) => keyOf(sample)))
      findings.push(await findingOf(one, contest));
    return { played, dropped, findings: uniqBy(findings, wayOf) };
  });
}

/** Nothing for an input on which the model misbehaves. Cut short once the program has hung so often. */
async function trialsOf(samples: Sample[], contest: Contest, mostTimeouts: number): Promise<(Trial | undefined)[]> {
  const { settings, limits } = contest.work.assignment;
  const answers = await contest.oracle.answer(samples.map(scriptOf));
  const trials: (Trial | undefined)[] = [];
  for (const [index, sample] of samples.entries()) {
    const answer = answers[index];
    const [run] = answer ? await contest.runnable.run([scriptOf(sample)], { findsUnset: true }) : [];
    trials.push(answer && run && { sample, answer, run, failure: failureOf(answer, run, settings, limits.run) });
    if (trials.filter(isSlow).length >= mostTimeouts) break;
  }
  return trials;
}

function isSlow(trial: Trial | undefined): boolean {
  return trial?.failure?.verdict === 'timeout';
}

function failingAmong(trials: (Trial | undefined)[], form: Form): Failing[] {
  return trials.flatMap((trial) => {
    if (!trial?.failure || trial.failure.verdict === 'undetermined') return [];
    return { ...trial, failure: trial.failure, doubt: departureOf(trial.sample, form) ?? roundingIn(trial, form) };
  });
}

const DECIMAL = /-?\d+\.\d+/g;
/** About two of a float's last bit. */
const FLOAT_ERROR = 2 ** -22;

/** Two right programs round differently where one adds in another order, or has `double` for `float`. */
function roundingIn({ sample, answer, run, failure }: Trial, form: Form): string | undefined {
  const isScenario = form.samples.includes(sample);
  if (isScenario || failure?.verdict !== 'failed') return undefined;
  if (answer.output.replace(DECIMAL, '#') !== run.output.replace(DECIMAL, '#')) return undefined;
  const [wanted, got] = [answer, run].map(({ output }): string[] => output.match(DECIMAL) ?? []) as [
    string[],
    string[],
  ];
  const placesIn = (text = ''): number => text.length - text.indexOf('.') - 1;
  const isNear = (text: string, index: number): boolean =>
    placesIn(text) === placesIn(got[index]) &&
    Math.abs(Number(text) - Number(got[index])) <= 1.5 * 10 ** -placesIn(text) + Math.abs(Number(text)) * FLOAT_ERROR;
  return answer.output !== run.output && wanted.every(isNear) ? 'the numbers differ only as rounding can' : undefined;
}

function surestFirst(failing: Failing[]): Failing[] {
  return sortBy(failing, [({ doubt }) => Number(doubt !== undefined), ({ sample }) => sizeOf(sample)]);
}

function wayOf({ failure, doubt }: Pick<Finding, 'failure' | 'doubt'>): string {
  return [doubt === undefined, failure.evidence.location ?? failure.message].join();
}

async function firstSound(failing: Failing[], isSound: IsSound): Promise<Failing | undefined> {
  for (const one of failing) if (await isSound(one.sample, one.answer)) return one;
  return undefined;
}

function shrunk(start: Failing, contest: Contest, isSound: IsSound): Promise<Failing> {
  const isAlike = ({ failure, doubt }: Failing): boolean =>
    failure.verdict === start.failure.verdict &&
    failure.evidence.location === start.failure.evidence.location &&
    (start.doubt !== undefined || doubt === undefined);
  const firstShowing = async (samples: Sample[]): Promise<Failing | undefined> =>
    firstSound(failingAmong(await trialsOf(samples, contest, 1), contest.form).filter(isAlike), isSound);
  return shrink(start, contest.form, firstShowing, isSlow(start) ? SHRINK_TRIES.slow : SHRINK_TRIES.quick);
}

async function findingOf({ sample, answer, run, failure, doubt }: Failing, contest: Contest): Promise<Finding> {
  const { settings, limits } = contest.work.assignment;
  const script = scriptOf(sample);
  const dialogue = await contest.oracle.dialogueOf(script);
  const told = failureOf(answer, run, settings, limits.run, { script, dialogue }) ?? failure;
  return { script, dialogue, failure: told, doubt, hidden: contest.form.isHidden };
}
