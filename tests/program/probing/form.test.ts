import { expect, test } from 'vitest';
import { describeEdit, editsIn } from '../../../src/games/program/audit/edits.ts';
import { departureOf, formFrom } from '../../../src/games/program/fuzz/form.ts';
import { labelled } from '../../../src/games/program/fuzz/labels.ts';
import { scriptOf } from '../../../src/games/program/fuzz/sample.ts';
import { shrink } from '../../../src/games/program/fuzz/shrink.ts';
import { variationsOf } from '../../../src/games/program/fuzz/vary.ts';

function formOf(inputs, words = []) {
  const examples = inputs.map((input, index) => ({
    id: String(index),
    hidden: false,
    script: { args: [], files: {}, input },
    outcome: { output: '', exitStatus: 0 },
    dialogue: { exchanges: [{ output: '' }], exitStatus: 0 },
  }));
  return formFrom(labelled(examples, new Set(words)), { words: new Set(words), literals: [], numbers: [] });
}

const rowsOf = (input) =>
  input
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
const numbersOf = (input) => rowsOf(input).flat();

test.each([
  [
    'a count and its values',
    ['3 1.5 2.7 3\n', '4 6.8 2 1 0\n'],
    (input) => numbersOf(input)[0] === numbersOf(input).length - 1,
  ],
  [
    'a count and its lines',
    ['2\nada 70\nbob 85\n', '3\ncy 91\ndan 40\neve 66\n'],
    (input) => rowsOf(input)[0][0] === rowsOf(input).length - 1,
  ],
  [
    'a matrix',
    ['2 3\n1 2 3\n4 5 6\n', '3 2\n7 1\n4 9\n2 8\n'],
    (input, [[height, width], ...rows] = rowsOf(input)) =>
      rows.length === height && rows.every(({ length }) => length === width),
  ],
  [
    'a matrix in one line',
    ['2 2 1 2 3 4\n', '2 3 6 2 3 4 5 1\n'],
    (input, [a, b, ...cells] = numbersOf(input)) => a * b === cells.length,
  ],
  [
    'cases, each with a count',
    ['2\n3\n1 2 3\n2\n5 6\n', '1\n4\n9 8 7 1\n'],
    (input, [[cases], ...rows] = rowsOf(input)) =>
      rows.length === 2 * cases && rows.every((row, at) => at % 2 === 1 || row[0] === rows[at + 1].length),
  ],
  [
    'values up to a 0',
    ['3 -4 5 0\n', '7 1 0\n'],
    (input) => numbersOf(input).indexOf(0) === numbersOf(input).length - 1,
  ],
  [
    'commands up to quit',
    ['put 5\ntake 9\nquit\n', 'put 2\nput 7\nquit\n'],
    (input) => /^((put|take) \d\n)+quit\n$/.test(input),
  ],
  [
    'a date',
    ['31/12/1999\n', '01/02/2020\n', '15/06/2004\n'],
    (input, [day, month] = input.split('/').map(Number)) => new Date(2001, month - 1, day).getDate() === day,
  ],
  [
    "a graph's edges",
    ['4 3\n1 2\n2 3\n3 4\n1 4\n', '5 2\n1 2\n4 5\n1 5\n', '3 3\n1 2\n2 3\n1 3\n3 1\n'],
    (input, [[size, count], ...rows] = rowsOf(input)) =>
      rows.length === count + 1 &&
      rows.flat().every((end) => end <= size) &&
      rows.slice(0, -1).every(([a, b]) => a !== b),
  ],
])('%s: variations keep the form, and so does shrinking', async (_, inputs, isValid) => {
  const form = formOf(inputs, ['put', 'take', 'quit']);
  const within = variationsOf(form, 2, 150).filter((sample) => !departureOf(sample, form));
  const tried = [...within];
  const takeFirst = async (samples) => {
    tried.push(...samples);
    return { sample: samples[0] };
  };
  for (const sample of within.slice(-5)) await shrink({ sample }, form, takeFirst, 50);
  expect(within.length).toBeGreaterThan(100);
  expect(tried.length).toBeGreaterThan(within.length);
  expect(tried.map((sample) => scriptOf(sample).input).filter((input) => !isValid(input))).toEqual([]);
});

test('numbers move to their neighbours and to each other, and lines are dropped, repeated and swapped', () => {
  const form = formOf(['put 5\nput 20\ntake 9\n'], ['put', 'take']);
  expect(variationsOf(form, 2, 600).map((sample) => scriptOf(sample).input)).toEqual(
    expect.arrayContaining([
      'put 6\nput 20\ntake 9\n',
      'put 5\nput 20\ntake 20\n',
      'put 5\ntake 9\n',
      'put 5\nput 20\ntake 9\ntake 9\n',
      'put 5\ntake 9\nput 20\n',
    ]),
  );
});

const editedLines = (path, text) =>
  editsIn({ path, bytes: Buffer.from(text) }).flatMap((edit) => (edit.kind === 'trap' ? [] : describeEdit(edit).now));

test('edits leave strings, comments and patterns alone', () => {
  expect(editedLines('a.py', '"""a < 1"""\r\nx = "é < 2" if a < b else y  # c > 3\r\n')).toEqual([
    'x = "é < 2" if a <= b else y  # c > 3',
  ]);
  expect(editedLines('a.js', 'const x = /a+1/.test(`< 1`) && z; // 2 + 2\n')).toEqual([
    'const x = /a+1/.test(`< 1`) || z; // 2 + 2',
  ]);
});

test('a statement is left out whole, however it ends', () => {
  expect(editedLines('a.py', 'for x in y:\n    if x: break\n    f(x,\n      y)\n')).toEqual(['if x: pass', 'pass']);
  expect(editedLines('a.js', 'class A { m() { if (x) f(x)\n  else g()\n    .h()\n} }\n')).toEqual([
    'class A { m() { if (x) ;',
    'else ;',
  ]);
});
