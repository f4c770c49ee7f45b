import { group } from 'd3-array';
import { placesOf, stepsApart } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { textLinesOf } from '../../../kit/console/screen/layout.ts';
import { UNOFFERED } from '../play/position.ts';
import { hasArrived, type Step } from '../play/situation.ts';
import { scoresIn } from '../screen/scores.ts';
import { templateOf } from '../screen/wording.ts';
import {
  conclusiveFault,
  fault,
  isProvenCrashOrLimit,
  type Observation,
  type PlayRecord,
  pass,
  traceOf,
} from './observation.ts';

/** Plain steps, blocked steps, and what is left on the square that a player leaves. */
export function judgeMoves(record: PlayRecord): Observation[] {
  const walks = record.steps.filter(
    ({ rule, square }) => rule === 'move-step' && (square === 'empty' || square === 'treasure'),
  );
  const blocked = record.steps.filter(({ rule }) => rule === 'move-blocked');
  const usual = new Set(
    [...walks.filter(hasArrived), ...blocked].flatMap(({ result }) => textLinesOf(result.screen).map(templateOf)),
  );
  const judged = [...group(walks, ({ role, direction }) => role + direction).values()].flatMap((alike) => {
    const usuallyWorks = shareOf(alike, hasArrived) > 0.5;
    // A hidden trap may stop or carry off the human, and the game then says something that it otherwise never does.
    const isExcused = (step: Step): boolean =>
      usuallyWorks &&
      (record.interpretation.mentionsDanger(step) ||
        textLinesOf(step.result.screen).some((line) => !usual.has(templateOf(line))));
    return alike.flatMap((step) => [...judgeWalk(step, record, isExcused), ...judgeKeepsRunning(step, record)]);
  });
  return [
    ...judged,
    ...blocked.flatMap((step) => judgeBlocked(step, record)),
    ...walks.flatMap((step) => judgeAutomaticWalks(step, record)),
  ];
}

export function isWithinEnemyReach(
  { situation: { squares }, target, origin }: Step,
  { interpretation }: PlayRecord,
  reach = 1,
): boolean {
  return (
    interpretation.isAutomatic &&
    placesOf(squares, 'enemy').some((enemy) => stepsApart(squares, enemy, target ?? origin) <= reach)
  );
}

function nameOf({ role }: Step): string {
  return role === 'human' ? 'the human' : 'an enemy';
}

function judgeWalk(step: Step, record: PlayRecord, isExcused: (step: Step) => boolean): Observation[] {
  const { position, origin, target, direction, result } = step;
  const trace = traceOf(position, result);
  const glyph = position.board.cells[origin] as string;
  const after = result.screen.boards.find(({ cells }) => cells[target ?? -1] === glyph);
  if (after) {
    const hasMultiplied = placesOf(after, glyph).length > placesOf(position.board, glyph).length;
    if (!hasMultiplied || after.cells[origin] !== glyph) return [pass('move-step', trace)];
    return [
      fault(
        'move-step',
        `After moving ${direction}, ${nameOf(step)} is still drawn on the square that it left.`,
        trace,
      ),
    ];
  }
  const [first] = result.screen.boards;
  const isHidden =
    first && !first.cells.includes(glyph) && (step.square === 'treasure' || isWithinEnemyReach(step, record, 2));
  const isIllegible = first
    ? record.interpretation.squaresOf(first).cells[target ?? -1] === 'unknown'
    : step.square !== 'empty';
  // Whether an enemy may take a treasure, or shows while on it, is left to the treasure rules.
  const isOpen = step.role === 'enemy' && step.square === 'treasure';
  if (
    result.input === UNOFFERED ||
    isHidden ||
    isIllegible ||
    isOpen ||
    !record.interpretation.asksForMove(result) ||
    isExcused(step)
  )
    return [];
  return [
    fault(
      'move-step',
      `The square ${direction === 'up' || direction === 'down' ? direction : `to the ${direction}`} was free, but "${result.input}" did not take ${nameOf(step)} there.`,
      trace,
    ),
  ];
}

function judgeKeepsRunning(step: Step, record: PlayRecord): Observation[] {
  const { position, result } = step;
  const trace = traceOf(position, result);
  if (result.input === UNOFFERED || !isProvenCrashOrLimit(result.ending))
    return result.isOver ? [] : [pass('keeps-running', trace)];
  // A crash as the game ends is judged under final-report.
  const hasEnded =
    isWithinEnemyReach(step, record) || scoresIn(result.screen.passages.at(-1)?.map(({ text }) => text) ?? []).size > 0;
  if (result.ending.kind === 'signal' && hasEnded) return [];
  return [
    conclusiveFault(
      'keeps-running',
      `After a legal move the program ${describeEnding(result.ending, record.limits)}.`,
      trace,
    ),
  ];
}

function judgeBlocked(step: Step, record: PlayRecord): Observation[] {
  const { position, origin, direction, square, result } = step;
  const trace = traceOf(position, result);
  const way = `${direction}, ${square === 'wall' ? 'into a wall' : 'off the board'}`;
  const glyph = position.board.cells[origin] as string;
  const [after] = result.screen.boards;
  const couldBeCaught = isWithinEnemyReach({ ...step, target: origin }, record, 2);
  if (
    result.input !== UNOFFERED &&
    result.ending?.kind === 'signal' &&
    !couldBeCaught &&
    scoresIn(textLinesOf(result.screen)).size === 0
  ) {
    return [
      fault(
        'move-blocked',
        `Asked to move ${way}, the program ${describeEnding(result.ending, record.limits)}.`,
        trace,
      ),
    ];
  }
  const hasStayed = !after || (after.cells[origin] === glyph && !hasArrived(step));
  if (hasStayed) return result.isOver ? [] : [pass('move-blocked', trace)];
  const isUnclear =
    !after.cells.includes(glyph) &&
    (couldBeCaught || record.interpretation.squaresOf(after).cells[origin] === 'unknown');
  if (isUnclear || result.input === UNOFFERED || record.interpretation.mentionsDanger(step)) return [];
  return [fault('move-blocked', `Asked to move ${way}, ${nameOf(step)} left its square.`, trace)];
}

function judgeAutomaticWalks({ position, situation, result }: Step, { interpretation }: PlayRecord): Observation[] {
  if (!interpretation.isAutomatic) return [];
  const walls = placesOf(situation.squares, 'wall');
  const isInWall = result.screen.boards.some(({ cells }) =>
    walls.some((place) => interpretation.legend.get(cells[place] ?? '') === 'enemy'),
  );
  return isInWall && !result.isOver
    ? [fault('move-blocked', 'An enemy walked into a wall.', traceOf(position, result))]
    : [];
}
