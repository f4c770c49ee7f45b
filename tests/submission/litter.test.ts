import { randomBytes } from 'node:crypto';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { SubmissionError } from '../../src/api/errors.ts';
import { createAllowance } from '../../src/host/submission/allowance.ts';
import { inMemory } from '../../src/host/submission/bytes.ts';
import { readEntries } from '../../src/host/submission/entries.ts';
import { listZip } from '../../src/host/submission/zip.ts';
import { fileWith, folderWith, testOnLinux, zipOf } from '../support/index.ts';
import { madeBy, opened, SMALL, WORK, within, zeros } from './support.ts';

const many = (pattern) => Object.fromEntries(Array.from({ length: 30 }, (_, n) => [pattern.replace('*', n), 'x']));

describe.each([
  ['a folder', (files) => folderWith(files)],
  ['a zip', (files) => fileWith('lab6.zip', zipOf(files))],
  ['a tarball', (files) => madeBy('tar czf out -C lab6 .', files)],
])('%s', (_, handIn) => {
  const open = (files) => opened(handIn(files), SMALL);

  test('what tools leave behind is skipped before the limits count', async () => {
    const { files, notes } = await open({
      ...WORK,
      ...many('.git/objects/*'),
      ...many('cmake-build-debug/_deps/*.cpp'),
      ...many('x64/Debug/*.obj'),
      '.vs/lab6/ipch/GAME.ipch': zeros(2),
      'x64/Debug/lab6.pdb': zeros(2),
      '.history/game_2024.cpp': 'old',
      '.vscode/tasks.json': '{}',
      'out/CMakeCache.txt': '',
      'out/Makefile': 'generated',
      'DerivedData/lab6/DerivedSources/lab6_vers.c': '',
      'lab6.xcodeproj/xcuserdata/state': '',
    });
    expect(files).toEqual(WORK);
    expect(notes).toMatch(/^Ignored \d+ hidden, system or build files/);
  });

  test('a large file that is not needed is left out with a note', async () => {
    const { files, notes } = await open({ ...WORK, 'demo.mp4': zeros(2), core: zeros(2), 'map.txt': '#' });
    expect(files).toEqual({ ...WORK, 'map.txt': '#' });
    expect(notes).toMatch(/Left out demo.mp4.*Left out core.*limit of 1 MB/s);
  });

  test("a crowded build folder does not push out the program's data", async () => {
    const { files } = await open({ ...WORK, ...many('build/*.d'), 'maps/level1.txt': '#####' });
    expect(files).toMatchObject({ ...WORK, 'maps/level1.txt': '#####' });
  });

  test.each([
    ['a source', { 'big.h': zeros(2) }, 'limit of 1 MB'],
    ['a file that a source names', { 'a.cpp': 'open("maps/big.dat")', 'maps/big.dat': zeros(2) }, 'limit of 1 MB'],
    ['a number of sources', many('*.cpp'), 'limit of 20 files'],
  ])('%s past the limit is refused', async (_, extra, cause) => {
    await expect(open({ ...WORK, ...extra })).rejects.toThrow(cause);
  });

  test.each(['Debug', 'build', 'x64/Release', '.lab6', '.vscode', 'cmake-build-debug', '.me/.lab6'])(
    'the only sources are graded, though they are in %s',
    async (folder) => {
      const { files } = await open({
        ...within(folder, { ...WORK, '.git/a.c': '', '.old/game.cpp': '' }),
        'r.txt': '',
      });
      expect(files).toEqual({ ...within(folder, WORK), 'r.txt': '' });
    },
  );

  test('sources and a Makefile in folders with such names stay beside the others', async () => {
    const all = { ...WORK, 'debug/log.h': '', 'build/Makefile': '', 'bin/main.cpp': '' };
    expect((await open(all)).files).toEqual(all);
  });

  testOnLinux().each(['lab6', 'game.o', 'build/lab6', 'cmake-build-debug/lab6', '.lab6/lab6'])(
    'an executable alone is found at %s',
    async (path) => {
      const [program, probe] = [readFileSync('/bin/true'), readFileSync('/bin/false')];
      const { bytes } = await opened(handIn({ [path]: program, 'CMakeFiles/a.out': probe, '.gitignore': '' }));
      expect(bytes.equals(program)).toBe(true);
    },
  );

  test('when nothing is left, the error says what was skipped', async () => {
    await expect(open({ 'demo.mp4': zeros(2) })).rejects.toThrow(/no file that can be graded.*demo.mp4/);
  });

  test('an inner archive that its litter takes past the limit is still opened', async () => {
    const litter = { ...WORK, '.git/pack': randomBytes(1.5e6) };
    for (const inner of [zipOf(litter), readFileSync(madeBy('tar czf out lab6', litter))]) {
      expect((await open({ inner })).files).toEqual(WORK);
    }
  });
});

test('a zip that its litter takes past the limit is opened, alone or in a class zip', async () => {
  const own = zipOf({ ...WORK, '.git/pack': randomBytes(1.5e6) });
  expect((await opened(fileWith('ada.zip', own), SMALL)).files).toEqual(WORK);
  const entries = await listZip('all', inMemory(zipOf({ 'ada.zip': own })));
  const files = await readEntries('ada', entries, createAllowance('ada', SMALL), []);
  expect(files.map(({ path }) => path)).toEqual(['ada.zip/game.cpp', 'ada.zip/lab6.h']);
});

testOnLinux()("a file that we may not read is not the student's fault", async () => {
  const folder = folderWith(WORK);
  chmodSync(join(folder, 'lab6.h'), 0);
  const isRoot = process.geteuid() === 0;
  // Root may read anything. The file is reached from within, since the folders above it are closed to others.
  const before = process.cwd();
  chmodSync(folder, 0o755);
  process.chdir(folder);
  if (isRoot) process.seteuid(65534);
  const error = await opened('.').catch((error) => error);
  if (isRoot) process.seteuid(0);
  process.chdir(before);
  expect(error).not.toBeInstanceOf(SubmissionError);
  expect(error.message).toMatch(/EACCES.*lab6.h/);
});
