import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compare } from '../../src/kit/model/compare.ts';
import { localise } from '../../src/kit/model/localise.ts';
import { model, scriptOf, trialWith } from '../support/model.ts';

/** What examples/pacman/correct replied in each game, and where a program with one slip replied otherwise. */
const { games, slips } = JSON.parse(readFileSync(new URL('recorded-games.json', import.meta.url), 'utf8'));

/** The rules named, each with its failing games, with no help from the catalogue. */
function localised(repliesByGame, mayCharge = () => true) {
  const trials = Object.entries(games).map(([name, { board, input, frames }]) =>
    Object.assign(trialWith(scriptOf(board, input), repliesByGame[name] ?? frames), { name }),
  );
  const comparisons = new Map(trials.map((trial) => [trial, compare(model, trial)]));
  const found = localise(
    model,
    { mistakes: [], comparisons },
    trials.filter((trial) => comparisons.get(trial).first),
    'A',
    mayCharge,
  );
  return Object.fromEntries(found.map(({ rule, trials: failing }) => [rule, failing.map(({ name }) => name)]));
}

test('a correct program has no rule named', () => {
  expect(localised({})).toEqual({});
});

test.each(Object.keys(slips))('a slip in %s is charged to that rule alone, with every game that it spoils', (rule) => {
  expect(localised(slips[rule])).toEqual({ [rule]: Object.keys(slips[rule]) });
});

test('two slips in different games are two rules', () => {
  const found = localised({ ...slips['eat-ghost'], ...slips['move-blocked'] });
  expect(Object.keys(found).toSorted()).toEqual(['eat-ghost', 'move-blocked']);
});

test('a rule that may not be charged is passed over for one that may', () => {
  const found = Object.keys(localised(slips['eat-ghost'], (rule) => rule !== 'eat-ghost'));
  expect(found.length).toBeGreaterThan(0);
  expect(found).not.toContain('eat-ghost');
});
