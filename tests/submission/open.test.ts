import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/host/process/limits.ts';
import { openSubmission } from '../../src/host/submission/open.ts';
import { fileWith, folderWith, gradeJson, zipOf } from '../support/index.ts';
import { GAME, HEADER } from '../support/pacman.ts';

const zip = (files) => fileWith('lab6.zip', zipOf(files));
const LAB = { 'game.cpp': GAME, 'lab6.h': HEADER };
const open = (path) => openSubmission(path, DEFAULT_LIMITS.unpack);

function withGbkFolder() {
  const text = zipOf({ 'XXXX/game.cpp': GAME, 'XXXX/lab6.h': HEADER }).toString('latin1');
  return fileWith('lab6.zip', Buffer.from(text.replaceAll('XXXX/', '\xd7\xf7\xd2\xb5/'), 'latin1'));
}

test.each([
  ['nested folders', () => zip({ 'lab6/lab6/game.cpp': GAME, 'lab6/lab6/lab6.h': HEADER }), 'inside lab6/lab6/'],
  ["a Mac's extra files", () => zip({ ...LAB, '__MACOSX/._game.cpp': 'junk' }), '__MACOSX/._game.cpp'],
  ['other letter cases', () => zip({ 'Game.cpp': GAME, 'Lab6.H': HEADER }), 'used Lab6.H'],
  ['a zip in a zip', () => zip({ 'inner.zip': zipOf(LAB) }), 'inner zip inner.zip'],
  [
    'a zip beside a loose file',
    () => folderWith({ 'lab6.zip': zipOf(LAB), 'main.cpp': 'int main() {}' }),
    'Unpacked lab6.zip',
  ],
  [
    'a zip of the sources beside them',
    () => folderWith({ ...LAB, 'lab6.zip': zipOf(LAB) }),
    'lab6.zip holds no other source',
  ],
  [
    'a symbolic link',
    () => zip({ ...LAB, link: [strToU8('target'), { os: 3, attrs: 0o120777 << 16 }] }),
    'Left out link',
  ],
  ['backslashes', () => zip({ 'lab\\game.cpp': GAME, 'lab\\lab6.h': HEADER }), 'as "/"'],
  ['names in GBK', withGbkFolder, 'inside 作业/'],
  ['a header in another folder', () => zip({ 'src/game.cpp': GAME, 'include/lab6.h': HEADER }), 'used include/lab6.h'],
  [
    'an awkward path',
    () =>
      fileWith(`Zoë's "lab" $(6).zip`, zipOf({ 'a "b"/game.cpp': GAME, 'a "b"/lab6.h': HEADER, 'read me.txt': '' })),
    '',
  ],
])('%s: graded, with a note of what was tidied', async (_, make, note) => {
  const report = await gradeJson([make(), '--filter', 'ghosts/turn-at-wall']);
  expect(report.exitCode, report.problem).toBe(0);
  expect(report.notes.join('\n')).toContain(note);
});

test.each([
  ['a RAR', () => fileWith('lab6.zip', Buffer.from('526172211a0700', 'hex')), /RAR archive/],
  ['a 7z', () => fileWith('lab6.zip', Buffer.from('377abcaf271c00', 'hex')), /7z archive/],
  ['an empty file', () => fileWith('lab6.zip', ''), /empty file/],
  ['an empty game.cpp', () => fileWith('game.cpp', ''), /empty file/],
  ['only a main', () => fileWith('main.cpp', '#include "lab6.h"\nint main() {}'), /none of the lab's functions/],
  ['an empty folder', () => folderWith(), /is empty/],
  ['a zip cut short', () => fileWith('lab6.zip', zipOf(LAB).subarray(0, 500)), /damaged zip/],
  ['a zip with no source', () => zip({ 'report.txt': 'hello' }), /no C or C\+\+ source.*report.txt/],
])('%s: the cause is named', async (_, make, cause) => {
  expect(await gradeJson([make()])).toMatchObject({
    status: 'not-built',
    exitCode: 1,
    problem: expect.stringMatching(cause),
  });
});

test.each([
  ['../x', { '../x': 'a' }, /points outside/],
  ['..\\x', { 'a\\..\\..\\x': 'a' }, /points outside/],
  ['an absolute path', { '/x': 'a' }, /absolute path/],
  ['a file that is also a folder', { a: 'x', 'a/b.h': 'y' }, /both a file and a folder/],
])('a zip with %s is refused', async (_, entries, cause) => {
  await expect(open(zip({ ...LAB, ...entries }))).rejects.toThrow(cause);
});

test('a zip that unpacks past the limit is refused, whether it says so or lies', async () => {
  const bytes = zipOf({ ...LAB, 'zeros.h': new Uint8Array(3 << 20) });
  await expect(openSubmission(fileWith('a.zip', bytes), { sizeMb: 1, files: 10 })).rejects.toThrow('limit of 1 MB');
  bytes.writeUInt32LE(10, bytes.lastIndexOf('PK\x01\x02') + 24);
  await expect(open(fileWith('a.zip', bytes))).rejects.toThrow('damaged zip');
});

test('a link in a folder is never followed', async () => {
  const folder = folderWith(LAB);
  symlinkSync(fileWith('theirs.h', 'secret'), join(folder, 'extra.h'));
  const { files, notes } = await open(folder);
  expect([files.map(({ path }) => path), notes]).toEqual([
    ['game.cpp', 'lab6.h'],
    ['Left out extra.h, which is a symbolic link.'],
  ]);
});

test('a GBK folder reads the same in each of its files, also where its own characters are rare ones', async () => {
  // 朱喆喆, and 实验报告
  const text = zipOf({ 'XXXXXX/game.cpp': GAME, 'XXXXXX/YYYYYYYY.txt': '' })
    .toString('latin1')
    .replaceAll('XXXXXX/', '\xd6\xec\x86\xb4\x86\xb4/')
    .replaceAll('YYYYYYYY', '\xca\xb5\xd1\xe9\xb1\xa8\xb8\xe6');
  const { files, notes } = await open(fileWith('lab6.zip', Buffer.from(text, 'latin1')));
  expect([files.map(({ path }) => path), notes]).toEqual([
    ['game.cpp', '实验报告.txt'],
    ['Found the files inside 朱喆喆/.'],
  ]);
});

test('a zip that differs from the loose sources goes to a person, who can choose it', async () => {
  const folder = folderWith({ ...LAB, 'other.zip': zipOf({ ...LAB, 'game.cpp': `${GAME}\nvoid Spare() {}\n` }) });
  const quick = ['--filter', 'ghosts/turn-at-wall'];
  const report = await gradeJson([folder, ...quick]);
  expect(report.status).toBe('needs-review');
  const chosen = await gradeJson([folder, ...quick, '--use', 'other.zip']);
  expect([chosen.exitCode, chosen.notes]).toEqual([
    0,
    expect.arrayContaining([expect.stringMatching(/^Graded other.zip/)]),
  ]);
});
