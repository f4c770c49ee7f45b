import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { comparePair, readPairs } from '../../src/app/classroom/similarity/pairs.ts';
import { packagePath } from '../../src/host/package.ts';
import { RELEASED } from '../released/fixture.ts';
import { under } from '../support/class.ts';
import { filesOf, folderWith, testOnLinux, zipOf } from '../support/index.ts';
import { APART, compared, copyOf, PACMAN } from './support.ts';

const { vectors, malloc } = APART;
const home = ({ folder }) => join(folder, 'records', 'similarity');
const stamps = (results) =>
  [join(results.folder, 'similarity.csv'), ...readdirSync(home(results)).map((name) => join(home(results), name))].map(
    (path) => `${statSync(path).ino} ${statSync(path).mtimeMs}`,
  );

test('one student gives the heading alone, and a folder with no comparison gives no pairs', async () => {
  expect((await compared({ vectors })).csv()).toMatch(/^student_a,student_b,similarity,[\w,]+\n$/);
  expect(readPairs(folderWith())).toEqual([]);
});

test('a name that is a formula stays text', async () => {
  expect((await compared({ '=1+1': vectors, 李: malloc })).rows()[0]).toMatchObject({
    student_a: "'=1+1",
    student_b: '李',
  });
});

testOnLinux()('staff are told what was left out', async () => {
  const { said, pairs } = await compared({
    built: { lab6: readFileSync('/bin/true') },
    essay: { 'notes.txt': 'Sorry.' },
    huge: { ...vectors, 'table.h': '1,'.repeat(70_000) },
    vectors,
  });
  expect(said).toContain('Left out 1 executable, with no source: built.');
  expect(said).toContain('Left out 1 hand-in with no source that could be read: essay.');
  expect(said).toMatch(/over 128 KB a file.*: huge\./);
  expect(pairs()).toMatchObject([{ a: { name: 'huge' }, similarity: 1 }]);
});

test('a rerun writes nothing until some work changes, and a pair keeps its id', async () => {
  const results = await compared({ a: vectors, b: malloc }, { against: [folderWith(under('old/', vectors))] });
  const [before, said, { id }] = [stamps(results), results.said, results.pair('a', 'b')];
  await results.run();
  expect([stamps(results), results.said]).toEqual([before, said]);
  results.handIn('b', copyOf(vectors));
  await results.run();
  expect(results.pair('a', 'b')).toMatchObject({ id, similarity: 1 });
  expect(results.said).not.toContain('set-aside');
});

test('an edited table is set aside, once', async () => {
  const results = await compared({ vectors, malloc });
  const ours = results.csv();
  writeFileSync(join(results.folder, 'similarity.csv'), `${ours}seen by Kim\n`);
  expect((await results.run()).said).toContain('set-aside');
  expect(Object.values(filesOf(join(results.folder, 'set-aside')))).toEqual([`${ours}seen by Kim\n`]);
  expect(results.csv()).toBe(ours);
  expect((await results.run()).said).not.toContain('set-aside');
});

test('whatever is damaged is made again', async () => {
  const results = await compared({ vectors }, { against: [folderWith(under('old/', vectors))] });
  const view = () => comparePair(results.pairs()[0].id, results.store, PACMAN);
  const [before, said] = [await view(), results.said];
  for (const name of readdirSync(home(results))) {
    truncateSync(join(home(results), name), 40);
    await results.run();
    expect([await view(), results.said], name).toEqual([before, said]);
  }
});

test('work that was lost is compared again once it is back', async () => {
  const results = await compared({ vectors });
  results.handIn('malloc', malloc);
  rmSync(join(results.folder, 'records', 'handed-in'), { recursive: true });
  expect((await results.run()).pairs()).toEqual([]);
  for (const [name, files] of Object.entries({ vectors, malloc })) results.handIn(name, files);
  expect((await results.run()).pairs()).toHaveLength(1);
});

