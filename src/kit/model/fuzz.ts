import { identity, minBy, range } from 'es-toolkit';
import { titleFor } from '../../api/assignment.ts';
import { SubmissionError, UnreadableProgram } from '../../api/errors.ts';
import type { Examination } from '../../api/examination.ts';
import { type Check, rewordedCheck } from '../../api/findings.ts';
import type { Model, Player } from '../../api/model.ts';
import { generatedScenario, type Scenario } from '../../api/scenario.ts';
import type { Charge, Symptom, Trial } from '../../api/trial.ts';
import { blame } from './blame.ts';
import { failedCheck } from './checks.ts';
import { compare, sortOf } from './compare.ts';
import { meanwhile } from './meanwhile.ts';
import { shrink } from './shrink.ts';
import { memoryFaultOf, smallestFirst } from './trial.ts';
import { fittingConstants, gaugeConstants } from './wrong-constants.ts';

export interface FuzzFinding {
  /** A name for its file. */
  name: string;
  explanation: string;
  script: unknown;
  check: Check;
}

const BATCH = 1000;
/** Only so many games are kept for diagnosis, so memory stays flat however many are played. */
const MOST_KEPT = { failing: 400, passing: 600 };
const MOST_TIMEOUTS = 40;
const SHRINK_STARTS = 4;
/** A game of this size is read at a glance, so no other start is tried. */
const SMALL = { cells: 12, turns: 15 };

/** Plays generated games, and shrinks each fault that they show. */
export function fuzz(
  model: Model,
  examination: Examination,
  options: { seed: number; games: number },
): Promise<{ played: number; findings: FuzzFinding[] }> {
  const { assignment } = examination;
  const search = async (player: Player<unknown>): Promise<{ played: number; findings: FuzzFinding[] }> => {
    const { played, kept } = await playGames(model, player, options);
    const findings: FuzzFinding[] = [];
    const stubs = (await player.stubs?.()) ?? new Map();
    const gauged = await gaugeConstants(model, player, kept);
    const inquiry = { model: fittingConstants(model, assignment, kept, gauged), assignment, stubs };
    for (const charge of (await blame(inquiry, kept)).charges)
      findings.push(await smallestShowing(model, player, charge, titleFor(charge.rule, assignment)));
    return { played, findings };
  };
  return model.connect(examination, search).catch((error) => {
    throw error instanceof UnreadableProgram ? new SubmissionError(error.message) : error;
  });
}

async function playGames(
  model: Model,
  player: Player<unknown>,
  { seed, games }: { seed: number; games: number },
): Promise<{ played: number; kept: Trial[] }> {
  const passing: Trial[] = [];
  const failing = new Map<string, Trial[]>();
  let [played, timeouts] = [0, 0];
  const batchFrom = (first: number, size: number): Promise<Scenario[]> =>
    meanwhile(range(first, Math.min(first + size, games)), (index) =>
      generatedScenario(model.generate(seed, index), `game ${index + 1}`),
    );
  // A small first batch finds out cheaply that a program hangs.
  for (let size = 100; played < games && timeouts < MOST_TIMEOUTS; size = timeouts > 0 ? size : BATCH) {
    let batch = await batchFrom(played, size);
    // Once enough passing games are kept, all that counts of a batch is whether anything in it fails.
    while (player.passesAll && failing.size === 0 && passing.length === MOST_KEPT.passing && batch.length > 0) {
      const [passes, next] = await Promise.all([player.passesAll(batch), batchFrom(played + batch.length, size)]);
      if (!passes) break;
      played += batch.length;
      batch = next;
    }
    if (batch.length === 0) break;
    const trials = await player.play(batch);
    for (const trial of trials) {
      const kind = kindOfFailure(model, trial);
      if (kind)
        failing.set(
          kind,
          smallestFirst(model, [...(failing.get(kind) ?? []), trial]).slice(
            0,
            Math.max(8, MOST_KEPT.failing / (failing.size + 1)),
          ),
        );
      else if (passing.length < MOST_KEPT.passing) passing.push(trial);
      timeouts += Number(['timeout', 'output-limit'].includes(trial.observation.fault?.verdict ?? ''));
    }
    played += Math.min(trials.length, batch.length);
    if (trials.length < batch.length) break;
  }
  return { played, kept: [...[...failing.values()].flat(), ...passing] };
}

/** Failures are kept by kind, so that a common fault does not crowd out a rare one. */
function kindOfFailure(model: Model, trial: Trial): string | undefined {
  const { first, expected, lastDifferingTurn } = compare(model, trial);
  const { leak, fault } = trial.observation;
  const memory = memoryFaultOf(trial)?.fault.signature;
  if (!first && !leak && !fault && !memory) return undefined;
  const fired =
    lastDifferingTurn > 0 ? [...new Set(expected.events[lastDifferingTurn]?.map(({ rule }) => rule))].sort() : [];
  return [sortOf(first), fired, Boolean(leak), fault?.verdict, memory].join();
}

async function smallestShowing(
  model: Model,
  player: Player<unknown>,
  charge: Charge,
  title: string,
): Promise<FuzzFinding> {
  const shown = new Map<unknown, Trial>([...charge.shownBy.keys()].map((trial) => [trial.script, trial]));
  const stillFails = async (scripts: unknown[]): Promise<boolean[]> => {
    const trials = await player.play(scripts.map((script, index) => generatedScenario(script, String(index))));
    for (const trial of trials) if (charge.symptomIn(trial)) shown.set(trial.script, trial);
    return scripts.map((script) => shown.has(script));
  };
  const isSlow = [...shown.values()].some(({ observation }) => observation.fault?.verdict === 'timeout');
  const shrunk: unknown[] = [];
  for (const { script } of smallestFirst(model, [...shown.values()]).slice(0, isSlow ? 1 : SHRINK_STARTS)) {
    const small = await shrink(model, script, stillFails);
    shrunk.push(small);
    const { frames } = model.run(small);
    if ((frames[0]?.rows.join('').length ?? 0) <= SMALL.cells && frames.length - 1 <= SMALL.turns) break;
  }
  const script = minBy(shrunk, (one) => model.sizeOf(one));
  const trial = shown.get(script) as Trial;
  const symptom = charge.symptomIn(trial) as Symptom;
  const { reworded = identity } = model;
  const check = rewordedCheck(failedCheck(model, trial, charge, symptom), reworded);
  const name = (charge.mistake ?? charge.rule).replace('/', '-');
  const evidence = { ...check.evidence, location: await player.locate?.(trial, symptom) };
  return { name, script, explanation: reworded(charge.explanation), check: { ...check, id: name, title, evidence } };
}
