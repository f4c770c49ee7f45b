import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { SubmissionError } from '../../src/api/errors.ts';
import { createAllowance } from '../../src/host/submission/allowance.ts';
import { withContents } from '../../src/host/submission/archive.ts';
import { inMemory } from '../../src/host/submission/bytes.ts';
import { readEntries } from '../../src/host/submission/entries.ts';
import { listZip } from '../../src/host/submission/zip.ts';
import { fileWith, folderWith, testIfWorks, testWithPython, zipOf } from '../support/index.ts';
import { madeBy, opened, SMALL, WORK, within } from './support.ts';

const zip = (bytes) => fileWith('lab6.zip', bytes);
const stored = (content) => [typeof content === 'string' ? strToU8(content) : content, { level: 0 }];
const replaced = (bytes, before, after) => Buffer.from(bytes.toString('latin1').replaceAll(before, after), 'latin1');
const byPython = (lines) =>
  madeBy('python3 lab6/make.py', {
    ...WORK,
    'make.py': `from zipfile import *\nimport struct, zlib\nwith ZipFile('out', 'w') as z:\n  ${lines.join('\n  ')}\n`,
  });
const withZipTool = testIfWorks('zip', '-v');

testWithPython()('sizes and places that are all in Zip64 fields are read', async () => {
  const made = byPython([
    'import zipfile; zipfile.ZIP64_LIMIT = 10',
    ...Object.keys(WORK).map((name) => `z.write('lab6/${name}')`),
  ]);
  expect((await opened(made)).files).toEqual(WORK);
});

withZipTool.each([
  'zip -qr a.zip lab6; mv a.zip out',
  'zip -qr -fz a.zip lab6; mv a.zip out',
  'zip -qr - lab6 | cat > out',
  'zip -qr a.zip lab6; (cat a.zip; echo) > out',
  'zip -qr a.zip lab6; (cat a.zip; head -c 200000 /dev/zero) > out',
  'zip -qr a.zip lab6; (printf "MZ%0999d" 0; cat a.zip) > out',
  'zip -qr a.zip lab6; (printf "MZ%0999d" 0; cat a.zip) > b.zip; zip -qA b.zip; mv b.zip out',
  'ln -s game.cpp lab6/copy.cpp; zip -qry a.zip lab6; mv a.zip out',
])('%s', async (command) => {
  expect((await opened(madeBy(command))).files).toEqual(WORK);
});

test('Deflate64 is read', async () => {
  // Without a match of the greatest length, a Deflate stream is a Deflate64 stream too.
  const bytes = zipOf({ 'game.cpp': WORK['game.cpp'] });
  bytes.writeUInt16LE(9, 8);
  bytes.writeUInt16LE(9, bytes.lastIndexOf('PK\x01\x02') + 10);
  expect((await opened(zip(bytes))).files).toEqual({ 'game.cpp': WORK['game.cpp'] });
});

testWithPython().each(['LZMA', 'bzip2'])('%s is named, and matters only for a file that is needed', async (method) => {
  const packed = (path) => `z.writestr('${path}', 'text', ZIP_${method.toUpperCase()})`;
  await expect(opened(byPython([packed('game.cpp')]))).rejects.toThrow(`game.cpp in out is compressed with ${method}`);
  const { files, notes } = await opened(byPython([packed('notes.txt'), "z.writestr('game.cpp', 'code')"]));
  expect([files, notes]).toEqual([{ 'game.cpp': 'code' }, expect.stringMatching(`Left out notes.txt.*${method}`)]);
});

withZipTool('a password is named, and matters only for a file that is needed', async () => {
  await expect(opened(madeBy('zip -qr -P x a.zip lab6; mv a.zip out'))).rejects.toThrow('needs a password');
  const command = 'zip -qr a.zip lab6; echo > lab6/r.pdf; zip -q -P x a.zip lab6/r.pdf; mv a.zip out';
  expect((await opened(madeBy(command))).files).toEqual(WORK);
});

testWithPython().each([
  ["b'old.h'", 'é.h'],
  ["b'renamed since'", 'old.h'],
])('a Unicode path field made for %s gives %s', async (original, expected) => {
  const path = byPython([
    `field = struct.pack('<BI', 1, zlib.crc32(${original})) + b'\\xc3\\xa9.h'`,
    "info = ZipInfo('old.h'); info.extra = struct.pack('<HH', 0x7075, len(field)) + field",
    "z.writestr(info, ''); z.writestr('a.cpp', '')",
  ]);
  expect(Object.keys((await opened(path)).files)).toEqual(['a.cpp', expected]);
});

test('a changed byte is named as damage, in a source or a file that one names', async () => {
  const flipped = (files) => zip(replaced(zipOf(files), 'sound', 'found'));
  await expect(opened(flipped({ 'game.cpp': stored('sound') }))).rejects.toThrow('damaged zip: game.cpp fails its CRC');
  const data = { 'map.txt': stored('sound') };
  await expect(opened(flipped({ 'a.cpp': 'open("map.txt")', ...data }))).rejects.toThrow('map.txt fails its CRC');
  expect((await opened(flipped({ ...WORK, ...data }))).notes).toMatch(/Left out map.txt.*fails its CRC/);
  const deflated = zipOf(WORK);
  deflated[deflated.indexOf('PK\x01\x02') + 16] ^= 1;
  await expect(opened(zip(deflated))).rejects.toThrow('game.cpp fails its CRC');
});

test('a zip that is cut off is not taken for the zip inside it', async () => {
  const whole = zipOf({ 'ada.zip': stored(zipOf(WORK)), 'ben.zip': stored(randomBytes(2000)) });
  await expect(listZip('all.zip', inMemory(whole.subarray(0, -1000)))).rejects.toThrow('damaged zip');
});

