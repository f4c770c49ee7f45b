import { DIRECTIONS, type Direction, neighbour, placesOf } from '../../../../reference/maze/index.ts';
import { type Board, type Screen, textLinesOf } from '../../../kit/console/screen/layout.ts';
import { templateOf } from '../screen/wording.ts';
import type { Controls, Prompt } from './controls.ts';
import type { Response } from './dialogue.ts';
import type { Opening } from './opening.ts';

/** One typed line, and what the game did with it. */
export interface InputResult extends Response {
  input: string;
  screen: Screen;
}

/** A prompt in a student's game, and what the directions that were tried there did. */
export interface Position extends Prompt {
  seed: number;
  inputs: string[];
  directions: Direction[];
  text: string;
  tries: Partial<Record<Direction, InputResult>>;
  previous?: { position: Position; direction: Direction };
}

export type Playable = Opening & { controls: Controls };

/** What is typed for a direction that a numbered menu leaves out. */
export const UNOFFERED = '9';

export async function enter({ dialogue, read }: Opening, input: string): Promise<InputResult> {
  const response = await dialogue.enter(input);
  return { ...response, input, screen: read(response.text) };
}

export async function firstPosition(game: Playable, seed: number): Promise<Position | undefined> {
  const { text, isOver } = await game.dialogue.begin(seed);
  const screen = game.read(text);
  const board = screen.boards.at(-1);
  const [human] = board ? placesOf(board, game.controls.human) : [];
  if (isOver || !board || human === undefined) return undefined;
  return { seed, inputs: [], directions: [], text, screen, board, human, tries: {} };
}

/** Nothing if the game ends, or can no longer be followed. */
export async function nextPosition(
  game: Playable,
  position: Position,
  direction: Direction,
): Promise<Position | undefined> {
  const result = await enter(game, wordAt(game, position, direction));
  position.tries[direction] ??= result;
  const { input, text, screen, isOver } = result;
  const board = screen.boards.at(-1);
  if (isOver || !board) return undefined;
  const human = humanAfter(position, board, direction);
  if (human === undefined) return undefined;
  const { seed, inputs, directions } = position;
  return {
    tries: {},
    seed,
    inputs: [...inputs, input],
    directions: [...directions, direction],
    text,
    screen,
    board,
    human,
    previous: { position, direction },
  };
}

/** Plays a position's game again up to its prompt. False if the game does not repeat itself. */
export async function returnTo(game: Playable, { seed, inputs, text }: Position): Promise<boolean> {
  let response: Response = await game.dialogue.begin(seed);
  for (const input of inputs) response = await game.dialogue.enter(input);
  return response.text === text;
}

export function promptOf(screen: Screen): string {
  return textLinesOf(screen).map(templateOf).findLast(Boolean) ?? '';
}

export function shows({ screen }: InputResult, glyph: string | undefined, place: number | undefined): boolean {
  return place !== undefined && screen.boards.some(({ cells }) => cells[place] === glyph);
}

/** A game that leaves a trail shows several humans, and the real one is the newest. */
function humanAfter({ board, human }: Position, after: Board, direction: Direction): number | undefined {
  const places = placesOf(after, board.cells[human] as string);
  if (places.length === 1) return places[0];
  const target = neighbour(board, human, direction) ?? human;
  const fresh = places.find((place) => board.cells[place] !== after.cells[place]);
  return fresh ?? (places.includes(human) && !places.includes(target) ? human : undefined);
}

/** Tries directions in copies of the game, which has to be at this position. */
export async function probe(
  game: Playable,
  position: Position,
  directions: readonly Direction[] = DIRECTIONS,
): Promise<void> {
  for (const direction of directions) {
    position.tries[direction] ??= await game.dialogue.program.inFork(() =>
      enter(game, wordAt(game, position, direction)),
    );
  }
}

export function triesAt({ tries }: Position): { direction: Direction; result: InputResult }[] {
  return DIRECTIONS.flatMap((direction) => (tries[direction] ? [{ direction, result: tries[direction] }] : []));
}

function wordAt({ controls }: Playable, position: Position, direction: Direction): string {
  return controls.wordFor(direction, position) ?? UNOFFERED;
}
