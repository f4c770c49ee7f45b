// Goldens that are not what the reference gives. They are diagnosed as a program would be, and what is found becomes the rule.

import { countBy, maxBy, memoize, partition, uniq } from 'es-toolkit';
import type { AssignmentView } from '../../api/assignment.ts';
import type { Mistake, Model } from '../../api/model.ts';
import { isGenerated, type Scenario } from '../../api/scenario.ts';
import type { Charge, Comparison, Trial } from '../../api/trial.ts';
import { assuming } from './assuming.ts';
import { chargesOf } from './charges.ts';
import { compare } from './compare.ts';
import { type Diagnosis, diagnosisUnder, narrowed, nearestMistake } from './diagnose.ts';
import { firedBy, localise } from './localise.ts';
import { overlaid } from './overlay.ts';
import { fromTranscript } from './transcripts.ts';
import { referenceOf, trialOf } from './trial.ts';
import { fittingConstants } from './wrong-constants.ts';

/** A game as a course's goldens have it. */
export interface Course {
  /** Plays each scenario as its golden does. Keeping to the reference is one of its mistakes. */
  model: Model;
  /** The rules in which the goldens depart from the reference. */
  overruled: string[];
  /** The constants that the goldens give another value. */
  constants: Record<string, number>;
  /** A generated game has no golden, so it is played only as far as the reference can be trusted, if at all. */
  asGraded(scenario: Scenario): Scenario | undefined;
}

const AS_IN_REFERENCE =
  "The course's own program sets this rule, and does not play it as the handout does. Follow the game shown.";

/** A class is graded by one suite. */
const courses = new WeakMap<Scenario[], Course>();

export function courseOf(model: Model, assignment: AssignmentView, suite: Scenario[]): Course {
  if (!suite.some(({ golden }) => golden))
    return { model, overruled: [], constants: {}, asGraded: (scenario) => scenario };
  const course = courses.get(suite) ?? learn(model, assignment, suite);
  courses.set(suite, course);
  return course;
}

function learn(reference: Model, assignment: AssignmentView, suite: Scenario[]): Course {
  const goldens = suite
    .filter((scenario) => !isGenerated(scenario))
    .map((scenario) => goldenTrial(reference, scenario));
  const scored = goldens.filter(({ scenario }) => scenario.scored);
  const { mistakes, unexplained } = departuresIn(reference, assignment, scored);
  const [ofConstants, ofRules] = partition(mistakes, ({ rule }) =>
    mistakes.every((other) => other.constant || other.rule !== rule),
  );
  const constants = Object.fromEntries(ofConstants.map(({ constant }) => [constant?.name, constant?.value]));
  const replaced = uniq([...ofRules.map(({ rule }) => rule), ...(unexplained ? [unexplained] : [])]);
  const undoings = replaced.map(
    (rule): Mistake => ({
      id: `${rule}/as-in-the-handout`,
      rule,
      explanation: AS_IN_REFERENCE,
      isOtherRules: true,
      needsExample: true,
    }),
  );
  const known = assuming(
    reference.constants?.with(constants) ?? reference,
    ofRules,
    (asked, { rule }) => undoings.includes(asked) && asked.rule === rule,
  );
  const model = overlaid(
    known,
    goldens,
    undoings.find(({ rule }) => rule === unexplained),
  );
  const isOnlyScoring =
    ofRules.length === 0 && scored.every((trial) => isOnlyInCounters(reference, compare(reference, trial)));
  const overruled = uniq([...replaced, ...ofConstants.map(({ rule }) => rule)]);
  return {
    model: overruled.length > 0 ? withCatalogue(model, undoings) : model,
    overruled,
    constants,
    asGraded: memoize((scenario: Scenario) => {
      if (!isGenerated(scenario)) return scenario;
      if (unexplained) return undefined;
      return isOnlyScoring ? scenario : before(overruled, reference, model, scenario);
    }),
  };
}

/** A scenario's golden, as if a program had played it. */
export function goldenTrial(model: Model, scenario: Scenario): Trial {
  const { results, frames } = scenario.golden
    ? fromTranscript(scenario.golden.transcript)
    : referenceOf(model, scenario);
  return trialOf(model, scenario, { results, frames, stderr: '' });
}

/** The known mistakes that reproduce the goldens. Failing that, all that differs is one departure, in the rule `unexplained`. */
function departuresIn(
  reference: Model,
  assignment: AssignmentView,
  goldens: Trial[],
): { mistakes: Mistake[]; unexplained?: string } {
  const model = fittingConstants(reference, assignment, goldens);
  const { charges, diagnosis } = chargesOf({ model, assignment, stubs: new Map() }, goldens);
  const isVague = (charge: Charge): boolean =>
    charge.isEstimate === true || charges.some((other) => other.rule !== charge.rule && needs(model, other, charge));
  if (!charges.some(isVague)) return { mistakes: diagnosis.mistakes };
  return { mistakes: [], unexplained: ruleOf(model, diagnosisUnder(model, goldens, []), assignment.parts[0]) };
}

/** Two mistakes may only add up to one other rule, if the first shows in no game that the second leaves on its path. */
function needs(model: Model, charge: Charge, other: Charge): boolean {
  return [...charge.shownBy.keys()].every((trial) => {
    const symptom = other.shownBy.get(trial);
    return symptom?.kind === 'play' && !isOnlyInCounters(model, symptom.comparison);
  });
}

/** That of a known mistake which comes near. Otherwise the estimate, unless every scenario about it is as usual. */
function ruleOf(model: Model, diagnosis: Diagnosis, firstPart: string | undefined): string {
  const near = nearestMistake(model, diagnosis, () => Infinity);
  if (near) return near.mistake.rule;
  const failing = [...diagnosis.comparisons].flatMap(([trial, { first }]) => (first ? [trial] : []));
  const estimate = localise(model, diagnosis, failing, firstPart, () => true)[0]?.rule as string;
  const named = [...diagnosis.comparisons].flatMap(([{ scenario }, comparison]) =>
    comparison.first
      ? scenario.rules.filter((rule) => firedBy(comparison).has(rule) && !model.memoryRules?.includes(rule))
      : [],
  );
  const times = countBy(named, String);
  return named.includes(estimate) ? estimate : (maxBy(named, (rule) => times[rule] ?? 0) ?? estimate);
}

/** The known mistakes of a replaced rule say what the handout asks, so they go. A smaller game would have no golden. */
function withCatalogue(model: Model, undoings: Mistake[]): Model {
  const rest = narrowed(model, ({ rule, isStub }) => isStub || !undoings.some((undoing) => undoing.rule === rule));
  return { ...rest, mistakes: [...undoings, ...rest.mistakes], reductions: () => [], tidy: undefined };
}

function isOnlyInCounters(model: Model, { first }: Comparison): boolean {
  return (
    !first || (first.kind === 'frame' && !first.cells.length && first.facts.every((name) => model.counters?.[name]))
  );
}

/** The game up to where one of the rules first comes up, or shows. */
function before(rules: string[], reference: Model, course: Model, scenario: Scenario): Scenario | undefined {
  const trial = trialOf(reference, scenario, { ...referenceOf(course, scenario), stderr: '' });
  const fires = trial.reference.events.findIndex((events) => events.some(({ rule }) => rules.includes(rule)));
  const turn = Math.min(fires < 0 ? Infinity : fires, compare(reference, trial).first?.turn ?? Infinity);
  if (turn === Infinity) return scenario;
  return turn === 0 ? undefined : { ...scenario, script: reference.upTo(scenario.script, turn - 1) };
}
