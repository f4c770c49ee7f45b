import { group } from 'd3-array';
import { maxBy, uniq } from 'es-toolkit';
import {
  DIRECTIONS,
  type Direction,
  neighbour,
  neighbours,
  placesOf,
  type Square,
} from '../../../../reference/maze/index.ts';
import { commonest, shareOf, tally } from '../../../kit/console/screen/frequency.ts';
import { type Board, textLinesOf } from '../../../kit/console/screen/layout.ts';
import { type Hints, patternOf } from '../hints.ts';
import { dangersIn } from '../screen/wording.ts';
import { isCrashOrLimit } from './dialogue.ts';
import { learnMoveList } from './move-list.ts';
import { type InputResult, type Playable, type Position, shows, triesAt, UNOFFERED } from './position.ts';

/** What each glyph is. Every kind of treasure is `treasure`, and a glyph that was never tried is left out. */
export type Legend = Map<string, Square>;

interface Approach {
  position: Position;
  direction: Direction;
  result: InputResult;
  target: number | undefined;
  glyph: string | undefined;
}

/** Names each glyph by what it does, never by how it looks. */
export function learnLegend(game: Playable, starts: Board[], positions: Position[], hints: Hints): Legend {
  const { human } = game.controls;
  const counts = tally(starts.flatMap(({ cells }) => cells));
  const floor = maxBy([...counts], ([, count]) => count)?.[0] ?? '';
  const legend: Legend = new Map([
    [human, 'human'],
    [floor, 'empty'],
  ]);
  const approaches = positions.flatMap(approachesAt).filter(({ position }) => hasHumanWalked(position));

  for (const glyph of counts.keys()) if (isSecondFloorGlyph(glyph, floor, starts)) legend.set(glyph, 'empty');

  // A game may mark the squares that the human has left.
  const onFloor = approaches.filter(({ glyph }) => glyph === floor);
  const leftBehind = onFloor.flatMap(({ position, result }) =>
    position.previous ? [] : (result.screen.boards[0]?.cells[position.human] ?? []),
  );
  const footprint = commonest(leftBehind) ?? floor;
  if (!legend.has(footprint) && shareOf(leftBehind, (glyph) => glyph === footprint) > 0.8)
    legend.set(footprint, 'empty');

  for (const glyph of counts.keys())
    if (!legend.has(glyph) && isMover(glyph, floor, positions)) legend.set(glyph, 'enemy');
  const steadiness = (glyph: string): number =>
    Math.max(...tally(starts.map(({ cells }) => cells.indexOf(glyph))).values());
  const lastPlace = (glyph: string): number => commonest(starts.map(({ cells }) => cells.indexOf(glyph))) ?? 0;
  const exit = maxBy(
    game.layout.uniqueGlyphs.filter((glyph) => !legend.has(glyph)),
    (glyph) => (lastPlace(glyph) === (starts[0]?.cells.length ?? 0) - 1 ? Number.POSITIVE_INFINITY : steadiness(glyph)),
  );
  if (exit !== undefined) legend.set(exit, 'exit');

  const isOffered = offerTest(approaches, floor, hints);
  const mentionsDanger = dangerTest(onFloor);
  for (const [glyph, own] of group(approaches, (approach) => approach.glyph)) {
    if (glyph === undefined || legend.has(glyph) || !counts.has(glyph)) continue;
    const kind = kindOf(own, isOffered, mentionsDanger);
    if (kind) legend.set(glyph, kind);
  }
  return new Map([...legend, ...hintedLegend(hints)]);
}

export function hintedLegend({ legend = {} }: Hints): Legend {
  return new Map(
    Object.entries(legend).flatMap(([kind, glyphs]) =>
      [glyphs ?? []].flat().map((glyph) => [glyph, kind as Square] as const),
    ),
  );
}

export function glyphsOf(legend: Legend, kind: Square): string[] {
  return [...legend].flatMap(([glyph, own]) => (own === kind ? [glyph] : []));
}

