import { uncheckedRule, wholeCheck } from '../../src/api/findings.ts';
import { gradedReport } from '../../src/core/marking/report.ts';
import { assignment } from './model.ts';

/** Two points each. */
export const RULES = ['r1', 'r2', 'r3', 'r4', 'r5', 'r6', 'r7'];

/** The report on a game that found this, and saw every rule kept otherwise. */
export function reportOf(findings) {
  const shares = RULES.map((id) => ({ id, part: 'A', maxPoints: 2 }));
  return gradedReport(
    { assignment: { ...assignment, shares }, submission: 'ada', isPartial: false },
    {
      coverage: shares.map((share) => ({ ...share, seen: true })),
      ...{ checks: [], causes: [], deductions: [], notes: [], review: [], provenance: {} },
      ...findings,
    },
  );
}

export const unchecked = (rules, reason = 'No key moved the human.') =>
  rules.map((rule) => uncheckedRule(rule, 'A', reason));

export const failureWith = (evidence, more = {}) => ({
  checks: [wholeCheck({ id: 'gold', title: 'Gold', rules: ['r1'], part: 'A', verdict: 'failed', evidence, ...more })],
  causes: [{ rule: 'r1', explanation: 'Gold is not counted.', check: 'gold' }],
});

export const PLAYED = {
  seed: 7,
  setup: ['2', 'Ada L'],
  screens: { before: 'H$_', after: '_H_ </pre><img src=x>\x1b[2J\u009b', end: 'Gold: 0' },
  play: {
    screens: [
      { text: 'H$_' },
      { input: 'd', text: '_H_ </pre><img src=x>\x1b[2J\u009b' },
      { input: '<b>', text: '' },
      { input: 'q', text: 'Gold: 0' },
    ],
    at: 1,
  },
  unshown: 'Bye <img src=y>\x07',
};
