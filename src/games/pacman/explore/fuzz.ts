import { maxBy } from 'es-toolkit';
import type { Constants, Script } from '../../../../reference/pacman/index.ts';
import { SubmissionError } from '../../../api/errors.ts';
import type { Examination } from '../../../api/examination.ts';
import type { FuzzFinding } from '../../../api/game.ts';
import type { Charge } from '../judge/charges.ts';
import { failedCheck, locate } from '../judge/checks.ts';
import { compare } from '../judge/compare.ts';
import { blame } from '../judge/examine.ts';
import { memoryFaultOf, runTrials } from '../judge/run-trials.ts';
import { scenarioOf, smallestFirst, type Trial } from '../judge/trial.ts';
import { withProgram } from '../program/prepare.ts';
import { type Program, UnreadableProgram } from '../program/program.ts';
import { STATEMENTS } from '../rules.ts';
import { sizeOf } from '../script.ts';
import type { Settings } from '../settings.ts';
import { generateGame } from './generate.ts';
import { shrink } from './shrink.ts';

const BATCH = 1000;
/** Only so many games are kept for diagnosis, so memory stays flat however many are played. */
const MOST_KEPT = { failing: 400, passing: 600 };
const MOST_TIMEOUTS = 40;
const SHRINK_STARTS = 4;

export function fuzz(
  examination: Examination<Script, Settings>,
  options: { seed: number; games: number },
): Promise<{ played: number; findings: FuzzFinding<Script>[] }> {
  const { constants } = examination.assignment.settings;
  const search = async (program: Program): Promise<{ played: number; findings: FuzzFinding<Script>[] }> => {
    const { played, kept } = await playGames(program, options, constants);
    const findings: FuzzFinding<Script>[] = [];
    for (const charge of blame(kept, examination).charges)
      findings.push(await smallestShowing(program, charge, constants));
    return { played, findings };
  };
  return withProgram(examination, search).catch((error) => {
    throw error instanceof UnreadableProgram ? new SubmissionError(error.message) : error;
  });
}

async function playGames(
  program: Program,
  { seed, games }: { seed: number; games: number },
  constants: Constants,
): Promise<{ played: number; kept: Trial[] }> {
  const passing: Trial[] = [];
  const failing = new Map<string, Trial[]>();
  let [played, timeouts] = [0, 0];
  // A small first batch finds out cheaply that a program hangs.
  for (let size = 100; played < games && timeouts < MOST_TIMEOUTS; size = timeouts > 0 ? size : BATCH) {
    const indexes = Array.from({ length: Math.min(size, games - played) }, (_, offset) => played + offset);
    const trials = await runTrials(
      program,
      indexes.map((index) => scenarioOf(generateGame(seed, index, constants), `game ${index + 1}`)),
      constants,
    );
    for (const trial of trials) {
      const kind = kindOfFailure(trial, constants);
      if (kind)
        failing.set(
          kind,
          smallestFirst([...(failing.get(kind) ?? []), trial]).slice(
            0,
            Math.max(8, MOST_KEPT.failing / (failing.size + 1)),
          ),
        );
      else if (passing.length < MOST_KEPT.passing) passing.push(trial);
      timeouts += Number(['timeout', 'output-limit'].includes(trial.observation.fault?.verdict ?? ''));
    }
    played += Math.min(trials.length, indexes.length);
    if (trials.length < indexes.length) break;
  }
  return { played, kept: [...[...failing.values()].flat(), ...passing] };
}

/** Failures are kept by kind, so that a common fault does not crowd out a rare one. */
function kindOfFailure(trial: Trial, constants: Constants): string | undefined {
  const { first, expected, lastDifferingTurn } = compare(trial, [], constants);
  const { leak, fault } = trial.observation;
  const memory = memoryFaultOf(trial)?.fault.description;
  if (!first && !leak && !fault && !memory) return undefined;
  const fired =
    lastDifferingTurn > 0 ? [...new Set(expected.events[lastDifferingTurn]?.map(({ rule }) => rule))].sort() : [];
  return [first?.aspects, fired, Boolean(leak), fault?.verdict, memory].join();
}

async function smallestShowing(program: Program, charge: Charge, constants: Constants): Promise<FuzzFinding<Script>> {
  const shown = new Map<Script, Trial>([...charge.shownBy.keys()].map((trial) => [trial.script, trial]));
  const stillFails = async (scripts: Script[]): Promise<boolean[]> => {
    const trials = await runTrials(
      program,
      scripts.map((script, index) => scenarioOf(script, String(index))),
      constants,
    );
    for (const trial of trials) if (charge.showIn(trial)) shown.set(trial.script, trial);
    return scripts.map((script) => shown.has(script));
  };
  const isSlow = [...shown.values()].some(({ observation }) => observation.fault?.verdict === 'timeout');
  const shrunk: Script[] = [];
  for (const { script } of smallestFirst([...shown.values()]).slice(0, isSlow ? 1 : SHRINK_STARTS)) {
    const small = await shrink(script, stillFails, constants);
    shrunk.push(small);
    if (small.rows * small.columns <= 12 && small.turns.length <= 15) break;
  }
  const script = maxBy(shrunk, (one) => -sizeOf(one)) as Script;
  const trial = shown.get(script) as Trial;
  const check = failedCheck(trial, charge, charge.showIn(trial));
  const name = (charge.mistake ?? charge.rule).replace('/', '-');
  const title = STATEMENTS[charge.rule](constants).replace(/\.$/, '');
  const evidence = { ...check.evidence, location: await locate(program, charge, trial) };
  return { name, script, explanation: charge.explanation, check: { ...check, id: name, title, evidence } };
}
