import { isDeepStrictEqual } from 'node:util';
import type { Mistake, Model } from '../../api/model.ts';
import type { Trial } from '../../api/trial.ts';

/** The functions that were never written. Only the source or the machine code can tell: a slip can play the same. */
export type Stubs = Map<string, 'empty' | 'not defined'>;

export function stubMistakes(mistakes: Mistake[], stubs: Stubs): Mistake[] {
  return mistakes.filter(({ stubOf = '' }) => stubs.has(stubOf));
}

/** A game that needs an unwritten function may reach a state that no rule covers, so it can accuse nothing else. */
export function isSpoiltByStub(model: Model, mistakes: Mistake[], stubs: Stubs, { script, reference }: Trial): boolean {
  return stubMistakes(mistakes, stubs).some((mistake) => {
    const { results, frames } = model.run(script, { mistakes: [mistake] });
    return !isDeepStrictEqual([results, frames], [reference.results, reference.frames]);
  });
}
