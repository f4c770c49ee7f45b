import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drawRun } from '../../src/app/report/run-evidence.ts';
import { failureOf } from '../../src/games/program/compare/judge.ts';
import { DEFAULT_LIMITS } from '../../src/host/process/limits.ts';

const judged = (expected, output, comparing = {}, { code = 0, errors = '', ...setting } = {}) =>
  failureOf(
    { output: expected, exitStatus: 0 },
    { output, errors, ending: { kind: 'exit', code } },
    { compare: 'lines', ...comparing },
    DEFAULT_LIMITS.run,
    setting,
  );
const EXACT = { compare: 'exact' };

describe('what each comparison leaves free', () => {
  test.each([
    ['a b\nc\n', 'exact lines tokens'],
    ['a b\nc', 'lines tokens'],
    ['a b \t\nc\n', 'lines tokens'],
    ['a b\r\nc\r\n', 'lines tokens'],
    ['a b\nc\n\n\n', 'lines tokens'],
    ['a  b\nc\n', 'tokens'],
    [' a b\nc\n', 'tokens'],
    ['a b\n\nc\n', 'tokens'],
    ['a\nb c\n', 'tokens'],
    ['ab\nc\n', ''],
    ['A b\nc\n', ''],
    ['a\u00a0b\nc\n', ''],
    ['a b\nc\nd\n', ''],
    ['', ''],
  ])('%j passes under: %s', (output, modes) => {
    const passing = ['exact', 'lines', 'tokens'].filter((compare) => !judged('a b\nc\n', output, { compare }));
    expect(passing.join(' ')).toBe(modes);
  });

  test('each agrees with its plain definition on any two outputs', () => {
    const plainly = {
      exact: (text) => text,
      lines: (text) => text.replace(/[ \t\r]+(?=\n|$)/g, '').replace(/\n+$/, ''),
      tokens: (text) => text.trim().split(/\s+/).join(' '),
    };
    const output = fc.string({ unit: fc.constantFrom('a', '1', '-', '.', ' ', '\t', '\r', '\n'), maxLength: 5 });
    const pair = fc.tuple(output, output, output).map(([start, one, other]) => [start + one, start + other]);
    fc.assert(
      fc.property(pair, fc.constantFrom(...Object.keys(plainly)), ([expected, actual], compare) => {
        const failure = judged(expected, actual, { compare });
        expect(!failure).toBe(plainly[compare](expected) === plainly[compare](actual));
        if (failure) expect(drawRun(failure.evidence).join('\n')).toContain('^');
      }),
      { seed: 16, numRuns: 3000 },
    );
  });
});

test.each([
  ['Sum: 5\n', 'SUM: 5\n', { ignoreCase: true }, true],
  ['x=1.00,\n', 'x=1.01,\n', { tolerance: 0.01 }, true],
  ['x=1.00,\n', 'x=1.011,\n', { tolerance: 0.01 }, false],
  ['0.00\n', '-0.00\n', { tolerance: 0 }, true],
  ['2.5\n', '25e-1\n', { tolerance: 0 }, true],
  ['1000000\n', '1000001\n', { tolerance: { relative: 1e-6 } }, true],
  ['1000\n', '1001\n', { tolerance: { relative: 1e-6 } }, false],
  ['1.0\n', 'nan\n', { tolerance: 1e9 }, false],
  ['12:05\n', '12:5\n', { tolerance: 0.1 }, false],
  ['Number: 4\n', '4\n', { ignore: 'Number: ' }, true],
  ['Enter a number: 4\n', 'Enter it:\n4\n', { ignore: ['Enter.*?: ?'] }, true],
  ['Enter x: 4\n', 'Enter x:\n4\n', { ignore: ['Enter.*?: '] }, true],
  ['Again (y/n)? 4\n', '4\n', { ignore: ['Again (y/n)? '] }, true],
  ['Number: 4\n', 'Number: 5\n', { ignore: 'Number: ' }, false],
])('%j against %j with %j passes: %s', (expected, output, options, passes) => {
  expect(!judged(expected, output, options)).toBe(passes);
});

