import { uniq } from 'es-toolkit';
import type { Model } from '../../api/model.ts';
import type { Trace } from '../../api/trace.ts';
import type { Transcript } from '../../api/transcript.ts';

type Played = Pick<Trace, 'results' | 'frames'>;

export function fromTranscript({ setup, turns }: Transcript): Played {
  return { results: setup.slice(1).map(({ result }) => result === 'true'), frames: turns.map(({ frame }) => frame) };
}

export function toTranscript<Script>(
  model: Model<Script>,
  script: Script,
  played: Played & Partial<Trace>,
): Transcript {
  const { setup, inputs } = model.stepsOf(script);
  return {
    setup: setup.map((call, index) => (index === 0 ? { call } : { call, result: String(played.results[index - 1]) })),
    turns: played.frames.map((frame, turn) => {
      const fired = played.events?.[turn]?.filter((event) => turn === 0 || !event.passive) ?? [];
      return { ...(turn > 0 && { input: inputs[turn - 1] }), frame, rules: uniq(fired.map(({ rule }) => rule)) };
    }),
  };
}
