import * as z from 'zod';
import {
  type Constants,
  ENEMY_KINDS,
  FEATURES,
  GLYPHS,
  movesOffered,
  replay,
  type Script,
  STATES,
  squaresOf,
  type World,
} from '../../../reference/maze/index.ts';
import type { ScenarioFile } from '../../api/scenario.ts';
import type { Frame, Transcript } from '../../api/transcript.ts';
import { BOARD_FIELD, isWithinTurnLimit, readBoard, writeBoard } from '../../kit/board.ts';
import type { Settings } from './settings.ts';

export const TYPED_LINE = z
  .union([z.string(), z.number()], 'expected a line to type')
  .refine((line) => /^[^\r\n\0]{0,200}$/.test(String(line)), 'expected one line of at most 200 characters');

export const SCENARIO_FIELDS = z.object({
  board: BOARD_FIELD.optional().describe(
    '_ empty, # wall, $ treasure, * gem, & crown, ^ trap, X exit, H human, E enemy',
  ),
  seed: z
    .int()
    .min(0)
    .max(2 ** 32 - 1)
    .optional()
    .describe("Without a board, the input is also played on the student's board for this seed"),
  enemies: z.enum(ENEMY_KINDS).optional().describe("How the reference's enemies move; typed by default"),
  feature: z.enum(FEATURES).optional().describe("The reference's Step 2 feature"),
  input: z
    .union([z.string(), z.array(TYPED_LINE)], 'expected a list of lines, such as [down, right]')
    .optional()
    .describe('A typed line each'),
  expect: z
    .strictObject({
      points: z.array(z.int()).optional().describe("The human's, then each enemy's"),
      state: z.enum(STATES).optional(),
      turn: z.string().optional().describe('human, enemy1, enemy2, …'),
      moves: z.array(z.string()).optional().describe('The directions offered'),
      lives: z.int().optional(),
      board: BOARD_FIELD.optional().describe('The last frame'),
    })
    .optional()
    .describe("The author's own reckoning of the end, held against the reference"),
});

type Fields = z.infer<typeof SCENARIO_FIELDS>;

const BOARD_GLYPHS = Object.values(GLYPHS).join('').trim();

export function readScript(
  fields: Fields,
  file: ScenarioFile,
  { constants }: Settings,
): { script: Script; scored: boolean; warnings: string[] } | undefined {
  if (file.problems.length > 0) return undefined;
  const board = fields.board === undefined ? undefined : readBoard(fields.board, BOARD_GLYPHS, file, ['board']);
  if (fields.board === undefined && fields.seed === undefined) file.complain([], 'give a "board" or a "seed"');
  if (board && board.join('').split(GLYPHS.human).length !== 2)
    file.complain(['board'], 'the board needs exactly one H');
  const { input = [], seed = 0, enemies = 'typed', feature } = fields;
  const inputs = typeof input === 'string' ? input.split(/\s+/).filter(Boolean) : input.map(String);
  if (file.problems.length > 0 || !isWithinTurnLimit(inputs.length, board?.join('').length ?? 1, file))
    return undefined;

  const script: Script = { ...(board && { board }), seed, enemies, ...(feature && { feature }), inputs };
  const moments = replay(script, constants);
  // A student's board for a seed is not the reference's, so their game may last longer.
  if (board && moments.length <= inputs.length) {
    file.complain(
      ['input'],
      `input after the game has ended on turn ${moments.length - 1} of ${inputs.length}; remove the rest`,
    );
  }
  const last = moments.at(-1);
  if (fields.expect && last) checkExpectation(fields.expect, last.world, file);
  return { script, scored: true, warnings: [] };
}

export function writeScript({ board, seed, enemies, feature, inputs }: Script): Record<string, unknown> {
  return {
    ...(board && { board: writeBoard(board) }),
    ...((!board || seed !== 0) && { seed }),
    ...(enemies !== 'typed' && { enemies }),
    ...(feature && { feature }),
    ...(inputs.length > 0 && { input: inputs }),
  };
}

export function referenceTranscript(script: Script, constants: Constants): Transcript {
  const turns = replay(script, constants).map(({ world, rules }, turn) => ({
    ...(turn > 0 && { input: script.inputs[turn - 1] }),
    frame: frameOf(world, script),
    rules,
  }));
  return { setup: [], turns };
}

function frameOf(world: World, { feature }: Script): Frame {
  const { points, state, turn, moves, lives, board } = factsOf(world);
  return {
    rows: board,
    facts: {
      points: points.length === 1 ? world.human.points : points.join(','),
      state,
      ...(state === 'playing' && { turn, moves: moves.join(',') || 'none' }),
      ...(feature === 'traps' && { lives }),
      ...(feature === 'turn-limit' && { turnsLeft: world.turnsLeft }),
    },
  };
}

function factsOf(world: World): Required<NonNullable<Fields['expect']>> & { board: string[] } {
  const { columns, cells } = squaresOf(world);
  const drawn = cells.map((square) => GLYPHS[square]).join('');
  return {
    points: [world.human, ...world.enemies].map(({ points }) => points),
    state: world.state,
    turn: world.turn === 0 ? 'human' : `enemy${world.turn}`,
    moves: movesOffered(world),
    lives: world.lives,
    board: Array.from({ length: cells.length / columns }, (_, row) => drawn.slice(row * columns, (row + 1) * columns)),
  };
}

function checkExpectation(expect: NonNullable<Fields['expect']>, world: World, file: ScenarioFile): void {
  const board =
    expect.board === undefined ? undefined : readBoard(expect.board, BOARD_GLYPHS, file, ['expect', 'board']);
  const wanted: Record<string, unknown> = { ...expect, board };
  const facts = factsOf(world);
  for (const [key, actual] of Object.entries(facts)) {
    const shown = (value: unknown): string => JSON.stringify(key === 'moves' ? (value as string[]).toSorted() : value);
    if (wanted[key] === undefined || shown(wanted[key]) === shown(actual)) continue;
    const message = `expected ${key} ${shown(wanted[key])}, but the reference gives ${shown(actual)}`;
    file.unmet(['expect', key], message, key === 'board' ? { rows: facts.board } : { fact: key, value: actual });
  }
}
