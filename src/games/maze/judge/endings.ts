// The exit, and meetings between the human and an enemy.
import { group } from 'd3-array';
import { sum } from 'es-toolkit';
import {
  DIRECTIONS,
  distancesFrom,
  type Grid,
  legalMoves,
  neighbour,
  neighbours,
  type RuleId,
  type Square,
  stepsApart,
} from '../../../../reference/maze/index.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { enemyMovesOf, hasLostAnEnemy } from '../model/enemy-moves.ts';
import type { Step } from '../model/position.ts';
import { endingRuleOf } from '../model/scores.ts';
import { hasArrived, isEnding, isJudgeable, isPlain } from '../model/steps.ts';
import { kindsOf } from '../model/trace.ts';
import { hasFailed } from '../model/turn.ts';
import {
  at,
  conclusiveFault,
  fault,
  type Observation,
  type PlayRecord,
  pass,
  settledPass,
  unclear,
} from './observation.ts';

const EVENTS: Partial<Record<RuleId, string>> = {
  'exit-ends': 'the human was sent onto the exit',
  'human-meets-enemy': 'the human was sent onto an enemy',
  'enemy-catches-human': 'an enemy moved onto the human',
};
const REFUSALS: Partial<Record<RuleId, string>> = {
  'exit-ends': 'The human cannot step onto the exit.',
  'human-meets-enemy': "The human cannot step onto an enemy's square. That move is legal, and should end the game.",
  'enemy-catches-human': "An enemy cannot step onto the human's square. That move is legal, and should end the game.",
};
/** Enemies that would have caught the human this often by chance, and never did, cannot. The odds are 1 in 160,000. */
const LEAST_EXPECTED_CATCHES = 12;

export function judgeEndings(record: PlayRecord): Observation[] {
  const { model, steps } = record;
  const judged = steps.flatMap((step) => {
    if (step.from.history.hasRefusal || step.input.kind === 'recased') return [];
    const ended = step.input.kind === 'key' && endingRuleOf(model, step);
    if (ended && endsAsRefusal(step))
      return [
        {
          ...unclear(
            ended,
            'ending',
            'A step onto an enemy ends the game just as an illegal move there does, so it may have been refused.',
            at(step),
          ),
          outweighsPasses: true,
        },
      ];
    // Chasers may leave only one board on which the exit can be reached.
    if (ended) return [{ ...pass(ended, at(step)), isConclusive: ended === 'exit-ends' && !hasFailed(step.turn) }];
    if (!isJudgeable(model, step.from)) return [];
    // A move that a menu has no entry for cannot be made, whatever came of the line that we typed in its place.
    if (step.input.kind === 'unoffered' && isEnding(step))
      return [fault(step.rule, REFUSALS[step.rule] ?? '', at(step.from))];
    if (step.turn.state === 'over') return [];
    const rule = isEnding(step) ? step.rule : isCaught(record, step) ? 'enemy-catches-human' : undefined;
    return rule ? [judgeGoingOn(record, step, rule)] : [];
  });
  const isSeen = (rule: RuleId): boolean => judged.some((one) => one.rule === rule);
  const unseen = (['human-meets-enemy', 'enemy-catches-human'] as const).filter((rule) => !isSeen(rule));
  return [...judged, ...unseen.flatMap((rule) => judgeUnseenMeeting(record, rule, unseen.length === 1))];
}

/** The move was not made: the player is where it was, and so is what it was sent onto. */
export function isRefused({ model }: PlayRecord, { input, outcome, turn, target = -1, square }: Step): boolean {
  const [first] = model.read(turn).boards;
  if (input.kind === 'unoffered' || turn.state === 'over') return input.kind === 'unoffered';
  const isStill = !first || !model.hasTypedEnemies || kindsOf(model, first)[target] === square;
  return (outcome === 'stayed' || outcome === 'undrawn') && isStill;
}

/** The step onto an enemy has the very reply of an illegal move, which gave that enemy the turn. */
export function endsAsRefusal({ rule, turn, from }: Step): boolean {
  const isAlike = (other: Step): boolean => other.rule === 'move-blocked' && other.turn.text === turn.text;
  return rule === 'human-meets-enemy' && turn.state === 'over' && !hasFailed(turn) && from.steps.some(isAlike);
}

