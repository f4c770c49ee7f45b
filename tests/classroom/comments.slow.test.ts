import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSettings, writeSettings } from '../../src/app/classroom/ledger/settings.ts';
import { gradeReleasedClass, releasedCopy } from '../released/fixture.ts';
import { desk, PARTIAL, work } from '../support/cheap-course.ts';

test('comments from when the column was private stay so, until staff say otherwise', async () => {
  const at = desk({ 'in/ada/a.cpp': work() });
  await at.first(['in']);
  // Earlier versions stored no such setting.
  writeSettings(at.path('out'), { ...readSettings(at.path('out')).settings, hasPrivateComments: undefined });
  at.write({
    'out/marks.csv': 'student,bonus,Comment\nada,2,Copied?\n',
    'out/marking/ana.marks.csv': 'student,comment\nada,Tidy\n',
  });
  const comments = () => JSON.parse(at.read('out/students/ada.json')).comments;
  for (const _ of ['first', 'second']) {
    expect(await at.again()).toMatchObject({ exitCode: 0, all: expect.stringContaining('--forget private-comments') });
    expect([comments(), at.grades().ada]).toEqual([[{ text: 'Tidy' }], '32']);
  }
  renameSync(at.path('out/marks.csv'), at.path('moved.csv'));
  await at.again(['--marks', 'moved.csv']);
  await at.again(['in', '--marks', 'moved.csv', ...PARTIAL]);
  for (const folder of ['out', 'out/partial']) expect(at.read(`${folder}/students/ada.json`)).not.toContain('Copied?');
  await at.again(['--forget', 'private-comments']);
  expect((await at.again()).all).not.toContain('not shown');
  expect(comments()).toEqual([{ text: 'Copied?\n\nTidy' }]);
});

test('a partial run beside new results shows comments, and hands them back when asked', async () => {
  const at = desk({ 'in/ada/a.cpp': work(), 'ta.csv': 'student,comment\nada,Tidy\n' });
  await at.first(['in']);
  for (const _ of ['first', 'second']) {
    const { all } = await at.again(['in', '--marks', 'ta.csv', '--feedback', ...PARTIAL]);
    expect(all).toContain('out/partial/feedback.zip');
    expect(at.read('out/partial/students/ada.html')).toContain('Tidy');
  }
});

test('comments in results of format version 1 stay private', async () => {
  const folder = releasedCopy();
  const path = join(folder, 'results/marks.csv');
  const rows = readFileSync(path, 'utf8').trim().split(/\r?\n/);
  writeFileSync(path, rows.map((row, at) => `${row},${at === 0 ? 'comment' : 'Copied?'}\n`).join(''));
  expect((await gradeReleasedClass(folder, 'lab6')).all).toContain('--forget private-comments');
  expect(readFileSync(join(folder, 'results/students/ada.html'), 'utf8')).not.toContain('Copied?');
});

test('a comment on a line says so when it was made on an earlier hand-in', async () => {
  const at = desk({ 'in/ada/a.cpp': work() });
  await at.first(['in']);
  const row = (text, when) => `ada,a.cpp,1,${text},${when}\n`;
  const old = `student,file,line,comment,when\n${row('Old', '2024-12-10T09:00:00+08:00')}`;
  at.write({ 'out/marking/ana.comments.csv': old });
  await at.again();
  expect(at.read('out/students/ada.html')).not.toContain('earlier hand-in');
  at.write({ 'in/ada/a.cpp': work('again') });
  await at.again(['in']);
  at.write({ 'out/marking/ana.comments.csv': old + row('New', new Date().toISOString()) });
  await at.again();
  expect(JSON.parse(at.read('out/students/ada.json')).comments.map(({ isEarlier }) => isEarlier)).toEqual([
    true,
    undefined,
  ]);
  expect(at.read('out/students/ada.html')).toContain('line 1, in an earlier hand-in');
});
