// Alternates recording and learning, from one reading of a game's opening to a whole record of its play.
import { difference, intersection, isEqual } from 'es-toolkit';
import { RULE_IDS, type RuleId, type Script } from '../../../reference/maze/index.ts';
import type { ProcessLimits } from '../../api/limits.ts';
import { createRecorder } from '../../kit/console/recorder.ts';
import { PACE_MS } from './conditions.ts';
import { type Hints, patternOf } from './hints.ts';
import { findFeature, LEAST_LIMITED_GAMES } from './judge/features.ts';
import { judgePlay } from './judge/judge.ts';
import type { Observation, PlayRecord } from './judge/observation.ts';
import { judgeRates } from './judge/rates.ts';
import { areAllSolvable } from './judge/solvable.ts';
import { type Ruling, rulingOn } from './judge/verdicts.ts';
import { legendByTouch } from './model/items.ts';
import { createLearner, type Learner } from './model/learner.ts';
import { glyphsOf, type Model } from './model/model.ts';
import { learnPieces, type Pieces } from './model/pieces.ts';
import { learnScores } from './model/scores.ts';
import { traceOf } from './model/steps.ts';
import { distrustOf } from './model/trust.ts';
import type { Start, Survey, Turn } from './model/turn.ts';
import type { Dialogue } from './play/dialogue.ts';
import { createExplorer, type Explorer } from './play/explore.ts';
import { endWhenLate, revisitOddSquares, stall, treadOn } from './play/features.ts';
import { type Controls, dialogueFor } from './play/find-keys.ts';
import { follow } from './play/follow.ts';
import { proveHang } from './play/hangs.ts';
import type { Opening } from './play/opening.ts';
import {
  playFirstMoves,
  playForRules,
  playToEndings,
  playToMeetings,
  playWithTreasure,
  roam,
  touchGlyphs,
} from './play/plan.ts';
import { createPlayer } from './play/player.ts';
import type { Topics } from './play/probes.ts';
import { firstLinesOf, otherModesOf, survey } from './play/survey.ts';
import { wanderAmong } from './play/wander.ts';
import type { Settings } from './settings.ts';

export interface RefereeTask {
  settings: Settings;
  limits: ProcessLimits;
  hints: Hints;
  /** Seeded scenarios to play besides the referee's own games. */
  scripts: Script[];
}

/** A model that has been held to some play that it was not learnt from. */
export interface Reading {
  opening: Opening;
  dialogue: Dialogue;
  surveyed: Survey;
  model: Model;
  lateEndings: Turn[];
  tried: Topics;
  distrust?: string;
}

export interface Study {
  record: PlayRecord;
  /** Of Step 1. */
  observations: Observation[];
  /** The turns of each scenario. */
  followed: Map<Script, Turn[]>;
}

const ROAMED_BOARDS = { forTrust: 3, forRules: 10, forTraps: 18 };

export async function readGame(
  opening: Opening,
  controls: Controls,
  { settings, hints }: RefereeTask,
): Promise<Reading> {
  const { read, keys, human } = controls;
  const lateEndings = await endWhenLate(controls);
  const { program, conditions } = controls.dialogue.recorder;
  const recorder =
    lateEndings.length > 0
      ? createRecorder(program, { ...conditions, delayMs: () => PACE_MS.timed })
      : controls.dialogue.recorder;
  const dialogue = dialogueFor(controls, { ...controls.dialogue, recorder });
  const firstLine = firstLinesOf(controls);
  const surveyed = await survey(opening, dialogue, firstLine);
  const { starts } = surveyed;
  const steering = lateEndings.length > 0 ? { ...controls, dialogue: dialogueFor(controls, dialogue) } : controls;
  const walks = await wanderAmong(steering, starts);
  const tried: Topics = new Map();
  const touched = async (pieces: Pieces): Promise<Model> => {
    const first: Model = {
      ...pieces,
      read,
      keys,
      turnOrders: new Map(),
      wording: dialogue.wording,
      constants: settings.constants,
    };
    await touchGlyphs(explorerOf(first, dialogue, starts, tried), starts);
    return { ...first, legend: legendByTouch(first, traceOf(first, dialogue.games()), starts) };
  };
  const pieces = learnPieces(human, starts, walks, read, hints);
  let model = await touched(pieces);
  // What was deadly to touch may be an enemy that has not moved yet.
  if (glyphsOf(model.legend, 'trap').length > 0) {
    const more = await wanderAmong(steering, starts, glyphsOf(model.legend, 'trap'));
    const again = learnPieces(human, starts, more, read, hints);
    if (!isEqual(again, pieces)) model = await touched(again);
  }
  const explorer = explorerOf(model, dialogue, starts, tried);
  await playFirstMoves(explorer, starts, firstLine);
  await roam(explorer, ROAMED_BOARDS.forTrust);
  return {
    opening,
    dialogue,
    surveyed,
    model,
    lateEndings,
    tried,
    distrust: distrustOf(model, traceOf(model, dialogue.games()), starts),
  };
}

