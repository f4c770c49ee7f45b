import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, grade } from '../support/index.ts';
import { gradeReleasedClass, gradesIn, RELEASED, releasedCopy } from './fixture.ts';

test('every released scenario opens, and its golden is still current', async () => {
  const { stdout, stderr, exitCode } = await grade(
    ['record', '--check', 'course', 'my-cases', 'maze-cases', 'from-program'],
    { cwd: RELEASED },
  );
  expect([stdout, stderr, exitCode]).toEqual(['18 goldens: 18 up to date.', '', 0]);
});

test('the released results give the same totals and reports from their records alone', async () => {
  const folder = releasedCopy();
  rmSync(join(folder, 'results', 'students'), { recursive: true });
  const { stdout } = await gradeReleasedClass(folder, folderWith({ 'zed.zip': '' }));
  expect(stdout).toContain('Kept from an earlier download (3)');
  expect(gradesIn(folder).slice(0, 3)).toMatchObject(gradesIn(RELEASED));
  expect(gradesIn(folder).map(({ total }) => total)).toEqual(['133', '141', '120', '0']);
  for (const name of ['ada', 'ben', 'cy']) {
    const reportIn = (root) => JSON.parse(readFileSync(join(root, 'results', 'students', `${name}.json`), 'utf8'));
    expect(reportIn(folder)).toMatchObject(reportIn(RELEASED));
  }
});
