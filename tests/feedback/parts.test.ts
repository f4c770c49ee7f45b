import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formFor } from '../../src/app/classroom/feedback/forms.ts';
import { feedbackText } from '../../src/app/classroom/feedback/plain-text.ts';
import { writeZip } from '../../src/app/classroom/feedback/zip.ts';
import { failureWith, PLAYED, reportOf } from '../support/findings.ts';
import { folderWith } from '../support/index.ts';

test.each([
  ['zip', ['Lab6.ZIP', 'lab-1.zip']],
  ['tar.gz', ['lab.tgz', 'lab.tar-1.gz', 'lab-1.tar.gz']],
  ['page', ['report.html']],
  ['text', ['game.cpp', 'lab6.h', 'Makefile', 'Makefile-2', 'bank.py', 'README']],
  [undefined, ['lab6', 'a.out', 'game.exe', 'lab.rar', 'lab.tar.xz', 'lab6.gz', 'report.pdf', 'notes.rtf']],
])('the form %s opens under %j', (form, names) => {
  expect(names.map(formFor)).toEqual(names.map(() => form));
});

test('the text has the sum, the items, the comments and the failure, and nothing that a terminal would obey', () => {
  const report = {
    ...reportOf(failureWith(PLAYED)),
    total: 14,
    late: { days: 1, points: 5 },
    manual: [
      { id: 'style', maxPoints: 9, points: 7, suggested: 3, evidence: ['Long lines.'], start: 9 },
      { id: 'oral', maxPoints: 5, points: null, suggested: null, evidence: [] },
    ],
    comments: [{ text: 'Good.\nReally.' }, { text: 'Why?\x1b[2J', file: 'a.cpp', line: 4, code: '  goto x;\x07' }],
  };
  report.manual[0].items = [{ text: 'No file comment', points: -2 }];
  const text = feedbackText(report, 'waiting for the oral mark');
  expect(text).toContain(
    [
      'Total so far: 14. It is not final: waiting for the oral mark.',
      '  Score: 12/14',
      '  style: 7/9, starting from 9',
      '    -2  No file comment',
      '  oral: not marked yet (out of 5)',
      '  1 day late: -5',
    ].join('\n'),
  );
  expect(text).toContain('  Good.\n  Really.\n\n  a.cpp:4:  goto x;\\x07\n    Why?\\x1b[2J');
  expect(text).toMatch(/-2 +r1 +Gold is not counted.*H\$_/s);
  expect(text).not.toMatch(/suggested|[^\P{Cc}\n]/u);
});

test('a zip that cannot be finished leaves nothing', async () => {
  const folder = folderWith();
  const entries = [
    { path: 'a', read: () => Buffer.from('a') },
    { path: 'b', read: () => Promise.reject(new Error('gone')) },
  ];
  await expect(writeZip(join(folder, 'feedback.zip'), entries)).rejects.toThrow(/cannot write .*feedback.zip: gone/);
  expect(readdirSync(folder)).toEqual([]);
});

test('the text for a student who is held back has no total', () => {
  const text = feedbackText({ ...reportOf(), total: null }, 'waiting for a person');
  expect([text.includes('There is no total yet'), /total null/.test(text)]).toEqual([true, false]);
});
