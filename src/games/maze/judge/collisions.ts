import { uniq } from 'es-toolkit';
import { DIRECTIONS, neighbours, placesOf, type RuleId, stepsApart } from '../../../../reference/maze/index.ts';
import { describeEnding } from '../../../api/ending.ts';
import { isSameBoard, textLinesOf } from '../../../kit/console/screen/layout.ts';
import { canAttack } from '../play/goals.ts';
import { returnTo, UNOFFERED } from '../play/position.ts';
import { hasArrived, type Step, stepsOf } from '../play/situation.ts';
import { soundsFinal } from '../screen/wording.ts';
import { tryInputs } from './inputs.ts';
import { isWithinEnemyReach } from './moves.ts';
import {
  fault,
  isProvenCrashOrLimit,
  type Observation,
  type PlayRecord,
  pass,
  traceOf,
  unclear,
} from './observation.ts';

const EVENTS: Partial<Record<RuleId, string>> = {
  'exit-ends': 'the human was sent onto the exit',
  'human-meets-enemy': 'the human was sent onto an enemy',
  'enemy-catches-human': 'an enemy moved onto the human',
};
const FORFEITS_TRIED = 6;
const LEAST_CHANCES_TO_MERGE = 8;

/** The rule under which a step should end the game, if any. */
export function endingRuleOf(step: Step, record: PlayRecord): RuleId | undefined {
  if (step.rule in EVENTS) return step.rule;
  if (
    step.rule !== 'move-step' ||
    (step.square !== 'empty' && step.square !== 'treasure') ||
    !isWithinEnemyReach(step, record)
  )
    return undefined;
  const last = step.result.screen.boards.at(-1);
  const isCovered =
    last &&
    record.interpretation.squaresOf(last).cells[step.target ?? -1] === 'enemy' &&
    !last.cells.includes(record.game.controls.human);
  return isCovered || hasEnded(step, record) ? 'enemy-catches-human' : undefined;
}

export function hasEnded({ result }: Step, { interpretation }: PlayRecord): boolean {
  if (result.input === UNOFFERED && result.ending?.kind === 'signal') return false;
  if (result.isOver) return result.ending?.kind !== 'limit' && result.ending?.kind !== 'stopped';
  return !interpretation.asksForMove(result) && soundsFinal(textLinesOf(result.screen).join('\n'));
}

export function judgeEndings(record: PlayRecord): Observation[] {
  return record.steps.flatMap((step) => {
    const rule = endingRuleOf(step, record);
    if (!rule) return [];
    const { position, result } = step;
    const trace = traceOf(position, result);
    if (hasEnded(step, record)) return [pass(rule, trace)];
    if (isProvenCrashOrLimit(result.ending)) {
      return [
        fault(rule, `After ${EVENTS[rule]}, the program ${describeEnding(result.ending, record.limits)}.`, trace),
      ];
    }
    if (!record.interpretation.asksForMove(result))
      return [unclear(rule, 'It is unclear whether the game had ended; an "over" pattern would settle it.', trace)];
    if (rule !== 'exit-ends' && record.interpretation.mentionsDanger(step))
      return [unclear(rule, 'An enemy seems to cost a life and not the game.', trace)];
    const last = result.screen.boards.at(-1);
    const isNewBoard =
      last &&
      placesOf(record.interpretation.squaresOf(last), 'wall').join() !==
        placesOf(step.situation.squares, 'wall').join();
    if (isNewBoard) return [unclear(rule, 'The game goes straight on with another board.', trace)];
    return [fault(rule, `After ${EVENTS[rule]}, the game went on asking for moves.`, trace)];
  });
}

