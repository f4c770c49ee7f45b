import { expect, test } from 'vitest';
import { kills } from '../../src/kit/model/audit.ts';
import { shrink } from '../../src/kit/model/shrink.ts';
import { mistakeCalled, model, scriptOf } from '../support/model.ts';

const LARGE = scriptOf('C_o__o_./_#____#_/__>_#___/._____^_', 'ddiddddsiisaa');
const shrinking = (script, fails) => shrink(model, script, async (scripts) => scripts.map(fails));

// A game needs Pacman and one food; a bounce also needs a ghost and a cell for it to go to.
test.each([
  ['turn-cost/free-always', 2, 1],
  ['ghost-bounce/waits-always', 4, 2],
])('%s shrinks to at most %i cells and %i turns', async (id, cells, turns) => {
  const fails = (script) => kills(model, script, mistakeCalled(id));
  const small = await shrinking(LARGE, fails);
  expect(fails(small)).toBe(true);
  expect(small.rows * small.columns).toBeLessThanOrEqual(cells);
  expect(small.turns.length).toBeLessThanOrEqual(turns);
});

test('a fault that needs many turns keeps them, and no single reduction of the result still fails', async () => {
  const fails = (script) => kills(model, script, mistakeCalled('power-refresh/stacks'));
  const small = await shrinking(scriptOf('Coo_#_./____#^#', `dd${'i'.repeat(15)}`), fails);
  expect([fails(small), small.turns.length]).toEqual([true, 12]);
  const [reduced] = model.reductions(small);
  expect(reduced.filter((script) => model.readings.isFair(script, model.run(script)) && fails(script))).toEqual([]);
});

test('no game is tried twice, has input after its end, or relies on an open reading', async () => {
  const tried = [];
  await shrinking(LARGE, (script) => tried.push(script) && script.turns.length > 0);
  expect(tried.length).toBeGreaterThan(50);
  expect(new Set(tried.map((script) => JSON.stringify(script))).size).toBe(tried.length);
  for (const script of tried) {
    const played = model.run(script);
    expect([played.frames.length, model.readings.isFair(script, played)]).toEqual([script.turns.length + 1, true]);
  }
});

test('a game of which no part fails comes back as it was', async () => {
  expect(await shrinking(LARGE, () => false)).toBe(LARGE);
});
