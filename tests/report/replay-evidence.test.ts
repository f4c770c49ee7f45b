import { expect, test } from 'vitest';
import { generatedScenario } from '../../src/api/scenario.ts';
import { turnsOf } from '../../src/app/report/html/parts/turns.tsx';
import { compare } from '../../src/kit/model/compare.ts';
import { resultOf } from '../../src/kit/model/evidence.ts';
import { trialOf } from '../../src/kit/model/trial.ts';
import { assignment, model, scriptOf } from '../support/model.ts';

const LEAK = { kind: 'leak', leak: { blocks: 1, bytes: 8, madeIn: 'NewGame' } };

const trialIn = (own, script, change = (frames) => frames) => {
  const { results, frames } = own.run(script);
  return trialOf(own, generatedScenario(script, 'case'), { results, frames: change(frames), stderr: '' });
};

test.for([
  ['a leak', 'C  .', 2],
  ['a leak in a game that ends early', 'C.', 1],
  ['a crash in EndGame', 'C  .', 2],
])('the replay of %s reaches the turn that it names', ([name, board, turn]) => {
  const trial = trialIn(model, scriptOf(board, 'dd'));
  const fault = { verdict: 'crashed', description: 'It crashed', signature: '', inside: 'EndGame' };
  const { evidence } = resultOf(
    model,
    trial,
    name.includes('leak') ? LEAK : { kind: 'fault', fault, observation: trial.observation },
  );
  const { opening, momentAt } = turnsOf(evidence);
  expect([evidence.turn, momentAt(opening)]).toEqual([turn, `Turn ${turn} of ${turn}, after "d"`]);
  expect(evidence.frames[opening]).toEqual(trial.reference.frames.at(-1));
});

test("a failure has the course's own glyphs, and each ghost's heading in each turn", () => {
  const own = assignment.game.model({ ...assignment.settings, glyphs: { ghost: 'G' } });
  const trial = trialIn(own, scriptOf('C./> ', 'ii'), (frames) => [...frames.slice(0, 2), frames[1]]);
  const { evidence } = resultOf(own, trial, { kind: 'play', comparison: compare(own, trial) });
  expect(evidence.legend).toContainEqual({ glyph: 'G', meaning: 'ghost' });
  expect(evidence.headings).toEqual([
    [{ row: 1, column: 0, direction: 'right' }],
    [{ row: 1, column: 1, direction: 'right' }],
    [{ row: 1, column: 0, direction: 'left' }],
  ]);
});

test("a board that is not the reference's gets no headings", () => {
  const trial = trialIn(model, scriptOf('C./> ', 'i'), ([start]) => [start, start]);
  expect(resultOf(model, trial, LEAK).evidence.headings.map(({ length }) => length)).toEqual([1, 0]);
});
