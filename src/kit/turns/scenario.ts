import * as z from 'zod';
import type { ScenarioFormat } from '../../api/game.ts';
import type { Model } from '../../api/model.ts';
import { type Actual, type ScenarioFile, setupLines } from '../../api/scenario.ts';
import type { Trace } from '../../api/trace.ts';
import { findName, unknownName } from '../../api/words.ts';
import { isWithinTurnLimit, withoutBars } from '../board.ts';
import { defaultNewGame, readSetup } from './calls.ts';
import type { AnyTurnGame, TurnScript, TurnSettings } from './spec.ts';

const word = z.union([z.string(), z.number()]);

const FIELDS = z.object({
  setup: z
    .union([z.array(z.string()), z.string()], 'expected a list of calls')
    .optional()
    .describe('Calls, before the first turn'),
  input: z
    .union([z.array(word), word], 'expected a list of inputs')
    .optional()
    .describe('An input a turn'),
  expect: z
    .record(
      z.string(),
      z.union([word, z.array(z.string()), z.array(z.boolean())], 'expected a number, a word or a list'),
    )
    .optional()
    .describe("The author's own reckoning of the end: any fact, the board, and the results of the calls"),
});

type Fields = z.infer<typeof FIELDS>;

export function turnScenarioFormat<Constants>(
  game: AnyTurnGame<Constants>,
  modelOf: (settings: TurnSettings<Constants>) => Model<TurnScript>,
): ScenarioFormat<TurnScript, TurnSettings<Constants>, Fields> {
  return {
    fields: FIELDS,
    read(fields, file, settings) {
      const { setup, problems } = readSetup(game, setupLines(fields.setup));
      for (const { index, problem } of problems) file.complain(['setup', index], problem);
      const turns = readTurns(fields.input ?? [], game.inputs, file);
      if (file.problems.length > 0) return undefined;

      const model = modelOf(settings);
      const cells = model.run({ setup, turns: [] }).frames[0]?.rows.join('').length ?? 1;
      if (!isWithinTurnLimit(turns.length, cells, file)) return undefined;
      const played = model.run({ setup, turns });
      const lastTurn = played.frames.length - 1;
      if (lastTurn < turns.length)
        file.unmet(['input'], `input after the game has ended on turn ${lastTurn} of ${turns.length}; remove the rest`);
      checkExpectation(fields.expect ?? {}, played, file);
      return { script: { setup, turns: turns.slice(0, lastTurn) }, scored: true, warnings: [] };
    },
    write({ setup, turns }) {
      const calls = setup.slice(setup[0] === defaultNewGame(game) ? 1 : 0);
      const input =
        turns.some((turn) => /[\s,]/.test(turn)) || game.inputs.includes(turns.join(' ')) ? turns : turns.join(' ');
      return { ...(calls.length > 0 && { setup: calls }), input: turns.length === 0 ? [] : input };
    },
  };
}

/** A list has an input an item. A text has them a line each, or between spaces, or run together if each is one key. */
function readTurns(input: NonNullable<Fields['input']>, inputs: string[], file: ScenarioFile): string[] {
  const areKeys = inputs.every((one) => one.length === 1);
  const wordsIn = (line: string): string[] =>
    findName(line, inputs)
      ? [line]
      : line
          .split(/[\s,]+/)
          .filter(Boolean)
          .flatMap((text) => (areKeys ? [...text] : [text]));
  const isList = Array.isArray(input);
  const words = isList
    ? input.map(String)
    : String(input)
        .split('\n')
        .flatMap((line) => wordsIn(line.trim()));
  return words.flatMap((text, index) => {
    const found = findName(text, inputs);
    if (!found) file.complain(isList ? ['input', index] : ['input'], unknownName('input', text, inputs));
    return found ?? [];
  });
}

function checkExpectation(expect: NonNullable<Fields['expect']>, { frames, results }: Trace, file: ScenarioFile): void {
  const { rows = [], facts = {} } = frames.at(-1) ?? {};
  const drawn = (lines: string[]): string => lines.map((line) => withoutBars(line).replaceAll(' ', '_')).join(' / ');
  const actual: Record<string, string | number> = { board: drawn(rows), results: results.join(', '), ...facts };
  for (const [key, value] of Object.entries(expect)) {
    const name = findName(key, Object.keys(actual));
    if (!name) {
      file.complain(['expect', key], unknownName('key', key, Object.keys(actual)));
      continue;
    }
    const items = [value].flat().map(String);
    const isBoard = name === 'board' && !(name in facts);
    const wanted = isBoard
      ? drawn(
          items
            .join('\n')
            .trimEnd()
            .split('\n')
            .map((line) => line.trimEnd()),
        )
      : items.join(', ');
    if (wanted === String(actual[name])) continue;
    const fact = facts[name];
    const now: Actual = fact !== undefined ? { fact: name, value: fact } : isBoard ? { rows } : { results };
    file.unmet(['expect', key], `expect.${name} is ${wanted}, but the reference gives ${actual[name]}`, now);
  }
}
