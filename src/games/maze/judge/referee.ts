import { DIRECTIONS, type RuleId } from '../../../../reference/maze/index.ts';
import type { InteractiveProgram } from '../../../kit/console/interactive-program.ts';
import type { Hints } from '../hints.ts';
import { createDialogue } from '../play/dialogue.ts';
import { explore, follow } from '../play/explore.ts';
import { glyphsOf, type Legend } from '../play/legend.ts';
import { findOpening, learnOpening, PLAYER_NAME } from '../play/opening.ts';
import type { Playable, Position } from '../play/position.ts';
import { hasArrived, stepsOf } from '../play/situation.ts';
import { SURVEYED_BOARDS, survey } from '../play/survey.ts';
import type { Settings } from '../settings.ts';
import { judgeCorners, judgeEnemyStarts, judgeVariety } from './boards.ts';
import { judgeEndings, judgeEnemyMeetings, judgeUnreachable } from './collisions.ts';
import { judgeFeature } from './features.ts';
import { finishesOf, judgeReports, judgeVanishing } from './finishes.ts';
import { judgeInputs } from './inputs.ts';
import { judgeListedMoves } from './listed-moves.ts';
import { judgeMoves } from './moves.ts';
import { conclusiveFault, type Observation, type PlayRecord, pass, unclear } from './observation.ts';
import { judgePoints } from './points.ts';
import { judgeRates } from './rates.ts';
import type { RefereeResult, RefereeTask } from './referee-types.ts';
import { judgeStartUp, withoutBoard, withoutMoves } from './unplayable.ts';

const LAUNCHES = 16;
const ENEMY_RULES: RuleId[] = ['enemy-start', 'human-meets-enemy', 'enemy-catches-human', 'enemy-meets-enemy'];

export async function referee(program: InteractiveProgram, task: RefereeTask): Promise<RefereeResult> {
  const opening = await findOpening(program, task.hints);
  if (!opening) return withoutBoard(program, task);
  program.restoreCpuLimit();
  const surveyed = await survey(opening, SURVEYED_BOARDS);
  const launches = (await survey(opening, LAUNCHES, false)).starts;
  const { controls, dialogue } = opening;
  if (!controls) return withoutMoves(opening, surveyed, judgeVariety(launches, surveyed.starts, opening), task);

  const game: Playable = { ...opening, controls };
  const { starts } = surveyed;
  const { positions, interpretation } = await explore(game, starts, task.hints);
  const followed: Position[] = [];
  for (const { seed, inputs } of task.scripts) followed.push(...(await follow(game, seed, inputs)));
  const situations = [...positions, ...followed].map(interpretation.situationOf).filter(({ history }) => history);
  const steps = situations.flatMap(stepsOf);
  const scenarioSteps = steps.filter(({ position }) => followed.includes(position));
  const record: PlayRecord = {
    game,
    interpretation,
    starts,
    situations,
    steps,
    constants: task.settings.constants,
    ...task,
  };

  const endings = judgeEndings(record);
  const finishes = finishesOf(record);
  const { observations: points, worths } = judgePoints(finishes, record);
  const hasPayingTreasure = [...worths.values()].some((worth) => worth > 0);
  const isTreasure = (glyph: string): boolean =>
    hasPayingTreasure ? (worths.get(glyph) ?? 0) > 0 : glyphsOf(interpretation.legend, 'treasure').length === 1;
  const { observation: improvement, feature } = await judgeFeature(record, worths);
  const hasEnemies = glyphsOf(interpretation.legend, 'enemy').length > 0;
  program.restoreCpuLimit();
  const observations = [
    ...judgeStartUp(surveyed, task.limits),
    ...judgeCorners(record),
    ...judgeVariety(launches, starts, game, interpretation.legend),
    ...(await judgeRatesInAnyMode(record)),
    ...judgeListedMoves(record),
    ...judgeMoves(record),
    ...endings,
    ...judgeUnreachable(record, endings),
    ...judgeReports(finishes, record),
    ...points,
    ...judgeVanishing(record, isTreasure),
    ...(hasEnemies
      ? [...judgeEnemyStarts(record), ...(await judgeEnemyMeetings(record, scenarioSteps))]
      : withoutEnemies(task.settings)),
    ...(await judgeInputs(record, scenarioSteps)),
    improvement,
  ];
  const learnt = {
    ...task.hints,
    answers: dialogue.answers,
    legend: hintsOf(interpretation.legend),
    words: controls.words,
    feature,
  };
  const caveat = await caveatOn(record);
  const weighed = observations.map((one) =>
    caveat && one.kind === 'fault' ? unclear(one.rule, `${one.message} ${caveat}`, one.trace) : one,
  );
  return { observations: weighed, learnt, record };
}

