import { group } from 'd3-array';
import { maxBy, sum, uniq } from 'es-toolkit';
import { DIRECTIONS, type Direction } from '../../../../reference/maze/index.ts';
import { remembered } from '../../../kit/console/screen/remembered.ts';
import { directionsOfPairs } from '../screen/coordinates.ts';
import { gistOf, VOCABULARIES, type Vocabulary } from '../screen/wording.ts';
import type { Position } from './position.ts';

/** The directions that a game offers to the player at a place. */
export type Listing = (position: Position, place: number) => Direction[];

/** A prompt, with what is known to be legal or not. */
export interface Lesson {
  position: Position;
  place: number;
  legal: Partial<Record<Direction, boolean>>;
}

/** Of many ways to read the list of moves, the one that agrees best with the boards, and how well from 0 to 1. */
export function learnListing(lessons: Lesson[], hinted?: RegExp): { listing: Listing; agreement: number } {
  const sample = lessons.filter((_, index) => index % Math.ceil(lessons.length / 150) === 0);
  const known = sum(sample.map(({ legal }) => Object.keys(legal).length));
  const rated: { listing: Listing; agreement: number }[] = [];
  for (const listing of listings(sample, hinted)) {
    const agreed = sample.map(({ position, place, legal }) => {
      const offered = listing(position, place);
      return DIRECTIONS.filter((direction) => legal[direction] === offered.includes(direction)).length;
    });
    rated.push({ listing, agreement: sum(agreed) / Math.max(1, known) });
    if (sum(agreed) === known) break;
  }
  return maxBy(rated, ({ agreement }) => agreement) ?? { listing: () => [], agreement: 0 };
}

function* listings(lessons: Lesson[], hinted?: RegExp): Generator<Listing> {
  const regions = [[-1], [-2], [-2, -1]].map(
    (indexes) => (position: Position) =>
      indexes.flatMap((index) => position.screen.passages.at(index) ?? []).map(({ text }) => text),
  );
  for (const vocabulary of VOCABULARIES) {
    if (!lessons.some(({ position }) => vocabulary(regions[2]?.(position).join(' ') ?? '').length > 0)) continue;
    for (const region of regions) {
      if (hinted) {
        yield (position) =>
          vocabulary(
            region(position)
              .flatMap((line) => hinted.exec(line)?.at(-1) ?? [])
              .join(' '),
          );
        continue;
      }
      for (const part of PARTS_OF_LINE) {
        const read: Vocabulary = remembered((line) => vocabulary(part(line)));
        const routine = routineGists(
          lessons.map(({ position }) => region(position)),
          read,
        );
        const telling = (position: Position): Direction[][] =>
          region(position).flatMap((line) => (read(line).length > 0 && !routine.has(gistOf(line)) ? [read(line)] : []));
        yield (position) => telling(position).at(-1) ?? [];
        yield (position) => telling(position)[0] ?? [];
        yield (position) => telling(position).flat();
      }
    }
  }
  for (const region of regions) {
    yield (position, place) =>
      directionsOfPairs(region(position).join(' '), position.board, place).flatMap((found) => found ?? []);
  }
}

const PARTS_OF_LINE = [
  (line: string) => line,
  (line: string) => line.replace(/^.*[:.!](?=.*\w)/, ''),
  (line: string) => line.replace(/^[^:]*:|[.?].*$/g, ''),
  (line: string) => line.replace(/\([^)]*\)/g, ''),
];

/** Help lines, which name the same directions whatever the board. */
function routineGists(screens: string[][], read: Vocabulary): Set<string> {
  const mentions = screens.flatMap((lines, screen) =>
    lines.flatMap((line) => (read(line).length > 0 ? [{ line, screen, named: uniq(read(line)) }] : [])),
  );
  const routine = [...group(mentions, ({ line }) => gistOf(line))].filter(([, alike]) => {
    const byScreen = [...group(alike, ({ screen }) => screen).values()].map((own) =>
      uniq(own.flatMap(({ named }) => named)),
    );
    const isConstant = uniq(byScreen.map(String)).length === 1;
    return isConstant && (byScreen[0]?.length === DIRECTIONS.length || byScreen.length > screens.length * 0.9);
  });
  return new Set(routine.map(([text]) => text));
}