test('a failure is a line for staff', async () => {
  const results = await compared({ vectors, malloc });
  rmSync(join(results.folder, 'similarity.csv'));
  mkdirSync(join(results.folder, 'similarity.csv'));
  expect((await results.run()).said).toMatch(/similarity.csv was not brought up to date: cannot write/);
});

test('earlier work is named by where it came from, and is not compared with itself', async () => {
  const years = folderWith({
    '2024/lab.zip': zipOf({ 'ada_12_34_lab6.zip': zipOf(malloc), 'ben_13_35_lab6.zip': zipOf(malloc) }),
    ...under('2025/lab/ada/', vectors),
  });
  const against = [join(years, '2024', 'lab.zip'), join(years, '2025', 'lab'), join(years, '2025', 'lab/')];
  const results = await compared({ ada: copyOf(vectors) }, { against });
  expect(results.pairs().map(({ a, b }) => [a, b])).toEqual(
    ['2025/lab/ada', '2024/lab/ada', '2024/lab/ben'].map((name) => [{ name: 'ada', slug: 'ada' }, { name }]),
  );
  writeFileSync(join(years, '2025/lab/ada/game.cpp'), malloc['game.cpp']);
  expect((await results.run()).pairs()[0].similarity).toBeLessThan(0.3);
  rmSync(years, { recursive: true });
  expect((await results.view('ada', '2024/lab/ben')).files.b).toContainEqual({
    path: 'game.cpp',
    text: malloc['game.cpp'],
  });
  results.settings.against = undefined;
  await results.run();
  expect(readdirSync(home(results)).sort()).toEqual(['fingerprints', 'last-run', 'pairs']);
});

test.each([
  ['no zip', 'not one'],
  ['no source', zipOf({ 'ada/notes.txt': 'a', 'ben/notes.txt': 'b' })],
  ['results', zipOf({ 'ledger.json': '{}', 'records/ada.record.json': '{}', 'students/ada.html': '' })],
])('an --against zip with %s is named, and the class is still compared', async (_, bytes) => {
  const against = [join(folderWith({ 'old.zip': bytes }), 'old.zip')];
  const results = await compared({ vectors, malloc }, { against });
  expect(results.said).toMatch(/old.zip was not compared: .* add --forget/);
  expect(results.pairs()).toHaveLength(1);
});

test('results of format version 1 are said to have no source', async () => {
  const { said } = await compared({ vectors, malloc }, { against: [join(RELEASED, 'results')] });
  expect(said).toContain('these results kept no source');
});

test('the view sets a passage beside its copy, and marks no template', async () => {
  const given = readFileSync(packagePath('cases', 'pacman', 'provided', 'io.cpp'), 'utf8');
  const sum =
    'int sum(int* of, int n) {\n  int all = 0;\n  while (n--) all += of[n] * 3;\n  return all + of[0] / 2; }\n';
  const results = await compared({
    a: { 'io.cpp': given, 'game.cpp': `// 和\n${sum}` },
    b: { 'io.cpp': given, 'more.cpp': `\n\n\n\n${sum.replaceAll('all', 'total')}`.replaceAll('\n', '\r\n') },
  });
  expect((await results.view('a', 'b')).matches).toEqual([
    { a: { file: 'game.cpp', from: 2, to: 5 }, b: { file: 'more.cpp', from: 5, to: 8 } },
  ]);
  expect(await comparePair('../pairs', results.store, PACMAN)).toBeUndefined();
});

test('the view marks no code that most of the class has', async () => {
  const works = Object.entries(APART).map(([name, files]) => [
    name,
    { ...files, 'lecture.cpp': readFileSync(packagePath('examples', 'bank', 'bank.c')) },
  ]);
  const markedIn = async (size) => {
    const results = await compared(Object.fromEntries(works.slice(0, size)));
    return (await results.view(works[0][0], works[1][0])).matches.map(({ a }) => a.file);
  };
  expect(await markedIn(4)).toContain('lecture.cpp');
  expect(await markedIn(5)).not.toContain('lecture.cpp');
});
