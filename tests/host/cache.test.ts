import {
  chmodSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { cachedBytes, cachedProduct } from '../../src/host/cache.ts';
import { entryPath } from '../../src/host/cache-entry.ts';
import { keptInPlace } from '../../src/host/cache-in-place.ts';
import { folderWith } from '../support/index.ts';

const CACHE = folderWith();
process.env.GRADE_CACHE = CACHE;

const CONTENT = 'what a tool made. '.repeat(20);
const replacedBy = (make) => (path) => {
  rmSync(path);
  make(path);
};
const DAMAGES = {
  emptied: (path) => truncateSync(path, 0),
  'cut off': (path) => truncateSync(path, statSync(path).size - 1),
  'changed in one byte, with its times kept': (path) => {
    const [{ atime, mtime }, bytes] = [statSync(path), readFileSync(path)];
    bytes[bytes.length >> 1] ^= 1;
    // A change within one tick of the clock has the same time.
    for (const before = statSync(path).ctimeMs; statSync(path).ctimeMs === before; ) writeFileSync(path, bytes);
    utimesSync(path, atime, mtime);
  },
  'replaced by a folder': replacedBy((path) => mkdirSync(join(path, 'inner'), { recursive: true })),
  'replaced by a pipe': replacedBy((path) => execaSync('mkfifo', [path])),
  'replaced by a link to itself': replacedBy((path) => symlinkSync(path, path)),
  'emptied and closed': (path) => {
    truncateSync(path, 0);
    chmodSync(path, 0);
  },
  'removed with its folder': () => rmSync(CACHE, { recursive: true }),
};

describe.each(Object.entries(DAMAGES))('a file that is %s', (name, damage) => {
  test('is made again, once', async () => {
    const make = vi.fn(async () => CONTENT);
    await cachedBytes(name, make);
    damage(entryPath(name));
    for (let use = 0; use < 2; use++) expect(String(await cachedBytes(name, make))).toBe(CONTENT);
    expect(make).toHaveBeenCalledTimes(2);
  });

  test('leaves a helper that is in use whole', async () => {
    const path = await cachedProduct(`${name}.o`, async (output) => writeFileSync(output, CONTENT));
    damage(entryPath(`${name}.o`));
    expect(readFileSync(path, 'utf8')).toBe(CONTENT);
  });

  test.each(['large', 'seal'])('is mended where it lies: the %s one', async (which) => {
    const names = { large: `${name} ${which}.gch`, seal: `${name} ${which}.seal` };
    const make = vi.fn(async () => Buffer.from(CONTENT));
    const keep = () => keptInPlace(names.seal, { [names.large]: make });
    const first = await keep();
    damage(entryPath(names[which]));
    if (which === 'large') expect([first.isUntouched(), first.isSound()]).toEqual([false, false]);
    for (let use = 0; use < 2; use++) expect((await keep()).isSound()).toBe(true);
    expect(readFileSync(entryPath(names.large), 'utf8')).toBe(CONTENT);
    expect(make).toHaveBeenCalledTimes(2);
  });
});

test("one entry's bytes do not pass for another's", async () => {
  await cachedBytes('first', async () => 'one');
  writeFileSync(entryPath('second'), readFileSync(entryPath('first')));
  expect(String(await cachedBytes('second', async () => 'two'))).toBe('two');
});
