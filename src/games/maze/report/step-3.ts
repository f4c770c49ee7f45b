import { uniq } from 'es-toolkit';
import { type Advice, type Check, isFailure } from '../../../api/findings.ts';
import { count, listed } from '../../../api/words.ts';
import type { Strategy } from '../judge/chase.ts';

/** Of the full mark, what enemies earn for moving by themselves at all. */
const BLIND_SHARE = 1 / 3;
const MOST_NAMED = 4;

/** The mark that the enemies' strategy earns. Whether Steps 1 and 2 are complete enough for it is a person's to say. */
export function adviseOnEnemies(strategy: Strategy, mostPoints: number, checks: Check[]): Advice {
  const advice = (suggested: number | null, ...evidence: string[]): Advice => ({ id: 'step-3', suggested, evidence });
  const markFor = (skill: number): number => Math.round(mostPoints * (BLIND_SHARE + (1 - BLIND_SHARE) * skill));
  const eligibility = eligibilityOf(checks);
  if (strategy.kind === 'none') return advice(0, 'No enemy was seen to move.');
  if (strategy.kind === 'typed') return advice(0, 'The enemies are not automatic: their moves are typed.');
  if (!('skill' in strategy))
    return advice(
      markFor(0),
      'The enemies are automatic, but too few of their moves were seen to tell a chase.',
      eligibility,
    );
  const { kind, moves, closing, byChance, skill } = strategy;
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  const seen =
    kind === 'chase'
      ? `The enemies chase: their moves change with where the human is. Of ${moves} moves with a choice, ${percent(closing)} closed in; a random walk gives ${percent(byChance)} and a shortest path 100%.`
      : `The enemies are automatic, but over ${moves} moves with a choice they did not follow the human.`;
  return advice(markFor(skill), seen, eligibility);
}

function eligibilityOf(checks: Check[]): string {
  const namesOf = (own: Check[]): string => {
    const rules = uniq(own.flatMap((check) => check.rules));
    return rules.length > MOST_NAMED ? count(rules.length, 'rule') : listed(rules);
  };
  const [failed, open] = [checks.filter(isFailure), checks.filter(({ verdict }) => verdict === 'undetermined')];
  const reasons = [
    ...(failed.length > 0 ? [`${namesOf(failed)} failed`] : []),
    ...(open.length > 0 ? [`${namesOf(open)} could not be settled`] : []),
  ];
  return reasons.length === 0
    ? 'Eligible: Steps 1 and 2 are complete.'
    : `A person decides whether it is given: it needs Steps 1 and 2 complete, and ${reasons.join(', and ')}.`;
}
