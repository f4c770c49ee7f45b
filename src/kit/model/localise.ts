import { countBy, maxBy, mean, partition, sum, uniq } from 'es-toolkit';
import type { Model } from '../../api/model.ts';
import type { RuleEvent } from '../../api/trace.ts';
import type { Comparison, Suspect, Symptom, Trial } from '../../api/trial.ts';
import { ochiai } from '../cpp/edits/suspicion.ts';
import type { Diagnosis } from './diagnose.ts';
import { suspectsIn } from './suspects.ts';

export interface Localised {
  rule: string;
  trials: Trial[];
  /** The case of the rule that goes wrong, if it does so more often than not. */
  brokenCase?: string;
}

interface Failure {
  trial: Trial;
  comparison: Comparison;
  suspects: Suspect[];
  /** The cases that had fired by then. */
  fired: Set<string>;
}

/** How often each case fired with nothing wrong: in a turn that agreed, and in a game that passed. */
type Agreements = Record<'turns' | 'games', Record<string, number>>;

/**
 * Names the rules behind failures that no known mistake explains, the root cause first. The most suspect case of a rule
 * takes the failures that it can account for, and the rest are weighed again.
 */
export function localise(
  model: Model,
  diagnosis: Diagnosis,
  failing: Trial[],
  firstPart: string | undefined,
  mayCharge: (rule: string, trial: Trial) => boolean,
): Localised[] {
  let open = failing.map((trial): Failure => {
    const comparison = diagnosis.comparisons.get(trial) as Comparison;
    const all = suspectsIn(model, trial, comparison);
    const chargeable = all.filter(({ event }) => mayCharge(event.rule, trial));
    return { trial, comparison, suspects: chargeable.length > 0 ? chargeable : all, fired: firedBy(comparison) };
  });
  if (open.length === 0) return [];
  const agreements = agreementsIn([...diagnosis.comparisons.values()]);
  const found: Localised[] = [];
  while (open.length > 0) {
    // The first part's points rest on its own games, so those are accounted for first.
    const basic = open.filter(({ trial }) => trial.part === firstPart);
    const suspect = likeliestCase(basic.length > 0 ? basic : open, agreements);
    const [rule = ''] = suspect.split(' ');
    const [taken, rest] = partition(open, takenBy(suspect, rule, open));
    const isBroken = taken.length > (agreements.turns[suspect] ?? 0);
    // A slip may show only turns after it was made, so weak evidence against a further rule goes to one already named.
    const isStrong = taken.some(({ trial }) => trial.scenario.rules.includes(rule)) || (isBroken && taken.length > 3);
    const named = [...found, ...diagnosis.mistakes.filter(({ isInSetup }) => !isInSetup)].map((one) => one.rule);
    for (const { trial, fired } of taken) {
      const payer = (isStrong ? undefined : named.find((other) => fired.has(other) && mayCharge(other, trial))) ?? rule;
      const entry = found.find((one) => one.rule === payer);
      if (entry) entry.trials.push(trial);
      else found.push({ rule: payer, trials: [trial], brokenCase: payer === rule && isBroken ? suspect : undefined });
    }
    open = rest;
  }
  return found;
}

/** The cases that fire in a game up to its first difference. */
export function firedBy({ expected, first }: Comparison): Set<string> {
  return new Set(expected.events.slice(0, (first?.turn ?? 0) + 1).flatMap((events) => events.flatMap(casesOf)));
}

export function showsAfter(symptom: Symptom, rule: string): boolean {
  return symptom.kind === 'play' && firedBy(symptom.comparison).has(rule);
}

/** The rule alone, and with each detail: a slip often touches one case only. */
function casesOf({ rule, details }: RuleEvent): string[] {
  return [rule, ...details.map((detail) => `${rule} ${detail}`)];
}

function agreementsIn(comparisons: Comparison[]): Agreements {
  const tally = (lists: RuleEvent[][]): Record<string, number> =>
    countBy(
      lists.flatMap((events) => uniq(events.flatMap(casesOf))),
      String,
    );
  return {
    turns: tally(
      comparisons.flatMap(({ expected, agreedTurns }) => agreedTurns.map((turn) => expected.events[turn] ?? [])),
    ),
    games: tally(comparisons.flatMap(({ expected, first }) => (first ? [] : [expected.events.flat()]))),
  };
}

/** Cases are ranked as lines are, by turn and by game; each counts as far as it can account for what differs. */
function likeliestCase(failures: Failure[], { turns, games }: Agreements): string {
  const weightsOf = (suspects: Suspect[]): Map<string, number> =>
    new Map(
      suspects
        .toSorted((a, b) => a.weight - b.weight)
        .flatMap(({ event, weight }) => casesOf(event).map((name) => [name, weight] as const)),
    );
  const inTurn = failures.map(({ suspects }) => weightsOf(suspects.filter(({ isEarlier }) => !isEarlier)));
  const inGame = failures.map(({ suspects }) => weightsOf(suspects));
  const merit = (name: string): number => {
    const [now = [], ever = []] = [inTurn, inGame].map((all) => all.flatMap((weights) => weights.get(name) ?? []));
    return (
      (ochiai(sum(now), turns[name] ?? 0, failures.length) + ochiai(sum(ever), games[name] ?? 0, failures.length)) *
      mean(ever)
    );
  };
  return maxBy(uniq(inGame.flatMap((weights) => [...weights.keys()])), merit) as string;
}

/** Each failure in whose turn the rule fired, or in whose game the case did; and each that crashes as one of those. */
function takenBy(suspect: string, rule: string, open: Failure[]): (failure: Failure) => boolean {
  const isOwn = ({ suspects, fired }: Failure): boolean =>
    fired.has(suspect) || suspects.some(({ event, isEarlier }) => event.rule === rule && !isEarlier);
  const crashOf = ({ trial, comparison }: Failure): string | undefined =>
    comparison.first?.kind === 'fault' ? trial.observation.fault?.signature : undefined;
  const crashes = new Set(open.filter(isOwn).flatMap((failure) => crashOf(failure) ?? []));
  return (failure) => isOwn(failure) || crashes.has(crashOf(failure) ?? '');
}
