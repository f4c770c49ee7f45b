import { group } from 'd3-array';
import { placesOf } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { count } from '../../../api/words.ts';
import { wordsOf } from '../../../kit/console/screen/layout.ts';
import { patternOf } from '../hints.ts';
import { hasArrived, lootOf, type Step } from '../play/situation.ts';
import { numbersIn, scoresIn } from '../screen/scores.ts';
import { endingRuleOf, hasEnded } from './collisions.ts';
import { doubt, fault, kept, type Match, type Observation, type Trace, traceOf } from './observation.ts';

/** A game that was played to the exit, or to the human's destruction. */
export interface Finish {
  step: Step;
  trace: Trace;
  isWin: boolean;
  players: number;
  loot: string[];
  enemyLoot: string[];
  /** The human stepped again on a square whose treasure was gone. */
  hasRevisited: boolean;
  /** Nothing but known treasure can have changed the points. */
  isPlain: boolean;
  words: string[];
  scores: Map<string, number>;
}

export function finishesOf(match: Match): Finish[] {
  const hinted = patternOf(match.hints, 'points', 'gi');
  return match.steps.flatMap((step) => {
    const rule = endingRuleOf(step, match);
    const { history, squares } = step.situation;
    if (!rule || !history || !hasEnded(step, match)) return [];
    const path = [...history, step];
    const players = 1 + placesOf((history[0] ?? step).situation.squares, 'enemy').length;
    const [before = [], after = []] = [-2, -1].map(
      (index) => step.outcome.screen.passages.at(index)?.map(({ text }) => text) ?? [],
    );
    const closing = scoresIn(after, hinted);
    const humanSteps = path.filter(({ role }) => role === 'human');
    const isRevisit = ({ square, target }: Step, index: number): boolean =>
      square === 'empty' &&
      humanSteps.slice(0, index).some((earlier) => earlier.square === 'treasure' && earlier.target === target);
    const isUnderstood = (past: Step): boolean =>
      (past.square === 'empty' || past.square === 'treasure') && hasArrived(past) && !match.reading.isAlarming(past);
    const isOnExit = rule !== 'exit-ends' && step.target === squares.cells.length - 1;
    const isHidingEnemy = placesOf(squares, 'enemy').length < players - 1;
    const finish: Finish = {
      step,
      trace: traceOf(step.position, step.outcome),
      isWin: rule === 'exit-ends',
      players,
      loot: lootOf(path, 'human'),
      enemyLoot: lootOf(path, 'enemy'),
      hasRevisited: humanSteps.some(isRevisit),
      isPlain: history.every(isUnderstood) && !isOnExit && !isHidingEnemy,
      words: wordsOf(step.outcome.screen),
      scores: closing.size >= players ? closing : scoresIn([...before, ...after], hinted),
    };
    return [finish];
  });
}

export function judgeReports(finishes: Finish[], { limits }: Match): Observation[] {
  return [...group(finishes, ({ step }) => step.rule).values()].flatMap((alike) => {
    const complete = alike.filter(({ scores, players }) => scores.size >= players);
    // A report that is whole in some games and not in others lists only those who scored, or is being misread.
    if (complete.length > 0) return complete.map(({ trace }) => kept('final-report', trace));
    return alike.map(({ step: { outcome }, scores, players, words, trace }) => {
      const isPooled =
        scores.size > 1 &&
        [...scores.keys()].some((label) => /enemies|monsters|ghosts|opponents|computer/i.test(label));
      if (!outcome.isOver || isPooled || numbersIn(words).length >= Math.max(players, scores.size + 1)) {
        return doubt(
          'final-report',
          'The last screen has numbers that may be points; a "points" pattern would settle it.',
          trace,
        );
      }
      const crash = outcome.ending?.kind === 'signal' ? ` The program ${describeEnding(outcome.ending, limits)}.` : '';
      return fault(
        'final-report',
        `The game had ${count(players, 'player')} and ended with points for ${scores.size || 'none'} of them.${crash}`,
        trace,
      );
    });
  });
}

/** Looks at a treasure's square once the human has left it. */
export function judgeVanishing({ steps, reading }: Match, isTreasure: (glyph: string) => boolean): Observation[] {
  return steps.flatMap((step) => {
    const arrival = step.situation.history?.findLast(({ role }) => role === 'human');
    const [glyph] = arrival?.target === step.origin ? lootOf([arrival], 'human') : [];
    const left = step.outcome.screen.boards.find(
      ({ cells }) => cells[step.target ?? -1] === step.position.board.cells[step.origin],
    )?.cells[step.origin];
    if (step.role !== 'human' || glyph === undefined || left === undefined || !isTreasure(glyph)) return [];
    const trace = traceOf(step.position, step.outcome);
    if (left === glyph)
      return [fault('treasure-vanishes', 'The treasure is back once the human leaves its square.', trace)];
    return reading.legend.get(left) === 'enemy' ? [] : [kept('treasure-vanishes', trace)];
  });
}
