import { minBy, uniq } from 'es-toolkit';
import { DIRECTIONS, type Direction, neighbour } from '../../../../reference/maze/index.ts';
import { createRandom } from '../../../../reference/random.ts';
import { type Board, isSameBoard } from '../../../kit/console/screen/layout.ts';
import { directionTaken, type KeyEffect } from '../model/keys.ts';
import type { Scheme } from '../model/schemes.ts';
import type { Reader, Start, Turn } from '../model/turn.ts';
import type { Dialogue } from './dialogue.ts';

/** A guess at how a game is steered. */
export interface Steering {
  dialogue: Dialogue;
  read: Reader;
  scheme: Scheme;
  human: string;
  /** The human's move is not drawn until the enemies' have been typed. */
  isBlind?: boolean;
}

/** A prompt at which a key moved the human. */
export interface HumanTurn {
  turn: Turn;
  board: Board;
  place: number;
}

interface Try {
  name: Direction;
  next: Turn;
  went?: Direction;
}

const MOST_INPUTS = 16;
const MOST_GLYPHS = 24;
const GAMES_A_GLYPH = 3;

/** Wanders until each glyph has been on the board in a few games, so that any that moves is seen to. Gives all games. */
export async function wanderAmong(steering: Steering, starts: Start[], doubted?: string[]): Promise<Turn[]> {
  const games = GAMES_A_GLYPH * (doubted ? 4 : 1);
  const { dialogue, read } = steering;
  const walks = (): Turn[] => dialogue.games().filter(({ next }) => next.some((turn) => turn.next.length > 0));
  const glyphs = doubted ?? uniq(starts.flatMap(({ board }) => board.cells)).slice(0, MOST_GLYPHS);
  for (const glyph of glyphs) {
    const isSeen = (): boolean =>
      walks().filter((turn) => read(turn).boards.at(-1)?.cells.includes(glyph)).length >= games;
    for (const { turn } of starts.filter(({ board }) => board.cells.includes(glyph)).slice(0, 3 * games))
      if (!isSeen()) await wander(steering, turn.seed, 2);
  }
  return dialogue.games().filter(({ next }) => next.length > 0);
}

/** Plays one game with no knowledge but the human's glyph. At each prompt it tries every key that it can see the effect of. */
export async function wander(
  { dialogue, read, scheme, human, isBlind }: Steering,
  seed: number,
  humanMoves: number,
): Promise<{ effects: KeyEffect[]; humanTurns: HumanTurn[] }> {
  const random = createRandom(seed);
  const [effects, humanTurns]: [KeyEffect[], HumanTurn[]] = [[], []];
  let turn = await dialogue.begin(seed);
  let board = read(turn).boards.at(-1);
  let place = board?.cells.indexOf(human) ?? -1;
  const visited = [place];
  // One key that moves someone else its own way is enough, where the human's turn calls for all four.
  const isEnemysTurn = (tries: Try[], before: Board): boolean =>
    tries.every(({ went }) => !went) &&
    tries.some(({ next, name }) => {
      const [after] = read(next).boards;
      const changed =
        after && next.state !== 'over'
          ? [...before.cells.keys()].filter((at) => before.cells[at] !== after.cells[at])
          : [];
      return (
        visited.length > 1 &&
        changed.length === 2 &&
        changed.some((at) => changed.includes(neighbour(before, at, name) ?? -1))
      );
    });
  for (
    let count = 0;
    count < MOST_INPUTS * (isBlind ? 2 : 1) && board && place >= 0 && visited.length <= humanMoves;
    count++
  ) {
    if (turn.state === 'over' || dialogue.recorder.program.isOverBudget()) break;
    const [before, screen] = [board, read(turn)];
    const tries: Try[] = [];
    const first = random.between(0, DIRECTIONS.length - 1);
    for (const name of [...DIRECTIONS.slice(first), ...DIRECTIONS.slice(0, first)]) {
      if (isBlind ? tries.some(({ next }) => next.state !== 'over') : isEnemysTurn(tries, before)) break;
      const line = scheme.lineFor(name, { screen, board, place });
      if (line === undefined) continue;
      const next = await dialogue.enter(turn, { line, direction: name, kind: 'key' }, true);
      tries.push({ next, name, went: directionTaken(human, place, board, read(next).boards) });
    }
    // A board that comes late shows the effect of an earlier key.
    const own =
      screen.boards.length > 0 && !isBlind ? tries.flatMap(({ name, went }) => (went ? [{ name, went }] : [])) : [];
    effects.push(...own);
    if (own.length > 0) humanTurns.push({ turn, board, place });
    const dullness = ({ next, went }: Try): number => {
      const after = read(next).boards.at(-1);
      if (went) return Number(visited.includes(neighbour(before, place, went) ?? -1));
      return after ? (isSameBoard(after, before) ? 4 : 2) : 3;
    };
    const chosen = minBy(
      tries.filter(({ next }) => next.state !== 'over'),
      (one) => dullness(one) + random.fraction(),
    );
    if (!chosen) break;
    turn = chosen.next;
    board = read(turn).boards.at(-1) ?? board;
    if (chosen.went) place = neighbour(before, place, chosen.went) ?? -1;
    if (board.cells[place] !== human) place = board.cells.indexOf(human);
    if (chosen.went) visited.push(place);
  }
  return { effects, humanTurns };
}
