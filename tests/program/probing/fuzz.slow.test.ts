import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { fileWith, folderWith, grade, testOnLinux, testWithPython } from '../../support/index.ts';
import { BANK, courseOf, MATRIX, MENU, submissionOf } from './courses.ts';

async function fuzz(submission, course, ...flags) {
  const words = ['fuzz', submission, '--assignment', course, '--games', '100', '--format', 'json', ...flags];
  const { stdout, stderr, exitCode } = await grade(words);
  if (!stdout) throw new Error(stderr);
  return { ...JSON.parse(stdout), exitCode, stdout };
}

const inputOf = ({ scenario }) => parse(scenario).input;
const c = (body) => `#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n${body}\nreturn 0;\n}\n`;

test('a boundary that no scenario has is found, shrunk, and saved as a scenario that the model passes', async () => {
  const course = await courseOf(BANK);
  const wrong = submissionOf(BANK, ['amount > balance', 'amount >= balance']);
  const report = await fuzz(wrong, course, '--save', join(course, 'found'));
  expect(report).toMatchObject({ exitCode: 1, formatVersion: 1, assignment: 'program', seed: 2 });
  expect(report.findings).toHaveLength(1);
  expect(inputOf(report.findings[0])).toMatch(/^deposit (\d+)\nwithdraw \1\nquit\n$/);
  expect((await grade([wrong, '--assignment', course])).exitCode).toBe(1);
  expect((await grade([submissionOf(BANK), '--assignment', course])).exitCode).toBe(0);
});

test('a difference beyond the scenarios is told as a doubt, and is saved unscored', async () => {
  const course = await courseOf(BANK);
  const careful = submissionOf(BANK, ['balance += amount;', 'if (amount < 1) continue;\nbalance += amount;']);
  const { exitCode, findings, doubtful } = await fuzz(careful, course, '--save', join(course, 'found'));
  expect({ exitCode, findings }).toEqual({ exitCode: 0, findings: [] });
  expect(doubtful[0].doubt).toMatch(/^no scenario has a number as low as (0|-\d+) in that place$/);
  expect(parse(readFileSync(doubtful[0].saved, 'utf8')).scored).toBe(false);
  expect((await grade([careful, '--assignment', course])).exitCode).toBe(0);
});

test("a matrix's sizes stay true, and the same seed gives the same report", async () => {
  const course = await courseOf(MATRIX);
  const wrong = submissionOf(MATRIX, [
    'int best = cells[row][0];',
    'int best = cells[row][0] > 0 ? cells[row][0] : 0;',
  ]);
  const report = await fuzz(wrong, course, '--seed', '7', '--games', '200');
  expect(inputOf(report.findings[0])).toMatch(/^1 2\n-\d -\d\n$/);
  expect((await fuzz(wrong, course, '--seed', '7', '--games', '200')).stdout).toBe(report.stdout);
});

testWithPython()("a menu's choices keep their answers, and a threshold of the model's is tried", async () => {
  const wrong = submissionOf(MENU, ['total >= 50', 'total > 50']);
  const { findings } = await fuzz(wrong, await courseOf(MENU));
  const [, first, second] = /^1\n\w+\n(\d+)\n1\n\w+\n(\d+)\n3\n0\n$/.exec(inputOf(findings[0]));
  expect(Number(first) + Number(second)).toBe(50);
});

testOnLinux().each([
  ['crashes', 'if (a == b) abort();', 'a + b'],
  ['faults', 'int sums[2] = {0, 0}; sums[a == b ? 2 : 0] = 1;', 'a + b + sums[1]'],
  ['hangs', 'for (volatile int same = a == b && a < 3; same;) {}', 'a + b'],
  ['gives up', 'if (a == b) return 3;', 'a + b'],
  ['leaves a variable unset', 'int extra; if (a != b) extra = 0;', 'a + b + extra % 7'],
  ['leaves new memory unset', 'int *extra = malloc(4); if (a != b) *extra = 0;', 'a + b + *extra % 7'],
  [
    'faults, with the sanitizers off',
    'int two[2] = {0, 0}; volatile int x = two[a == b ? 2 : 0];',
    'a + b',
    'sanitizers: false',
  ],
  ['draws lots', 'int lot = a == b ? getc(fopen("/dev/urandom", "r")) : 0;', 'a + b + lot'],
])('no program is accused where the model %s', async (_, trouble, sum, settings = '') => {
  const reading = 'int a, b; if (scanf("%d %d", &a, &b) != 2) return 1;';
  const source = c(`${reading}\n${trouble}\nprintf("%d\\n", ${sum});`);
  const course = await courseOf({ file: 'sum.c', source, inputs: ['1 4\n', '5 2\n'], settings });
  const other = fileWith('sum.c', c(`${reading}\nprintf("%d\\n", a == b && a < 3 && a > 0 ? -1 : a + b);`));
  const { findings, dropped } = await fuzz(other, course);
  expect(findings).toEqual([]);
  expect(dropped).toBeGreaterThan(0);
});

