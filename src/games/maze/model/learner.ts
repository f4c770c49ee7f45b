// Keeps what is learnt of a game in step with its play.
import { isEqual } from 'es-toolkit';
import { type Hints, patternOf } from '../hints.ts';
import { type Harms, learnHarms } from './harm.ts';
import { sortItems } from './items.ts';
import type { Model } from './model.ts';
import { learnScores, type Scores } from './scores.ts';
import { type Trace, traceOf } from './steps.ts';
import type { Start, Turn } from './turn.ts';

export interface Learnt extends Trace {
  model: Model;
  scores: Scores;
  harms: Harms;
  /** Glyphs that may or may not be treasure. */
  undecided: string[];
}

export interface Learner {
  /** It is replaced when play shows that an item pays something else than was thought. */
  model(): Model;
  learn(): Learnt;
}

/** `touched` takes all that can be walked on for treasure, and `firstWorths` is what that has paid so far. */
export function createLearner(
  touched: Model,
  firstWorths: Map<string, number>,
  { games, starts, hints }: { games(): Turn[]; starts: Start[]; hints: Hints },
): Learner {
  const hinted = patternOf(hints, 'points', 'dgi');
  let [model, worths, undecided]: [Model, Map<string, number>, string[]] = [touched, firstWorths, []];
  let learnt: Learnt | undefined;
  const sort = (): void => {
    const trace = traceOf(touched, games());
    const items = sortItems(touched, { trace, starts, worths, harms: () => learnHarms(touched, trace), hints });
    if (!isEqual(items.legend, model.legend)) model = { ...touched, legend: items.legend };
    undecided = items.undecided;
  };
  const learn = (): Learnt => {
    const trace = traceOf(model, games());
    if (learnt?.steps.length === trace.steps.length) return learnt;
    const [before, scores] = [model, learnScores(model, trace, hinted)];
    // A glyph that is no longer taken for treasure keeps the worth that it showed.
    const known = new Map([...worths, ...scores.worths]);
    if (!isEqual(known, worths)) {
      worths = known;
      sort();
    }
    const own = model === before ? trace : traceOf(model, games());
    const ownScores = model === before ? scores : learnScores(model, own, hinted);
    learnt = { ...own, model, undecided, scores: ownScores, harms: learnHarms(model, own) };
    return learnt;
  };
  sort();
  return { model: () => model, learn };
}
