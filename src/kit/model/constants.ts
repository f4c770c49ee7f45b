import { memoize, pickBy } from 'es-toolkit';
import type { GameSettings } from '../../api/assignment.ts';
import { GraderError } from '../../api/errors.ts';
import type { Model } from '../../api/model.ts';
import { delegated } from './assuming.ts';

/** A game's model, able to play a mistake that is only another value of a constant. */
export function withConstants<Script, Settings extends GameSettings>(
  modelOf: (settings: Settings) => Model<Script>,
  settings: Settings,
): Model<Script> {
  const model = modelOf(settings);
  const withValues = memoize(
    (values: Record<string, number>) =>
      withConstants(modelOf, { ...settings, constants: { ...settings.constants, ...values } }),
    { getCacheKey: (values) => JSON.stringify(values) },
  );
  const { run, readings } = delegated(model, (mistakes) => {
    const values = mistakes.flatMap(({ constant }) => (constant ? [[constant.name, constant.value]] : []));
    if (values.length === 0) return { model, mistakes };
    return { model: withValues(Object.fromEntries(values)), mistakes: mistakes.filter(({ constant }) => !constant) };
  });
  return {
    ...model,
    constants: { values: pickBy(settings.constants as Record<string, number>, Number.isInteger), with: withValues },
    readings,
    run(script, options) {
      try {
        return run(script, options);
      } catch (error) {
        // A course's code need not cope with a value that we made up. Such a value then explains nothing.
        if (!(error instanceof GraderError && options?.mistakes?.some(({ constant }) => constant))) throw error;
        return model.run(script, { ...options, mistakes: options.mistakes.filter(({ constant }) => !constant) });
      }
    },
  } as Model<Script>;
}
