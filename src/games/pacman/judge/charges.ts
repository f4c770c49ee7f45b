import { group } from 'd3-array';
import { type Constants, isPartBRule } from '../../../../reference/pacman/index.ts';
import type { Share } from '../../../api/assignment.ts';
import { count } from '../../../api/words.ts';
import type { Fault, Observation } from '../program/observation.ts';
import { type Part, type RuleId, STATEMENTS } from '../rules.ts';
import { type Comparison, compare } from './compare.ts';
import type { Diagnosis } from './diagnose.ts';
import { localise } from './localise.ts';
import { memoryFaultOf } from './run-trials.ts';
import { suspectsOf } from './suspects.ts';
import type { Trial } from './trial.ts';

/** How one game shows a fault. */
export type Showing =
  | { kind: 'play'; comparison: Comparison }
  | { kind: 'fault'; fault: Fault; observation: Observation }
  | { kind: 'leak'; leak: NonNullable<Observation['leak']> };

/** One fault of the program's, and the rule that pays for it. */
export interface Charge {
  rule: RuleId;
  part: Part;
  explanation: string;
  /** Set when the fault is understood, so that games about other rules can be judged around it. */
  mistake?: string;
  shownBy: Map<Trial, Showing>;
  /** Whether some other game shows the same fault. */
  showIn(trial: Trial): Showing | undefined;
}

const MOST_MEMORY_FINDINGS = 3;

/** Most certain first. */
export function chargesOf(trials: Trial[], diagnosis: Diagnosis, shares: Share[], constants: Constants): Charge[] {
  const charges = [
    ...mistakeCharges(trials, diagnosis, constants),
    ...localisedCharges(trials, diagnosis, shares, constants),
    ...memoryCharges(trials),
    ...endGameCharges(trials),
  ].filter(({ shownBy }) => shownBy.size > 0);
  // A rule pays once, from the first part in which it fails.
  const failsInPartA = (rule: RuleId): boolean => charges.some((charge) => charge.rule === rule && charge.part === 'A');
  return charges.map((charge) => (failsInPartA(charge.rule) ? { ...charge, part: 'A' } : charge));
}

function chargeOf(basis: Omit<Charge, 'part' | 'shownBy'>, trials: Trial[]): Charge {
  const shownBy = new Map<Trial, Showing>();
  for (const trial of trials) {
    const showing = basis.showIn(trial);
    if (showing) shownBy.set(trial, showing);
  }
  const isPartA = [...shownBy].some(
    ([trial, showing]) => trial.part === 'A' && !(showing.kind === 'fault' && showing.fault.inside === 'MoveGhosts'),
  );
  return { ...basis, shownBy, part: isPartA ? 'A' : 'B' };
}

function mistakeCharges(trials: Trial[], { mistakes, comparisons }: Diagnosis, constants: Constants): Charge[] {
  return mistakes.map((mistake) => {
    const others = mistakes.filter((other) => other !== mistake);
    const showIn = (trial: Trial): Showing | undefined => {
      const without = compare(trial, others, constants);
      const reach = without.first && (comparisons.get(trial) ?? compare(trial, mistakes, constants)).reach;
      return reach && reach > without.reach ? { kind: 'play', comparison: without } : undefined;
    };
    return chargeOf({ rule: mistake.rule, explanation: mistake.says(constants), mistake: mistake.id, showIn }, trials);
  });
}

