// A class of plain programs, beside the shell loop that a course would otherwise mark them with.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { folderWith, GRADE, report, run } from './tools.ts';

const STUDENTS = 40;
const ROUNDS = 3;
const TESTS = [
  ['3\n4 9 2\n', 'min 2, max 9, mean 5.00\n'],
  ['1\n7\n', 'min 7, max 7, mean 7.00\n'],
  ['4\n-1 -8 -3 -2\n', 'min -8, max -1, mean -3.50\n'],
  ['8\n1 2 3 4 5 6 7 8\n', 'min 1, max 8, mean 4.50\n'],
];
const IN_C = `#include <stdio.h>
int main(void) {
  int values[8], count, i, least, most, sum = 0;
  scanf("%d", &count);
  for (i = 0; i < count; i++)
    scanf("%d", &values[i]);
  least = values[0];
  most = values[0];
  for (i = 0; i < count; i++) {
    if (values[i] < least)
      least = values[i];
    if (values[i] > most)
      most = values[i];
    sum += values[i];
  }
  printf("min %d, max %d, mean %.2f\\n", least, most, (double)sum / count);
  return 0;
}
`;
const IN_CPP = IN_C.replace('<stdio.h>', '<iostream>\n#include <cstdio>\n#include <vector>')
  .replace('int values[8], ', 'std::vector<int> values(8);\n  int ')
  .replace(/scanf\("%d", &(.*)\);/g, 'std::cin >> $1;');
const SLIPS = [
  ['most = values[0]', 'most = 0'],
  ['(double)sum / count', '(double)(sum / count)'],
  ['%.2f\\n', '%.2f'],
  ['i < count; i++) {', 'i <= count; i++) {'],
  ['values[i] < least', 'values[i] > least'],
  ['max %d', 'Max %d'],
  ['sum += values[i]', 'sum = values[i]'],
  ['return 0;', 'return 0'],
];
const slipOf = (index) => (index % 5 < 2 ? SLIPS[(2 * Math.floor(index / 5) + (index % 5)) % SLIPS.length] : undefined);

export function programs() {
  compare('C', 'stats.c', IN_C, 'gcc -Wall -Wextra -ansi -pedantic');
  compare('C++', 'stats.cpp', IN_CPP, 'g++ -Wall -Wextra');
}

function compare(language, name, source, compile) {
  const works = Array.from({ length: STUDENTS }, (_, index) => [
    `class/s${index}/${name}`,
    `/* ${index} */\n${source.replace(...(slipOf(index) ?? ['', '']))}`,
  ]);
  const pairs = TESTS.flatMap(([input, output], index) => [
    [`tests/${index}.in`, input],
    [`tests/${index}.out`, output],
  ]);
  const cwd = folderWith({ [name]: source, ...Object.fromEntries([...works, ...pairs]) });
  run([...GRADE, 'init', 'program', 'course', '--from', name, '--tests', 'tests', '--compare', 'exact'], { cwd });
  const loop = `for work in class/*/*; do ${compile} $work -lm 2>/dev/null || continue
    for input in tests/*.in; do ./a.out < $input | cmp -s - \${input%in}out; done; done`;
  const rounds = Array.from({ length: ROUNDS }, (_, round) => ({
    ours: timed(`"$@" class class --assignment ./course --out out${round}`, cwd),
    theirs: timed(loop, cwd),
  }));
  const rows = parse(readFileSync(join(cwd, 'out0', 'grades.csv')), { columns: true, bom: true });
  const misjudged = rows.filter(
    ({ student, score }) => (score === String(TESTS.length)) === Boolean(slipOf(Number(student.slice(1)))),
  );
  if (rows.length !== STUDENTS || misjudged.length > 0)
    throw new Error(`misjudged: ${misjudged.map((row) => row.student)}`);
  for (const clock of ['real', 'CPU']) {
    const [ours, theirs] = ['ours', 'theirs'].map((side) => Math.min(...rounds.map((round) => round[side][clock])));
    report(`${STUDENTS} ${language} programs, ${clock} time / a shell loop`, ours, theirs, 'at most 1.5x');
  }
}

function timed(command, cwd) {
  const script = `TIMEFORMAT='%R %U %S'; time { ${command}; } >/dev/null; true`;
  const { stderr } = run(['bash', '-c', script, 'bash', ...GRADE], { cwd });
  const [real, user, system] = stderr.trim().split('\n').at(-1).split(' ').map(Number);
  return { real, CPU: user + system };
}
