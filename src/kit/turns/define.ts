import * as z from 'zod';
import type { GameSettings } from '../../api/assignment.ts';
import type { Keys } from '../../api/examination.ts';
import { defineGame, type Game, type Playing } from '../../api/game.ts';
import { kitWithConstants } from '../../api/kit-constants.ts';
import type { Model } from '../../api/model.ts';
import type { Frame } from '../../api/transcript.ts';
import { findName, listed } from '../../api/words.ts';
import { fromModel } from '../model/examine.ts';
import { GENERATED_FIELD } from '../model/generated.ts';
import { checkTurnGame } from './check-spec.ts';
import { manualOf } from './manual.ts';
import { ONLY_PART, openingOf, turnModel } from './model.ts';
import { turnScenarioFormat } from './scenario.ts';
import {
  type AnyTurnGame,
  type ReferenceClass,
  sentenceOf,
  type TurnGame,
  type TurnScript,
  type TurnSettings,
} from './spec.ts';

/** A whole game from a reference, a generator and some mistakes. Programs are graded over the protocol. */
export function defineTurnGame<
  Class extends ReferenceClass<Constants>,
  Constants extends object = Record<string, never>,
>(spec: TurnGame<Class, Constants>): Game<TurnScript, TurnSettings<Constants>> {
  const game: AnyTurnGame<Constants> = spec;
  checkTurnGame(game);
  // The types cannot know that every constant has a default, or that a game without any has none.
  const constants = (game.constants ?? z.strictObject({})) as z.ZodType<Constants, object>;
  const members = fromModel((settings: TurnSettings<Constants>) => turnModel(game, settings));
  return defineGame({
    name: game.name,
    parts: [ONLY_PART],
    rules: Object.entries(game.rules).map(([id, sentence]) => ({
      id,
      statement: (settings: TurnSettings<Constants>) => sentenceOf(sentence, settings.constants),
    })),
    settings: z.object({ constants: constants.prefault({}), generated: GENERATED_FIELD }) as Keys<
      TurnSettings<Constants>
    >,
    scenario: turnScenarioFormat(game, members.model),
    playing: turnPlaying(game, members.model),
    kit({ settings }) {
      const [opening] = members.model(settings).run(openingOf(game)).frames;
      return kitWithConstants(settings.constants, manualOf(game, opening as Frame));
    },
    ...members,
  });
}

const MOST_INPUTS_LISTED = 12;

function turnPlaying<Constants>(
  game: AnyTurnGame<Constants>,
  modelOf: (settings: TurnSettings<Constants>) => Model<TurnScript>,
): Playing<TurnScript, TurnSettings<Constants> & GameSettings> {
  const { inputs } = game;
  const readsLines = inputs.some((input) => input.length > 1);
  const shown = inputs.length > MOST_INPUTS_LISTED ? `an input such as ${inputs[0]}` : listed(inputs, 'or');
  return {
    help: readsLines ? `type ${shown} and Enter` : `press ${shown}`,
    readsLines,
    opening: () => openingOf(game),
    withKey(script, key) {
      const input = findName(key, inputs);
      return input === undefined ? undefined : { ...script, turns: [...script.turns, input] };
    },
    withoutLastInput: (script) => ({ ...script, turns: script.turns.slice(0, -1) }),
    isOver: (script, settings) => modelOf(settings).run(script).ended,
    // An author stops playing once the thing they are after has happened.
    subjectOf: (script, settings) =>
      modelOf(settings).run(script).events.flat().at(-1)?.rule ?? Object.keys(game.rules)[0] ?? '',
  };
}