/** Why no fault in this game can be taken as proved. */
async function caveatOn({ game, starts, steps, hints }: PlayRecord): Promise<string | undefined> {
  for (const { seed, board } of starts.slice(0, 3)) {
    const again = game.read((await game.dialogue.begin(seed)).text).boards;
    if (!again.some(({ cells }) => cells.join() === board.cells.join()))
      return 'But the game does not repeat itself for a seed, so this cannot be replayed.';
  }
  const unproven = DIRECTIONS.find(
    (direction) => !steps.some((step) => step.direction === direction && hasArrived(step)),
  );
  const isGuessed = !game.controls.usesDirectionNames && !hints.words && /\d/.test(game.controls.words?.up ?? '');
  return unproven && isGuessed ? `But the referee may not know how to type ${unproven}.` : undefined;
}

/** Where a start-up question chooses a mode, one that conforms is enough. */
async function judgeRatesInAnyMode({
  game,
  starts,
  interpretation,
  constants,
  hints,
}: PlayRecord): Promise<Observation[]> {
  const own = judgeRates(starts, interpretation.legend, constants);
  const { answers, program } = game.dialogue;
  if (!own.some(({ kind }) => kind === 'fault')) return own;
  const modes = game.questions.flatMap(({ options }, index) =>
    answers[index] === PLAYER_NAME
      ? []
      : options.slice(0, 4).flatMap((option) => (option === answers[index] ? [] : [answers.with(index, option)])),
  );
  const conforming: Observation[] = [];
  for (const mode of modes) {
    const other = await learnOpening(createDialogue(program, mode, hints), [], hints, game.controls);
    const found = other
      ? judgeRates((await survey(other, SURVEYED_BOARDS)).starts, interpretation.legend, constants)
      : [];
    conforming.push(...found.filter(({ kind }) => kind === 'pass'));
    if (own.every(({ rule, kind }) => kind === 'pass' || conforming.some((one) => one.rule === rule))) break;
  }
  const isAskedFor = game.questions.some(({ text }) =>
    /percent|%|chance|densit|probab|how many (walls|treasure)/i.test(text),
  );
  return own.map((one) => {
    const better = one.kind === 'pass' ? one : conforming.find(({ rule }) => rule === one.rule);
    return (
      better ?? (isAskedFor ? unclear(one.rule, `${one.message} The game may ask for this rate at the start.`) : one)
    );
  });
}

function withoutEnemies({ withoutEnemies: verdict }: Settings): Observation[] {
  const message = 'No enemy was seen to move, and the handout can be read as not asking for any.';
  return ENEMY_RULES.map((rule) => {
    if (verdict === 'passed') return pass(rule, undefined, message);
    return verdict === 'failed'
      ? conclusiveFault(rule, 'No enemy was seen to move, and this course asks for enemies.')
      : unclear(rule, message);
  });
}

function hintsOf(legend: Legend): Hints['legend'] {
  const kinds = ['exit', 'empty', 'wall', 'enemy', 'treasure', 'trap'] as const;
  return {
    human: glyphsOf(legend, 'human')[0],
    ...Object.fromEntries(kinds.map((kind) => [kind, glyphsOf(legend, kind)])),
  };
}
