// Mistakes that are only another value of a constant. The value is read off the program's own games.

import { isEqual, memoize, once, pick, range, uniq } from 'es-toolkit';
import type { AssignmentView } from '../../api/assignment.ts';
import type { Mistake, Model, Player } from '../../api/model.ts';
import { generatedScenario } from '../../api/scenario.ts';
import type { Frame } from '../../api/transcript.ts';
import type { Comparison, Trial } from '../../api/trial.ts';
import { changeOf, compare } from './compare.ts';
import { activeRules } from './coverage.ts';
import { diagnosisUnder } from './diagnose.ts';
import { localise } from './localise.ts';

type Constant = NonNullable<Mistake['constant']>;

/** Where a game does not say which values to try: those up to this far from the right one. */
const NEARBY = 20;

/** Plays the gauge of each constant that a failed game casts doubt on, and gives the values that it reads. */
export async function gaugeConstants(model: Model, player: Player<unknown>, trials: Trial[]): Promise<Constant[]> {
  const failures = trials.filter((trial) => compare(model, trial).first);
  const fired = activeRules(failures.map(({ reference }) => reference.events));
  const gauged: Constant[] = [];
  for (const [name, { rule, gauge, candidates }] of Object.entries(model.heuristics?.constants ?? {})) {
    const right = model.constants?.values[name] as number;
    const suggestsMore = (trial: Trial): boolean =>
      (candidates?.(trial, compare(model, trial), right) ?? []).some((value) => value > right);
    if (!gauge || !(fired.has(rule) || failures.some(suggestsMore))) continue;
    const trials = await player.play([generatedScenario(gauge.script, name)], { isRough: true });
    const trial = trials.find(({ script }) => script === gauge.script);
    const value = trial && gauge.read(trial.observation);
    if (value) gauged.push({ name, value });
  }
  return gauged;
}

/** The model with wrong constants among the mistakes that diagnosis tries. */
export function fittingConstants(
  model: Model,
  assignment: AssignmentView,
  trials: Trial[],
  gauged: Constant[] = [],
): Model {
  const { values = {} } = model.constants ?? {};
  const { constants: guides = {}, fit: fitted } = model.heuristics ?? {};
  const ruleOf = memoize((name: string) => guides[name]?.rule ?? ruleBrokenBy(model, assignment, trials, name));
  const isOtherRules =
    Boolean(model.ownRules?.restated.length) ||
    Object.entries(guides).some(([name, { usual = values[name] }]) => usual !== values[name]);
  const mistakeOf = (constant: Constant): Mistake[] => {
    const { name, value } = constant;
    const [rule, right] = [ruleOf(name), values[name] as number];
    if (rule === undefined || value === right) return [];
    const { says, label = name } = guides[name] ?? {};
    const sentence = once(
      () =>
        says?.(value, right) ??
        `The program plays as if ${label} were ${asFarAsKnown(model, trials, constant)}; it should be ${right}.`,
    );
    return [
      {
        id: `${rule}/${name}-is-${value}`,
        rule,
        constant,
        isOtherRules,
        // Few of the values that are tried are ever told.
        get explanation(): string {
          return sentence();
        },
      },
    ];
  };
  const candidates = (name: string, trial: Trial, comparison: Comparison): number[] => {
    const [guide, right] = [guides[name], values[name] as number];
    if (guide?.candidates) return guide.candidates(trial, comparison, right);
    if (guide?.isAmount) return solved(model, name, trial, comparison);
    const nearby = range(1, NEARBY + 1).flatMap((distance) => [right - distance, right + distance]);
    // With nothing, or less, a course's own code may never finish.
    return uniq([...solved(model, name, trial, comparison), ...nearby]).filter((value) => value > 0);
  };
  // One too many is as likely a slip in counting, which the catalogue words better.
  const tooLarge = gauged.filter(({ name, value }) => value > (values[name] as number) + 1);
  const open = Object.keys(values).filter((name) => !tooLarge.some((constant) => constant.name === name));
  // A few games can fit a larger value by chance, though the gauge has seen that it is not so.
  const isRefuted = ({ name, value }: Constant): boolean =>
    gauged.some((read) => read.name === name && value > Math.max(read.value, values[name] as number));
  return {
    ...model,
    // The suite's games may be too short to tell a large value from a rule that is missing.
    mistakes: [...tooLarge.flatMap(mistakeOf), ...model.mistakes],
    heuristics: {
      ...model.heuristics,
      fit: (trial, comparison) => [
        ...open
          .flatMap((name) => candidates(name, trial, comparison).map((value) => ({ name, value })))
          .flatMap((constant) => (isRefuted(constant) ? [] : mistakeOf(constant))),
        ...(fitted?.(trial, comparison) ?? []),
      ],
    },
  };
}

/** A mistake that is only played, and never told. */
function trying(name: string, value: number): Mistake {
  return { id: `${name}-is-${value}`, rule: '', explanation: '', constant: { name, value } };
}

/** A game that ends at the right value cannot show how far beyond it a program would go. */
function asFarAsKnown(model: Model, trials: Trial[], { name, value }: Constant): string {
  const shown = (script: unknown, tried: number): unknown =>
    pick(model.run(script, { mistakes: [trying(name, tried)] }), ['results', 'frames']);
  const isOpen = trials.every(({ script }) => isEqual(shown(script, value), shown(script, value + 1)));
  return isOpen ? `${value} or more` : String(value);
}

/** The value that gives a number as the program has it, if the number goes up or down evenly with the constant. */
function solved(model: Model, name: string, trial: Trial, { first, expected }: Comparison): number[] {
  if (!first?.facts.length) return [];
  const { turn, facts } = first;
  const right = model.constants?.values[name] as number;
  const raised = model.run(trial.script, { mistakes: [trying(name, right + 1)], stopAt: (_, at) => at >= turn });
  return facts.flatMap((fact) => {
    const numberIn = ({ frames }: { frames: Frame[] }): number =>
      model.counters?.[fact] ? changeOf(frames, turn, fact) : Number(frames[turn]?.facts[fact]);
    const slope = numberIn(raised) - numberIn(trial.reference);
    const value = right + (numberIn(trial.observation) - numberIn(expected)) / slope;
    return Number.isSafeInteger(value) ? [value] : [];
  });
}

/** The rule that a program would be charged with for a value one off. One whose statement gives the number is preferred. */
function ruleBrokenBy(model: Model, { statements }: AssignmentView, trials: Trial[], name: string): string | undefined {
  const right = model.constants?.values[name] as number;
  const states = (rule: string): boolean => new RegExp(`\\b${right}\\b`).test(statements[rule] ?? '');
  for (const value of right > 1 ? [right + 1, right - 1] : [right + 1]) {
    const played = trials.map((trial) => ({
      ...trial,
      observation: { ...model.run(trial.script, { mistakes: [trying(name, value)] }), stderr: '' },
    }));
    const failing = played.filter((trial) => compare(model, trial).first);
    const [root] = localise(model, diagnosisUnder(model, played, []), failing, undefined, states);
    if (root) return root.rule;
  }
  return undefined;
}
