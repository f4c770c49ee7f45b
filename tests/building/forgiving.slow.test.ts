import { describe, expect, test } from 'vitest';
import { edited, example, filesOf, folderWith, gradeJson, testIfWorks, testOnLinux } from '../support/index.ts';
import { CORRECT, lineOf, SCORE_SET } from '../support/pacman.ts';
import { built } from './built.ts';

const withMake = testIfWorks('make', '--version');
const onLinux = testOnLinux();
const saying = (text) => `#include <stdio.h>\nint main() { puts("${text}"); }\n`;
const CPP20 = '#include <stdio.h>\nconsteval int two() { return 2; }\nint main() { printf("%d", two()); }\n';

test('an ordinary program is compiled once and linked once', async () => {
  expect(await built({ 'main.cpp': saying('hi') })).toMatchObject({ printed: 'hi', launches: 2 });
});

test("a header comes from the course's files, by whatever path it is included", async () => {
  const main = '#include <stdio.h>\n#include "/home/sam/hw1/size.h"\nint main() { printf("%d", SIZE); }';
  const { printed, notes } = await built({ 'main.cpp': main }, '', { 'Size.h': 'const int SIZE = 4;' });
  expect([printed, notes]).toEqual(['4', expect.stringContaining("Size.h was not handed in; used the course's.")]);
});

describe('stand-ins', () => {
  test("Visual Studio's project, with its _s functions", async () => {
    const files = {
      'stdafx.h': '#pragma once\n#include "targetver.h"\n#include <stdio.h>\n#include <tchar.h>\n',
      'targetver.h': '#include <SDKDDKVer.h>\n',
      'stdafx.cpp': '#include "stdafx.h"\n',
      'Game.cpp': `\ufeff#include "stdafx.h"
#pragma warning(disable : 4996)
#include <stdlib.h>
struct Tile { int Tile::worth() { return 7; } };
void _tmain(int argc, _TCHAR* argv[]) {
  char key, word[8], line[32], digits[8];
  unsigned __int64 big = 1;
  int number;
  scanf_s(" %c %*d %7s %d", &key, 1, word, (unsigned)_countof(word), &number);
  sprintf_s(line, "%c%d", key, number);
  strcat_s(line, sizeof line, word);
  strcpy_s(word, "go");
  system("pause");
  printf_s("%s %s %s %d", line, _strupr(word), _itoa(-12, digits, 10), Tile().worth() + (int)big);
  if (argc == 1) return;
  puts("not reached");
}`,
    };
    const { printed, notes, messages } = await built(files, 'w 5 maze 42\n');
    expect(printed).toBe('w42maze GO -12 8');
    for (const cause of ['SDKDDKVer.h', 'scanf_s', 'void main', 'system("pause")', '#pragma warning'])
      expect(notes).toContain(cause);
    expect(messages).not.toMatch(/stand-ins|pragma/);
  });

  test('the console, in two files, with a header of the project that was not handed in', async () => {
    const files = {
      'draw.cpp': `#include <Windows.h>
void draw() {
  HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE);
  SetConsoleOutputCP(CP_UTF8);
  SetConsoleCursorPosition(out, {2, 0});
  SetConsoleTextAttribute(out, FOREGROUND_RED);
  Sleep(100000);
}`,
      'main.cpp': `#include "../framework.h"
#include <windows.h>
#include <conio.h>
void draw();
int main() {
  draw();
  int first = _getch(), second = getch();
  printf("%c%c%d%d", first, second, (int)max(1, 2L), GetAsyncKeyState(VK_UP) != 0);
}`,
    };
    expect((await built(files, 'a\nd\nw\n')).printed).toBe('\x1b[1;3H\x1b[0m\x1b[31mad21');
  });

  test("a student's own functions keep their names", async () => {
    const code = `#include <stdio.h>
#include <stdlib.h>
int itoa(int number) { return number; }
int random() { return 4; }
int main() { printf_s("%d", itoa(1) + random()); }`;
    expect((await built({ 'main.cpp': code })).printed).toBe('5');
  });

  test('C stays C, and C++ in a .c file is C++', async () => {
    const c = '#include <stdlib.h>\n#include <stdio.h>\nint main() { int *new = malloc(4); printf_s("%d", !new); }';
    expect((await built({ 'main.c': c })).printed).toBe('0');
    const cpp = await built({ 'main.c': '#include <cstdio>\nint main() { std::puts("hi"); }' });
    expect(cpp).toMatchObject({ printed: 'hi', notes: expect.stringContaining('compiled as C++') });
  });
});

