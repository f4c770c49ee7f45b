import { isDeepStrictEqual } from 'node:util';
import { memoize } from 'es-toolkit';
import { createRandom } from '../../../reference/random.ts';
import { GraderError } from '../../api/errors.ts';
import type { Mistake, Model, RunOptions } from '../../api/model.ts';
import type { Trace } from '../../api/trace.ts';
import type { Frame } from '../../api/transcript.ts';
import { excerpt } from '../../api/visible.ts';
import { unknownName } from '../../api/words.ts';
import { connectOverProtocol } from '../model/protocol/connect.ts';
import type { Protocol } from '../model/protocol/wire.ts';
import { withoutRuns } from '../model/shrink.ts';
import { defaultNewGame, readSetup } from './calls.ts';
import { guarded } from './guard.ts';
import { runReference } from './run.ts';
import { type AnyTurnGame, type ReferenceClass, sentenceOf, type TurnScript, type TurnSettings } from './spec.ts';

export const ONLY_PART = 'Rules';
/** Pairs of turns grow with the square of a game's length. */
const MOST_TURNS_PAIRED = 40;

interface KnownMistake<Constants> extends Mistake {
  replace(Base: ReferenceClass<Constants>): ReferenceClass<Constants>;
}

export function turnModel<Constants>(
  game: AnyTurnGame<Constants>,
  { constants, generated }: TurnSettings<Constants>,
): Model<TurnScript, Trace, KnownMistake<Constants>> {
  const classWith = memoize(
    (mistakes: readonly KnownMistake<Constants>[]) =>
      mistakes.reduce((Base, mistake) => mistake.replace(Base), game.reference),
    { getCacheKey: (mistakes) => mistakes.map(({ id }) => id).join() },
  );
  const play = (script: TurnScript, { mistakes = [], stopAt }: RunOptions<KnownMistake<Constants>> = {}): Trace =>
    guarded(game.name, () => runReference(game, classWith(mistakes), script, constants, stopAt));
  const opening = play(openingOf(game));
  const factNames = Object.keys(opening.frames[0]?.facts ?? {});
  if (!opening.events[0]?.length)
    throw new GraderError(`${game.name}: NewGame must fire a rule, which pays for a wrong first frame`);
  const model: Model<TurnScript, Trace, KnownMistake<Constants>> = {
    run(script, options) {
      const trace = play(script, options);
      checkFactNames(game.name, trace.frames, factNames);
      // Chance, or a variable that outlives a game, would fail correct programs.
      if (!options?.mistakes?.length && !isDeepStrictEqual(trace, play(script, options))) {
        const steps = excerpt([...script.setup, ...script.turns].join(', '), 1);
        throw new GraderError(
          `${game.name}: the reference played one game in two ways (${steps}). It must use no chance, and keep nothing between games.`,
        );
      }
      return trace;
    },
    connect: (examination, use) => connectOverProtocol(model, protocolOf(game.name, factNames), examination, use),
    generate(seed, index) {
      const script = generatedScript(
        game,
        guarded(game.name, () => game.generate(createRandom(seed, index), constants)),
      );
      return model.upTo(script, model.run(script).frames.length - 1);
    },
    generated,
    mistakes: (game.mistakes ?? []).map(({ rule, name, says, replace }) => ({
      id: `${rule}/${name}`,
      rule,
      explanation: sentenceOf(says, constants),
      replace,
    })),
    rules: Object.keys(game.rules),

    stepsOf: ({ setup, turns }) => ({ setup, inputs: turns }),
    upTo: ({ setup, turns }, length) => ({ setup, turns: turns.slice(0, length) }),
    sizeOf: ({ setup, turns }) => setup.length + turns.length,
    reductions,
    partOf: () => ONLY_PART,
  };
  return model;
}

export function openingOf(game: Pick<AnyTurnGame<unknown>, 'calls' | 'newGame'>): TurnScript {
  return { setup: [defaultNewGame(game)], turns: [] };
}

function protocolOf(gameName: string, factNames: string[]): Protocol {
  const frame = ['frame', ...factNames.map((name) => `<${name}>`), '|<row>|<row>|…|'].join(' ');
  return {
    game: gameName,
    facts: Object.fromEntries(factNames.map((name) => [name, 'any'])),
    advice: { ok: '"ok"', result: '"true" or "false"', frame: `"${frame}"` },
  };
}

/** The protocol gives facts by their place, so their names and order cannot change. */
function checkFactNames(gameName: string, frames: Frame[], names: string[]): void {
  const odd = frames.map(({ facts }) => Object.keys(facts).join(', ')).find((own) => own !== names.join(', '));
  if (odd !== undefined)
    throw new GraderError(
      `${gameName}: Show must always give the same facts in the same order, but gave "${names.join(', ')}" and then "${odd}"`,
    );
}

function generatedScript<Constants>(
  game: AnyTurnGame<Constants>,
  made: { setup?: string[]; input: string[] },
): TurnScript {
  if (!Array.isArray(made?.input))
    throw new GraderError(`${game.name}: generate must return { setup, input }, each a list`);
  const { setup, problems } = readSetup(game, made.setup ?? []);
  const turns = made.input.map(String);
  const stray = turns.find((input) => !game.inputs.includes(input));
  const problem = stray === undefined ? problems[0]?.problem : unknownName('input', stray, game.inputs);
  if (problem) throw new GraderError(`${game.name}: generate made a game that no scenario could hold: ${problem}`);
  return { setup, turns };
}

function* reductions({ setup, turns }: TurnScript): Iterable<TurnScript[]> {
  const [newGame = '', ...calls] = setup;
  const withTurns = (fewer: string[]): TurnScript => ({ setup, turns: fewer });
  yield [
    ...turns.map((_, length) => withTurns(turns.slice(0, length))),
    ...[1, 2, 4, 10].flatMap((span) => withoutRuns(turns, span)).map(withTurns),
    ...[1, 2, 8].flatMap((span) => withoutRuns(calls, span)).map((rest) => ({ setup: [newGame, ...rest], turns })),
  ];
  // Where players take turns, dropping one move hands every later one to the other player; dropping two does not.
  if (turns.length <= MOST_TURNS_PAIRED)
    yield withoutRuns(turns, 1)
      .flatMap((fewer) => withoutRuns(fewer, 1))
      .map(withTurns);
}
