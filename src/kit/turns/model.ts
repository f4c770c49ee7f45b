import { memoize } from 'es-toolkit';
import { createRandom } from '../../../reference/random.ts';
import { GraderError } from '../../api/errors.ts';
import type { Mistake, Model } from '../../api/model.ts';
import type { Trace } from '../../api/trace.ts';
import type { Frame } from '../../api/transcript.ts';
import { unknownName } from '../../api/words.ts';
import { connectOverProtocol } from '../model/protocol/connect.ts';
import { withoutRuns } from '../model/shrink.ts';
import { defaultNewGame, readSetup } from './calls.ts';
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
  const factNames = memoize(() =>
    Object.keys(runReference(game, game.reference, openingOf(game), constants).frames[0]?.facts ?? {}),
  );
  const model: Model<TurnScript, Trace, KnownMistake<Constants>> = {
    run(script, { mistakes = [], stopAt } = {}) {
      const trace = runReference(game, classWith(mistakes), script, constants, stopAt);
      checkFactNames(game.name, trace.frames, factNames());
      return trace;
    },
    connect(examination, use) {
      const facts = Object.fromEntries(factNames().map((name) => [name, 'any' as const]));
      return connectOverProtocol(model, { game: game.name, facts }, examination, use);
    },
    generate(seed, index) {
      const script = generatedScript(game, game.generate(createRandom(seed, index), constants));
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
