import { group } from 'd3-array';
import { placesOf } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { count } from '../../../api/words.ts';
import { textLinesOf } from '../../../kit/console/screen/layout.ts';
import { patternOf } from '../hints.ts';
import { hasArrived, type Step, treasuresTaken } from '../play/situation.ts';
import { numbersIn, scoresIn } from '../screen/scores.ts';
import { endingRuleOf, hasEnded } from './collisions.ts';
import { fault, type Observation, type PlayRecord, pass, type Trace, traceOf, unclear } from './observation.ts';

/** A game that was played to the exit, or to the human's destruction. */
export interface Finish {
  step: Step;
  trace: Trace;
  isWin: boolean;
  players: number;
  humanTreasures: string[];
  enemyTreasures: string[];
  /** The human stepped again on a square whose treasure was gone. */
  hasRevisited: boolean;
  /** Nothing but known treasure can have changed the points. */
  isAccountedFor: boolean;
  words: string[];
  scores: Map<string, number>;
}

export function finishesOf(record: PlayRecord): Finish[] {
  const hinted = patternOf(record.hints, 'points', 'gi');
  return record.steps.flatMap((step) => {
    const rule = endingRuleOf(step, record);
    const { history, squares } = step.situation;
    if (!rule || !history || !hasEnded(step, record)) return [];
    const path = [...history, step];
    const players = 1 + placesOf((history[0] ?? step).situation.squares, 'enemy').length;
    const [before = [], after = []] = [-2, -1].map(
      (index) => step.result.screen.passages.at(index)?.map(({ text }) => text) ?? [],
    );
    const closing = scoresIn(after, hinted);
    const humanSteps = path.filter(({ role }) => role === 'human');
    const isRevisit = ({ square, target }: Step, index: number): boolean =>
      square === 'empty' &&
      humanSteps.slice(0, index).some((earlier) => earlier.square === 'treasure' && earlier.target === target);
    const isUnderstood = (past: Step): boolean =>
      (past.square === 'empty' || past.square === 'treasure') &&
      hasArrived(past) &&
      !record.interpretation.mentionsDanger(past);
    const isOnExit = rule !== 'exit-ends' && step.target === squares.cells.length - 1;
    const isHidingEnemy = placesOf(squares, 'enemy').length < players - 1;
    const finish: Finish = {
      step,
      trace: traceOf(step.position, step.result),
      isWin: rule === 'exit-ends',
      players,
      humanTreasures: treasuresTaken(path, 'human'),
      enemyTreasures: treasuresTaken(path, 'enemy'),
      hasRevisited: humanSteps.some(isRevisit),
      isAccountedFor: history.every(isUnderstood) && !isOnExit && !isHidingEnemy,
      words: textLinesOf(step.result.screen),
      scores: closing.size >= players ? closing : scoresIn([...before, ...after], hinted),
    };
    return [finish];
  });
}

export function judgeReports(finishes: Finish[], { limits }: PlayRecord): Observation[] {
  return [...group(finishes, ({ step }) => step.rule).values()].flatMap((alike) => {
    const complete = alike.filter(({ scores, players }) => scores.size >= players);
    // One complete report is enough: the others may list only those who scored, or be misread.
    if (complete.length > 0) return complete.map(({ trace }) => pass('final-report', trace));
    return alike.map(({ step: { result }, scores, players, words, trace }) => {
      const isPooled =
        scores.size > 1 &&
        [...scores.keys()].some((label) => /enemies|monsters|ghosts|opponents|computer/i.test(label));
      if (!result.isOver || isPooled || numbersIn(words).length >= Math.max(players, scores.size + 1)) {
        return unclear(
          'final-report',
          'The last screen has numbers that may be points; a "points" pattern would settle it.',
          trace,
        );
      }
      const crash = result.ending?.kind === 'signal' ? ` The program ${describeEnding(result.ending, limits)}.` : '';
      return fault(
        'final-report',
        `The game had ${count(players, 'player')} and ended with points for ${scores.size || 'none'} of them.${crash}`,
        trace,
      );
    });
  });
}

/** Looks at a treasure's square once the human has left it. */
export function judgeVanishing(
  { steps, interpretation }: PlayRecord,
  isTreasure: (glyph: string) => boolean,
): Observation[] {
  return steps.flatMap((step) => {
    const arrival = step.situation.history?.findLast(({ role }) => role === 'human');
    const [glyph] = arrival?.target === step.origin ? treasuresTaken([arrival], 'human') : [];
    const left = step.result.screen.boards.find(
      ({ cells }) => cells[step.target ?? -1] === step.position.board.cells[step.origin],
    )?.cells[step.origin];
    if (step.role !== 'human' || glyph === undefined || left === undefined || !isTreasure(glyph)) return [];
    const trace = traceOf(step.position, step.result);
    if (left === glyph)
      return [fault('treasure-vanishes', 'The treasure is back once the human leaves its square.', trace)];
    return interpretation.legend.get(left) === 'enemy' ? [] : [pass('treasure-vanishes', trace)];
  });
}
