import type { Examination } from '../../api/examination.ts';
import type { Model } from '../../api/model.ts';
import type { Frame, Transcript } from '../../api/transcript.ts';
import type { Trial } from '../../api/trial.ts';
import { compare } from './compare.ts';
import { toTranscript } from './transcripts.ts';

/** What a course's own program does in each scenario, for `record --from`; or why it gave no transcript. */
export function transcribe(model: Model, examination: Examination): Promise<(Transcript | string)[]> {
  const { scenarios } = examination;
  return model.connect(examination, async (player) => {
    const trials = await player.play(scenarios);
    return scenarios.map((scenario) => {
      const trial = trials.find((one) => one.scenario === scenario);
      return trial ? transcriptOf(model, trial) : 'the program had crashed or hung too often';
    });
  });
}

function transcriptOf(model: Model, trial: Trial): Transcript | string {
  const { script, reference } = trial;
  // Allowed readings belong in the comparison, so a program that agrees gets the reference's own frames.
  if (!compare(model, trial).first) return toTranscript(model, script, reference);
  const { results, frames, fault } = trial.observation;
  if (fault && fault.inside !== 'EndGame') return fault.description;
  const drawn = new Set(reference.frames.flatMap(({ rows }) => rows.flatMap((row) => [...row])));
  const sizeOf = (frame: Frame | undefined): string => String(frame?.rows.map((row) => row.length));
  const isWellFormed = frames.every(
    (frame, turn) =>
      sizeOf(frame) === sizeOf(reference.frames[turn] ?? reference.frames.at(-1)) &&
      [...frame.rows.join('')].every((glyph) => /[ -~]/.test(glyph) || drawn.has(glyph)),
  );
  if (!isWellFormed) return 'its grid has the wrong size or unprintable cells';
  const end = frames.findIndex((frame) => model.isEnd?.(frame, frames[0] ?? frame));
  return toTranscript(model, script, { results, frames: end < 0 ? frames : frames.slice(0, end + 1) });
}
