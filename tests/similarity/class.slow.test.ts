import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readPairs } from '../../src/app/classroom/similarity/pairs.ts';
import { findFiles } from '../../src/host/files.ts';
import { desk } from '../support/cheap-course.ts';
import { classOf, QUICK, under, WAITS } from '../support/class.ts';
import { folderWith, grade } from '../support/index.ts';
import { APART, copyOf } from './support.ts';

test('a class run names the copy and the fault that it shares, and tells no student', async () => {
  const copy = { ...WAITS, 'game.cpp': WAITS['game.cpp'].replace(/\bgame\b/g, 'world') };
  const download = folderWith({ ...under('ada/', WAITS), ...under('zebedee/', copy), ...under('cy/', APART.vectors) });
  const course = classOf(download, ...QUICK, '--no-sandbox');
  expect((await course.run()).stdout).toContain('Compared the source of 3 students');
  const [first, ...rest] = readPairs(course.out);
  expect(first).toMatchObject({ a: { name: 'ada' }, b: { name: 'zebedee' }, similarity: 1 });
  expect(first.shared.join(' ')).toMatch(/waits a turn.*same wrong board/);
  expect(rest.map(({ shared }) => shared)).toEqual([[], []]);
  for (const page of ['ada.html', 'ada.json'])
    expect(course.read(`students/${page}`)).not.toMatch(/zebedee|similarity/);
});

test('earlier results serve as --against and are left as they were; a bad one changes no exit status', async () => {
  const at = desk({
    ...under('old/ada/', APART.vectors),
    ...under('new/ben/', copyOf(APART.vectors)),
    'bad.zip': 'no',
  });
  await grade(['class', 'old', '--out', '2025', '--assignment', './course', '--no-sandbox'], { cwd: at.cwd });
  const earlier = () => findFiles(at.path('2025'), () => true).map((path) => [path, statSync(path).mtimeMs]);
  const before = earlier();
  const { exitCode, stdout } = await at.first(['new', '--against', '2025', '--against', 'bad.zip']);
  expect([exitCode, at.grades()]).toEqual([0, { ben: '30' }]);
  expect(stdout).toContain('--against bad.zip was not compared');
  expect(at.read('out/similarity.csv')).toContain('\nben,2025/ada,1,');
  expect(earlier()).toEqual(before);
  expect((await at.again(['--forget', 'bad.zip'])).stdout).not.toContain('bad.zip');
  expect(readPairs(at.path('out'))).toHaveLength(1);
});
