import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makePlan } from '../../src/app/pipeline/plan.ts';
import { gradedReport } from '../../src/core/marking/report.ts';
import { judge } from '../../src/kit/model/examine.ts';
import { trialOf } from '../../src/kit/model/trial.ts';
import { lostRules } from '../support/index.ts';
import { assignment, mistakeCalled, model } from '../support/model.ts';

const CATALOGUE = model.mistakes;
const scenarios = (await makePlan(assignment)).scenarios.slice(0, 200);

/** The report on a program that makes exactly these mistakes. */
async function reportOn(mistakes) {
  const trials = scenarios.map((scenario) =>
    trialOf(model, scenario, { ...model.run(scenario.script, { mistakes }), stderr: '' }),
  );
  const player = { play: async () => trials, inspect: () => ({}) };
  const findings = await judge(model, player, { assignment, scenarios, isWholeSuite: true, showCommand: () => '' });
  return gradedReport({ assignment, submission: '', isPartial: false }, findings);
}

const byId = (...ids) => ids.map(mistakeCalled);

const POWER = ['scared-look', 'scared-pace', 'power-length', 'eat-ghost', 'scared-ghost-arrives'];
const GHOST_MOVES = ['ghost-step', 'ghost-covers', 'ghost-order', 'ghost-bounce', 'ghost-boxed-in'];
const PACMAN_MOVES = [
  'move-step',
  'move-blocked',
  'eat-food',
  'win',
  'pacman-meets-ghost',
  'eat-capsule',
  'power-refresh',
  ...POWER,
];

/** By the rule of a function that was never written: the others that cannot happen without it. */
const NEEDING = {
  'add-wall': [],
  'add-food': ['eat-food', 'win'],
  'add-pacman': [...PACMAN_MOVES, 'ghost-catches-pacman'],
  'add-capsule': ['eat-capsule', 'power-refresh', ...POWER],
  'add-ghost': ['ghost-limit', 'pacman-meets-ghost', 'ghost-catches-pacman', ...GHOST_MOVES, ...POWER],
  'move-step': [...PACMAN_MOVES, 'turn-cost'],
  'ghost-step': [...GHOST_MOVES, 'ghost-catches-pacman', 'scared-pace', 'scared-ghost-arrives'],
};

test('the catalogue has at least 60 mistakes, each with its own name', () => {
  expect(new Set(CATALOGUE.map(({ id }) => id)).size).toBe(CATALOGUE.length);
  expect(CATALOGUE.length).toBeGreaterThanOrEqual(60);
});

test.each(CATALOGUE.filter(({ isStub }) => isStub))(
  '$id is named, and costs the rules that need that function and no other',
  async (stub) => {
    const report = await reportOn([stub]);
    expect([report.brokenRules, report.causes[0].mistake]).toEqual([[stub.rule], stub.id]);
    expect(new Set(lostRules(report))).toEqual(new Set([stub.rule, ...NEEDING[stub.rule]]));
  },
);

test.each(CATALOGUE.filter(({ isStub }) => !isStub).map((mistake) => [mistake.id, mistake]))(
  '%s is named, loses points, and costs little else',
  async (_, mistake) => {
    const report = await reportOn([mistake]);
    expect(report.brokenRules).toEqual([mistake.rule]);
    expect(report.causes[0].mistake).toBeDefined();
    expect(report.score).toBeLessThan(120);
    expect(report.score).toBeGreaterThanOrEqual(90);
  },
);

test('forgetting the cost of a turn does not cost the marks for ghosts', async () => {
  const { rules } = await reportOn(byId('turn-cost/free-always'));
  expect([...new Set(rules.filter((rule) => rule.points === 0).map(({ id }) => id))]).toEqual(['turn-cost']);
});

test('three mistakes at once are each named in a sentence', async () => {
  const report = await reportOn(byId('turn-cost/free-always', 'ghost-bounce/waits-always', 'power-refresh/stacks'));
  expect(report.brokenRules.toSorted()).toEqual(['ghost-bounce', 'power-refresh', 'turn-cost']);
  expect(report.causes.map(({ explanation }) => explanation)).toContain(
    'A second capsule adds to the turns that are left; it should reset the count to 10.',
  );
});

test.each(['does-nothing', 'only-returns-true'])('Part B stubs (%s) earn exactly Part A', async (kind) => {
  expect((await reportOn(byId(`add-ghost/${kind}`, `add-capsule/${kind}`, 'ghost-step/does-nothing'))).score).toBe(30);
});

test('ghosts that never move earn nothing for staying put', async () => {
  const { rules } = await reportOn(byId('ghost-step/does-nothing'));
  expect(rules.filter(({ id }) => ['ghost-boxed-in', 'scared-pace'].includes(id)).map(({ points }) => points)).toEqual([
    0, 0,
  ]);
});

test('mending a mistake never lowers a score', async () => {
  const sets = fc.uniqueArray(fc.constantFrom(...CATALOGUE), {
    minLength: 2,
    maxLength: 3,
    selector: ({ rule }) => rule,
  });
  const property = fc.asyncProperty(sets, async (mistakes) => {
    const [before, after] = [await reportOn(mistakes), await reportOn(mistakes.slice(1))];
    expect(after.score, mistakes.map(({ id }) => id).join(' + ')).toBeGreaterThanOrEqual(before.score);
  });
  await fc.assert(property, { seed: 3, numRuns: 25, endOnFailure: true });
});

test('a large loss that nothing explains goes to a person', async () => {
  const scrambled = { replace: (base) => ({ draw: (world) => base.draw(world).reverse() }) };
  const report = await reportOn([scrambled]);
  expect(report.status).toBe('needs-review');
  const lost = report.rules.filter(({ points, pendingPoints }) => points + pendingPoints === 0);
  expect(lost).toHaveLength(1);
  expect(report.questions.map(({ kind }) => kind)).toEqual(['pending-points']);
});
