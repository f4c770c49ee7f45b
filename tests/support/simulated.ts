// Grading with no compiler: the reference with mistakes stands in for a program.

import { loadSuite } from '../../src/app/games/scenarios.ts';
import { gradedReport } from '../../src/core/marking/report.ts';
import { generatedScenarios } from '../../src/core/scenario/generated.ts';
import { judge } from '../../src/kit/model/examine.ts';
import { toTranscript } from '../../src/kit/model/transcripts.ts';
import { trialOf } from '../../src/kit/model/trial.ts';
import { assignment as handout } from './model.ts';

const WRITTEN = loadSuite(handout);

/** The built-in scenarios under other constants, and with the goldens of a program that makes the given mistakes. */
export function labWith({ constants = {}, departures = [], unknown = () => false, games = 40 }) {
  const { game, settings: usual } = handout;
  const generated = { ...usual.generated, games };
  const settings = { ...usual, generated, constants: { ...usual.constants, ...constants } };
  const assignment = { ...handout, settings };
  const whole = game.model(settings);
  const model = { ...whole, mistakes: whole.mistakes.filter((mistake) => !unknown(mistake)) };
  const written = WRITTEN.map((scenario) => {
    const { frames, events } = model.run(scenario.script);
    const script = model.upTo(scenario.script, frames.length - 1);
    const scored = scenario.scored && !events[0].some(({ details }) => details[0] === 'beyond');
    const transcript = toTranscript(model, script, model.run(script, { mistakes: departures }));
    return { ...scenario, script, scored, golden: departures.length > 0 ? { transcript } : undefined };
  });
  const scenarios = [...written, ...generatedScenarios(assignment)];
  return {
    async reportOn(mistakes) {
      const play = async (games) =>
        games.map((one) => trialOf(model, one, { ...model.run(one.script, { mistakes }), stderr: '' }));
      const examination = { assignment, scenarios, isWholeSuite: true, showCommand: () => '' };
      const findings = await judge(model, { play, inspect: () => ({}) }, examination);
      return gradedReport({ assignment, submission: '', isPartial: false }, findings);
    },
  };
}

/** The mistakes of a program with these values. */
export const withValues = (constants) =>
  Object.entries(constants).map(([name, value]) => ({ id: name, constant: { name, value } }));
