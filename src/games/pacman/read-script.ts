import * as z from 'zod';
import {
  DIRECTIONS,
  type Direction,
  type Frame,
  type Replay,
  type Script,
  STATES,
} from '../../../reference/pacman/index.ts';
import { type Actual, type ScenarioFile, setupLines } from '../../api/scenario.ts';
import { findName, unknownName } from '../../api/words.ts';
import { BOARD_FIELD, isWithinTurnLimit, MOST_SIDE, readBoard } from '../../kit/board.ts';
import { boardCalls, boardGlyphs, legendFor, showsFrame } from './drawing.ts';
import { type Lab, labOf, replayIn } from './lab.ts';
import { KEYS, openPoints, TOO_MANY_GHOSTS } from './script.ts';
import type { Settings } from './settings.ts';

export const SCENARIO_FIELDS = z.object({
  board: BOARD_FIELD.optional().describe('_ empty, # wall, . food, o capsule, C Pacman, ^ v < > ghosts'),
  setup: z
    .union([z.array(z.string()), z.string()], 'expected a list of calls, such as "- AddWall 0 1"')
    .optional()
    .describe('Calls, after the board'),
  input: z
    .union([z.string(), z.array(z.string())], 'expected keys: w, a, s, d or i')
    .optional()
    .describe('A key a turn: w a s d i'),
  expect: z
    .strictObject({
      score: z.int().optional(),
      food: z.int().optional(),
      foodCount: z.int().optional().describe('Another name for food'),
      state: z
        .string()
        .meta({ examples: [...STATES] })
        .optional(),
      results: z.array(z.boolean()).optional().describe('What each Add call under setup returns'),
      board: BOARD_FIELD.optional().describe('The last frame, with @ and X for ghosts'),
    })
    .optional()
    .describe("The author's own reckoning of the end, held against the reference"),
});

type Fields = z.infer<typeof SCENARIO_FIELDS>;

const CALL_NAMES = ['NewGame', 'AddWall', 'AddFood', 'AddCapsule', 'AddPacman', 'AddGhost'] as const;
const MOST_COORDINATE = 1_000_000;

export function readScript(
  fields: Fields,
  file: ScenarioFile,
  settings: Settings,
): { script: Script; scored: boolean; warnings: string[] } | undefined {
  const lab = labOf(settings);
  const problemsBefore = file.problems.length;
  const script: Script = { rows: 0, columns: 0, calls: [], turns: [] };
  if (fields.board !== undefined) addBoard(script, fields.board, file, lab);
  const drawnCalls = script.calls.length;
  const lines = setupLines(fields.setup);
  const hasBoard = (file.peek('board') ?? undefined) !== undefined;
  for (const [index, line] of lines.entries()) {
    const problem = addCall(script, line, !hasBoard && index === 0, lab);
    if (problem) file.complain(['setup', index], problem);
  }
  if (!hasBoard && lines.length === 0 && problemsBefore === 0)
    file.complain([], 'give a "board", or a "setup" that begins with NewGame');
  script.turns = readTurns(fields.input ?? '', file);
  const isIncomplete = (['board', 'setup', 'input'] as const).some(
    (key) => fields[key] === undefined && (file.peek(key) ?? undefined) !== undefined,
  );
  if (file.problems.length > problemsBefore || isIncomplete || script.rows === 0) return undefined;
  if (!isWithinTurnLimit(script.turns.length, script.rows * script.columns, file)) return undefined;

  const played = replayIn(lab, script);
  const lastTurn = played.frames.length - 1;
  if (lastTurn < script.turns.length) {
    const outcome = played.frames[lastTurn]?.state === 'winning' ? 'won' : 'lost';
    file.unmet(
      ['input'],
      `input after the game has ended: it is ${outcome} on turn ${lastTurn} of ${script.turns.length}; remove the rest`,
    );
    script.turns.length = lastTurn;
  }
  if (fields.expect)
    holdExpectation(fields.expect, { ...played, results: played.results.slice(drawnCalls) }, file, lab);
  const open = openPoints(script, { ...played, food: played.frames[0]?.food });
  return {
    script,
    scored: !open.includes(TOO_MANY_GHOSTS),
    warnings: open.map((point) => `${point}, which the handout leaves open`),
  };
}

export function directionOf(word: string): Direction | undefined {
  return findName(word, DIRECTIONS) ?? DIRECTIONS.find((direction) => KEYS[direction] === word.toLowerCase());
}

function addBoard(script: Script, drawn: string | string[], file: ScenarioFile, lab: Lab): void {
  const rows = readBoard(drawn, boardGlyphs(lab), file, ['board']);
  if (!rows) return;
  Object.assign(script, { rows: rows.length, columns: rows[0]?.length, calls: boardCalls(rows, legendFor(rows, lab)) });
  const second = script.calls.filter(({ name }) => name === 'AddPacman')[1];
  if (second)
    file.complain(['board'], 'a second Pacman; to test that he is refused, call AddPacman under "setup"', second);
}

