import { group } from 'd3-array';
import { difference, maxBy, uniq } from 'es-toolkit';
import { placesOf, stepsApart } from '../../../../reference/maze/index.ts';
import { pathTo } from '../../../kit/console/recorder.ts';
import { commonest, shareOf, tally } from '../../../kit/console/screen/frequency.ts';
import type { Board } from '../../../kit/console/screen/layout.ts';
import { type Hints, hintedGlyphs } from '../hints.ts';
import type { Legend, Model } from './model.ts';
import { type Reader, type Start, type Turn, turnsUnder } from './turn.ts';

export type Pieces = Pick<Model, 'legend' | 'exitPlace' | 'hasTypedEnemies' | 'drawing'>;

/** The board before a turn, and the last that the turn drew. */
interface Change {
  turn: Turn;
  before: Board;
  after: Board;
}

/** Of the games that have a glyph, in how many it must be seen to move. A treasure that is dealt anew seldom does. */
const MOVING_SHARE = 0.25;
/** The share of boards on which a glyph must be unique. It is under 1 because an enemy may cover it. */
const USUAL_SHARE = 0.6;

/** Learns from aimless play what the human walks on, what else moves, and who moves it. */
export function learnPieces(human: string, starts: Start[], walks: Turn[], read: Reader, hints: Hints): Pieces {
  const boards = starts.map(({ board }) => board);
  const changes = walks.flatMap(turnsUnder).flatMap((turn) => changeOf(turn, read) ?? []);
  const hinted = new Map(hintedGlyphs(hints));
  const legend: Legend = new Map([[human, 'human']]);
  const name = (glyphs: string[], kind: 'empty' | 'enemy' | 'exit'): void => {
    for (const glyph of glyphs) if (!legend.has(glyph) && !hinted.has(glyph)) legend.set(glyph, kind);
  };
  name(floorsOf(human, boards, changes), 'empty');
  for (const [glyph, kind] of hinted) legend.set(glyph, kind);
  const glyphs = uniq(boards.flatMap(({ cells }) => cells));
  name(
    glyphs.filter(
      (glyph) =>
        isMover(glyph, changes, legend, read) || (hasSteadyCount(glyph, boards) && changesPlace(glyph, changes)),
    ),
    'enemy',
  );
  name(difference(guisesOfEnemies(changes, legend), glyphs), 'enemy');
  // An enemy that always starts on the exit uncovers it only in play.
  const uncovered = changes.flatMap(({ after }) => after.cells.slice(-1)).filter((glyph) => !glyphs.includes(glyph));
  const isCovered = boards.every(({ cells }) => legend.get(cells.at(-1) ?? '') === 'enemy');
  const drawn = exitsOf(
    glyphs.filter((glyph) => !legend.has(glyph)),
    boards,
  );
  if (![...legend.values()].includes('exit'))
    name((isCovered ? [...uncovered, ...drawn] : [...drawn, ...uncovered]).slice(0, 1), 'exit');

  const newIn = (later: Board, earlier: Board, kind: string): string[] =>
    earlier.cells.filter((glyph, place) => legend.get(glyph) !== kind && legend.get(later.cells[place] ?? '') === kind);
  // An enemy that shows where the human stood, and has left no square, was only covered.
  const moved = ({ before, after }: Change, kind: string): number =>
    newIn(after, before, kind).filter((was) => was !== human || newIn(before, after, kind).length > 0).length;
  const enemyMoves = changes.filter((change) => moved(change, 'enemy') > 0);
  const isAfterBoard = ({ turn }: Change): boolean => read(turn.previous ?? turn).boards.length > 0;
  const drawsFirstMove = changes.some((change) => !change.turn.previous?.previous && moved(change, 'human') > 0);
  // Enemies also move without the human in a game where a refused key costs the turn.
  const humanMoves = changes.filter(
    (change) => isAfterBoard(change) && change.before.cells.includes(human) && moved(change, 'human') > 0,
  );
  const hasTypedEnemies =
    enemyMoves.length > 0 && shareOf(humanMoves, (change) => moved(change, 'enemy') > 0) < MOVING_SHARE;
  const showsSeveral =
    shareOf(enemyMoves, (change) => moved(change, 'enemy') + moved(change, 'human') > 1) > MOVING_SHARE;
  const exitPlaces = boards.map(({ cells }) => cells.findIndex((glyph) => legend.get(glyph) === 'exit'));
  const exitPlace =
    commonest(exitPlaces.filter((place) => place >= 0)) ??
    (uncovered.length > 0 ? (boards[0]?.cells.length ?? 0) - 1 : undefined);
  return {
    legend,
    ...(shareOf(exitPlaces, (place) => place === exitPlace || place < 0) > 0.9 && { exitPlace }),
    hasTypedEnemies,
    drawing: !hasTypedEnemies
      ? 'every-move'
      : !drawsFirstMove
        ? 'before-human'
        : showsSeveral
          ? 'some-moves'
          : 'every-move',
  };
}

