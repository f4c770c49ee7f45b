import { glyphsOf } from '../model/model.ts';
import { isPlain } from '../model/steps.ts';
import { judgeCorners, judgeVariety } from './boards.ts';
import { judgeRunning, judgeStartUp } from './crashes.ts';
import { judgeEndings } from './endings.ts';
import { ENEMY_RULES, judgeEnemyMeetings, judgeEnemyStarts, withoutEnemies } from './enemies.ts';
import { judgeExitPoint } from './exit-point.ts';
import { judgeCase, judgeRefusals } from './inputs.ts';
import { judgeListedMoves } from './listed-moves.ts';
import { brokenKeyTest, judgeBlocked, judgeSteps } from './moves.ts';
import { type Observation, type PlayRecord, unclear } from './observation.ts';
import { judgeTreasurePoints } from './points.ts';
import { judgeRates } from './rates.ts';
import { judgeReports } from './reports.ts';
import { judgeVanishing } from './vanishing.ts';

/** All that a record shows of Step 1. */
export function judgePlay(whole: PlayRecord): Observation[] {
  const isBroken = brokenKeyTest(whole.model, whole.steps);
  const record = {
    ...whole,
    steps: whole.steps.filter((step) => !isBroken(step) || (isPlain(step) && step.turn.state === 'over')),
  };
  const { model, starts, failedStarts, limits } = record;
  const hasEnemies = glyphsOf(model.legend, 'enemy').length > 0;
  const endings = judgeEndings(record);
  return [
    ...judgeStartUp(failedStarts, limits),
    ...judgeRunning(record),
    ...judgeCorners(starts, model.legend),
    ...judgeVariety(record, model.read, model.legend),
    ...judgeRatesInAnyMode(record),
    ...judgeListedMoves(whole),
    ...judgeSteps(whole),
    ...judgeBlocked(record),
    ...judgeCase(record),
    ...judgeRefusals(record),
    ...judgeTreasurePoints(record),
    ...judgeVanishing(record),
    ...judgeExitPoint(record),
    ...judgeReports(record),
    ...(hasEnemies
      ? [...endings, ...judgeEnemyStarts(record), ...judgeEnemyMeetings(record)]
      : [...endings.filter(({ rule }) => !ENEMY_RULES.includes(rule)), ...withoutEnemies(record)]),
  ];
}

/** Where a start-up question chooses a mode, one that conforms is enough. */
function judgeRatesInAnyMode({ model, starts, otherModes, undecided, asksFor }: PlayRecord): Observation[] {
  const [own = [], ...others] = [starts, ...otherModes].map((mode) =>
    judgeRates({ ...model, starts: mode, undecided }),
  );
  return own.map((one) => {
    const conforming = [one, ...others.flat()].find(({ rule, kind }) => rule === one.rule && kind === 'pass');
    if (conforming || one.kind !== 'fault') return conforming ?? one;
    const ask = (doubt: string): Observation => unclear(one.rule, 'rates', `${one.message} ${doubt}`, one.where);
    if (asksFor.rate) return ask('The game may ask for this rate at the start.');
    return otherModes.some((mode) => mode.length === 0) ? ask('The boards of another mode could not be read.') : one;
  });
}
