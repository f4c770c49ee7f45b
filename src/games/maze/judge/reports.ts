// Whether the last screen gives every player's points.
import { group } from 'd3-array';
import { partition, uniq } from 'es-toolkit';
import { count } from '../../../api/words.ts';
import { textLinesOf } from '../../../kit/console/screen/layout.ts';
import type { Figure } from '../model/numbers.ts';
import type { Finish } from '../model/scores.ts';
import { hasFailed } from '../model/turn.ts';
import { at, fault, type Observation, type PlayRecord, pass, unclear } from './observation.ts';

const ENDINGS: Record<string, string> = {
  'exit-ends': 'the human reaches the exit',
  'human-meets-enemy': 'the human steps onto an enemy',
  'enemy-catches-human': 'an enemy catches the human',
};

export function judgeReports(record: PlayRecord): Observation[] {
  const { finishes } = record.scores;
  const fixed = fixedReportsIn(record);
  if (fixed.length > 0) {
    const message = 'The final report shows the same points however many the human has earned.';
    return fixed.map((finish) =>
      fault('final-report', message, at(finish, finish.step.from.history.humanTook[0]?.step)),
    );
  }
  const isAnyComplete = finishes.some(isComplete);
  return [...group(finishes, ({ rule }) => rule).values()].flatMap((alike) => {
    if (alike.some(isComplete)) return alike.map((finish) => pass('final-report', at(finish)));
    const whole = alike.filter(({ turn }) => !hasFailed(turn));
    if (whole.length > 0) return whole.flatMap((finish) => judgeIncomplete(record, finish, alike, isAnyComplete));
    return isAnyComplete
      ? []
      : alike.map((finish) =>
          unclear('final-report', 'points', 'The program crashes at the end, before a whole report.', at(finish)),
        );
  });
}

/** The games with treasure, if their report has a number for each player and none of those ever follows the game. */
export function fixedReportsIn({ scores, model }: PlayRecord): Finish[] {
  const { finishes, worths } = scores;
  const paid = finishes.filter(({ took }) => took.some((glyph) => (worths.get(glyph) ?? 1) > 0));
  const bareValues = new Set(
    finishes.flatMap(({ took, reported }) => (took.length === 0 ? reported.map(({ value }) => value) : [])),
  );
  const mayBePoints = ({ value }: Figure): boolean => value >= model.constants.treasurePoints && !bareValues.has(value);
  if (isReportLive(finishes) || paid.some(({ reported }) => reported.some(mayBePoints))) return [];
  // The same numbers may be the truth about a game whose treasure pays nothing, whatever it announces.
  const [wins, losses] = partition(finishes, ({ rule }) => rule === 'exit-ends');
  const mustShowMore = scores.hasCounter.running || (wins.length > 0 && losses.length > 0);
  return mustShowMore ? paid.filter(hasNumberForEach) : [];
}

/** Some number of the report follows the game: the human's treasure, the exit's point, or an enemy's treasure. */
export function isReportLive(finishes: Finish[]): boolean {
  const byEnemies = group(
    finishes,
    ({ step, reported }) => `${step.from.history.enemies} ${hasNumberForEach({ step, reported }) || reported.length}`,
  );
  return (
    finishes.some(({ human, reported }) => human.some((figure) => reported.includes(figure))) ||
    [...byEnemies.values()].some((alike) => uniq(alike.map(({ reported }) => zerosIn(reported))).length > 1)
  );
}

/** The numbers that may be the enemies' points. */
export function othersOf({ figures, human }: Finish): Figure[] {
  return figures.filter((figure) => !human.includes(figure) && !figure.isInName);
}

export function zerosIn(figures: Figure[]): number {
  return figures.filter(({ value }) => value === 0).length;
}

/** The human's number, and a 0 for each enemy. Only a game in which the enemies took nothing can show this. */
export function isComplete(finish: Finish): boolean {
  const { human, reported, step } = finish;
  const spare = zerosIn(othersOf(finish)) - step.from.history.enemies;
  return spare >= 0 && (human.length > 0 || spare > 0 || reported.some(({ value }) => value !== 0));
}

function hasNumberForEach({ reported, step }: Pick<Finish, 'reported' | 'step'>): boolean {
  return reported.length > step.from.history.enemies;
}

function judgeIncomplete(
  { model, hints, scores }: PlayRecord,
  finish: Finish,
  alike: Finish[],
  isAnyComplete: boolean,
): Observation[] {
  const { human, rule, step } = finish;
  const { enemies, enemiesTook, humanTurns } = step.from.history;
  const others = finish.reported.filter((figure) => !human.includes(figure));
  const wanted = enemies + (human.length > 0 ? 0 : 1);
  // An enemy may be paid for the catch, and the rest was seen in another ending.
  if (isAnyComplete && others.length >= wanted) return [pass('final-report', at(finish))];
  // An enemy's points may be any number once it has treasure. A report that repeats the human's looks right at 0.
  if (
    (enemiesTook.length > 0 && finish.figures.some(({ isInName }) => !isInName)) ||
    zerosIn(finish.reported) > enemies
  )
    return [];
  const varies = ({ label }: Figure): boolean =>
    uniq(alike.flatMap(({ figures }) => figures.flatMap((figure) => (figure.label === label ? [figure.value] : []))))
      .length > 1;
  const countsTurns = ({ value }: Figure): boolean =>
    [1, enemies + 1].some((players) => Math.abs(value - (humanTurns + 1) * players) <= players + 1);
  const possible = others.filter((figure) => figure.value === 0 || (varies(figure) && !countsTurns(figure)));
  const namesOnlyScorers = zerosIn(others) === 0 && growsWithEnemyTreasure(scores.finishes);
  const zerosInWords = textLinesOf(model.read(finish.turn)).filter((line) => model.wording.zero.test(line));
  if (hints.patterns?.points)
    return [unclear('final-report', 'points', "The points pattern does not match each player's points.", at(finish))];
  if (possible.length + zerosInWords.length >= wanted || namesOnlyScorers)
    return [unclear('final-report', 'points', 'The last screen has numbers that may be the points.', at(finish))];
  const isCopied = finish.reported.filter(({ value }) => value === human[0]?.value).length > enemies;
  if (isCopied && enemies > 0)
    return [
      fault(
        'final-report',
        `No enemy took any treasure, but the last screen gives ${enemies > 1 ? 'each' : 'the'} enemy the human's ${human[0]?.value} points.`,
        at(finish),
      ),
    ];
  const ofEnemies = enemies > 1 ? `the points of each of the ${enemies} enemies` : "the enemy's points";
  const lacks =
    human.length > 0 ? ofEnemies : `the points of ${enemies > 0 ? `all ${count(enemies + 1, 'player')}` : 'the human'}`;
  return [fault('final-report', `When ${ENDINGS[rule]}, the last screen does not give ${lacks}.`, at(finish))];
}

/** Of two games that end alike, the one in which an enemy took treasure reports more numbers. */
function growsWithEnemyTreasure(finishes: Finish[]): boolean {
  const kindOf = ({ rule, step }: Finish): string => `${rule} ${step.from.history.enemies}`;
  return [...group(finishes, kindOf).values()].some((alike) => {
    const [scored, bare] = partition(alike, ({ step }) => step.from.history.enemiesTook.length > 0);
    const most = (own: Finish[]): number => Math.max(...own.map(({ reported }) => reported.length));
    return bare.length > 0 && most(scored) > most(bare);
  });
}