function changeOf(turn: Turn, read: Reader): Change | undefined {
  const after = read(turn).boards.at(-1);
  const earlier = turn.previous && pathTo(turn.previous).findLast((one) => read(one).boards.length > 0);
  const before = earlier && read(earlier).boards.at(-1);
  return before && after && turn.state !== 'over' ? { turn, before, after } : undefined;
}

/** What the human leaves behind on the first square, footprints, and the other half of a chequered floor. */
function floorsOf(human: string, boards: Board[], changes: Change[]): string[] {
  const counts = tally(boards.flatMap(({ cells }) => cells));
  const start = commonest(boards.map(({ cells }) => cells.indexOf(human))) ?? 0;
  const leftBehind = changes.flatMap(({ before, after }) =>
    before.cells[start] === human && after.cells[start] !== human ? (after.cells[start] ?? []) : [],
  );
  // An enemy may follow at the human's heels.
  const left = commonest(leftBehind.filter((glyph) => !hasSteadyCount(glyph, boards)));
  const placesEver = (glyph: string): number[] => uniq(boards.flatMap((board) => placesOf(board, glyph)));
  const isRolled = left !== undefined && placesEver(left).length > 2;
  const floor = (isRolled ? left : maxBy([...counts], ([, count]) => count)?.[0]) ?? '';
  const floorPlaces = placesEver(floor);
  const isOtherHalf = (glyph: string): boolean =>
    (counts.get(glyph) ?? 0) > (counts.get(floor) ?? 0) / 2 &&
    uniq(boards.map((board) => placesOf(board, glyph).join())).length > 1 &&
    !placesEver(glyph).some((place) => floorPlaces.includes(place));
  return [floor, ...(left !== undefined && !counts.has(left) ? [left] : []), ...[...counts.keys()].filter(isOtherHalf)];
}

/** An enemy is a glyph that turns up on what was floor from the start, near where it just was. */
function isMover(glyph: string, changes: Change[], legend: Legend, read: Reader): boolean {
  const present = changes.filter(({ before }) => before.cells.includes(glyph));
  const moves = present.filter(({ turn, before, after }) => {
    const opening = read(pathTo(turn)[0] ?? turn).boards.at(-1) ?? before;
    const isFloor = (place: number): boolean =>
      [before, opening].every(({ cells }) => legend.get(cells[place] ?? '') === 'empty');
    return placesOf(after, glyph).some(
      (place) => isFloor(place) && placesOf(before, glyph).some((from) => stepsApart(before, from, place) <= 2),
    );
  });
  return gamesAmong(moves) > 0 && gamesAmong(moves) >= gamesAmong(present) * MOVING_SHARE;
}

/** On a crowded board an enemy may never step on floor. */
function changesPlace(glyph: string, changes: Change[]): boolean {
  const moves = changes.filter(({ before, after }) => {
    const [was, is] = [placesOf(before, glyph), placesOf(after, glyph)];
    return difference(was, is).some((from) => difference(is, was).some((to) => stepsApart(before, from, to) === 1));
  });
  return gamesAmong(moves) > 1 && gamesAmong(moves) >= gamesAmong(changes) * MOVING_SHARE;
}

/** Glyphs that take an enemy's place although it has gone nowhere, as for the one whose turn it is. */
function guisesOfEnemies(changes: Change[], legend: Legend): string[] {
  const guises = changes.flatMap((change) => {
    const [was = [], is = []] = [change.before, change.after].map(({ cells }) =>
      [...cells.keys()].filter((place) => legend.get(cells[place] ?? '') === 'enemy'),
    );
    const left = difference(is, was).length === 0 ? difference(was, is) : [];
    return left.map((place) => ({ change, glyph: change.after.cells[place] ?? '' }));
  });
  return [...group(guises, ({ glyph }) => glyph)].flatMap(([glyph, own]) =>
    gamesAmong(own.map(({ change }) => change)) > 1 ? [glyph] : [],
  );
}

function gamesAmong(changes: Change[]): number {
  return uniq(changes.map(({ turn }) => turn.seed)).length;
}

/** Enemies are placed by number, and the ground is rolled. */
function hasSteadyCount(glyph: string, boards: Board[]): boolean {
  const counts = boards.map((board) => placesOf(board, glyph).length);
  const usual = commonest(counts);
  return usual !== 0 && shareOf(counts, (count) => count === usual) >= USUAL_SHARE;
}

/** The glyph that a board has once, in the last square or else in the steadiest place. */
function exitsOf(glyphs: string[], boards: Board[]): string[] {
  const unique = glyphs.filter(
    (glyph) => shareOf(boards, (board) => placesOf(board, glyph).length === 1) >= USUAL_SHARE,
  );
  const inCorner = glyphs.find(
    (glyph) =>
      boards.some(({ cells }) => cells.at(-1) === glyph) &&
      boards.every(({ cells }) => !cells.slice(0, -1).includes(glyph)),
  );
  const exit = inCorner ?? maxBy(unique, (glyph) => steadinessOf(glyph, boards));
  return exit === undefined ? [] : [exit];
}

/** On how many boards a glyph is in its usual place. */
export function steadinessOf(glyph: string, boards: Board[]): number {
  return Math.max(...tally(boards.map(({ cells }) => cells.indexOf(glyph))).values());
}
