import { group } from 'd3-array';
import { maxBy, uniq } from 'es-toolkit';
import { DIRECTIONS, legalMoves, neighbour } from '../../../../reference/maze/index.ts';
import { shareOf } from '../../../kit/console/screen/frequency.ts';
import { patternOf } from '../hints.ts';
import { learnMoveList, type MoveListExample } from '../play/move-list.ts';
import type { Situation } from '../play/situation.ts';
import { fault, type Observation, type PlayRecord, pass, traceOf, unclear } from './observation.ts';

const LEAST_AGREEMENT = 0.6;
const SQUARE_NAMES: Record<string, string> = {
  edge: 'off the board',
  wall: 'into a wall',
  empty: 'to a free square',
  treasure: 'to a treasure',
  exit: 'to the exit',
  enemy: 'to an enemy, which is a legal move',
  human: 'to the human, which is a legal move',
};

export function judgeListedMoves({ situations, hints }: PlayRecord): Observation[] {
  const examples = situations.flatMap(exampleOf);
  if (examples.length === 0) return [];
  const { readMoves, agreement } = learnMoveList(examples, patternOf(hints, 'moves'));
  const entries = examples.flatMap(({ position, place, legal, situation: { squares } }) => {
    const offered = readMoves(position, place);
    return DIRECTIONS.flatMap((direction) => {
      const square = squares.cells[neighbour(squares, place, direction) ?? -1] ?? 'edge';
      const isOffered = offered.includes(direction);
      return direction in legal
        ? [{ position, place, direction, square, isOffered, isWrong: isOffered !== legal[direction] }]
        : [];
    });
  });
  const unchanging = judgeUnchangingText(examples);
  if (unchanging.length > 0) return unchanging;
  const unread = unclear(
    'moves-listed',
    'The list of moves could not be read with certainty; a "moves" pattern would settle it.',
  );
  const isRead =
    agreement >= LEAST_AGREEMENT &&
    shareOf(
      entries.filter(({ square }) => square === 'empty'),
      ({ isOffered }) => isOffered,
    ) > 0.4;
  if (!isRead) return [unread];

  // A real fault recurs for one kind of square or one place, and a misread word does not. Only the first counts.
  type Entry = (typeof entries)[number];
  const classes = [
    ({ square }: Entry) => square,
    ({ square, direction }: Entry) => `${square} ${direction}`,
    ({ square, direction, place, position }: Entry) =>
      position.previous ? `${square} ${direction} ${place}` : 'opening',
  ].flatMap((classOf) => [...group(entries, classOf).values()]);
  const systematic = classes.filter(
    (alike) => uniq(alike.map(({ position }) => position.seed)).length >= 3 && alike.every(({ isWrong }) => isWrong),
  );
  const faults = uniq(systematic.flat()).map(({ position, direction, square, isOffered }) =>
    fault(
      'moves-listed',
      `The list ${isOffered ? 'offers' : 'leaves out'} ${direction}, ${SQUARE_NAMES[square]}.`,
      traceOf(position),
    ),
  );
  if (faults.length > 0) return faults;
  return entries.some(({ isWrong }) => isWrong)
    ? [unread]
    : examples.map(({ position }) => pass('moves-listed', traceOf(position)));
}

function exampleOf(situation: Situation): (MoveListExample & { situation: Situation })[] {
  const { position, squares, actor, history } = situation;
  if (!actor || !history) return [];
  const allowed = legalMoves(
    { ...squares, cells: squares.cells.map((square) => (square === 'unknown' ? 'empty' : square)) },
    actor.place,
  );
  const settled = DIRECTIONS.filter((direction) => {
    const square = squares.cells[neighbour(squares, actor.place, direction) ?? -1];
    return square !== 'unknown' && square !== 'trap' && !(square === 'exit' && actor.role === 'enemy');
  });
  const legal = Object.fromEntries(settled.map((direction) => [direction, allowed.includes(direction)]));
  return [{ situation, position, place: actor.place, legal }];
}

/** Identical text cannot be the right list for different sets of legal moves, even if it cannot be read. */
function judgeUnchangingText(examples: (MoveListExample & { situation: Situation })[]): Observation[] {
  const wordsAt = ({ position }: MoveListExample): string =>
    position.screen.passages
      .slice(-2)
      .flat()
      .map(({ styled }) => styled)
      .join('\n');
  const complete = examples.filter(
    ({ legal, situation }) => Object.keys(legal).length === 4 && !situation.squares.cells.includes('unknown'),
  );
  const openSides = ({ position, place, situation: { squares } }: (typeof examples)[number]): string | undefined => {
    const around = DIRECTIONS.map(
      (direction) => squares.cells[neighbour(position.board, place, direction) ?? -1] ?? 'wall',
    );
    return around.every((square) => square === 'wall' || square === 'empty') ? around.join() : undefined;
  };
  const plain = complete.filter(openSides);
  const sameText = [...group(plain, wordsAt).values()].filter((alike) => uniq(alike.map(openSides)).length >= 3);
  const spansPlaces = (alike: typeof examples): boolean => uniq(alike.map(({ place }) => place)).length > 1;
  const worst = maxBy(sameText.filter(spansPlaces), (alike) => uniq(alike.map(openSides)).length) ?? [];
  if (uniq(worst.map(openSides)).length < 5) return [];
  return worst.map(({ position }) =>
    fault('moves-listed', 'The game prints the same words whichever moves are legal.', traceOf(position)),
  );
}
