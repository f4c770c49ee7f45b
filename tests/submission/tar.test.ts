import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SubmissionError } from '../../src/api/errors.ts';
import { fileWith, folderWith, testIfWorks, testWithPython, zipOf } from '../support/index.ts';
import { madeBy, opened, SMALL, WORK, within, zeros } from './support.ts';

const withGnuTar = testIfWorks('sh', '-c', 'tar --version | grep -q GNU');
const withXz = testIfWorks('xz', '--version');
const tarball = (files = WORK) => readFileSync(madeBy('tar czf out lab6', files));

withGnuTar.each([
  'tar cf out lab6',
  'tar czf out lab6',
  'tar czf out -C lab6 .',
  'tar cf out --format=pax lab6',
  'tar cf out --format=ustar lab6',
  'tar cf out --format=v7 lab6',
  'tar cf out -b 1 lab6',
  'tar cf out lab6 lab6/game.cpp',
  'tar czf - lab6 | gzip > out',
  'tar czf out lab6; head -c 700 /dev/zero >> out',
  'echo junk > lab6/._game.cpp; echo junk > ._lab6; tar czf out ._lab6 lab6',
  'mv lab6/game.cpp new; echo old > lab6/game.cpp; tar cf out lab6; mv new lab6/game.cpp; tar rf out lab6/game.cpp',
])('%s', async (command) => {
  expect((await opened(madeBy(command))).files).toEqual(WORK);
});

testIfWorks('git', '--version').each(['tar', 'tar.gz', 'zip'])('git archive as %s', async (format) => {
  const commit = 'cd lab6; git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm a';
  expect((await opened(madeBy(`${commit}; git archive --format=${format} HEAD > ../out`))).files).toEqual(WORK);
});

withXz('xz tarballs of any length, opened at once', async () => {
  const all = [0, 60, 100, 140, 400].map((kb) => ({ ...WORK, 'map.txt': randomBytes(kb * 512).toString('hex') }));
  const results = await Promise.all(all.map((files) => opened(madeBy('tar cf - lab6 | xz -1 > out', files))));
  expect(results.map(({ files }) => files)).toEqual(all);
});

withXz('an xz tarball too large for memory, inside another', async () => {
  const command = 'tar cf - lab6 | xz -0 > inner.tar.xz; echo hi > z.h; tar cf - z.h inner.tar.xz | xz -0 > out';
  const { files } = await opened(madeBy(command, { ...WORK, '.git/pack': randomBytes(1.1e6) }), SMALL);
  expect(files).toEqual({ ...within('inner.tar.xz/lab6', WORK), 'z.h': 'hi\n' });
});

withGnuTar.each(['gnu', 'pax'])('long names and accents, in the %s format', async (format) => {
  const files = { ...WORK, [`${'répertoire/'.repeat(14)}作业.h`]: '', 'é.h': '' };
  expect((await opened(madeBy(`tar cf out --format=${format} lab6`, files))).files).toEqual(files);
});

withGnuTar('links and pipes are passed over with a note', async () => {
  const extras = 'cd lab6; ln -s ../secret a.h; ln lab6.h z.h; mkfifo pipe; cd ..; echo secret > secret';
  const { files, notes } = await opened(madeBy(`${extras}; tar cf out --sort=name lab6`));
  expect(files).toEqual(WORK);
  expect(notes).toMatch(/a.h, which is a symbolic link.*pipe, which is not a plain file.*z.h, which is a hard link/s);
});

withGnuTar.each([
  ['cd lab6; tar cPf ../out ../lab6/game.cpp', /points outside/],
  ['tar cPf out "$PWD/lab6"', /absolute path/],
  ['tar cf whole lab6; head -c 1030 whole > out', /cut-off tar/],
  ['tar cf whole lab6/game.cpp lab6/lab6.h; head -c 1024 whole > out', /cut-off tar/],
  ['tar cf out lab6; printf X | dd of=out bs=1 seek=520 conv=notrunc', /damaged or cut-off tar/],
  ['tar czf whole lab6; head -c -6 whole > out', /cut-off gzip/],
  ['tar czf whole lab6; (head -c -8 whole; printf XXXX; tail -c 4 whole) > out', /gzip.*incorrect data check/],
])('%s: refused', async (command, cause) => {
  const error = await opened(madeBy(command)).catch((error) => error);
  expect(error).toBeInstanceOf(SubmissionError);
  expect(error.message).toMatch(cause);
});

withXz('an xz tarball that is cut off is named', async () => {
  await expect(opened(madeBy('tar cf - lab6 | xz > whole; head -c 150 whole > out'))).rejects.toThrow(
    /xz archive.*cut off/,
  );
});

testIfWorks('bzip2', '--help')('a bzip2 tarball is named as that', async () => {
  await expect(opened(madeBy('tar cf - lab6 | bzip2 > out'))).rejects.toThrow('bzip2 archive, which cannot be opened');
});

testWithPython().each([
  ['game.cpp', 2 ** 30, 'limit of 100 MB'],
  ['.git/pack', 2 ** 40, 'limit of 2000 MB with all that would be skipped'],
])('a huge %s is refused by its header, before any of it is read', async (name, size, cause) => {
  const header = `import tarfile; t = tarfile.TarInfo('${name}'); t.size = ${size}; open('out', 'wb').write(t.tobuf())`;
  await expect(opened(madeBy(`python3 -c "${header}"`))).rejects.toThrow(cause);
});

test('endless padding, and a gzipped source past the limit, are refused', async () => {
  const padded = Buffer.concat([tarball(), gzipSync(zeros(21))]);
  await expect(opened(fileWith('a.tgz', padded), SMALL)).rejects.toThrow('limit of 20 MB');
  await expect(opened(fileWith('game.cpp.gz', gzipSync(zeros(5))), SMALL)).rejects.toThrow('limit of 1 MB');
});

test('gzipped sources are taken where they lie, under their own names', async () => {
  const each = { 'game.cpp.gz': gzipSync(WORK['game.cpp']), 'lab6.h.gz': gzipSync(WORK['lab6.h']) };
  expect((await opened(folderWith(each))).files).toEqual(WORK);
  const alone = { 'game.cpp': WORK['game.cpp'] };
  expect((await opened(madeBy('gzip lab6/game.cpp; mv lab6/game.cpp.gz out'))).files).toEqual(alone);
  expect((await opened(fileWith('game.cpp', each['game.cpp.gz']))).files).toEqual(alone);
});

test.each([
  ['a tarball in a zip', () => fileWith('a.zip', zipOf({ 'lab6.tgz': tarball() }))],
  ['a zip in a tarball', () => fileWith('a.tgz', tarball({ 'lab6.zip': zipOf(WORK) }))],
  ['a zip that ends a plain tar', () => madeBy('tar cf out lab6', { 'lab6.zip': zipOf(WORK) })],
  ['a gzipped zip', () => fileWith('lab6.zip.gz', gzipSync(zipOf(WORK)))],
  ['a tarball called .zip', () => fileWith('lab6.zip', tarball())],
  ['a zip called game.cpp', () => fileWith('game.cpp', zipOf(WORK))],
  ['a tarball beside one of its files', () => folderWith({ 'lab6.tgz': tarball(), 'game.cpp': WORK['game.cpp'] })],
])('%s', async (_, make) => {
  expect((await opened(make())).files).toEqual(WORK);
});
