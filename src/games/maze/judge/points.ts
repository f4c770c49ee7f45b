// What treasure pays, held against the reference's points.
import { minBy, partition, uniq } from 'es-toolkit';
import { count } from '../../../api/words.ts';
import { worthOf } from '../model/counters.ts';
import { glyphsOf } from '../model/model.ts';
import { type Finish, isSimple, type Scores } from '../model/scores.ts';
import { hasArrived, takenByEnemies } from '../model/steps.ts';
import { at, fault, type Observation, type PlayRecord, pass, unclear } from './observation.ts';
import { fixedReportsIn, isReportLive, othersOf, zerosIn } from './reports.ts';

export const UNREAD = 'No number on the screen could be seen to follow the points.';

export function judgeTreasurePoints(record: PlayRecord): Observation[] {
  const { model, scores, steps, undecided } = record;
  const { finishes, worths, hasCounter } = scores;
  const pickups = steps.filter((step) => step.role === 'human' && step.square === 'treasure' && hasArrived(step));
  const [pickup] = pickups;
  if (!pickup) return [];
  const basic = pickup.glyph ?? '';
  const due = pickup.expected.human.points - pickup.from.world.human.points;
  const worth = worths.get(basic);
  const shown = finishes.filter(({ took }) => took.includes(basic));
  const isCounted = hasCounter.final || hasCounter.running;
  const gains = shown.map((finish) => showsGain(finish, scores));
  // A report that follows the game outranks a message that announces the points.
  const paysNothing = !isCounted && isReportLive(finishes) && gains.includes(false) && !gains.includes(true);
  const reported = shown.flatMap((finish) => finish.reported);
  const isOnlyAnnounced =
    !isCounted &&
    reported.length > 0 &&
    reported.every(({ value }) => value < due) &&
    fixedReportsIn(record).length === 0;
  if (worth === due && !paysNothing && !isOnlyAnnounced)
    return [
      ...pickups.map((step) => pass('treasure-points', at(step))),
      ...judgeTotals(scores),
      ...judgeEnemyPickups(record),
    ];

  const ask = (doubt: string): Observation[] => [unclear('treasure-points', 'points', doubt, at(shown[0] ?? pickup))];
  // A running number that rises by 1 may only count the treasures.
  if (isCounted ? !hasCounter.final && worth === 1 : !paysNothing) return ask(UNREAD);
  const isAnyUnknown = glyphsOf(model.legend, 'treasure', 'gem').some((glyph) => !worths.has(glyph));
  if (isCounted && (isAnyUnknown || (undecided.includes(basic) && undecided.length > 1)))
    return ask('What each kind of treasure pays could not be worked out.');
  const message = `One treasure adds ${isCounted ? worth : 0} to the human's points, not ${due}.`;
  if (isCounted && !hasCounter.final) return pickups.map((step) => fault('treasure-points', message, at(step)));
  const single = shown.filter(({ took }) => took.length === 1);
  return (single.length > 1 ? single : shown).map((finish) =>
    fault(
      'treasure-points',
      message,
      at(finish, finish.step.from.history.humanTook.find(({ glyph }) => glyph === basic)?.step),
    ),
  );
}

/** How far the human's points are above what the treasures explain. One number can show 0; more takes them all. */
export function surplusOf(finish: Finish, scores: Scores): number | undefined {
  const simple = scores.finishes.filter(({ step }) => isSimple(step.from));
  const alike = simple.filter(({ rule }) => rule === finish.rule);
  const usual = uniq(
    fewestTreasures(alike)
      .filter(isBaselineIn(scores))
      .flatMap((other) => restsOf(other, scores)),
  );
  // A ranking may put another number where the human's was, so the lines that held it elsewhere are read too.
  const labels = simple.flatMap(({ points }) => points.map(({ label }) => label));
  const onItsLines = uniq(labels).flatMap((label) => {
    const own = finish.reported.filter((figure) => figure.label === label);
    return own.length === 1 && finish.points.length > 0 ? own : [];
  });
  const rests = restsOf({ ...finish, points: [...finish.points, ...onItsLines] }, scores);
  if (rests.length === 0 || usual.length === 0) return undefined;
  if (rests.some((rest) => usual.includes(rest))) return 0;
  const surplus = Math.max(...rests) - Math.max(...usual);
  return rests.every((rest) => usual.includes(rest - surplus)) ? surplus : undefined;
}

