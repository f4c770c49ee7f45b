import type { Script } from '../../../reference/pacman/index.ts';
import type { Examination } from '../../api/examination.ts';
import type { Transcript } from '../../api/transcript.ts';
import { compare } from './judge/compare.ts';
import { runTrials } from './judge/run-trials.ts';
import { withProgram } from './program/prepare.ts';
import { toTranscript } from './script.ts';
import type { Settings } from './settings.ts';

export function transcribe(examination: Examination<Script, Settings>): Promise<(Transcript | string)[]> {
  const { scenarios, assignment } = examination;
  const { constants } = assignment.settings;
  return withProgram(examination, async (program) => {
    const trials = await runTrials(program, scenarios, constants);
    return scenarios.map((scenario) => {
      const trial = trials.find((one) => one.scenario === scenario);
      if (!trial) return 'the program had crashed or hung too often';
      // Allowed readings belong in the comparison, so a program that agrees gets the reference's own frames.
      if (!compare(trial, [], constants).first) return toTranscript(scenario.script, trial.reference);
      const { results, frames, fault } = trial.observation;
      if (fault && fault.inside !== 'EndGame') return fault.description;
      const end = frames.findIndex(({ state }) => state !== 'onGoing' && state !== frames[0]?.state);
      const isWellFormed = frames.every(
        ({ rows }) =>
          rows.length === scenario.script.rows &&
          rows.every((row) => /^[ -~]+$/.test(row) && row.length === scenario.script.columns),
      );
      return isWellFormed
        ? toTranscript(scenario.script, { results, frames: end < 0 ? frames : frames.slice(0, end + 1) })
        : 'its grid has the wrong size or unprintable cells';
    });
  });
}
