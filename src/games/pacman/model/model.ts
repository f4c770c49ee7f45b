import type { Script } from '../../../../reference/pacman/index.ts';
import type { Model } from '../../../api/model.ts';
import type { Illustrator } from '../../../kit/model/illustration.ts';
import { ownRulesOf } from '../extension/review.ts';
import { engineOptionsOf, guardedIn, labOf } from '../lab.ts';
import { catalogueOf, stillWrongIn } from '../mistakes/catalogue.ts';
import { constantGuides, fittedMistakes } from '../mistakes/fitted.ts';
import { type KnownMistake, known } from '../mistakes/mistake.ts';
import { playerOf } from '../program/player.ts';
import { withProgram } from '../program/prepare.ts';
import { gameRulesOf, partOfRule } from '../rules.ts';
import { KEYS, partOf, setupTexts, sizeOf } from '../script.ts';
import type { Settings } from '../settings.ts';
import { namedModel } from '../with-names.ts';
import { inBoardOrder } from '../write-script.ts';
import { generateGame } from './generate.ts';
import { illustrate } from './illustrate.ts';
import { memoryCharges } from './memory-charges.ts';
import { conditionsOf, omissionOf } from './patterns.ts';
import { readingsOf } from './readings.ts';
import { reductions } from './reductions.ts';
import { rulesShown } from './rules-shown.ts';
import { suspectsOf } from './suspects.ts';
import { type PacmanTrace, traceOf } from './trace.ts';

export function pacmanModel(settings: Settings): Model<Script, PacmanTrace, KnownMistake> {
  const { constants, generated } = settings;
  const lab = labOf(settings);
  const unnamed: Model<Script, PacmanTrace, KnownMistake> & Illustrator<Script> = {
    run: (script, options) => traceOf(script, lab, options),
    connect: (examination, use) =>
      withProgram(examination, (program) => use(playerOf(model, program, settings, examination.isWholeSuite))),
    generate: (seed, index) => guardedIn(lab, () => generateGame(seed, index, constants, engineOptionsOf(lab))),
    generated,
    mistakes: catalogueOf(lab).map((entry) => known(entry, lab)),
    rules: gameRulesOf(settings.extension),

    stepsOf: (script) => ({ setup: setupTexts(script), inputs: script.turns.map((direction) => KEYS[direction]) }),
    illustrate: (script, shown) => illustrate(script, lab, shown),
    upTo: (script, turns) => ({ ...script, turns: script.turns.slice(0, turns) }),
    sizeOf,
    reductions,
    tidy: (script) => inBoardOrder(script, lab),

    partOf,
    partOfRule,
    memoryRules: ['memory-safety', 'end-game'],
    counters: { score: 'The score', food: 'foodCount' },
    isEnd: ({ facts: { state } }, start) => state !== 'onGoing' && state !== start.facts.state,
    ownRules: ownRulesOf(lab),
    readings: readingsOf(lab),
    heuristics: {
      fit: (trial, comparison) =>
        stillWrongIn(lab, fittedMistakes(trial, comparison, lab)).map((entry) => known(entry, lab)),
      constants: constantGuides(lab),
      suspects: suspectsOf,
      conditions: conditionsOf,
      omissionOf,
      rulesShown,
      otherCharges: (trials, mendedIn) => memoryCharges(model, trials, mendedIn),
    },
  };
  const model = namedModel(unnamed, settings);
  return model;
}
