import { range, uniq } from 'es-toolkit';
import type { Settings } from '../../settings.ts';
import { probeRequests } from './dump.ts';
import { type Move, moveIn } from './moves.ts';
import type { Executable, Survey } from './survey.ts';

/** What MovePacman did with one number. */
export interface Outcome {
  value: number;
  move: Move;
  /** The last frame, to compare whole. */
  frame: string;
  isCutShort: boolean;
}

/** Small numbers, characters, round numbers and flags. */
export const LIKELY_VALUES = uniq([
  ...range(-10, 128),
  ...[100, 1000].flatMap((unit) => range(1, 10).map((digit) => digit * unit)),
  ...range(7, 17).map((bit) => 1 << bit),
]);

const MOST_VALUES = 4000;

/** A value that the code compares with is among the file's bytes: as one byte, or as a word, perhaps negated. */
export function otherValuesIn(bytes: Buffer): number[] {
  const words = new Set(range(-128, 256));
  for (let at = 0; at + 4 <= bytes.length; at++) words.add(bytes.readInt32LE(at));
  const values = uniq([...words].flatMap((word) => [word, Math.abs(word)]));
  const others = values.filter((value) => !LIKELY_VALUES.includes(value));
  return others.sort((a, b) => Math.abs(a) - Math.abs(b)).slice(0, MOST_VALUES);
}

/** Plays a game for each value, in one launch. */
export async function sweep(
  { bindings, endpointWith, settings }: Executable,
  { layout, reading }: Survey,
  gameOf: (move: string, look: string, settings: Settings) => string[],
  values: number[],
): Promise<Outcome[]> {
  // The driver knows five directions, but passes AddWall any number. So MovePacman is bound in its place.
  const movePacman = bindings.find(({ api }) => api.id === 'MovePacman');
  const functions = bindings.map((binding) => (binding.api.id === 'AddWall' && movePacman) || binding);
  const exchanges = await endpointWith(layout, functions).converse(
    values.map((value) => probeRequests(gameOf(`AddWall ${value} 0`, 'Show', settings))),
  );
  return exchanges.map(({ replies, cut }, index) => {
    const frame = replies.findLast((reply) => reply.startsWith('frame ')) ?? '';
    const cells = frame.split('|').slice(1).join('');
    return { value: values[index] ?? 0, move: moveIn(reading(cells), 'C'), frame, isCutShort: Boolean(cut) };
  });
}
