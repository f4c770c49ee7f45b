import { type Board, isSameBoard } from '../../../kit/console/screen/layout.ts';
import { isCrashOrLimit, type Response } from './dialogue.ts';
import type { Opening } from './opening.ts';

export interface Start {
  seed: number;
  text: string;
  board: Board;
}

export interface Survey {
  starts: Start[];
  /** Games that crashed or hung before their first prompt. */
  failedStarts: (Response & { seed: number })[];
}

export const SURVEYED_BOARDS = 500;
/** Rates are measured per square, so fewer boards are needed when they are large. */
const ENOUGH_SQUARES = 10_000;
const LEAST_BOARDS = 250;
const MOST_HANGS = 25;

/** The first board of many games. */
export async function survey({ dialogue, read }: Opening, games: number, seedsRand = true): Promise<Survey> {
  const shown: { seed: number; text: string; boards: Board[] }[] = [];
  const failedStarts: Survey['failedStarts'] = [];
  let hangs = 0;
  for (let seed = 1; seed <= games && hangs < MOST_HANGS && !dialogue.program.isOverBudget(); seed++) {
    const response = await dialogue.begin(seed, seedsRand);
    if (isCrashOrLimit(response.ending)) failedStarts.push({ ...response, seed });
    if (isCrashOrLimit(response.ending) && response.ending.kind !== 'signal') hangs += 1;
    const { boards } = read(response.text);
    shown.push({ seed, text: response.text, boards });
    if (seed >= LEAST_BOARDS && seed * (boards[0]?.cells.length ?? 0) >= ENOUGH_SQUARES) break;
  }
  // Instructions may draw a sample board before the real one.
  const sample = shown[0]?.boards[0];
  const hasSample = shown.every(
    ({ boards: [first, second] }) => sample && first && second && isSameBoard(first, sample),
  );
  const starts = shown.flatMap(({ seed, text, boards }) => {
    const board = boards[hasSample ? 1 : 0];
    return board ? [{ seed, text, board }] : [];
  });
  return { starts, failedStarts };
}