describe('the standard', () => {
  test('is the one that the build file asks for', async () => {
    const project = '<LanguageStandard>stdcpp20</LanguageStandard>';
    expect(await built({ 'main.cpp': CPP20, 'Maze.vcxproj': project })).toMatchObject({
      printed: '2',
      notes: expect.stringContaining('C++20, as Maze.vcxproj asks'),
      launches: 2,
    });
  });

  test('is a newer or an older one where the code needs it', async () => {
    expect((await built({ 'main.cpp': CPP20 })).notes).toContain('C++20, since it does not compile as C++17');
    expect((await built({ 'main.cpp': 'void f() throw(int) {}\nint main() {}' })).notes).toContain('as C++14');
  });
});

describe('the program among several', () => {
  const FILES = { 'game.cpp': saying('game'), 'test.cpp': '#define CATCH_CONFIG_MAIN\n#include "catch.hpp"\n' };

  withMake("is the game's target, also where the tests come first and do not build", async () => {
    const Makefile = 'O = game.o\ntest: test.o\n\t$(CXX) $^ -o $@\nplay: $(O)\n\t$(CXX) $^ -o $@\nclean:\n\trm $(O)\n';
    expect(await built({ ...FILES, Makefile })).toMatchObject({ printed: 'game', notes: '' });
  });

  withMake('is compiled directly where the Makefile makes only the tests', async () => {
    const Makefile = 'check: unitTests.cpp\n\t$(CXX) $^ -o $@\n';
    const { printed, notes } = await built({ 'main.cpp': saying('game'), 'unitTests.cpp': saying('fine'), Makefile });
    expect([printed, notes]).toEqual(['game', expect.stringContaining('no rule that makes a program of main.cpp')]);
  });

  test('has the files that its build file names, and any other that it turns out to need', async () => {
    const files = {
      'CMakeLists.txt': 'add_executable(maze app/main.cpp)',
      'app/main.cpp': '#include <stdio.h>\nint worth();\nint main() { printf("%d", worth()); }',
      'lib/worth.cpp': 'int worth() { return 3; }',
    };
    expect((await built(files)).printed).toBe('3');
    expect((await built({ ...files, 'app/main.cpp': saying('alone'), 'app/scrap.cpp': 'oops' })).printed).toBe('alone');
  });
});

onLinux('a forgiven Pac-Man keeps its line numbers, and its slip is still found and mended', async () => {
  const { 'game.cpp': game, 'lab6.h': header } = edited(CORRECT, [
    SCORE_SET,
    ['game.cpp', '"lab6.h"', '"C:\\Users\\山田\\Lab6.h"'],
    ['game.cpp', 'game->score--;', 'Sleep(9); system("cls"); char name[4]; strcpy_s(name, "a"); game->score--;'],
    ['lab6.h', '#define LAB6_H', '#define LAB6_H\n#include <windows.h>\nconsteval int Two() { return 2; }'],
  ]);
  const folder = folderWith({ 'src/game.cpp': game, 'include/lab6.h': header });
  const report = await gradeJson([folder, '--filter', 'eat-ghost', '--show-fix']);
  expect(report.causes, report.problem).toMatchObject([
    { proved: true, fix: { file: 'src/game.cpp', line: lineOf(SCORE_SET[1]), now: SCORE_SET[1] } },
  ]);
  expect(report.notes.join('\n')).toMatch(/used include\/lab6\.h[\s\S]*C\+\+20[\s\S]*windows\.h/);
});

onLinux('a Maze game for the Windows console is played', async () => {
  const files = edited(filesOf(example('maze', 'words-menu')), [
    ['main.cpp', '#include <iostream>', '#include <iostream>\n#include <windows.h>'],
    ['main.cpp', 'int main() {', 'void main() {\n  SetConsoleTitleA("Maze");\n  Sleep(500);\n  system("cls");'],
  ]);
  const report = await gradeJson([folderWith(files), '--filter', 'exit-point']);
  expect(report, report.problem).toMatchObject({ status: 'graded', score: report.maxScore });
});
