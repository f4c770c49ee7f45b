import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MOST_PAIRS, rankPairs } from '../../src/app/classroom/similarity/rank.ts';
import { packagePath } from '../../src/host/package.ts';
import { example, filesOf } from '../support/index.ts';
import { APART, compared, copyOf, programWith } from './support.ts';

const { vectors, malloc } = APART;
const PROVIDED = filesOf(packagePath('cases', 'pacman', 'provided'));
const copies = (files, many) =>
  Object.fromEntries(Array.from({ length: many }, (_, index) => [`copy${index}`, copyOf(files, index)]));

test.each(Object.keys(APART))(
  'a renamed, reordered and split copy of %s is far above every other pair',
  async (name) => {
    const [first, ...rest] = (await compared({ ...APART, zed: copyOf(APART[name]) })).rows();
    expect(first).toMatchObject({ student_a: name, student_b: 'zed', similarity: '1' });
    expect(rest).toHaveLength(14);
    expect(Math.max(...rest.map(({ similarity }) => similarity))).toBeLessThan(0.25);
  },
);

test.each([2, 3, 4])('a class of %i copies is not taken for common code', async (size) => {
  const { pairs } = await compared(copies(vectors, size));
  expect(pairs().map(({ similarity }) => similarity)).toEqual(Array((size * (size - 1)) / 2).fill(1));
});

test('a ring of half the class ranks first, and one of more is named', async () => {
  const { vectors: _, ...others } = APART;
  const half = await compared({ ...others, example: filesOf(example('pacman', 'correct')), ...copies(vectors, 5) });
  expect(half.rows().filter(({ similarity }) => similarity === '1')).toHaveLength(10);
  expect(half.said).not.toContain('most of a class');
  half.handIn('vectors', vectors);
  await half.run();
  expect(half.pair('copy0', 'vectors').similarity).toBe(0);
  expect(half.said).toContain('cannot be detected: copy0, copy1, copy2, copy3, copy4 and 1 more.');
});

test('the template counts for nothing, also when it is renamed or pasted into the work', async () => {
  const pasted = (files) => ({ ...files, 'game.cpp': files['game.cpp'] + PROVIDED['io.cpp'] });
  const results = await compared({ a: PROVIDED, b: copyOf(PROVIDED), c: pasted(vectors), d: pasted(malloc) });
  expect(results.pair('a', 'b').similarity).toBe(0);
  expect(results.pair('c', 'd').similarity).toBe((await compared({ vectors, malloc })).pairs()[0].similarity);
});

test("so does a plain program's, in a folder of provided", async () => {
  const starter = { 'main.cpp': vectors['game.cpp'] };
  const assignment = programWith('', { 'provided/start/main.cpp': starter['main.cpp'] });
  expect((await compared({ a: starter, b: starter }, { assignment })).pairs()[0].similarity).toBe(0);
});

test('nearly empty work ranks low, however equal', async () => {
  const stub = { ...PROVIDED, 'game.cpp': 'Game* NewGame(int rows, int columns) { return new Game(); }' };
  const { similarity } = (await compared({ a: stub, b: stub })).pairs()[0];
  expect(similarity).toBeGreaterThan(0);
  expect(similarity).toBeLessThan(0.3);
});

test('a copy shows beside another version, and a shared library is no copy', async () => {
  const library = APART['linked-list']['game.cpp'];
  const libraries = { 'third_party/list.cpp': library, 'list.h': `// SPDX-License-Identifier: MIT\n${library}` };
  const results = await compared({
    a: { ...vectors, ...libraries },
    b: { ...malloc, ...libraries },
    c: { ...copyOf(vectors), 'old/game.cpp': APART['pasted-branches']['game.cpp'] },
  });
  expect(results.pair('a', 'b').similarity).toBeLessThan(0.1);
  expect(results.pair('a', 'c').similarity).toBeGreaterThan(0.7);
});

test('a licence on the work itself hides nothing', async () => {
  const licensed = { ...vectors, 'game.cpp': `// SPDX-License-Identifier: MIT\n${vectors['game.cpp']}` };
  expect((await compared({ licensed, vectors })).pairs()[0].similarity).toBe(1);
});

test.each([
  ['a brace missing', (text) => text.replace(/^\}\n/m, '')],
  ['a brace too many', (text) => text.replace(/^ +return/m, '} return')],
  ['comments that never close', (text) => `${text}${'/* '.repeat(30_000)}`],
  ['very deep nesting', (text) => `${text}int deep = ${'('.repeat(50_000)}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a copy with %s is still found', async (_, spoil) => {
  const spoilt = { ...vectors, 'game.cpp': spoil(vectors['game.cpp']) };
  expect((await compared({ spoilt, vectors })).pairs()[0].similarity).toBeGreaterThan(0.85);
});

test.each([
  ['game.py', example('pacman', 'protocol', 'game.py'), /^(?=def |class )/m, '# 注释\n', ''],
  ['game.js', example('tictactoe', 'game.js'), /^(?=function |class )/m, '// 注释\n', ''],
  ['Game.java', example('tictactoe', 'game.js'), /^(?=function |class )/m, '// 注释\n', 'run: java Game.java'],
])('a renamed and reordered copy of %s is found', async (name, path, cut, comment, settings) => {
  const text = readFileSync(path, 'utf8');
  const copy = text
    .replace(/\b(self|this\.\w+|board|row|cell)\b/g, '$1_mine')
    .split(cut)
    .reverse()
    .join(comment);
  const works = { a: { [name]: text }, b: { [name]: copy }, c: { [name]: vectors['game.cpp'] } };
  const results = await compared(works, { assignment: programWith(settings) });
  expect(results.pair('a', 'b').similarity).toBeGreaterThan(0.9);
  expect(results.pair('a', 'c').similarity).toBeLessThan(0.1);
});

test("a large class is capped, and a large ring does not crowd out anyone's closest pair", async () => {
  const from = (first, length) => Array.from({ length }, (_, index) => first + index);
  const ring = from(0, 110).map(() => from(0, 400));
  const halfAlike = [from(1000, 100), from(1050, 100)];
  const apart = from(2, 110).map((index) => from(index * 1000, 100));
  const entrants = [...apart, ...halfAlike, ...ring].map((hashes) => ({ hashes: Uint32Array.from(hashes) }));
  const { pairs, pairCount } = await rankPairs(entrants, new Uint32Array());
  expect(pairCount).toBe((222 * 221) / 2);
  expect(pairs.length).toBeLessThanOrEqual(MOST_PAIRS + 222);
  expect(pairs[MOST_PAIRS - 1].similarity).toBe(1);
  expect(pairs.filter(({ similarity }) => similarity === 0.5)).toHaveLength(1);
});