export async function studyGame(reading: Reading, task: RefereeTask): Promise<Study> {
  const { dialogue, surveyed, lateEndings, opening, tried } = reading;
  const { starts } = surveyed;
  const learner = await sortByPlay(reading, task.hints);
  let known = explorerOf(learner.model(), dialogue, starts, tried);
  const explorer = (): Explorer => {
    if (known.player.model !== learner.model()) known = explorerOf(learner.model(), dialogue, starts, tried);
    return known;
  };
  const otherModes: Start[][] = [];
  const recordNow = (): PlayRecord => ({ ...task, ...surveyed, ...learner.learn(), otherModes, lateEndings });

  const model = learner.model();
  await roam(explorer(), ROAMED_BOARDS.forRules);
  await playWithTreasure(explorer(), starts);
  await playToMeetings(explorer());
  await proveHang(model, traceOf(model, dialogue.games()), dialogue);
  if (learner.learn().model !== model) await playWithTreasure(explorer(), starts);
  otherModes.push(...(await modesForRates(opening, recordNow())));

  const searches = [
    async () => {
      if (otherModes.length > 0 || !areAllSolvable(starts, learner.model().legend)) return;
      for await (const mode of otherModesOf(opening)) {
        otherModes.push(mode);
        if (findFeature(recordNow())) return;
      }
    },
    () => stall(explorer(), LEAST_LIMITED_GAMES),
    async () => {
      await roam(explorer(), ROAMED_BOARDS.forTraps);
      const learnt = learner.learn();
      await revisitOddSquares(explorer(), learnt, learnt.harms, starts);
    },
  ];
  for (const search of searches) {
    if (task.hints.feature || findFeature(recordNow())) break;
    await search();
  }
  const first = recordNow();
  const observations = judgePlay(first);
  if (!reading.distrust) await playForRules(explorer(), starts, rulesToPlayFor(observations, first));
  const followed = new Map<Script, Turn[]>();
  for (const script of task.scripts) followed.set(script, await follow(explorer().player, script.seed, script.inputs));
  const record = recordNow();
  return { record, observations: record.steps === first.steps ? observations : judgePlay(record), followed };
}

/** Ends games with each item, and treads on those that pay nothing. */
async function sortByPlay({ model, dialogue, surveyed: { starts }, tried }: Reading, hints: Hints): Promise<Learner> {
  const explorer = explorerOf(model, dialogue, starts, tried);
  await playToEndings(explorer, starts);
  const { worths } = learnScores(model, traceOf(model, dialogue.games()), patternOf(hints, 'points', 'dgi'));
  const items = glyphsOf(model.legend, 'treasure', 'trap');
  const unpaid = items.filter((glyph) => !((worths.get(glyph) ?? 0) > 0));
  if (items.length > 1 || worths.size > 0) await treadOn(explorer, unpaid);
  return createLearner(model, worths, { games: dialogue.games, starts, hints });
}

/** The starts under other start-up answers, until each rate is right under some. */
async function modesForRates(opening: Opening, { model, starts, undecided }: PlayRecord): Promise<Start[][]> {
  const wrongRates = (own: Start[]): string[] =>
    judgeRates({ ...model, starts: own, undecided }).flatMap(({ rule, kind }) => (kind === 'pass' ? [] : [rule]));
  const modes: Start[][] = [];
  let wrong = opening.questions.some(({ options }) => options.length > 1) ? wrongRates(starts) : [];
  for await (const mode of wrong.length > 0 ? otherModesOf(opening) : []) {
    modes.push(mode);
    wrong = intersection(wrong, wrongRates(mode));
    if (wrong.length === 0) break;
  }
  return modes;
}

/** The open rules, other than those that a fault hides however long the game is played. */
function rulesToPlayFor(observations: Observation[], { scores }: PlayRecord): RuleId[] {
  const rulingFor = (rule: RuleId): Ruling | undefined => rulingOn(observations.filter((one) => one.rule === rule));
  const hasFailed = (rule: RuleId): boolean => rulingFor(rule)?.verdict === 'failed';
  const hidesPoints = hasFailed('final-report') && !scores.hasCounter.final;
  const hidden: RuleId[] = [
    'step-2-feature',
    ...(hidesPoints || hasFailed('exit-ends') ? (['exit-point'] as const) : []),
    ...(hidesPoints ? (['treasure-points'] as const) : []),
  ];
  return difference(RULE_IDS, hidden).filter((rule) => {
    const ruling = rulingFor(rule);
    return !ruling || ruling.topic === 'once' || ruling.topic === 'points';
  });
}

function explorerOf(model: Model, dialogue: Dialogue, starts: Start[], tried: Topics): Explorer {
  return createExplorer(createPlayer(model, dialogue), starts, tried);
}