function localisedCharges(trials: Trial[], diagnosis: Diagnosis, shares: Share[], constants: Constants): Charge[] {
  const hasPartBPoints = (rule: string): boolean =>
    isPartBRule(rule) || shares.some(({ id, part }) => id === rule && part === 'B');
  const hasPartAGames = trials.some(({ part }) => part === 'A');
  return localise(diagnosis, (rule, { part }) => part === 'A' || !hasPartAGames || hasPartBPoints(rule)).map(
    ({ rule, trials: failing }) => {
      const faults = failing.flatMap((trial) =>
        diagnosis.comparisons.get(trial)?.first?.aspects.includes('fault') ? [trial.observation.fault] : [],
      );
      const fault = faults.length === failing.length ? faults[0] : undefined;
      const showIn = (trial: Trial): Showing | undefined => {
        const comparison = diagnosis.comparisons.get(trial) ?? compare(trial, diagnosis.mistakes, constants);
        const isAlike = (): boolean =>
          (!fault || trial.observation.fault?.verdict === fault.verdict) &&
          suspectsOf(trial, comparison).some(({ event, weight }) => event.rule === rule && weight > 0.2);
        return failing.includes(trial) || (comparison.first && isAlike()) ? { kind: 'play', comparison } : undefined;
      };
      const isStub = fault?.description.includes('NewGame returned a null pointer') === true;
      const statement = STATEMENTS[rule](constants);
      const explanation = fault
        ? `${fault.description}.\n${statement}`
        : `Your games first go wrong at this rule: ${statement}`;
      return chargeOf({ rule, explanation, ...(isStub ? { mistake: 'new-game/returns-null' } : {}), showIn }, failing);
    },
  );
}

/** Freeing twice, or freeing what was never allocated, is EndGame's own rule. */
function isEndGamesOwn({ inside, sanitizer }: Fault): boolean {
  return inside === 'EndGame' && (!sanitizer || ['double-free', 'bad-free', 'ABRT'].includes(sanitizer.kind));
}

function memoryCharges(trials: Trial[]): Charge[] {
  const signatureOf = (trial: Trial): string | undefined => {
    const { fault } = memoryFaultOf(trial) ?? {};
    return fault && !isEndGamesOwn(fault) ? (fault.sanitizer?.signature ?? fault.description) : undefined;
  };
  const findings = [...group(trials, signatureOf)].filter(([signature]) => signature !== undefined);
  return findings.slice(0, MOST_MEMORY_FINDINGS).map(([signature, alike]) => {
    const showIn = (trial: Trial): Showing | undefined => {
      const found = memoryFaultOf(trial);
      return found && signatureOf(trial) === signature ? { kind: 'fault', ...found } : undefined;
    };
    const explanation = `${memoryFaultOf(alike[0] as Trial)?.fault.description}.`;
    return chargeOf({ rule: 'memory-safety', explanation, mistake: 'memory-safety/unsafe', showIn }, alike);
  });
}

function endGameCharges(trials: Trial[]): Charge[] {
  const showFault = ({ sanitized, observation }: Trial): Showing | undefined => {
    // After an earlier overflow, a crash in the plain build's EndGame is only that overflow's echo.
    const runs = sanitized?.fault && sanitized.fault.inside !== 'EndGame' ? [] : [sanitized, observation];
    const ended = runs.find((one) => one?.fault && isEndGamesOwn(one.fault));
    return ended?.fault && { kind: 'fault', fault: ended.fault, observation: ended };
  };
  const showLeak = ({ observation: { leak } }: Trial): Showing | undefined => leak && { kind: 'leak', leak };
  const fault = trials.map(showFault).find(Boolean);
  const leakers = [...new Set(trials.flatMap(({ observation }) => observation.leak?.madeIn ?? []))];
  return [
    chargeOf(
      {
        rule: 'end-game',
        explanation: fault?.kind === 'fault' ? `${fault.fault.description}.` : '',
        mistake: 'end-game/crashes',
        showIn: showFault,
      },
      trials,
    ),
    chargeOf(
      {
        rule: 'end-game',
        explanation: `Memory leaks: EndGame does not free all that was allocated in ${leakers.join(' and ')}.`,
        mistake: 'end-game/leaks',
        showIn: showLeak,
      },
      trials,
    ),
  ];
}

export function describeLeak({ blocks, bytes }: NonNullable<Observation['leak']>): string {
  return `${count(blocks, 'block')} (${count(bytes, 'byte')}) leaked in this game.`;
}