testOnLinux()('an input that the model does not read whole accuses nobody', async () => {
  // Each length counts two numbers, and the lists share a line: no form that is known here.
  const sums = (check) =>
    c(`int n, x, sum = 0;
for (int list = 0; list < 2; list++) {
  if (scanf("%d", &n) != 1) break;
  for (n *= 2; n-- > 0 && scanf("%d", &x) == 1;) sum += x;
}
${check}
printf("%d\\n", sum);`);
  const course = await courseOf({ file: 'a.c', source: sums(''), inputs: ['1 2 3 1 1 2\n', '2 1 3 2 1 1 3 3\n'] });
  const strict = fileWith('a.c', sums('if (n != -1 || scanf("%d", &x) == 1) puts("bad input");'));
  const { findings, dropped } = await fuzz(strict, course, '--games', '60');
  expect(findings).toEqual([]);
  expect(dropped).toBeGreaterThan(0);
});

test('a model that reads to the end of an input with no last line end still judges it', async () => {
  const copying = (test) => c(`for (int one; (one = getchar()) != EOF;) if (${test}) putchar(one);`);
  const course = await courseOf({ file: 'a.c', source: copying('1'), inputs: ['1 20', '3 9 14'] });
  expect((await fuzz(fileWith('a.c', copying("one != '8'")), course)).findings.map(inputOf)).toContainEqual(
    expect.stringContaining('8'),
  );
});

const LOT = 'getc(fopen("/dev/urandom", "r"))';

testOnLinux()(
  'a sum that was never set to 0 is a fault, though it passes the scenarios and ignored text varies',
  async () => {
    const summing = (start) =>
      c(`float x, sum${start};\nwhile (scanf("%f", &x) == 1) sum += x;\nprintf("%.1f\\ntook %d\\n", sum / 2, ${LOT});`);
    const inputs = ['1\n4\n', '5\n2\n7\n'];
    const course = await courseOf({ file: 'a.c', source: summing(' = 0'), inputs, settings: "ignore: ['took .*']" });
    const lucky = fileWith('a.c', summing(''));
    expect((await grade([lucky, '--assignment', course])).exitCode).toBe(0);
    const { exitCode, findings } = await fuzz(lucky, course);
    expect(exitCode).toBe(1);
    expect(findings.map(({ explanation }) => explanation)).toEqual([
      expect.stringMatching(/before giving it a value.*look at sum/),
    ]);
  },
);

testOnLinux()('chance within the tolerance is not taken for memory that was never set', async () => {
  const adding = (more) =>
    c(`int a, b; if (scanf("%d %d", &a, &b) != 2) return 1;\nprintf("%d.%d\\n", a + b, ${more});`);
  const inputs = ['1 4\n', '15 2\n'];
  const course = await courseOf({ file: 'a.c', source: adding('0'), inputs, settings: 'tolerance: 0.5' });
  expect(await fuzz(fileWith('a.c', adding(`${LOT} % 2`)), course)).toMatchObject({ exitCode: 0, findings: [] });
});

test('rounding is a doubt, and a program that hangs is a fault', async () => {
  const mean = (type, format, more = '') =>
    c(`${type} a, b; if (scanf("${format} ${format}", &a, &b) != 2) return 1;\n${more}printf("%.2f\\n", (a + b) / 2);`);
  const course = await courseOf({ file: 'a.c', source: mean('float', '%f'), inputs: ['1.10 4.50\n', '6.20 2.40\n'] });
  const precise = await fuzz(fileWith('a.c', mean('double', '%lf')), course);
  expect(precise.findings).toEqual([]);
  expect(precise.doubtful[0].doubt).toBe('the numbers differ only as rounding can');
  const stuck = await fuzz(
    fileWith('a.c', mean('float', '%f', 'for (volatile int same = a == b; same;) {}\n')),
    course,
  );
  expect(stuck.findings.map(({ check }) => check.verdict)).toEqual(['timeout']);
});

test('nothing of a hidden scenario is shown, and what is saved from one is hidden', async () => {
  const course = await courseOf({ ...BANK, hidden: ['deposit 7351\nwithdraw 7300\nquit\n'] });
  const wrong = submissionOf(BANK, ['amount > balance', 'amount > balance || (amount > 1000 && amount < 7300)']);
  const { stdout, findings } = await fuzz(wrong, course, '--save', folderWith());
  expect(findings[0]).toMatchObject({ scenario: null, check: { hidden: true } });
  expect(parse(readFileSync(findings[0].saved, 'utf8')).hidden).toBe(true);
  const { all } = await grade(['fuzz', wrong, '--assignment', course, '--games', '100']);
  expect(all).toContain('hidden scenario');
  expect(all + stdout).not.toMatch(/deposit|withdraw|Balance/);
});

test('without a model it says why it cannot run', async () => {
  const kit = folderWith({ 'assignment.yaml': 'game: program\n' });
  const { exitCode, stderr } = await grade(['fuzz', submissionOf(BANK), '--assignment', kit]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('A kit for students has none');
});
