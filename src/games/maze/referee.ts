import { uniqBy } from 'es-toolkit';
import type { Script } from '../../../reference/maze/index.ts';
import { describeEnding } from '../../api/ending.ts';
import type { InteractiveProgram } from '../../kit/console/interactive-program.ts';
import { createRecorder } from '../../kit/console/recorder.ts';
import { USUAL_CONDITIONS } from './conditions.ts';
import type { Hints } from './hints.ts';
import { type Strategy, strategyOf } from './judge/chase.ts';
import { judgeStartUp } from './judge/crashes.ts';
import { findFeature, judgeFeature } from './judge/features.ts';
import { conclusiveFault, type Observation, type Topic, unclear } from './judge/observation.ts';
import { judgeUnsteered } from './judge/unsteered.ts';
import { glyphsOf, type Legend } from './model/model.ts';
import { distrustOf } from './model/trust.ts';
import { isProvenFailure, type Turn, turnsUnder } from './model/turn.ts';
import { wordingOf } from './model/wording.ts';
import { createDialogue, type Setting } from './play/dialogue.ts';
import { beginWithoutFailure, type Opening, rivalOpenings } from './play/opening.ts';
import { otherModesOf, survey } from './play/survey.ts';
import { unmatchedHints } from './report/unmatched-hints.ts';
import { type Reading, type RefereeTask, readGame, studyGame } from './study.ts';

export interface RefereeResult {
  observations: Observation[];
  /** What the referee worked out, in a hint file's terms. */
  learnt: Hints;
  /** Of each hint that matched nothing. */
  notes: string[];
  strategy?: Strategy;
  followed?: Map<Script, Turn[]>;
  played?: { boards: number; movesTried: number };
  /** Why the game could not be played. */
  obstacle?: { message: string; topic: Topic; turn?: Turn; doesNotRun?: boolean };
}

/** Readings that are played on before the first of them is settled for. */
const MOST_READINGS = 3;

export async function referee(program: InteractiveProgram, task: RefereeTask): Promise<RefereeResult> {
  const { hints } = task;
  const recorder = createRecorder(program, USUAL_CONDITIONS);
  const setting: Setting = { recorder, hints, answers: hints.answers?.map(String) ?? [], wording: wordingOf(hints) };
  const readings: Reading[] = [];
  let unsteered: Opening | undefined;
  for await (const opening of rivalOpenings(setting)) {
    unsteered ??= opening;
    if (!opening.controls) continue;
    program.restoreCpuLimit();
    const reading = await readGame(opening, opening.controls, task);
    readings.push(reading);
    if (!reading.distrust || readings.length === MOST_READINGS) break;
  }
  const reading = readings.find(({ distrust }) => !distrust) ?? readings[0];
  if (reading) return withPlay(reading, task);
  program.restoreCpuLimit();
  return unsteered ? withoutMoves(unsteered, task) : withoutBoard(setting, task);
}

async function withPlay(reading: Reading, task: RefereeTask): Promise<RefereeResult> {
  const { dialogue, opening } = reading;
  const { record, observations, followed } = await studyGame(reading, task);
  const { model, starts, steps } = record;
  const distrust = dialogue.recorder.isRepeatable()
    ? distrustOf(model, record, starts)
    : 'it does not repeat itself for a seed';
  const found = distrust ? undefined : findFeature(record);
  const weighed = observations.map((one) => {
    const isCrash = one.rule === 'keeps-running' && one.isConclusive;
    const stands = (isCrash || one.needsNoModel) && dialogue.recorder.isRepeatable();
    return distrust && one.kind === 'fault' && !stands
      ? unclear(one.rule, 'model', `The referee does not trust its reading of the game, since ${distrust}.`, one.where)
      : one;
  });
  const { words } = model.keys.scheme;
  return {
    observations: [...weighed, judgeFeature(task.hints, found)],
    learnt: { legend: hintsOf(model.legend), words, feature: found?.feature, ...task.hints, answers: dialogue.answers },
    notes: unmatchedHints(task.hints, {
      turns: dialogue.games().flatMap(turnsUnder),
      layout: opening.layout,
      keys: model.keys,
    }),
    strategy: strategyOf(record),
    followed,
    played: { boards: starts.length, movesTried: steps.length },
  };
}

async function withoutMoves(opening: Opening, { hints, limits, settings }: RefereeTask): Promise<RefereeResult> {
  const { dialogue, read, layout } = opening;
  const surveyed = await survey(opening, dialogue);
  // A start-up answer may be what fixed the board.
  if (uniqBy(surveyed.starts, ({ turn }) => turn.text).length === 1)
    for await (const mode of otherModesOf(opening)) surveyed.otherModes.push(mode);
  const { observations, legend } = judgeUnsteered(
    surveyed,
    { read, wording: dialogue.wording, constants: settings.constants },
    hints,
  );
  const turn = await beginWithoutFailure(dialogue);
  const [reply] = turn.next;
  const crash =
    reply && isProvenFailure(reply.ending) && turn.next.every(({ ending }) => ending?.kind === 'signal')
      ? reply.ending
      : undefined;
  const cause = turn.ending
    ? `the program then ${describeEnding(turn.ending, limits)}`
    : crash
      ? `whatever is typed, the program ${describeEnding(crash, limits)}`
      : 'no word, letter or number that the referee tried moves the human';
  const crashes =
    crash && reply
      ? [
          conclusiveFault(
            'keeps-running',
            `Whatever is typed at the first prompt, the program ${describeEnding(crash, limits)}.`,
            { turn: reply },
          ),
        ]
      : [];
  const { human, exit } = hintsOf(legend) ?? {};
  return {
    observations: [
      ...judgeStartUp(surveyed.failedStarts, limits),
      ...crashes,
      ...observations,
      ...hintedFeature(hints),
    ],
    learnt: { legend: human === undefined ? undefined : { human, exit }, ...hints, answers: dialogue.answers },
    notes: unmatchedHints(hints, { turns: dialogue.games().flatMap(turnsUnder), layout }),
    played: { boards: surveyed.starts.length, movesTried: 0 },
    obstacle: { message: `The game could not be played: it shows a board, but ${cause}.`, topic: 'keys', turn },
  };
}

async function withoutBoard(setting: Setting, { hints, limits }: RefereeTask): Promise<RefereeResult> {
  const turn = await beginWithoutFailure(createDialogue(setting));
  const { ending } = turn;
  const known = { learnt: hints, notes: unmatchedHints(hints, { turns: [turn] }) };
  if (!isProvenFailure(ending)) {
    const message = ending
      ? `The program ${describeEnding(ending, limits)} without showing a board.`
      : 'The referee found no board that it could read.';
    return { ...known, observations: hintedFeature(hints), obstacle: { message, topic: 'start', turn } };
  }
  const message = `The program does not run: before any board it ${describeEnding(ending, limits)}.`;
  const observations = [conclusiveFault('keeps-running', message, { turn }), ...hintedFeature(hints)];
  return { ...known, observations, obstacle: { message, topic: 'unseen', doesNotRun: true } };
}

export function hintedFeature(hints: Hints): Observation[] {
  return hints.feature ? [judgeFeature(hints, undefined)] : [];
}

function hintsOf(legend: Legend): Hints['legend'] {
  const kinds = ['exit', 'empty', 'wall', 'enemy', 'trap'] as const;
  return {
    human: glyphsOf(legend, 'human')[0],
    ...Object.fromEntries(kinds.map((kind) => [kind, glyphsOf(legend, kind)])),
    treasure: glyphsOf(legend, 'treasure', 'gem'),
  };
}