/** A lone enemy that always starts an odd, or an even, number of steps away can meet the human in one way only. */
export function judgeUnreachable({ starts, interpretation }: PlayRecord, endings: Observation[]): Observation[] {
  const openings = starts.map(({ board }) => interpretation.squaresOf(board));
  const isLone = openings.every((squares) => placesOf(squares, 'enemy').length === 1);
  const rules = { human: 'human-meets-enemy', enemy: 'enemy-catches-human' } as const;
  const holds = endings.some(({ rule, kind }) => kind === 'pass' && rule !== 'exit-ends');
  return (['human', 'enemy'] as const).flatMap((attacker) =>
    isLone && holds && !openings.some((squares) => canAttack(attacker, squares))
      ? [
          pass(
            rules[attacker],
            undefined,
            'From where the one enemy starts this cannot happen, and the other way of meeting ends the game.',
          ),
        ]
      : [],
  );
}

export async function judgeEnemyMeetings(record: PlayRecord, scenarioSteps: Step[]): Promise<Observation[]> {
  const { interpretation, starts, steps } = record;
  const most = Math.max(...starts.map(({ board }) => placesOf(interpretation.squaresOf(board), 'enemy').length));
  if (most === 1) return [pass('enemy-meets-enemy', undefined, 'There is only one enemy, so two never meet.')];
  if (interpretation.isAutomatic) return judgeAutomaticMeetings(record);
  const meetings = steps.filter(({ rule, result }) => rule === 'enemy-meets-enemy' && !result.isOver);
  const observations: Observation[] = [];
  for (const step of uniq([
    ...meetings.filter(({ situation }) => stepsOf(situation).length === DIRECTIONS.length).slice(0, FORFEITS_TRIED),
    ...meetings.filter((one) => scenarioSteps.includes(one)),
  ])) {
    const { position, origin, result, situation } = step;
    const [after = position.board] = result.screen.boards;
    if (!isSameBoard(after, position.board)) {
      observations.push(
        fault('enemy-meets-enemy', 'An enemy was sent onto another, and the board changed.', traceOf(position, result)),
      );
      continue;
    }
    const free = stepsOf(situation).find(
      (other) => other.rule === 'move-step' && other.square === 'empty' && hasArrived(other),
    );
    if (!free || !(await returnTo(record.game, position))) continue;
    const results = await tryInputs(record, [result.input, free.result.input]);
    const trace = traceOf(position, ...results);
    const hasMovedAfterAll =
      results[1] &&
      hasArrived({ ...free, result: results[1] }) &&
      results[1].screen.boards[0]?.cells[origin] !== position.board.cells[origin];
    observations.push(
      hasMovedAfterAll
        ? fault(
            'enemy-meets-enemy',
            'An enemy was sent onto another, and was asked again instead of losing its turn.',
            trace,
          )
        : pass('enemy-meets-enemy', trace),
    );
  }
  return observations;
}

/** Automatic enemies cannot be steered into each other, so this only checks that two close ones never merge. */
function judgeAutomaticMeetings({ steps, interpretation }: PlayRecord): Observation[] {
  const observations = steps.flatMap(({ rule, square, situation: { squares }, position, result }) => {
    const enemies = placesOf(squares, 'enemy');
    const areClose = enemies.some((a) => enemies.some((b) => a < b && stepsApart(squares, a, b) <= 2));
    const last = result.screen.boards.at(-1);
    if (rule !== 'move-step' || square !== 'empty' || !areClose || !last || result.isOver) return [];
    const after = interpretation.squaresOf(last);
    if (placesOf(after, 'enemy').length >= enemies.length)
      return [pass('enemy-meets-enemy', traceOf(position, result))];
    // An enemy may also be out of sight under the exit, a treasure, a trap or the human.
    const nearby = enemies.flatMap((enemy) => neighbours(squares, enemy)).map((place) => after.cells[place]);
    const couldHide = nearby.some((other) => other !== 'empty' && other !== 'wall' && other !== 'enemy');
    return couldHide ? [] : [fault('enemy-meets-enemy', 'Two enemies became one.', traceOf(position, result))];
  });
  return observations.length >= LEAST_CHANCES_TO_MERGE
    ? observations
    : observations.filter(({ kind }) => kind === 'fault');
}
