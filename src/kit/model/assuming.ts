import { isDeepStrictEqual } from 'node:util';
import type { Mistake, Model } from '../../api/model.ts';
import type { Trace } from '../../api/trace.ts';

/** Which model plays a set of mistakes, and which mistakes it is given for them. */
type Delegation = (mistakes: readonly Mistake[]) => { model: Model; mistakes: readonly Mistake[] };

/** The members of a model that play, each handed on to another. */
export function delegated({ readings }: Model, to: Delegation): Pick<Model, 'run' | 'readings'> {
  return {
    run(script, options = {}) {
      const { model, mistakes } = to(options.mistakes ?? []);
      return model.run(script, { ...options, mistakes });
    },
    readings: readings && {
      ...readings,
      alternative(trial, usual, asked) {
        const { model, mistakes } = to(asked);
        return model.readings?.alternative(trial, usual, mistakes);
      },
    },
  };
}

/** The model with some mistakes made its rules. One of them is left out where a mistake that `undoes` it is asked for. */
export function assuming(
  model: Model,
  given: Mistake[],
  undoes: (asked: Mistake, assumed: Mistake) => boolean = () => false,
): Model {
  const { run, readings } = delegated(model, (asked) => ({
    model,
    mistakes: [
      ...given.filter((assumed) => !asked.some((mistake) => undoes(mistake, assumed))),
      ...asked.filter((mistake) => !given.some((assumed) => undoes(mistake, assumed))),
    ],
  }));
  return {
    ...model,
    isAmended: true,
    mistakes: model.mistakes.filter(({ id }) => !given.some((assumed) => assumed.id === id)),
    readings,
    run: (script, options) =>
      options?.mistakes?.length ? run(script, options) : withCallsOf(model.run(script), run(script, options)),
  };
}

/** Only a game without mistakes need say which call fired each rule of the setup, and diagnosis asks that of a reference. */
function withCallsOf(usual: Trace, trace: Trace): Trace {
  const isSameSetup = isDeepStrictEqual([usual.results, usual.frames[0]], [trace.results, trace.frames[0]]);
  return isSameSetup ? { ...trace, events: trace.events.with(0, usual.events[0] ?? []) } : trace;
}