test('the encoding of names can be stated', async () => {
  const bytes = replaced(zipOf({ 'XXX.cpp': '', 'é.h': '' }), 'XXX', '\xc8\xe2\xe0');
  const paths = (await listZip('a', inMemory(bytes), 'windows-1251')).map(({ path }) => path);
  expect(paths).toEqual(['Ива.cpp', 'é.h']);
});

test.each([
  ['NFC', 'NFD'],
  ['NFD', 'NFD'],
  ['NFD', 'NFC'],
])('an include typed in %s finds a name stored in %s', async (typed, kept) => {
  const source = `#include "${'données.h'.normalize(typed)}"\n`;
  const files = { 'a.cpp': source, ['données.h'.normalize(kept)]: '' };
  for (const path of [zip(zipOf(files)), folderWith(files), `${folderWith(files)}/a.cpp`]) {
    expect((await opened(path)).files).toEqual({ 'a.cpp': source, ['données.h'.normalize(typed)]: '' });
  }
});

test('archives that may each be a version keep their folders', async () => {
  const other = { ...WORK, 'game.cpp': 'void NewGame() { other(); }' };
  const two = folderWith({ 'v1.zip': zipOf(WORK), 'v2.zip': zipOf(other) });
  expect((await opened(two)).files).toEqual({ ...within('v1.zip', WORK), ...within('v2.zip', other) });
  const beside = { ...WORK, 'old.zip': zipOf(other) };
  for (const path of [folderWith(beside), zip(zipOf(beside))]) {
    expect((await opened(path)).files).toEqual({ ...WORK, ...within('old.zip', other) });
  }
});

test('a file sent after the archive makes a whole second version', async () => {
  const first = { ...WORK, 'lab6.cpp': 'void start() {}', 'dropped.cpp': '' };
  const withLoose = async (loose) => (await opened(folderWith({ 'a.zip': zipOf(first), ...loose }))).files;
  const source = { 'game.cpp': `${WORK['game.cpp']}int mended;` };
  const called = { 'lab6.h': first['lab6.h'], 'lab6.cpp': first['lab6.cpp'] };
  expect(await withLoose(source)).toEqual({ ...within('a.zip', first), ...called, ...source });
  const header = { 'lab6.h': 'int mended;' };
  expect(await withLoose(header)).toEqual({ ...within('a.zip', first), ...first, ...header });
});

test('a copy that differs in its line endings or its notes is no other version', async () => {
  const copy = { 'lab6/game.cpp': WORK['game.cpp'].replaceAll('\n', '\r\n'), 'lab6/notes.txt': 'a' };
  const { files } = await opened(folderWith({ ...WORK, 'notes.txt': 'b', 'copy.zip': zipOf(copy) }));
  expect(Object.keys(files)).toEqual(['copy.zip', 'game.cpp', 'lab6.h', 'notes.txt']);
});

test('two different notes do not keep a zip from being opened', async () => {
  const { files } = await opened(folderWith({ 'notes.txt': 'b', 'a.zip': zipOf({ ...WORK, 'notes.txt': 'a' }) }));
  expect(files).toMatchObject(within('a.zip', WORK));
});

test('a broken archive beside the sources is named in a note', async () => {
  const { notes } = await opened(folderWith({ ...WORK, 'old.zip': zipOf(WORK).subarray(0, 60) }));
  expect(notes).toMatch(/not old.zip: old.zip is a damaged zip/);
});

test('archives nest only so deep', async () => {
  const nested = (depth) => (depth === 1 ? zipOf(WORK) : zipOf({ 'inner.zip': nested(depth - 1) }));
  expect((await opened(zip(nested(4)))).files).toEqual(WORK);
  await expect(opened(zip(nested(5)))).rejects.toThrow('inside too many others');
});

test.each([
  ['zip', 'EIO', () => zipOf(WORK)],
  ['gzip', 'EIO', () => readFileSync(madeBy('tar czf out lab6'))],
  ['tar', 'ENOMEM', () => readFileSync(madeBy('tar cf out lab6'))],
])("a failed read at any point of a %s is the machine's fault", async (packing, code, make) => {
  const good = inMemory(make());
  const attempt = (failsFrom) => {
    const failure = Object.assign(new Error(code), { code, syscall: 'read' });
    const at = (...range) => (failsFrom-- > 0 ? good.at(...range) : Promise.reject(failure));
    const allowance = createAllowance('a', SMALL);
    const archive = { path: 'a', packing, bytes: { size: good.size, at } };
    return withContents(archive, allowance, ({ entries }) => readEntries('a', entries, allowance, [])).catch((e) => e);
  };
  let reads = 0;
  for (let result = await attempt(0); result instanceof Error; result = await attempt(++reads)) {
    expect(result).not.toBeInstanceOf(SubmissionError);
  }
  expect(reads).toBeGreaterThan(1);
  expect(await attempt(reads)).toHaveLength(2);
});

test.each([
  ['logs/*.txt', 81, 'limit of 80 files'],
  ['.git/*', 801, 'limit of 800 files'],
])('an index that goes on and on with %s is refused', async (pattern, length, cause) => {
  const files = Object.fromEntries(Array.from({ length }, (_, n) => [pattern.replace('*', n), '']));
  await expect(opened(zip(zipOf({ ...WORK, ...files })), SMALL)).rejects.toThrow(cause);
});

test("an entry in a tool's folder can still be read from a class zip", async () => {
  const bytes = zipOf(within('.cache/ada', WORK));
  expect(String(await (await listZip('all', inMemory(bytes)))[1].read())).toBe(WORK['lab6.h']);
});
