import { readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { folderWith, grade } from '../support/index.ts';
import { editIn } from '../support/plug-in.ts';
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

describe('the released results, whose submissions were not kept', () => {
  const SHEET = 'Student,ID,SIS Login ID,Lab (7)\nPoints Possible,,,150\nA,1,ada,\nB,2,ben,\nC,3,cy,\n';
  const cellsIn = (folder) =>
    parse(readFileSync(join(folder, 'results', 'gradebook.csv')), { from: 3 }).map((row) => row[3]);
  const again = (cwd, ...words) => grade(['class', '--out', 'results', '--no-sandbox', ...words], { cwd });

  test('fill a gradebook, remember their flags from then on, and count for no other rubric', async () => {
    const folder = releasedCopy();
    writeFileSync(join(folder, 'sheet.csv'), SHEET);
    await gradeReleasedClass(folder, folderWith({ 'zed.zip': '' }));
    await again(folder, '--gradebook', 'sheet.csv');
    expect(cellsIn(folder)).toEqual(['133', '141', '120']);
    editIn(folder, 'course/assignment.yaml', 'ghost-bounce: 4', 'ghost-bounce: 3');
    expect((await again(folder)).stderr).toContain('ada: It must be graded again, since the rubric changed');
    expect(cellsIn(folder)).toEqual(['', '', '']);
  });

  test('keep each decision tied to its submission', async () => {
    const { stdout } = await gradeReleasedClass(releasedCopy(), folderWith({ 'cy.zip': '' }));
    expect(stdout).toContain('cy: The submission has changed since its override and "submitted" were entered');
  });

  test('ask for the assignment and the marks that they do not remember', async () => {
    const folder = releasedCopy();
    expect((await again(folder, 'lab6')).stderr).toContain('Give --assignment');
    expect((await again(folder, 'lab6', '--assignment', 'maze')).stderr).toContain('another assignment');
    writeFileSync(join(folder, 'results', 'marks.csv'), 'student,oral\n');
    expect((await gradeReleasedClass(folder, 'lab6')).stderr).toContain('Name their file with --marks');
  });

  test('name a damaged record, and keep its student', async () => {
    const folder = releasedCopy();
    truncateSync(join(folder, 'results', 'records', 'ben.record.json'), 100);
    const { stdout } = await gradeReleasedClass(folder, folderWith({ 'zed.zip': '' }));
    expect(stdout).toContain('ben.record.json is damaged');
    expect(gradesIn(folder).map(({ total }) => total)).toEqual(['133', '', '120', '0']);
  });
});
