import { GAME_RULES, isPartBRule, type Script } from '../../../../reference/pacman/index.ts';
import type { Model } from '../../../api/model.ts';
import { CATALOGUE } from '../mistakes/catalogue.ts';
import { fittedMistakes } from '../mistakes/fitted.ts';
import { type KnownMistake, known } from '../mistakes/mistake.ts';
import { playerOf } from '../program/player.ts';
import { withProgram } from '../program/prepare.ts';
import { KEYS, partOf, setupTexts, sizeOf } from '../script.ts';
import type { Settings } from '../settings.ts';
import { inBoardOrder } from '../write-script.ts';
import { generateGame } from './generate.ts';
import { memoryCharges } from './memory-charges.ts';
import { conditionsOf, omissionOf } from './patterns.ts';
import { readingsOf } from './readings.ts';
import { reductions } from './reductions.ts';
import { rulesShown } from './rules-shown.ts';
import { suspectsOf } from './suspects.ts';
import { type PacmanTrace, traceOf } from './trace.ts';

export function pacmanModel(settings: Settings): Model<Script, PacmanTrace, KnownMistake> {
  const { constants, generated } = settings;
  const model: Model<Script, PacmanTrace, KnownMistake> = {
    run: (script, options) => traceOf(script, constants, options),
    connect: (examination, use) =>
      withProgram(examination, (program) => use(playerOf(model, program, settings, examination.isWholeSuite))),
    generate: (seed, index) => generateGame(seed, index, constants),
    generated,
    mistakes: CATALOGUE.map((entry) => known(entry, constants)),
    rules: GAME_RULES,

    stepsOf: (script) => ({ setup: setupTexts(script), inputs: script.turns.map((direction) => KEYS[direction]) }),
    upTo: (script, turns) => ({ ...script, turns: script.turns.slice(0, turns) }),
    sizeOf,
    reductions,
    tidy: inBoardOrder,

    partOf,
    partOfRule: (rule) => (isPartBRule(rule) ? 'B' : undefined),
    memoryRules: ['memory-safety', 'end-game'],
    counters: { score: 'The score', food: 'foodCount' },
    isEnd: ({ facts: { state } }, start) => state !== 'onGoing' && state !== start.facts.state,
    readings: readingsOf(constants),
    heuristics: {
      fit: (trial, comparison) => fittedMistakes(trial, comparison, constants).map((entry) => known(entry, constants)),
      suspects: suspectsOf,
      conditions: conditionsOf,
      omissionOf,
      rulesShown,
      otherCharges: (trials, mendedIn) => memoryCharges(model, trials, mendedIn),
    },
  };
  return model;
}