/** Takes `AddWall 0 1`, `AddWall(0, 1)` and `AddWall(game, 0, 1);`. Returns what is wrong, if anything. */
function addCall(script: Script, line: string, mustBeNewGame: boolean, { addedItems }: Lab): string | undefined {
  const [word = '', ...values] = line
    .split(/[\s(),;]+/)
    .filter((part, index) => part !== '' && !(index === 1 && part === 'game'));
  const names = [...CALL_NAMES, ...addedItems.map(({ call }) => call)];
  const name = findName(word, names);
  if (!name) return unknownName('call', word, names);
  if ((name === 'NewGame') !== mustBeNewGame)
    return mustBeNewGame
      ? 'without a board, "setup" must begin with NewGame'
      : 'NewGame comes once, first, and only where there is no board';
  const [row = 0, column = 0] = values.map((value) => Number(value) || 0);
  const areWhole = values
    .slice(0, 2)
    .every((value) => /^[-+]?\d+$/.test(value) && Math.abs(Number(value)) <= MOST_COORDINATE);
  if (values.length !== (name === 'AddGhost' ? 3 : 2) || !areWhole) {
    const isCut = line.includes('(') && !line.includes(')');
    const example = `${name} 2 3${name === 'AddGhost' ? ' left' : ''}`;
    return `${name} takes two whole numbers${name === 'AddGhost' ? ' and a direction' : ''}, as in "${example}"${isCut ? '; inside [ ], a comma ends the call' : ''}`;
  }
  if (name === 'NewGame') {
    if (Math.min(row, column) < 1 || Math.max(row, column) > MOST_SIDE)
      return `a board has from 1 up to the limit of ${MOST_SIDE} cells a side`;
    Object.assign(script, { rows: row, columns: column });
  } else if (name === 'AddGhost') {
    const direction = directionOf(values[2] ?? '');
    if (!direction) return unknownName('direction', values[2] ?? '', DIRECTIONS);
    script.calls.push({ name, row, column, direction });
  } else script.calls.push({ name, row, column });
  return undefined;
}

function readTurns(input: string | string[], file: ScenarioFile): Direction[] {
  return [input].flat().flatMap((text, index) =>
    [...text.matchAll(/[^\s,]+/g)].flatMap(({ 0: word, index: column }) => {
      const named = findName(word, DIRECTIONS);
      const directions = named ? [named] : [...word].map(directionOf);
      const odd = directions.indexOf(undefined);
      if (odd < 0) return directions as Direction[];
      const isList = Array.isArray(input);
      const message =
        isList && word.length > 1
          ? unknownName('direction', word, DIRECTIONS)
          : `unknown key "${[...word][odd]}"; use w, a, s, d or i`;
      file.complain(
        isList ? ['input', index] : ['input'],
        message,
        isList || text.includes('\n') ? undefined : { row: 0, column: column + odd },
      );
      return [];
    }),
  );
}

function holdExpectation(expected: NonNullable<Fields['expect']>, played: Replay, file: ScenarioFile, lab: Lab): void {
  const { score, food, state, rows } = played.frames.at(-1) as Frame;
  const wantedState = expected.state && findName(expected.state, STATES);
  if (expected.state && !wantedState) file.complain(['expect', 'state'], unknownName('state', expected.state, STATES));
  // Any character is let in: a glyph of another year is an outdated expectation, which `record --accept` can mend.
  const drawn = expected.board && readBoard(expected.board, undefined, file, ['expect', 'board']);
  const board = drawn ? (showsFrame(drawn, rows, lab) ? rows : drawn) : undefined;
  const shown = (lines: string[] | undefined): string | undefined =>
    lines?.map((row) => row.replaceAll(' ', '_')).join(' / ');
  const claims: Record<string, [wanted: unknown, found: unknown, Actual]> = {
    score: [expected.score, score, { fact: 'score', value: score }],
    food: [expected.food, food, { fact: 'food', value: food }],
    foodCount: [expected.foodCount, food, { fact: 'food', value: food }],
    state: [wantedState, state, { fact: 'state', value: state }],
    results: [expected.results?.join(', '), played.results.join(', '), { results: played.results }],
    board: [shown(board), shown(rows), { rows }],
  };
  for (const [key, [wanted, found, actual]] of Object.entries(claims)) {
    if (wanted !== undefined && wanted !== found)
      file.unmet(['expect', key], `expect.${key} is ${wanted}, but the reference gives ${found}`, actual);
  }
}
