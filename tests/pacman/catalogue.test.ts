import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replay } from '../../reference/pacman/index.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { makePlan } from '../../src/app/pipeline/plan.ts';
import { gradedReport } from '../../src/core/marking/report.ts';
import { CATALOGUE } from '../../src/games/pacman/mistakes/catalogue.ts';
import { judge } from '../../src/kit/model/examine.ts';
import { trialOf } from '../../src/kit/model/trial.ts';

const assignment = loadAssignment('pacman');
const { constants } = assignment.settings;
const scenarios = (await makePlan(assignment)).scenarios.slice(0, 200);
const program = { kind: 'protocol', notes: [] };

/** The report on a program that makes exactly these mistakes. */
async function reportOn(mistakes) {
  const replacements = mistakes.map(({ replace }) => replace);
  const trials = scenarios.map((scenario) =>
    trialOf(scenario, { ...replay(scenario.script, { constants, replacements }), stderr: '' }, constants),
  );
  const findings = await judge(program, trials, { assignment, scenarios, isWholeSuite: true });
  return gradedReport({ assignment, submission: '', isPartial: false }, findings);
}

const byId = (...ids) => ids.map((id) => CATALOGUE.find((mistake) => mistake.id === id));
const disablesAFunction = ({ id }) => /does-nothing|only-returns-true/.test(id);

test('the catalogue has at least 60 mistakes, each with its own name', () => {
  expect(new Set(CATALOGUE.map(({ id }) => id)).size).toBe(CATALOGUE.length);
  expect(CATALOGUE.length).toBeGreaterThanOrEqual(60);
});

test.each(CATALOGUE.map((mistake) => [mistake.id, mistake]))(
  '%s is named, loses points, and costs little else',
  async (_, mistake) => {
    const report = await reportOn([mistake]);
    expect(report.brokenRules).toEqual([mistake.rule]);
    expect(report.causes[0].mistake).toBeDefined();
    expect(report.score).toBeLessThan(120);
    expect(report.score).toBeGreaterThanOrEqual(disablesAFunction(mistake) ? 0 : 90);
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
    'A second capsule adds 10 turns; it should reset the count to 10.',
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
  expect(report.review.join()).toContain('lost with no diagnosis');
});
