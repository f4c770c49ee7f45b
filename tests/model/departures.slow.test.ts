import { describe, expect, test } from 'vitest';
import { lostRules } from '../support/index.ts';
import { mistakeCalled } from '../support/model.ts';
import { labWith, withValues } from '../support/simulated.ts';

const explanations = ({ causes }) => causes.map(({ explanation }) => explanation).toSorted();

describe.each([
  ['in the catalogue', false],
  ['outside it', true],
])("a course's program with one different rule, %s", (_, isUnknown) => {
  test.each([
    ['ghost-bounce/waits-always', 'power-refresh/stacks'],
    ['turn-cost/free-blocked', 'ghost-bounce/waits-always'],
    ['add-food/always-true', 'scared-pace/rests-first'],
  ])('%s costs one rule, and so does %s beside it', async (...ids) => {
    const [departure, own] = ids.map(mistakeCalled);
    const unknown = ({ rule, isStub }) => isUnknown && rule === departure.rule && !isStub;
    const { reportOn } = labWith({ departures: [departure], unknown });
    expect((await reportOn([departure])).score).toBe(120);
    expect(lostRules(await reportOn([]))).toEqual([departure.rule]);
    expect(lostRules(await reportOn([departure, own]))).toEqual([own.rule]);
    expect(lostRules(await reportOn([own])).toSorted()).toEqual([departure.rule, own.rule].toSorted());
  });
});

test('one different rule that several known mistakes add up to still costs one', async () => {
  const departures = [mistakeCalled('eat-capsule/no-power')];
  const { reportOn } = labWith({ departures, unknown: ({ rule }) => rule === 'eat-capsule' });
  expect(lostRules(await reportOn([]))).toHaveLength(1);
});

test("the constant of a course's program is the right one", async () => {
  const { reportOn } = labWith({ departures: withValues({ capsuleDuration: 7 }) });
  expect(explanations(await reportOn([]))).toEqual(['Power lasts 10 moves; it should last 7.']);
});

test.each([
  [{ foodScore: 15 }, { foodScore: 3 }, 'eat-food', 'Food adds 3 to the score; it should add 15.'],
  // It plays just as if the turn that eats food were free.
  [{ foodScore: 9 }, { foodScore: 10 }, 'eat-food', 'Food adds 10 to the score; it should add 9.'],
  [{ capsuleScore: 40 }, { capsuleScore: 50 }, 'eat-capsule', 'A capsule adds 50 to the score; it should add 40.'],
  [{}, { ghostScore: 250 }, 'eat-ghost', 'A ghost adds 250 to the score; it should add 200.'],
  [{ turnCost: 0 }, { turnCost: 1 }, 'turn-cost', 'A turn costs 1; it should cost 0.'],
  [{ capsuleDuration: 14 }, { capsuleDuration: 4 }, 'power-length', 'Power lasts 4 moves; it should last 14.'],
  [{ capsuleDuration: 7 }, { capsuleDuration: 300 }, 'power-length', 'Power lasts 300 moves; it should last 7.'],
  [{ maxGhosts: 40 }, { maxGhosts: 30 }, 'ghost-limit', 'Only 30 ghosts can be added; a game takes 40.'],
])('under %o, a program with %o is told so and loses %s', async (constants, values, rule, sentence) => {
  const report = await labWith({ constants, games: 200 }).reportOn(withValues(values));
  expect([lostRules(report), explanations(report)]).toEqual([[rule], [sentence]]);
});

test('wrong constants that strike in one turn are told apart, also beside a slip', async () => {
  const mistakes = [...withValues({ foodScore: 29, turnCost: 2 }), mistakeCalled('ghost-bounce/waits-always')];
  const report = await labWith({ constants: { foodScore: 14 } }).reportOn(mistakes);
  expect(lostRules(report).toSorted()).toEqual(['eat-food', 'ghost-bounce', 'turn-cost']);
  expect(explanations(report)).toContain('Food adds 29 to the score; it should add 14.');
});
