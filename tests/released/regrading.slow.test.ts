import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { example, gradeJson, testOnLinux } from '../support/index.ts';
import { gradeReleasedClass, gradesIn, RELEASED, releasedCopy } from './fixture.ts';

const test = testOnLinux();
const historyIn = (folder) => readFileSync(join(folder, 'results', 'history.csv'), 'utf8').split('\n');

test('graded again, the released class keeps its totals, its marks and its history', async () => {
  const folder = releasedCopy();
  expect(await gradeReleasedClass(folder, 'lab6')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('3 graded now'),
  });
  expect(gradesIn(folder)).toMatchObject(gradesIn(RELEASED));
  expect(historyIn(folder)).toEqual(expect.arrayContaining(historyIn(RELEASED)));
});

test('the released golden from a program still decides who passes', async () => {
  const scoreOf = async (name) =>
    (await gradeJson([example('pacman', name), '--cases', join(RELEASED, 'from-program')])).score;
  expect([await scoreOf('ghost-waits-at-wall'), await scoreOf('correct')]).toEqual([4, 0]);
});

test('the released hint file is used', async () => {
  expect(await gradeJson([example('maze', 'emoji-typed'), '--hints', join(RELEASED, 'hints.yaml')])).toMatchObject({
    score: 85,
    provenance: { hinted: true },
  });
});
