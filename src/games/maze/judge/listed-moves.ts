import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import { DIRECTIONS, legalMoves } from '../../../../reference/maze/index.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { patternOf } from '../hints.ts';
import { isTreasure } from '../model/history.ts';
import { listExamplesOf } from '../model/list-examples.ts';
import { type ListExample, learnMoveList } from '../model/move-list.ts';
import type { Move, Position } from '../model/position.ts';
import { isJudgeable, mayBeAnothers, movesAt } from '../model/steps.ts';
import { UNJUDGED } from '../model/trace.ts';
import { endsAsRefusal, isRefused } from './endings.ts';
import { breachOf, usualWallOf } from './moves.ts';
import { fault, nameOf, type Observation, type PlayRecord, pass, unclear, type Where } from './observation.ts';

const SQUARE_NAMES: Record<string, string> = {
  edge: 'off the board',
  wall: 'into a wall',
  empty: 'to a free square',
  treasure: 'to a treasure',
  gem: 'to a treasure',
  exit: 'to the exit',
  enemy: 'to an enemy, which is a legal move',
  human: 'to the human, which is a legal move',
};
/** Of the prompts of each kind of player, and of those late in a game, the share whose list must have been read. */
const LEAST_READ = 0.7;

export function judgeListedMoves(record: PlayRecord): Observation[] {
  const { model, positions, hints } = record;
  const examples = listExamplesOf(model, positions);
  const list = learnMoveList(examples, { ...model, hinted: patternOf(hints, 'moves') });
  const isChargedElsewhere = sharedCauseTest(record);
  const read = examples.map((example) => {
    const listing = list?.(example);
    const legal = legalMoves(example.position.squares, example.place);
    const isWrong = ({ direction = 'up' }: Move): boolean =>
      listing?.offered.includes(direction) !== legal.includes(direction);
    const wrong =
      listing && !mayBeAnothers(model, example.position)
        ? movesAt(example.position).filter((move) => isSettled(move) && isWrong(move) && !isChargedElsewhere(move))
        : [];
    return { ...example, listing, wrong };
  });
  const faults = read.flatMap(({ listing, wrong: [move], position }) => {
    if (!listing?.isSure || !move) return [];
    const verb = move.rule === 'move-blocked' ? 'offers' : 'leaves out';
    return [
      fault(
        'moves-listed',
        `The list for ${nameOf(move)} ${verb} ${move.direction}, ${SQUARE_NAMES[move.square ?? 'edge']}.`,
        alone(position),
      ),
    ];
  });
  if (faults.length > 0) return faults;
  const isRight = ({ listing, wrong }: (typeof read)[number]): boolean => listing !== undefined && wrong.length === 0;
  const unread = read.filter((one) => !isRight(one));
  const kindOf = ({ position, isOpening }: (typeof read)[number]): string =>
    `${position.world.turn === 0} ${isOpening}`;
  const isRead = [...group(read, kindOf).values()].every((alike) => shareOf(alike, isRight) >= LEAST_READ);
  if (isRead && read.length > 0)
    return read.filter(isRight).map(({ position }) => pass('moves-listed', alone(position)));
  const wall = usualWallOf(record);
  const unchanging = judgeUnchangingWords(
    unread,
    (move) => isChargedElsewhere(move) || (move.square === 'wall' && move.glyph !== wall),
  );
  const shown = unread.find(({ isOpening }) => !isOpening) ?? unread[0];
  return unchanging.length > 0 || !shown
    ? unchanging
    : [
        unclear(
          'moves-listed',
          'list',
          'No line could be found that changes with the legal moves.',
          alone(shown.position),
        ),
      ];
}

/** The handout leaves open a step onto a trap, and an enemy's onto the exit or a treasure. */
function isSettled({ square, role }: Move): boolean {
  return square !== UNJUDGED && !(role === 'enemy' && (square === 'exit' || isTreasure(square)));
}

/** A list that is true to a move which the game wrongly refuses, or wrongly makes, shares that rule's cause. */
function sharedCauseTest(record: PlayRecord): (move: Move) => boolean {
  const { model, steps } = record;
  const kindOf = ({ role, square, direction }: Move): string =>
    `${role} ${square} ${square === 'empty' ? direction : ''}`;
  const tried = steps.filter(
    (step) =>
      step.direction &&
      step.input.kind !== 'recased' &&
      (step.turn.state !== 'over' || step.input.kind === 'unoffered') &&
      isJudgeable(model, step.from),
  );
  const isAlikeWrong = (step: (typeof steps)[number]): boolean => {
    if (step.rule === 'move-blocked') return breachOf(model, step) !== undefined;
    // In a menu the list is all that there is to a plain move.
    return (
      step.rule !== 'enemy-meets-enemy' &&
      isRefused(record, step) &&
      (step.rule !== 'move-step' || (step.input.kind === 'key' && step.outcome === 'stayed'))
    );
  };
  const shared = new Set(
    [...group(tried, kindOf)].flatMap(([kind, alike]) => (shareOf(alike, isAlikeWrong) > 0.5 ? [kind] : [])),
  );
  if (steps.some(endsAsRefusal)) shared.add('human enemy ');
  const isAtRefusedStep = ({ from, direction }: Move): boolean =>
    from.steps.some(
      (step) =>
        step.direction === direction && step.input.kind === 'key' && step.turn.state !== 'over' && isAlikeWrong(step),
    );
  return (move) =>
    shared.has(kindOf(move)) || (move.square === 'enemy' && shared.has('human enemy ')) || isAtRefusedStep(move);
}

/** The same words cannot be the right list for two sets of legal moves, even if they cannot be read. */
function judgeUnchangingWords(
  examples: (ListExample & { position: Position })[],
  isExcused: (move: Move) => boolean,
): Observation[] {
  const wordsOf = ({ screen }: ListExample): string =>
    screen.passages
      .flat()
      .map(({ styled }) => styled)
      .join('\n');
  return [...group(examples, wordsOf).values()].flatMap((alike) => {
    const differing = DIRECTIONS.filter((way) => uniq(alike.flatMap(({ legal }) => legal[way] ?? [])).length > 1);
    const closed = alike.filter(({ legal, position }) =>
      movesAt(position).some(
        (move) =>
          move.direction && differing.includes(move.direction) && legal[move.direction] === false && !isExcused(move),
      ),
    );
    return closed.map(({ position }) =>
      fault('moves-listed', 'The game prints the same words whichever moves are legal.', alone(position)),
    );
  });
}

function alone({ turn }: Position): Where {
  return { turn, beside: null };
}
