import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { desk, rubric, work } from '../support/cheap-course.ts';
import { classOf, GOOD, under, WAITS } from '../support/class.ts';
import { folderWith, grade } from '../support/index.ts';

test("a class graded by the built-in assignment takes a copy's waiver, and loses it, with no regrading", async () => {
  const lab = classOf(folderWith({ ...under('ada/', GOOD), ...under('ben/', WAITS) }), '--no-sandbox');
  await lab.run();
  const course = join(folderWith(), 'course');
  await grade(['init', 'pacman', course], { reject: true });
  const path = join(course, 'assignment.yaml');
  const unwaived = readFileSync(path);
  appendFileSync(path, 'waive: ghost-bounce\n');
  expect((await lab.run(['--assignment', course])).stdout).toContain('0 graded now');
  expect(lab.grades().ben).toMatchObject({ score: '120', broken_rules: '' });
  for (const name of ['ada', 'ben']) expect(lab.read(`students/${name}.html`)).toContain('Staff waived ghost-bounce');
  writeFileSync(path, unwaived);
  expect((await lab.run()).stdout).toContain('0 graded now');
  expect(lab.grades().ben).toMatchObject({ score: '116', broken_rules: 'ghost-bounce' });
});

test('an override that a waiver would have raised is named', async () => {
  const at = desk({
    ...{
      'in/ada/a.cpp': work('breaks move'),
      'in/ben/a.cpp': work('breaks start'),
      'in/cy/a.cpp': work('leaves move'),
    },
    'course/assignment.yaml': rubric({ more: 'waive: [move]' }),
    'marks.csv': 'student,override,reason\nada,22,Near\nben,27,Near\n',
  });
  const { all, exitCode } = await at.first(['in', '--marks', 'marks.csv']);
  expect([at.grades(), exitCode]).toEqual([{ ada: '22', ben: '27', cy: '30' }, 0]);
  expect(all).toMatch(/does not affect an override.*: ada$/m);
});

test("a mark's column is remembered, and our number is taken back once the mark is gone", async () => {
  const sheet = (cells) => `Student,ID,Lab (7),Bonus (8)\n    Points Possible,,30,10\nada,1,${cells}\n`;
  const at = desk({ 'in/ada/a.cpp': work(), 'sheet.csv': sheet(','), 'marks.csv': 'student,bonus\nada,4\n' });
  await at.first(['in', '--marks', 'marks.csv', '--gradebook', 'sheet.csv', '--mark-column', 'bonus=bonus']);
  expect(at.read('out/gradebook.csv')).toBe(sheet('30,4'));
  at.write({ 'sheet.csv': sheet('30,4').replace('Bonus', 'Extra'), 'marks.csv': 'student,bonus\nada,\n' });
  await at.again();
  expect(at.read('out/gradebook.csv')).toBe(sheet('30,').replace('Bonus', 'Extra'));
});

test('a mark is refused two columns', async () => {
  const at = desk({ 'in/ada/a.cpp': work() });
  expect(await at.first(['in', '--mark-column', 'bonus=A', '--mark-column', 'Bonus=B'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('only one column'),
  });
});

test('a mark by hand that is called adjust keeps its one column', async () => {
  const at = desk({
    'in/ada/a.cpp': work(),
    'course/assignment.yaml': rubric({ more: 'manual: { adjust: 5 }\n' }),
    'marks.csv': 'student,adjust\nada,3\n',
  });
  await at.first(['in', '--marks', 'marks.csv']);
  expect([at.grades('adjust'), at.grades()]).toEqual([{ ada: '3' }, { ada: '33' }]);
});
