import { expect } from 'vitest';
import { RULE_IDS } from '../../reference/maze/index.ts';
import { gradeJson, shownFailure, testOnLinux } from '../support/index.ts';
import { FAULTS, MORE_FAULTS, unsettled, variant } from './variants.ts';

const test = testOnLinux();

test('every Step 1 rule has a planted fault', () => {
  expect([...Object.keys(FAULTS), 'step-2-feature']).toEqual([...RULE_IDS]);
});

test.for([...Object.entries(FAULTS).map(([rule, edits]) => [rule, 'its planted fault', edits]), ...MORE_FAULTS])(
  '%s alone is accused of %s',
  async ([rule, , edits]) => {
    const report = await gradeJson([variant(edits)]);
    expect(report.brokenRules, unsettled(report).join('\n')).toEqual([rule]);
    expect(report.exitCode).toBe(1);
    const { seed, screens, replay } = shownFailure(report).evidence;
    expect(seed).toBeTypeOf('number');
    expect(screens.before || screens.after).toContain('Which way?');
    expect(replay).toContain(rule);
  },
);
