import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MEGABYTE } from '../../src/host/cache-limit.ts';
import { parseCacheName } from '../../src/host/cache-names.ts';
import { folderWith, grade, gradeJson } from '../support/index.ts';
import { GAME, sourceWith } from '../support/pacman.ts';

const WITH_IOSTREAM = sourceWith([], { 'game.cpp': `#include <iostream>\n${GAME}` });
const bytesIn = (folder) => readdirSync(folder).reduce((total, name) => total + statSync(join(folder, name)).size, 0);

test('all that real runs keep can be pruned, even under a compile that reads it', async () => {
  const GRADE_CACHE = folderWith();
  const graded = () => gradeJson([WITH_IOSTREAM], { env: { GRADE_CACHE } });
  const prune = () => grade(['doctor'], { env: { GRADE_CACHE, GRADE_CACHE_MB: '0' } });
  await graded();
  const { rules } = await graded();
  expect(readdirSync(GRADE_CACHE).some((name) => name.endsWith('.gch'))).toBe(true);
  expect(readdirSync(GRADE_CACHE).filter((name) => !parseCacheName(name))).toEqual([]);

  let isGrading = true;
  const grading = graded().finally(() => {
    isGrading = false;
  });
  while (isGrading) await prune();
  expect(await grading).toMatchObject({ score: 120, rules, exitCode: 0, stderr: '' });
  await prune();
  expect(readdirSync(GRADE_CACHE)).toEqual([]);
});

test('runs that share a small cache grade alike, and leave it within its limit', async () => {
  const env = { GRADE_CACHE: folderWith(), GRADE_CACHE_MB: '1' };
  const reports = await Promise.all([1, 2].map(() => gradeJson([WITH_IOSTREAM], { env })));
  expect(reports.map(({ score, stderr }) => [score, stderr])).toEqual(Array(2).fill([120, '']));
  expect(bytesIn(env.GRADE_CACHE)).toBeLessThanOrEqual(MEGABYTE);
});

test('the doctor shows the use and the limit, and any command explains a bad limit', async () => {
  const env = { GRADE_CACHE: folderWith(), GRADE_CACHE_MB: '50' };
  expect((await grade(['doctor'], { env })).stdout).toMatch(/^✓ cache +\d+\.\d MB of at most 50 MB/m);
  env.GRADE_CACHE_MB = 'lots';
  expect((await grade(['doctor'], { env })).stdout).toMatch(/^! cache .* 256 MB.*\n +GRADE_CACHE_MB is "lots"/m);
  expect(await grade(['show', 'moves/step-up'], { env })).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/^warning: GRADE_CACHE_MB is "lots", but must be a whole number/),
  });
});
