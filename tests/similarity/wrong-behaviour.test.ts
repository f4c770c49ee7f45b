import { expect, test } from 'vitest';
import { faultsIn, rareFaultFinder } from '../../src/app/classroom/similarity/wrong-behaviour.ts';

const failing = (id, evidence, verdict = 'failed') => ({ id, title: `Title ${id}`, verdict, evidence });
const finderOf = (reports) =>
  rareFaultFinder(
    new Map(reports.map((report, index) => [`s${index}`, faultsIn({ causes: [], checks: [], ...report })])),
  );

test('only the same wrong output is shared, and scenarios go in one sentence', () => {
  const printing = (signature) => ({ checks: [failing('a', { signature }), failing('b', { signature })] });
  const sharedBy = finderOf([printing('x'), printing('x'), printing('y')]);
  expect(sharedBy('s0', 's1')).toEqual([
    'Both give the same wrong output on "Title a" and 1 more scenario (no other student).',
  ]);
  expect(sharedBy('s0', 's2')).toEqual([]);
});

test('only the same wrong board is shared', () => {
  const showing = (row) => ({ checks: [failing('a', { turn: 1, actual: { rows: [row], facts: {} } })] });
  const sharedBy = finderOf([showing('C.'), showing('C.'), showing('C.'), showing('.C')]);
  expect(sharedBy('s0', 's1')).toEqual(['Both show the same wrong board on "Title a" (1 other student).']);
  expect(sharedBy('s0', 's3')).toEqual([]);
});

test.each([
  [3, 10, 1],
  [4, 10, 0],
  [5, 100, 1],
  [6, 100, 0],
])('a cause that %i of %i have gives %i sentences', (having, size, sentences) => {
  const causes = [{ rule: 'ghost-bounce', explanation: 'A ghost waits.' }];
  const sharedBy = finderOf(Array.from({ length: size }, (_, index) => (index < having ? { causes } : {})));
  expect(sharedBy('s0', 's1')).toHaveLength(sentences);
});