function judgeGoingOn(record: PlayRecord, step: Step, rule: RuleId): Observation {
  const { model, harms } = record;
  const { from, turn, origin, target } = step;
  const board = model.read(turn).boards.at(-1);
  const [before, after] = [from.board, board ?? from.board].map((own) => ({ ...own, cells: kindsOf(model, own) }));
  const ask = (doubt: string): Observation => unclear(rule, 'ending', `After ${EVENTS[rule]}, ${doubt}.`, at(step));
  if (turn.state === 'other' && step.input.kind === 'key') return ask('the game asks for something that is no move');
  const movedWalls =
    before?.cells.filter((kind, place) => (kind === 'wall') !== (after?.cells[place] === 'wall')).length ?? 0;
  if (movedWalls > from.history.enemies) return ask('the game goes straight on with another board');
  const isCarriedOff = after?.cells.some(
    (kind, place) => kind === 'human' && before?.cells[place] !== 'human' && place !== target && place !== origin,
  );
  const speaksOfLives = harms.oddLinesOf(step).some((line) => model.wording.lives.test(line) && /\d/.test(line));
  if (rule !== 'exit-ends' && (isCarriedOff || harms.lowersCount(step) || speaksOfLives))
    return ask('the game goes on, and may have taken one of several lives');
  const wasRefused = isEnding(step) && isRefused(record, step) && step.outcome === 'stayed';
  return fault(
    rule,
    (wasRefused && REFUSALS[rule]) || `After ${EVENTS[rule]}, the game went on asking for moves.`,
    at(step),
  );
}

/** An automatic enemy is drawn on the human's square, or is missing with nowhere else to be. */
function isCaught({ model }: PlayRecord, step: Step): boolean {
  const { from, target = -1, turn } = step;
  if (!isWithinReach(model.hasTypedEnemies, step)) return false;
  const frames = model.read(turn).boards.map((board) => kindsOf(model, board));
  if (frames.some((kinds) => kinds[target] === 'enemy' && !kinds.includes('human'))) return true;
  const places = from.world.enemies.map(({ place }) => place);
  const couldMerge = places.some((a) => places.some((b) => a < b && stepsApart(from.board, a, b) <= 2));
  return hasArrived(step) && !couldMerge && hasLostAnEnemy(model, step, ['human']);
}

function isWithinReach(hasTypedEnemies: boolean, step: Step): boolean {
  const { world, board, history } = step.from;
  const isNear = world.enemies.some(({ place }) => neighbours(board, place).includes(step.target ?? -1));
  return (
    !hasTypedEnemies && isPlain(step) && step.input.kind === 'key' && isNear && world.enemies.length === history.enemies
  );
}

function judgeUnseenMeeting(record: PlayRecord, rule: RuleId, isOtherSeen: boolean): Observation[] {
  const { model, steps, positions } = record;
  const chances =
    rule === 'enemy-catches-human' ? steps.filter((step) => isWithinReach(model.hasTypedEnemies, step) && step.to) : [];
  const moves = chances.length > 0 ? steps.flatMap((step) => enemyMovesOf(model, step)) : [];
  // An enemy that drifts goes its own way where it can, so only moves with the same choices say what it would do.
  const choicesAt = ({ from }: Step, place: number): string => legalMoves(from.squares, place).join();
  const habits = group(moves, ({ step, origin }) => choicesAt(step, origin));
  const oddsOf = (step: Step): number =>
    Math.max(
      ...step.from.world.enemies.map(({ place }) => {
        const way = DIRECTIONS.find((one) => neighbour(step.from.board, place, one) === step.target);
        return way ? shareOf(habits.get(choicesAt(step, place)) ?? [], ({ direction }) => direction === way) : 0;
      }),
    );
  const [first] = chances;
  if (first && sum(chances.map(oddsOf)) >= LEAST_EXPECTED_CATCHES) {
    const message = `An enemy stood next to the human on its turn ${chances.length} times, and never stepped onto the human's square.`;
    return [conclusiveFault(rule, message, at(first))];
  }
  // Each move changes by one how far apart two players are, so from fixed starts only one of them can close the gap.
  const parity = Number(rule === 'human-meets-enemy');
  const atHumanTurn = positions.filter(({ world, history }) => world.turn === 0 && !history.hasRefusal);
  const canHappen = atHumanTurn.some(
    ({ world, squares, history }) =>
      (!model.hasTypedEnemies || !history.hasForfeit) &&
      world.enemies.some(
        ({ place }) => stepsApart(squares, place, world.human.place) % 2 === parity && canReachHuman(squares, place),
      ),
  );
  return isOtherSeen && !canHappen
    ? [
        settledPass(
          rule,
          'From where the enemies start this cannot happen, so only the other way of meeting was judged.',
        ),
      ]
    : [];
}

/** An enemy that is shut in loses its turns, which changes the gap and brings no meeting. */
function canReachHuman(squares: Grid<Square>, enemy: number): boolean {
  const distances = distancesFrom(squares, [enemy], (square) => square !== 'wall' && square !== 'exit');
  return Number.isFinite(distances[squares.cells.indexOf('human')]);
}
