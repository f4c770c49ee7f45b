import type { Script } from '../../../../reference/pacman/index.ts';
import type { Model, Player } from '../../../api/model.ts';
import type { Trial } from '../../../api/trial.ts';
import { oneOf } from '../../../kit/cpp/edits/screen.ts';
import { replyLines } from '../../../kit/model/protocol/wire.ts';
import { glyphsOf } from '../glyphs.ts';
import { charLiteral } from '../kit/header.ts';
import { type Lab, labOf } from '../lab.ts';
import { lastGlyphs } from '../model/readings.ts';
import type { DriverObservation, PacmanTrace } from '../model/trace.ts';
import type { Settings } from '../settings.ts';
import { locate, requestsOf } from './observation.ts';
import type { Program } from './program.ts';
import { finishTrials, passesAll, runTrials } from './run-trials.ts';
import { inspect } from './whole-program.ts';

export function playerOf(
  model: Model<Script>,
  program: Program,
  settings: Settings,
  isWholeSuite: boolean,
): Player<Script> {
  const { source } = program;
  return {
    play: (scenarios, options) => runTrials(model, program, scenarios, options),
    passesAll: (scenarios) => passesAll(model, program, scenarios),
    finish: (trials) => finishTrials(model, program, trials),
    inspect: (trials) => inspect(program, trials, settings, isWholeSuite),
    locate: (trial, symptom) => locate(program, trial, symptom),
    stubs: async () => (await program.stubs?.()) ?? new Map(),
    source: source && {
      ...source,
      literals: literalsOf(settings),
      dialogueOf: (trial) => dialogueOf(trial, labOf(settings)),
      async playerWith(files) {
        const changed = await source.programWith(files);
        return changed && playerOf(model, changed, settings, isWholeSuite);
      },
    },
  };
}

function literalsOf(settings: Settings): string[] {
  const { wall, food, capsule, pacman, ghost, scaredGhost } = glyphsOf(settings);
  const added = (settings.addedItems ?? []).map(({ glyph }) => glyph);
  return [
    ...Object.values(settings.constants).filter(Number.isInteger).map(String),
    ...[' ', wall, food, capsule, pacman, ghost, scaredGhost, ...added].map(charLiteral),
  ];
}

function dialogueOf(
  { script, observation, reference }: Trial<Script>,
  lab: Lab,
): { requests: string[]; replies: string[] } {
  const { withoutGhosts }: DriverObservation = observation;
  const { frames } = reference;
  const rows = lastGlyphs(script, lab, reference as PacmanTrace).map((cells) => cells.map(oneOf).join(''));
  const allowed = frames.map((frame, turn) => (turn === frames.length - 1 ? { ...frame, rows } : frame));
  const played = { ...script, turns: script.turns.slice(0, frames.length - 1) };
  return {
    requests: requestsOf(played, withoutGhosts ? 'PacmanTurn' : 'Turn').map(({ line }) => line),
    replies: replyLines({ ...reference, frames: allowed }),
  };
}
