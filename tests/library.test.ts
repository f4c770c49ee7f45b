import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../dist/index.js';
import { folderWith } from './support/index.ts';

const { gradeSubmission, pacman, replayScenario } = library;
const replaceIn = (path, before, after) => writeFileSync(path, readFileSync(path, 'utf8').replace(before, after));

test('the released names are still exported', () => {
  expect(Object.keys(library)).toEqual(
    expect.arrayContaining(['UsageError', 'gradeSubmission', 'maze', 'pacman', 'replayScenario']),
  );
});

test('a changed assignment file counts at the next call', async () => {
  const course = folderWith({
    'assignment.yaml': 'game: pacman\npoints: { A: { eat-food: 3 } }\nconstants: { foodScore: 10 }\n',
    'eat.yaml': 'title: Eats\nrules: [eat-food]\nboard: C..\ninput: d\n',
  });
  const now = async () => [
    replayScenario(join(course, 'eat.yaml')).turns[1].frame.facts.score,
    (await gradeSubmission(folderWith(), { assignment: course })).maxScore,
  ];
  expect(await now()).toEqual([9, 3]);
  replaceIn(join(course, 'assignment.yaml'), /3 } }(.*)10/s, (_, between) => `7 } }${between}5`);
  expect(await now()).toEqual([4, 7]);
});

test("the Pac-Man engine's released options still work", () => {
  const script = { rows: 1, columns: 3, calls: [{ name: 'AddPacman', row: 0, column: 0 }], turns: ['right', 'right'] };
  const replacements = [() => ({ newGame: (world) => Object.assign(world, { state: 'losing' }) })];
  const states = (options) => pacman.replay(script, options).frames.map(({ state }) => state);
  expect(states({ replacements })).toEqual(['losing', 'losing', 'losing']);
  expect(states({ replacements, mendsState: true })).toEqual(['losing', 'onGoing', 'onGoing']);
  expect(states({ stopAt: (_, turn) => turn === 1 })).toHaveLength(2);
});
