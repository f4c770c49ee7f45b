import { existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { beforeEach, expect, test, vi } from 'vitest';
import { entryPath, readEntry, writeEntry } from '../../src/host/cache-entry.ts';
import { keptInPlace } from '../../src/host/cache-in-place.ts';
import { cacheLimit, MEGABYTE } from '../../src/host/cache-limit.ts';
import { draftOf, heldCopyOf } from '../../src/host/cache-names.ts';
import { pruneCache } from '../../src/host/cache-prune.ts';
import { hashOf } from '../../src/host/hash.ts';
import { folderWith } from '../support/index.ts';

const CACHE = folderWith();
process.env.GRADE_CACHE = CACHE;

const FIFTH = Buffer.alloc(MEGABYTE / 5);
const named = (word, ending = '') => `${hashOf(word)}-${word}${ending}`;
const isKept = (word) => existsSync(entryPath(named(word)));

function age(path, hours) {
  const then = new Date(Date.now() - hours * 3_600_000);
  utimesSync(path, then, then);
}

function writeAged(word, hours) {
  writeEntry(named(word), FIFTH);
  age(entryPath(named(word)), hours);
}

beforeEach(() => {
  process.env.GRADE_CACHE_MB = '1';
  for (const name of readdirSync(CACHE)) rmSync(join(CACHE, name), { recursive: true });
  pruneCache();
});

test('the entry that was used longest ago goes, though another was written before it', () => {
  for (const [index, word] of ['a', 'b', 'c', 'd'].entries()) writeAged(word, 10 - index);
  expect(readEntry(named('a'))).toHaveLength(FIFTH.length);
  writeEntry(named('e'), FIFTH);
  expect(['a', 'b', 'c', 'd', 'e'].filter(isKept)).toEqual(['a', 'c', 'd', 'e']);
});

test('a run that writes without end stays within the limit', () => {
  for (let index = 0; index < 40; index++) {
    writeEntry(named(`n${index}`), FIFTH.subarray(0, 5000 * index));
    const bytes = readdirSync(CACHE).reduce((total, name) => total + statSync(join(CACHE, name)).size, 0);
    expect(bytes).toBeLessThanOrEqual(MEGABYTE);
  }
  expect(isKept('n39')).toBe(true);
});

test('a warm read writes nothing', () => {
  writeAged('a', 0.05);
  const before = statSync(entryPath(named('a'))).mtimeMs;
  expect(readEntry(named('a'))).toBeDefined();
  expect(statSync(entryPath(named('a'))).mtimeMs).toBe(before);
});

test('an entry that cannot fit pushes out no other', () => {
  writeAged('a', 1);
  writeEntry(named('huge'), Buffer.alloc(2 * MEGABYTE));
  expect(['a', 'huge'].filter(isKept)).toEqual(['a']);
});

test("the user's own files are neither counted nor removed", () => {
  const files = ['thesis.pdf', '2-notes.txt', '2-code-review.md', draftOf('2-backup'), named('lacks-the-prefix')];
  files.push('2-2026010112000000-scan.pdf', '2-code-lab-v1.0.0-2-final.zip');
  for (const name of files) {
    writeFileSync(join(CACHE, name), FIFTH);
    age(join(CACHE, name), 1000);
  }
  mkdirSync(entryPath(named('folder')));
  symlinkSync(join(CACHE, 'thesis.pdf'), entryPath(named('link')));
  const own = readdirSync(CACHE);
  writeAged('a', 1);
  process.env.GRADE_CACHE_MB = '0';
  expect(pruneCache()).toBe(0);
  expect(readdirSync(CACHE)).toEqual(own);
});

test('what a killed run left goes, and what a living one uses stays', () => {
  const { pid: dead } = execaSync('true');
  const held = entryPath(heldCopyOf(named('tool')));
  const [stale, fresh] = [draftOf(entryPath(named('a'))), draftOf(entryPath(named('a')))];
  const paths = [stale, held.replace(`by-${process.pid}`, `by-${dead}`), held, fresh];
  for (const path of paths) writeFileSync(path, 'x');
  for (const path of paths.slice(0, -1)) age(path, 2);
  process.env.GRADE_CACHE_MB = '0';
  pruneCache();
  expect(paths.filter(existsSync)).toEqual([held, fresh]);
});

test('a file that is read in place is kept by the use of its seal, and goes with it', async () => {
  const [seal, large] = [named('header', '.seal'), named('header', '.gch')];
  const make = vi.fn(async () => FIFTH);
  writeFileSync(entryPath(large), FIFTH, { mode: 0o644 });
  age(entryPath(large), 20);
  await keptInPlace(seal, { [large]: make });
  age(entryPath(seal), 20);
  const kept = await keptInPlace(seal, { [large]: make });
  for (const word of ['a', 'b', 'c', 'd', 'e']) writeAged(word, 5);
  expect([kept.isUntouched(), isKept('e'), make.mock.calls.length]).toEqual([true, true, 1]);
  age(entryPath(seal), 20);
  writeAged('f', 1);
  expect([kept.isSound(), existsSync(entryPath(seal))]).toEqual([false, false]);
});

test('what is too large to keep in place is made once, and again when the limit is raised', async () => {
  const make = vi.fn(async () => Buffer.alloc(MEGABYTE / 2));
  const recipe = { [named('big', '.gch')]: make };
  const inNewRun = async () => {
    vi.resetModules();
    return (await import('../../src/host/cache-in-place.ts')).keptInPlace(named('big', '.seal'), recipe);
  };
  expect([await inNewRun(), await inNewRun(), make.mock.calls.length]).toEqual([undefined, undefined, 1]);
  process.env.GRADE_CACHE_MB = '8';
  expect((await inNewRun()).isSound()).toBe(true);
});

test.each(['lots', '-1', '1.5', '2GB', '1e3'])('a limit of "%s" is explained, and the default holds', (value) => {
  process.env.GRADE_CACHE_MB = value;
  expect(cacheLimit()).toEqual({ bytes: 256 * MEGABYTE, problem: expect.stringContaining(`is "${value}", but must`) });
});