test('the exit status counts only where the course says so', () => {
  expect(judged('a\n', 'a\n', {}, { code: 3 })).toBeUndefined();
  expect(judged('a\n', 'a\n', { checkExitStatus: true }, { code: 3 }).message).toMatch(/status is 3; it should be 0/);
});

test("a pattern that never finishes is not the student's fault", () => {
  expect(judged('b\n', `${'a'.repeat(60)}\n`, { ignore: '(a+)+b' }).verdict).toBe('undetermined');
});

test.each([
  ['a b\n', 'a b', /^Only the final newline is missing/],
  ['a b', 'a b\n', /^Only the final newline differs/],
  ['a\nb\n', 'a\r\nb\r\n', /^Only the line ends/],
  ['a b\n', 'a b \n', /^Only the spacing differs, at the end/],
  ['a: b\n', 'a:b\n', /^Only the spacing differs \(/],
  ['Yes\n', 'yes\n', /^Only the letter case/],
  ['Yes no\n', 'yes  no\n', /^Only the spacing and the letter case/],
  ['ok\n', '\x1b[32mok\x1b[0m\n', /^Only invisible characters/],
  ['1\n2\n3\n', '1\n2\n', /stops early/],
  ['1\n2\n', '1\n2\n3\n', /goes on/],
  ['1\n2\n3\n', '1\n3\n', /One line is missing/],
  ['7\n', 'Enter a number: 7\n', /other text before it/],
  ['a\nb\nc\n', 'c\nb\na\n', /another order/],
  ['2.50\n', '2.5\n', /right value/],
  ['2.33\n', '2.333333\n', /with 2 decimals/],
  ['7\n', '17\n', /not the expected one/],
  ['7\n', '', /printed nothing/],
])('%j against %j is told as %s', (expected, output, told) => {
  expect(judged(expected, output, EXACT).message).toMatch(told);
});

test.each([
  ['1 2\n', '12\n'],
  ['12\n', '123\n'],
  ['apple\n', 'app\n'],
])('%j against %j is not called a slip of form or length', (expected, output) => {
  expect(judged(expected, output, EXACT).message).not.toMatch(/stops early|goes on|letter case/);
});

test('output on the wrong stream is named', () => {
  expect(judged('Error: empty\n', '', {}, { errors: 'Error: empty\n' }).message).toMatch(/standard error/);
});

describe('the picture', () => {
  const picture = (...words) => drawRun(judged(...words).evidence).join('\n');

  test('draws what cannot be seen, and marks it', () => {
    expect(picture('total\t5\n', 'total\u00a05 \x07\n', EXACT)).toBe(
      [
        'The first difference, in line 1 of your output:',
        '  expected  total→5↵',
        '                 ^',
        '  yours     total\\xa05·\\x07↵',
        '                 ^^^^',
        '  (→ is a tab, ↵ is a newline, · is a space)',
      ].join('\n'),
    );
  });

  test('keeps its marks under wide letters', () => {
    expect(picture('余额 5\n', '余额 6\n')).toContain(`余额·6↵\n${' '.repeat(2 + 10 + 5)}^`);
  });

  test('shows the dialogue up to the difference', () => {
    const exchanges = [{ output: 'N? ' }, { input: '3\n', output: '9\nN? ' }, { input: '4\n', output: '16\n' }];
    const drawn = picture('N? 9\nN? 16\n', 'N? 9\nN? 8\n', {}, { dialogue: { exchanges, exitStatus: 0 } });
    expect(drawn).toMatch(/Right so far:\n {2}N\? 3\n {2}9\n {2}N\? 4\n[\s\S]*expected {2}16↵[\s\S]*yours {5}8↵/);
  });

  test('stays small however long the output', () => {
    const long = 'word '.repeat(200_000);
    expect(picture(`${long}1${long}\n`.repeat(2), `${long}2${long}\n`.repeat(2)).length).toBeLessThan(1000);
  });
});
