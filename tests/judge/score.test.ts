import { expect, test } from 'vitest';
import { wholeCheck } from '../../src/api/findings.ts';
import { score } from '../../src/core/marking/score.ts';

const SHARES = [
  { id: 'small', part: 'A', maxPoints: 1 },
  { id: 'large', part: 'A', maxPoints: 9 },
  { id: 'large', part: 'B', maxPoints: 5 },
];
const SEEN = SHARES.map((share) => ({ ...share, seen: true }));
const check = (rule, part, verdict, scored = true) =>
  wholeCheck({ id: rule, title: rule, rules: [rule], part, verdict, scored });
const total = (findings, isPartial = false) =>
  score({ checks: [], coverage: SEEN, deductions: [], ...findings }, SHARES, isPartial);

test("a failure costs its rule's share in its own part, however many checks fail", () => {
  expect(total({ checks: [check('large', 'A', 'failed'), check('large', 'A', 'timeout')] }).score).toBe(6);
  expect(total({ checks: [check('large', 'B', 'crashed')] }).score).toBe(10);
});

test('an unscored check costs nothing', () => {
  expect(total({ checks: [check('large', 'A', 'failed', false)] }).score).toBe(15);
});

test('a rule that was never seen earns nothing', () => {
  expect(total({ coverage: SEEN.with(0, { ...SEEN[0], seen: false }) }).score).toBe(14);
});

test('undetermined points are pending, neither given nor lost', () => {
  expect(total({ checks: [check('small', 'A', 'undetermined')] }).rules[0]).toMatchObject({
    points: 0,
    pendingPoints: 1,
  });
});

test('deductions stop at zero', () => {
  expect(total({ deductions: [{ points: 10 }, { points: 10 }] }).score).toBe(0);
});

test('a partial run covers only the rules tested', () => {
  expect(total({ coverage: SEEN.slice(0, 1) }, true)).toMatchObject({ score: 1, maxScore: 1 });
});
