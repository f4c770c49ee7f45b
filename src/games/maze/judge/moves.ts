import { group } from 'd3-array';
import { placesOf, stepsApart } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { wordsOf } from '../../../kit/console/screen/layout.ts';
import { UNOFFERED } from '../play/position.ts';
import { hasArrived, type Step } from '../play/situation.ts';
import { scoresIn } from '../screen/scores.ts';
import { gistOf } from '../screen/wording.ts';
import { fault, isProvenMishap, kept, type Match, type Observation, proof, traceOf } from './observation.ts';

/** Plain steps, blocked steps, and what is left on the square that a player leaves. */
export function judgeMoves(match: Match): Observation[] {
  const walks = match.steps.filter(
    ({ rule, square }) => rule === 'move-step' && (square === 'empty' || square === 'treasure'),
  );
  const blocked = match.steps.filter(({ rule }) => rule === 'move-blocked');
  const usual = new Set(
    [...walks.filter(hasArrived), ...blocked].flatMap(({ outcome }) => wordsOf(outcome.screen).map(gistOf)),
  );
  const judged = [...group(walks, ({ role, direction }) => role + direction).values()].flatMap((alike) => {
    const usuallyWorks = shareOf(alike, hasArrived) > 0.5;
    // A hidden trap may stop or carry off the human, and the game then says something that it otherwise never does.
    const isExcused = (step: Step): boolean =>
      usuallyWorks &&
      (match.reading.isAlarming(step) || wordsOf(step.outcome.screen).some((line) => !usual.has(gistOf(line))));
    return alike.flatMap((step) => [...judgeWalk(step, match, isExcused), ...judgeSurvival(step, match)]);
  });
  return [
    ...judged,
    ...blocked.flatMap((step) => judgeBlocked(step, match)),
    ...walks.flatMap((step) => judgeAutomaticWalks(step, match)),
  ];
}

export function isWithinEnemyReach(
  { situation: { squares }, target, origin }: Step,
  { reading }: Match,
  reach = 1,
): boolean {
  return (
    reading.isAutomatic &&
    placesOf(squares, 'enemy').some((enemy) => stepsApart(squares, enemy, target ?? origin) <= reach)
  );
}

function nameOf({ role }: Step): string {
  return role === 'human' ? 'the human' : 'an enemy';
}

function judgeWalk(step: Step, match: Match, isExcused: (step: Step) => boolean): Observation[] {
  const { position, origin, target, direction, outcome } = step;
  const trace = traceOf(position, outcome);
  const glyph = position.board.cells[origin] as string;
  const after = outcome.screen.boards.find(({ cells }) => cells[target ?? -1] === glyph);
  if (after) {
    const hasMultiplied = placesOf(after, glyph).length > placesOf(position.board, glyph).length;
    if (!hasMultiplied || after.cells[origin] !== glyph) return [kept('move-step', trace)];
    return [
      fault(
        'move-step',
        `After moving ${direction}, ${nameOf(step)} is still drawn on the square that it left.`,
        trace,
      ),
    ];
  }
  const [first] = outcome.screen.boards;
  const isHidden =
    first && !first.cells.includes(glyph) && (step.square === 'treasure' || isWithinEnemyReach(step, match, 2));
  const isIllegible = first
    ? match.reading.squaresOf(first).cells[target ?? -1] === 'unknown'
    : step.square !== 'empty';
  // Whether an enemy may take a treasure, or shows while on it, is left to the treasure rules.
  const isOpen = step.role === 'enemy' && step.square === 'treasure';
  if (
    outcome.input === UNOFFERED ||
    isHidden ||
    isIllegible ||
    isOpen ||
    !match.reading.asksForMove(outcome) ||
    isExcused(step)
  )
    return [];
  return [
    fault(
      'move-step',
      `The square ${direction === 'up' || direction === 'down' ? direction : `to the ${direction}`} was free, but "${outcome.input}" did not take ${nameOf(step)} there.`,
      trace,
    ),
  ];
}

function judgeSurvival(step: Step, match: Match): Observation[] {
  const { position, outcome } = step;
  const trace = traceOf(position, outcome);
  if (outcome.input === UNOFFERED || !isProvenMishap(outcome.ending))
    return outcome.isOver ? [] : [kept('keeps-running', trace)];
  // A crash as the game ends is weighed with the final report.
  const hasEnded =
    isWithinEnemyReach(step, match) || scoresIn(outcome.screen.passages.at(-1)?.map(({ text }) => text) ?? []).size > 0;
  if (outcome.ending.kind === 'signal' && hasEnded) return [];
  return [
    proof('keeps-running', `After a legal move the program ${describeEnding(outcome.ending, match.limits)}.`, trace),
  ];
}

function judgeBlocked(step: Step, match: Match): Observation[] {
  const { position, origin, direction, square, outcome } = step;
  const trace = traceOf(position, outcome);
  const way = `${direction}, ${square === 'wall' ? 'into a wall' : 'off the board'}`;
  const glyph = position.board.cells[origin] as string;
  const [after] = outcome.screen.boards;
  const couldBeCaught = isWithinEnemyReach({ ...step, target: origin }, match, 2);
  if (
    outcome.input !== UNOFFERED &&
    outcome.ending?.kind === 'signal' &&
    !couldBeCaught &&
    scoresIn(wordsOf(outcome.screen)).size === 0
  ) {
    return [
      fault(
        'move-blocked',
        `Asked to move ${way}, the program ${describeEnding(outcome.ending, match.limits)}.`,
        trace,
      ),
    ];
  }
  const hasStayed = !after || (after.cells[origin] === glyph && !hasArrived(step));
  if (hasStayed) return outcome.isOver ? [] : [kept('move-blocked', trace)];
  const isUnclear =
    !after.cells.includes(glyph) && (couldBeCaught || match.reading.squaresOf(after).cells[origin] === 'unknown');
  if (isUnclear || outcome.input === UNOFFERED || match.reading.isAlarming(step)) return [];
  return [fault('move-blocked', `Asked to move ${way}, ${nameOf(step)} left its square.`, trace)];
}

function judgeAutomaticWalks({ position, situation, outcome }: Step, { reading }: Match): Observation[] {
  if (!reading.isAutomatic) return [];
  const walls = placesOf(situation.squares, 'wall');
  const isInWall = outcome.screen.boards.some(({ cells }) =>
    walls.some((place) => reading.legend.get(cells[place] ?? '') === 'enemy'),
  );
  return isInWall && !outcome.isOver
    ? [fault('move-blocked', 'An enemy walked into a wall.', traceOf(position, outcome))]
    : [];
}
