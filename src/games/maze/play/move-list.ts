import { group } from 'd3-array';
import { maxBy, sum, uniq } from 'es-toolkit';
import { DIRECTIONS, type Direction } from '../../../../reference/maze/index.ts';
import { memoized } from '../../../kit/console/screen/memoized.ts';
import { directionsOfPairs } from '../screen/coordinates.ts';
import { templateOf, VOCABULARIES, type Vocabulary } from '../screen/wording.ts';
import type { Position } from './position.ts';

/** The directions that a game offers to the player at a place. */
export type MoveListReader = (position: Position, place: number) => Direction[];

/** A prompt, with what is known to be legal or not. */
export interface MoveListExample {
  position: Position;
  place: number;
  legal: Partial<Record<Direction, boolean>>;
}

/** Of many ways to read the list of moves, the one that agrees best with the boards, and how well from 0 to 1. */
export function learnMoveList(
  examples: MoveListExample[],
  hinted?: RegExp,
): { readMoves: MoveListReader; agreement: number } {
  const sample = examples.filter((_, index) => index % Math.ceil(examples.length / 150) === 0);
  const known = sum(sample.map(({ legal }) => Object.keys(legal).length));
  const rated: { readMoves: MoveListReader; agreement: number }[] = [];
  for (const readMoves of candidateReaders(sample, hinted)) {
    const agreed = sample.map(({ position, place, legal }) => {
      const offered = readMoves(position, place);
      return DIRECTIONS.filter((direction) => legal[direction] === offered.includes(direction)).length;
    });
    rated.push({ readMoves, agreement: sum(agreed) / Math.max(1, known) });
    if (sum(agreed) === known) break;
  }
  return maxBy(rated, ({ agreement }) => agreement) ?? { readMoves: () => [], agreement: 0 };
}

function* candidateReaders(examples: MoveListExample[], hinted?: RegExp): Generator<MoveListReader> {
  const regions = [[-1], [-2], [-2, -1]].map(
    (indexes) => (position: Position) =>
      indexes.flatMap((index) => position.screen.passages.at(index) ?? []).map(({ text }) => text),
  );
  for (const vocabulary of VOCABULARIES) {
    if (!examples.some(({ position }) => vocabulary(regions[2]?.(position).join(' ') ?? '').length > 0)) continue;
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
        const read: Vocabulary = memoized((line) => vocabulary(part(line)));
        const helpLines = helpLineTemplates(
          examples.map(({ position }) => region(position)),
          read,
        );
        const listsAt = (position: Position): Direction[][] =>
          region(position).flatMap((line) =>
            read(line).length > 0 && !helpLines.has(templateOf(line)) ? [read(line)] : [],
          );
        yield (position) => listsAt(position).at(-1) ?? [];
        yield (position) => listsAt(position)[0] ?? [];
        yield (position) => listsAt(position).flat();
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
function helpLineTemplates(screens: string[][], read: Vocabulary): Set<string> {
  const mentions = screens.flatMap((lines, screen) =>
    lines.flatMap((line) => (read(line).length > 0 ? [{ line, screen, named: uniq(read(line)) }] : [])),
  );
  const helpLines = [...group(mentions, ({ line }) => templateOf(line))].filter(([, alike]) => {
    const byScreen = [...group(alike, ({ screen }) => screen).values()].map((own) =>
      uniq(own.flatMap(({ named }) => named)),
    );
    const isConstant = uniq(byScreen.map(String)).length === 1;
    return isConstant && (byScreen[0]?.length === DIRECTIONS.length || byScreen.length > screens.length * 0.9);
  });
  return new Set(helpLines.map(([text]) => text));
}
