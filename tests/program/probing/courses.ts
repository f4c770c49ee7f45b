// Small assignments of different shapes, each with a model and the inputs of its scenarios.
import { join } from 'node:path';
import { edited, folderWith, grade } from '../../support/index.ts';

export const BANK = {
  file: 'bank.c',
  source: `#include <stdio.h>
#include <string.h>

int main(void) {
  char command[20];
  int balance = 0, amount;
  while (scanf("%19s", command) == 1 && strcmp(command, "quit") != 0) {
    if (strcmp(command, "deposit") == 0) {
      if (scanf("%d", &amount) != 1) return 1;
      balance += amount;
      printf("Balance: %d\\n", balance);
    } else if (strcmp(command, "withdraw") == 0) {
      if (scanf("%d", &amount) != 1) return 1;
      if (amount > balance) puts("Refused");
      else {
        balance -= amount;
        printf("Balance: %d\\n", balance);
      }
    } else puts("Unknown command");
  }
  return 0;
}
`,
  inputs: ['deposit 5\nwithdraw 9\nquit\n', 'deposit 20\ndeposit 15\nwithdraw 8\nquit\n'],
};

export const MATRIX = {
  file: 'matrix.cpp',
  source: `#include <cstdio>

static int cells[10][10];

int main() {
  int rows, columns;
  if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      if (std::scanf("%d", &cells[row][column]) != 1) return 1;
  for (int row = 0; row < rows; row++) {
    int best = cells[row][0];
    for (int column = 1; column < columns; column++)
      if (cells[row][column] > best) best = cells[row][column];
    std::printf("%d\\n", best);
  }
}
`,
  inputs: ['2 3\n1 -2 3\n4 5 6\n', '3 2\n7 1\n-4 9\n2 8\n', '1 4\n3 9 2 5\n'],
};

export const MENU = {
  file: 'menu.py',
  source: `items = []
while True:
    print("1) add  2) remove  3) total  0) quit")
    choice = int(input("Choice: "))
    if choice == 0:
        break
    if choice == 1:
        name = input("Name: ")
        price = int(input("Price: "))
        items.append((name, price))
    elif choice == 2:
        name = input("Which: ")
        items = [item for item in items if item[0] != name]
    elif choice == 3:
        total = sum(price for _, price in items)
        if total >= 50:
            total -= 5
        print("Total:", total)
`,
  inputs: ['1\ntea\n12\n1\nrice\n45\n3\n0\n', '1\nmilk\n7\n1\nbread\n30\n2\nmilk\n3\n0\n'],
};

export const GRADES = {
  file: 'grades.js',
  source: `const score = Number(require('node:fs').readFileSync(0, 'utf8'));
function letterOf(score) {
  if (score >= 90) return 'A';
  if (score >= 60) return 'B';
  return 'F';
}
console.log(letterOf(score));
`,
  inputs: ['75\n', '41\n'],
};

/** A course with a scenario for each input; `hidden` holds more, and `settings` further lines of assignment.yaml. */
export async function courseOf({ file, source, inputs, hidden = [], settings = '' }) {
  const scenarios = [...inputs, ...hidden].map((input, index) => [
    `tests/case-${index}.yaml`,
    JSON.stringify({
      title: `Case ${index}`,
      hidden: index >= inputs.length,
      input,
      finalNewline: input.endsWith('\n'),
    }),
  ]);
  const folder = folderWith({
    'assignment.yaml': `game: program\nmodel: model/${file}\n${settings}`,
    [`model/${file}`]: source,
    ...Object.fromEntries(scenarios),
  });
  const { exitCode, all } = await grade(['record', folder]);
  if (exitCode !== 0) throw new Error(all);
  return folder;
}

/** The model with each `[old, new]` applied, as a file to hand in. */
export function submissionOf({ file, source }, ...changes) {
  const files = edited(
    { [file]: source },
    changes.map((change) => [file, ...change]),
  );
  return join(folderWith(files), file);
}
