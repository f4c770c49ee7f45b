import { uniq } from 'es-toolkit';
import { DIRECTIONS, neighbours, placesOf, type RuleId, stepsApart } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { isSameBoard, wordsOf } from '../../../kit/console/screen/layout.ts';
import { canStrike } from '../play/errands.ts';
import { returnTo, UNOFFERED } from '../play/position.ts';
import { hasArrived, type Step, stepsOf } from '../play/situation.ts';
import { soundsFinal } from '../screen/wording.ts';
import { tryInputs } from './inputs.ts';
import { isWithinEnemyReach } from './moves.ts';
import { doubt, fault, isProvenMishap, kept, type Match, type Observation, traceOf } from './observation.ts';

const EVENTS: Partial<Record<RuleId, string>> = {
  'exit-ends': 'the human was sent onto the exit',
  'human-meets-enemy': 'the human was sent onto an enemy',
  'enemy-catches-human': 'an enemy moved onto the human',
};
const FORFEITS_TRIED = 6;
const LEAST_CHANCES_TO_MERGE = 8;

/** The rule under which a step should end the game, if any. */
export function endingRuleOf(step: Step, match: Match): RuleId | undefined {
  if (step.rule in EVENTS) return step.rule;
  if (
    step.rule !== 'move-step' ||
    (step.square !== 'empty' && step.square !== 'treasure') ||
    !isWithinEnemyReach(step, match)
  )
    return undefined;
  const last = step.outcome.screen.boards.at(-1);
  const isCovered =
    last &&
    match.reading.squaresOf(last).cells[step.target ?? -1] === 'enemy' &&
    !last.cells.includes(match.game.controls.human);
  return isCovered || hasEnded(step, match) ? 'enemy-catches-human' : undefined;
}

export function hasEnded({ outcome }: Step, { reading }: Match): boolean {
  if (outcome.input === UNOFFERED && outcome.ending?.kind === 'signal') return false;
  if (outcome.isOver) return outcome.ending?.kind !== 'limit' && outcome.ending?.kind !== 'stopped';
  return !reading.asksForMove(outcome) && soundsFinal(wordsOf(outcome.screen).join('\n'));
}

export function judgeEndings(match: Match): Observation[] {
  return match.steps.flatMap((step) => {
    const rule = endingRuleOf(step, match);
    if (!rule) return [];
    const { position, outcome } = step;
    const trace = traceOf(position, outcome);
    if (hasEnded(step, match)) return [kept(rule, trace)];
    if (isProvenMishap(outcome.ending)) {
      return [
        fault(rule, `After ${EVENTS[rule]}, the program ${describeEnding(outcome.ending, match.limits)}.`, trace),
      ];
    }
    if (!match.reading.asksForMove(outcome))
      return [doubt(rule, 'It is unclear whether the game had ended; an "over" pattern would settle it.', trace)];
    if (rule !== 'exit-ends' && match.reading.isAlarming(step))
      return [doubt(rule, 'An enemy seems to cost a life and not the game.', trace)];
    const last = outcome.screen.boards.at(-1);
    const isNewBoard =
      last &&
      placesOf(match.reading.squaresOf(last), 'wall').join() !== placesOf(step.situation.squares, 'wall').join();
    if (isNewBoard) return [doubt(rule, 'The game goes straight on with another board.', trace)];
    return [fault(rule, `After ${EVENTS[rule]}, the game went on asking for moves.`, trace)];
  });
}

/** A lone enemy that always starts an odd, or an even, number of steps away can meet the human in one way only. */
export function judgeUnreachable({ starts, reading }: Match, endings: Observation[]): Observation[] {
  const openings = starts.map(({ board }) => reading.squaresOf(board));
  const isLone = openings.every((squares) => placesOf(squares, 'enemy').length === 1);
  const rules = { human: 'human-meets-enemy', enemy: 'enemy-catches-human' } as const;
  const holds = endings.some(({ rule, kind }) => kind === 'kept' && rule !== 'exit-ends');
  return (['human', 'enemy'] as const).flatMap((striker) =>
    isLone && holds && !openings.some((squares) => canStrike(striker, squares))
      ? [
          kept(
            rules[striker],
            undefined,
            'From where the one enemy starts this cannot happen, and the other way of meeting ends the game.',
          ),
        ]
      : [],
  );
}

export async function judgeEnemyMeetings(match: Match, demanded: Step[]): Promise<Observation[]> {
  const { reading, starts, steps } = match;
  const most = Math.max(...starts.map(({ board }) => placesOf(reading.squaresOf(board), 'enemy').length));
  if (most === 1) return [kept('enemy-meets-enemy', undefined, 'There is only one enemy, so two never meet.')];
  if (reading.isAutomatic) return judgeAutomaticMeetings(match);
  const meetings = steps.filter(({ rule, outcome }) => rule === 'enemy-meets-enemy' && !outcome.isOver);
  const observations: Observation[] = [];
  for (const step of uniq([
    ...meetings.filter(({ situation }) => stepsOf(situation).length === DIRECTIONS.length).slice(0, FORFEITS_TRIED),
    ...meetings.filter((one) => demanded.includes(one)),
  ])) {
    const { position, origin, outcome, situation } = step;
    const [after = position.board] = outcome.screen.boards;
    if (!isSameBoard(after, position.board)) {
      observations.push(
        fault(
          'enemy-meets-enemy',
          'An enemy was sent onto another, and the board changed.',
          traceOf(position, outcome),
        ),
      );
      continue;
    }
    const free = stepsOf(situation).find(
      (other) => other.rule === 'move-step' && other.square === 'empty' && hasArrived(other),
    );
    if (!free || !(await returnTo(match.game, position))) continue;
    const outcomes = await tryInputs(match, [outcome.input, free.outcome.input]);
    const trace = traceOf(position, ...outcomes);
    const hasMovedAfterAll =
      outcomes[1] &&
      hasArrived({ ...free, outcome: outcomes[1] }) &&
      outcomes[1].screen.boards[0]?.cells[origin] !== position.board.cells[origin];
    observations.push(
      hasMovedAfterAll
        ? fault(
            'enemy-meets-enemy',
            'An enemy was sent onto another, and was asked again instead of losing its turn.',
            trace,
          )
        : kept('enemy-meets-enemy', trace),
    );
  }
  return observations;
}

/** Nobody can steer these enemies, so all that shows is whether two that are close ever become one. */
function judgeAutomaticMeetings({ steps, reading }: Match): Observation[] {
  const observations = steps.flatMap(({ rule, square, situation: { squares }, position, outcome }) => {
    const enemies = placesOf(squares, 'enemy');
    const areClose = enemies.some((a) => enemies.some((b) => a < b && stepsApart(squares, a, b) <= 2));
    const last = outcome.screen.boards.at(-1);
    if (rule !== 'move-step' || square !== 'empty' || !areClose || !last || outcome.isOver) return [];
    const after = reading.squaresOf(last);
    if (placesOf(after, 'enemy').length >= enemies.length)
      return [kept('enemy-meets-enemy', traceOf(position, outcome))];
    // An enemy may also be out of sight under the exit, a treasure, a trap or the human.
    const nearby = enemies.flatMap((enemy) => neighbours(squares, enemy)).map((place) => after.cells[place]);
    const couldHide = nearby.some((other) => other !== 'empty' && other !== 'wall' && other !== 'enemy');
    return couldHide ? [] : [fault('enemy-meets-enemy', 'Two enemies became one.', traceOf(position, outcome))];
  });
  return observations.length >= LEAST_CHANCES_TO_MERGE
    ? observations
    : observations.filter(({ kind }) => kind === 'fault');
}