function judgeTotals(scores: Scores): Observation[] {
  return scores.finishes.flatMap((finish) => {
    const { humanTook } = finish.step.from.history;
    const surplus = humanTook.length > 1 && isSimple(finish.step.from) ? surplusOf(finish, scores) : undefined;
    const total = worthOf(finish.took, scores.worths);
    const message = `The human took ${count(humanTook.length, 'treasure')}, worth ${total} in all, and has ${total + (surplus ?? 0)} for them.`;
    // More than is due may be a bonus of the game's own, and a point or two less is a number misread.
    const least = Math.min(...finish.took.map((glyph) => scores.worths.get(glyph) ?? 0));
    return (surplus ?? 0) < -least / 2 ? [fault('treasure-points', message, at(finish, humanTook.at(-1)?.step))] : [];
  });
}

function judgeEnemyPickups(record: PlayRecord): Observation[] {
  const { model, scores } = record;
  const isLive = isReportLive(scores.finishes);
  const isSharedGameSeen = scores.finishes.some(
    ({ took, step }) => took.length > 0 && takenByEnemies(step.from).length > 0,
  );
  return scores.finishes.flatMap((finish) => {
    const { history } = finish.step.from;
    const taken = takenByEnemies(finish.step.from);
    const [pickup] = taken;
    if (!pickup || history.revisit || taken.length < history.enemiesTook.length) return [];
    const due = worthOf(
      taken.map(({ glyph }) => glyph),
      scores.worths,
    );
    const isUnpaid =
      zerosIn(othersOf(finish)) >= history.enemies &&
      othersOf(finish).every(({ value }) => value < model.constants.treasurePoints);
    const broken = (what: string): Observation[] => [
      fault('treasure-points', `An enemy took a treasure, and ${what}.`, at(finish, pickup.step)),
    ];
    if (due > 0 && surplusOf(finish, scores) === due) {
      // A report that puts the winner first looks the same while the human has nothing. It never shows the sum.
      if (finish.took.length > 0) return broken('the human got the points for it');
      const doubt = "An enemy took a treasure, and its points stand where the human's usually do.";
      return isSharedGameSeen
        ? []
        : [{ ...unclear('treasure-points', 'points', doubt, at(finish, pickup.step)), outweighsPasses: true }];
    }
    // An automatic enemy need not be a player that scores.
    const mustScore = model.hasTypedEnemies && model.legend.get(pickup.glyph) === 'treasure';
    return mustScore && isLive && isUnpaid && finish.points.length > 0 && surplusOf(finish, scores) === 0
      ? broken('got no points for it')
      : [];
  });
}

/** What is left of each number that is the human's points, once the treasure is taken off. */
export function restsOf({ points, took }: Finish, { worths }: Scores): number[] {
  return points.map(({ value }) => value - worthOf(took, worths)).filter(Number.isFinite);
}

/** A game with several treasures shows what else pays only where their points are seen to add up. */
export function isBaselineIn(scores: Scores): (finish: Finish) => boolean {
  const lost = scores.finishes.filter(
    ({ rule, step, points }) => rule !== 'exit-ends' && !step.from.history.revisit && points.length > 0,
  );
  const simple = lost.filter(({ step }) => isSimple(step.from));
  const losses = simple.some(({ took }) => took.length > 1) ? simple : lost;
  const [several, few] = partition(losses, ({ took }) => took.length > 1);
  const usual = [0, ...few.flatMap((finish) => restsOf(finish, scores))];
  const addUp =
    several.length > 0 && several.every((finish) => restsOf(finish, scores).some((rest) => usual.includes(rest)));
  return ({ took }) => took.length <= 1 || addUp;
}

export function fewestTreasures(finishes: Finish[]): Finish[] {
  const least = minBy(finishes, ({ took }) => took.length)?.took.length;
  return finishes.filter(({ took }) => took.length === least);
}

/** Whether the report has fewer zeros than one of a like game without treasure. Nothing if there is none to compare. */
function showsGain(finish: Finish, { finishes }: Scores): boolean | undefined {
  const { enemies, enemiesTook } = finish.step.from.history;
  if (enemiesTook.length > 0) return undefined;
  const bare = finishes.filter(
    ({ rule, took, step, reported }) =>
      rule === finish.rule &&
      took.length === 0 &&
      isSimple(step.from) &&
      reported.length === finish.reported.length &&
      zerosIn(reported) > 0,
  );
  if (bare.length === 0) return zerosIn(finish.reported) > enemies ? false : undefined;
  return bare.every(({ reported }) => zerosIn(reported) > zerosIn(finish.reported));
}
