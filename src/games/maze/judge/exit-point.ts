// What the exit pays.

import { uniq } from 'es-toolkit';
import { count } from '../../../api/words.ts';
import { commonest } from '../../../kit/console/screen/frequency.ts';
import { worthOf } from '../model/counters.ts';
import { type Finish, isSimple, type Scores } from '../model/scores.ts';
import { hasFailed } from '../model/turn.ts';
import { at, fault, type Observation, type PlayRecord, pass, unclear } from './observation.ts';
import { fewestTreasures, isBaselineIn, restsOf, UNREAD } from './points.ts';
import { fixedReportsIn, isComplete, isReportLive, zerosIn } from './reports.ts';

export function judgeExitPoint(record: PlayRecord): Observation[] {
  const { scores } = record;
  const allWins = scores.finishes.filter(({ rule, step }) => rule === 'exit-ends' && !step.from.history.revisit);
  const simple = allWins.filter(({ step }) => isSimple(step.from));
  const wins = simple.length > 0 ? fewestTreasures(simple) : allWins;
  const [first] = wins;
  if (!first) return [];
  const due = first.step.expected.human.points - first.step.from.world.human.points;
  const ask = (doubt: string): Observation[] => [unclear('exit-point', 'points', doubt, at(first))];
  const wrong = (gain: number): Observation[] =>
    uniq([...wins, ...allWins.filter((finish) => restsOf(finish, scores).includes(gain))]).map((finish) =>
      fault('exit-point', `Reaching the exit adds ${count(gain, 'point')} to the human's, not ${due}.`, at(finish)),
    );
  // Points need not start at 0.
  const lost = fewestTreasures(
    scores.finishes.filter(
      ({ rule, step, points }) => rule !== 'exit-ends' && isSimple(step.from) && points.length > 0,
    ),
  );
  const bases = uniq([0, Math.max(0, commonest(lost.flatMap((finish) => restsOf(finish, scores))) ?? 0)]);
  // The number that was taken for the human's may be another's, so a report that always has the sum is enough.
  const hasSum = ({ reported, took }: Finish): boolean =>
    reported.some(({ value }) => value === worthOf(took, scores.worths) + due);
  const isAlwaysShown = allWins.every(hasSum) && allWins.some(({ took }) => worthOf(took, scores.worths) > 0);
  if (isAlwaysShown || wins.some((finish) => restsOf(finish, scores).some((rest) => bases.includes(rest - due))))
    return wins.map((finish) => ({ ...pass('exit-point', at(finish)), isConclusive: true }));
  if (fixedReportsIn(record).length > 0) return ask(UNREAD);

  // A running score may have been drawn before the exit was paid, so it counts only where it is the report.
  const gains = wins.filter(isBaselineIn(scores)).flatMap((finish) => {
    const inReport = finish.points.filter((figure) => finish.reported.includes(figure));
    const points = inReport.length > 0 || !isComplete(finish) || finish.reported.length > 0 ? inReport : finish.points;
    return restsOf({ ...finish, points }, scores)
      .slice(0, 1)
      .map((rest) => rest - Math.max(...bases));
  });
  if (uniq(gains).length > 1) return ask('The points for reaching the exit seem to include a bonus.');
  if (gains[0] !== undefined && (simple.length > 0 || gains[0] === 0 || ignoresEnemies(scores, bases)))
    return wrong(gains[0]);
  if (simple.length === 0 || first.took.length > 0 || hasFailed(first.turn)) return ask(UNREAD);
  // No number is known to be the human's, so the report of a win is set against that of a loss.
  const { enemies } = first.step.from.history;
  const alike = scores.finishes.filter(
    ({ step, reported }) =>
      step.from.history.enemies === enemies && reported.length > enemies && reported.length <= first.reported.length,
  );
  const losses = alike.filter(
    ({ rule, took, step }) => rule !== 'exit-ends' && took.length === 0 && isSimple(step.from),
  );
  const [gain] = losses.flatMap(({ reported }) => {
    const won = first.reported.slice(-reported.length);
    const [after = [], before = []] = [won, reported].map((figures) => figures.map(({ value }) => value));
    return zerosIn(reported) === zerosIn(won) + 1 ? [withoutEach(after, before)] : [];
  });
  if (gain?.includes(due)) return wins.map((finish) => pass('exit-point', at(finish)));
  if (gain?.length === 1) return wrong(gain[0] as number);
  const isAllZero =
    zerosIn(first.reported) > enemies && losses.every((loss) => zerosIn(loss.reported) <= zerosIn(first.reported));
  return isAllZero && isReportLive(scores.finishes) ? wrong(0) : ask(UNREAD);
}

/** An enemy's treasure may change a ranking. Lost games show whether it changes the number taken for the human's. */
function ignoresEnemies(scores: Scores, bases: number[]): boolean {
  const rests = scores.finishes.flatMap((finish) => {
    const { enemiesTook, revisit } = finish.step.from.history;
    return finish.rule !== 'exit-ends' && enemiesTook.length > 0 && !revisit ? restsOf(finish, scores) : [];
  });
  return rests.length > 0 && rests.every((rest) => bases.includes(rest));
}

/** Takes one value out for each that the other list has. */
function withoutEach(values: number[], others: number[]): number[] {
  return others.reduce((left, other) => (left.includes(other) ? left.toSpliced(left.indexOf(other), 1) : left), values);
}
