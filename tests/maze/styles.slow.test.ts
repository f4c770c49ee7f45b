import { expect } from 'vitest';
import { example, gradeJson, testOnLinux } from '../support/index.ts';
import { advice, STYLES, unsettled, variant } from './variants.ts';

const test = testOnLinux();

function expectFullMarks(report, feature) {
  expect(unsettled(report)).toEqual([]);
  expect(report).toMatchObject({ assignment: 'maze', score: 85, maxScore: 85, status: 'graded', exitCode: 0 });
  expect(report.notes.join('\n')).toContain(`Step 2 is ${feature}:`);
}

test.for([
  ['emoji-typed', 'treasure-kinds', [0, 0]],
  ['boxed-chase', 'always-solvable', [15, 15]],
  ['words-menu', 'traps', [5, 7]],
])('the example %s earns full marks', async ([name, feature, [least, most]]) => {
  const report = await gradeJson([example('maze', name)]);
  expectFullMarks(report, feature);
  expect(advice(report, 'step-3').suggested).toBeGreaterThanOrEqual(least);
  expect(advice(report, 'step-3').suggested).toBeLessThanOrEqual(most);
  expect(advice(report, 'style').evidence).toEqual([
    'The build gave no warnings.',
    'Every file opens with a comment.',
    'Every function has a comment.',
  ]);
});

test.for(Object.keys(STYLES))('full marks for %s', async (name) => {
  expectFullMarks(await gradeJson([variant(STYLES[name].edits)]), STYLES[name].feature);
});