/** A test for a mention of traps or lives that is new: neither on the screen before, nor usual after a plain step. */
export function dangerTest(
  plainSteps: { result: InputResult }[],
): (step: { position: Position; result: InputResult }) => boolean {
  const said = tally(plainSteps.flatMap(({ result }) => uniq(dangersIn(textLinesOf(result.screen)))));
  return ({ position, result }) => {
    const fresh = dangersIn(textLinesOf(result.screen)).filter(
      (words) => (said.get(words) ?? 0) < plainSteps.length * 0.25 || !said.has(words),
    );
    return (
      fresh.length > 0 &&
      fresh.some((words) => !(/\d|[^\w\s]/.test(words) && dangersIn(textLinesOf(position.screen)).includes(words)))
    );
  };
}

function approachesAt(position: Position): Approach[] {
  return triesAt(position).map(({ direction, result }) => {
    const target = neighbour(position.board, position.human, direction);
    return {
      position,
      direction,
      result,
      target,
      glyph: position.board.cells[target ?? -1],
    };
  });
}

function hasArrived({ position: { board, human }, result, target, glyph }: Approach): boolean {
  return glyph !== board.cells[human] && shows(result, board.cells[human], target);
}

export function hasHumanWalked(position: Position): boolean {
  return approachesAt(position).some(hasArrived);
}

/** A chequered floor: a common glyph that never lies where the floor does. */
function isSecondFloorGlyph(glyph: string, floor: string, starts: Board[]): boolean {
  const [own = [], floors = []] = [glyph, floor].map((one) => uniq(starts.flatMap((board) => placesOf(board, one))));
  const isCommon = shareOf(starts, ({ cells }) => cells.includes(glyph)) > 0.9 && own.length >= floors.length * 0.7;
  return (
    isCommon &&
    uniq(starts.map(({ cells }) => cells.join())).length > starts.length / 2 &&
    !own.some((place) => floors.includes(place))
  );
}

/** An enemy is the glyph that turns up on the floor next to where it was. */
function isMover(glyph: string, floor: string, positions: Position[]): boolean {
  const present = positions.filter(
    (position) => position.board.cells.includes(glyph) && triesAt(position).length === DIRECTIONS.length,
  );
  const moved = present.filter((position) => {
    const { board } = position;
    const free = placesOf(board, glyph).flatMap((place) =>
      neighbours(board, place).filter((next) => board.cells[next] === floor),
    );
    return triesAt(position).some(({ result }) => free.some((place) => shows(result, glyph, place)));
  });
  return moved.length >= Math.max(1, present.length * 0.04);
}

/** A test for whether the game listed a move. Nothing if its list cannot be read even for floor and edges. */
function offerTest(approaches: Approach[], floor: string, hints: Hints): ((approach: Approach) => boolean) | undefined {
  const examples = [...group(approaches, ({ position }) => position)].map(([position, own]) => {
    const sure = own.filter(({ glyph }) => glyph === floor || glyph === undefined);
    return {
      position,
      place: position.human,
      legal: Object.fromEntries(sure.map(({ direction, glyph }) => [direction, glyph === floor])),
    };
  });
  const { readMoves, agreement } = learnMoveList(examples, patternOf(hints, 'moves'));
  return agreement < 0.97
    ? undefined
    : ({ position, direction }) => readMoves(position, position.human).includes(direction);
}

function kindOf(
  approaches: Approach[],
  isOffered: ((approach: Approach) => boolean) | undefined,
  mentionsDanger: (approach: Approach) => boolean,
): Square | undefined {
  const mostly = (holds: (approach: Approach) => unknown): boolean => shareOf(approaches, holds) > 0.6;
  const hasStayed = ({ position: { board, human }, result }: Approach): boolean =>
    !result.isOver && result.screen.boards.slice(0, 1).every(({ cells }) => cells[human] === board.cells[human]);
  const isDeadly = mostly(({ result }) => result.isOver && !isCrashOrLimit(result.ending));
  if (isOffered && mostly((approach) => !isOffered(approach))) return isDeadly ? 'trap' : 'wall';
  if (mostly(({ result }) => result.input === UNOFFERED)) return 'wall';
  // A trap that sends the human back to the start looks like a wall from there.
  const blocks = mostly(hasStayed) && approaches.some((approach) => approach.position.human > 0 && hasStayed(approach));
  if (mostly(mentionsDanger) && (isOffered || !blocks)) return 'trap';
  if (mostly(hasArrived))
    return approaches.length > 2 && approaches.every(({ result }) => result.isOver) ? 'trap' : 'treasure';
  if (isDeadly) return 'trap';
  return blocks ? 'wall' : undefined;
}
