import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { grade, testWithPython } from '../../support/index.ts';
import { BANK, courseOf, GRADES, MATRIX, MENU, submissionOf } from './courses.ts';

async function audit(course, ...flags) {
  const { stdout, stderr, exitCode } = await grade(['audit', '--assignment', course, '--format', 'json', ...flags]);
  if (!stdout) throw new Error(stderr);
  const report = JSON.parse(stdout);
  const standing = (kind) => report.survivors.filter((one) => one.standing === kind);
  return { ...report, exitCode, standing };
}

test('a missed edit is named by its line, and --save closes the gap', async () => {
  const course = await courseOf(BANK);
  const wrong = submissionOf(BANK, ['amount > balance', 'amount >= balance']);
  expect((await grade([wrong, '--assignment', course])).exitCode).toBe(0);
  const before = await audit(course, '--save', join(course, 'more'));
  expect(before.exitCode).toBe(1);
  expect(before.standing('gap')).toMatchObject([
    {
      file: 'bank.c',
      line: 14,
      was: 'if (amount > balance) puts("Refused");',
      now: 'if (amount >= balance) puts("Refused");',
    },
  ]);
  expect(before.standing('unreached').map(({ line }) => line)).toEqual([19]);
  expect((await grade([wrong, '--assignment', course])).exitCode).toBe(1);
  expect((await grade([submissionOf(BANK), '--assignment', course])).exitCode).toBe(0);
  expect(await audit(course)).toMatchObject({ exitCode: 0, mistakes: before.mistakes });
});

test('an edit that changes nothing is no gap', async () => {
  const { standing } = await audit(await courseOf(MATRIX));
  expect(standing('unproven').map(({ now }) => now)).toContain(
    'if (cells[row][column] >= best) best = cells[row][column];',
  );
});

test('a command that no scenario gives is named', async () => {
  const course = await courseOf({ ...BANK, inputs: ['deposit 5\nquit\n', 'deposit 9\ndeposit 7\nquit\n'] });
  const { exitCode, all } = await grade(['audit', course]);
  expect(exitCode).toBe(1);
  expect(all).toContain('No scenario gives "withdraw", which the model knows.');
  expect(all).toMatch(
    /if the assignment allows this input \(no scenario has the command "withdraw"\):\n {2}bank.c:1\d/,
  );
});

test("an edit that does not compile is left out, under the course's own strict build", async () => {
  const source = `#include <iostream>
#include <string>
std::string twice(const std::string &word) { return word.substr(0) + word.substr(0); }
int main() {
  std::string word;
  std::cin >> word;
  std::cout << (word.size() < 4 ? twice(word) : word) << '\\n';
}
`;
  const settings = 'build: g++ -Wall -Werror -o main *.cpp\nrun: ./main\n';
  const { standing } = await audit(
    await courseOf({ file: 'a.cpp', source, inputs: ['ab\n', 'abcdef\n', 'xyzzy\n'], settings }),
  );
  expect(standing('gap').map(({ now }) => /size\(\) (\S+ \d)/.exec(now)[1])).toEqual(['<= 4', '< 5', '< 3']);
});

test("in JavaScript, a threshold beyond the scenarios' numbers is a gap", async () => {
  const { standing } = await audit(await courseOf(GRADES));
  const inputFor = (now) => parse(standing('gap').find((one) => one.now === now).scenario).input;
  expect(inputFor("if (score > 90) return 'A';")).toBe('90\n');
  expect(inputFor("if (score > 60) return 'B';")).toBe('60\n');
});

testWithPython()("in Python, a total at the model's limit is a gap", async () => {
  const { standing } = await audit(await courseOf(MENU));
  expect(standing('gap').map(({ now }) => now)).toEqual(['if total > 50:', 'if total >= 51:', 'if total >= 49:']);
});

test('a hidden scenario counts, what is made from it is hidden, and an unused choice of a menu is named', async () => {
  const source = `#include <stdio.h>
int main(void) {
  int choice, age;
  while (printf("Choice: "), scanf("%d", &choice) == 1 && choice != 0) {
    if (choice == 1 && printf("Age: ") && scanf("%d", &age) == 1) printf("%d\\n", age < 18 ? age : age * 2);
    if (choice == 2) puts("Hello");
    if (choice == 3) puts("Help");
  }
}
`;
  const course = await courseOf({ file: 'a.c', source, inputs: ['1\n7\n2\n0\n'], hidden: ['2\n1\n40\n0\n'] });
  const { survivors, standing, untried } = await audit(course);
  expect(untried).toEqual(['3']);
  expect(survivors.filter(({ now }) => now.includes('age + 2'))).toEqual([]);
  expect(parse(standing('gap').find(({ now }) => now.includes('age <= 18')).scenario).hidden).toBe(true);
});
