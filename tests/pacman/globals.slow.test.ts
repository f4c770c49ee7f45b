import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { packagePath } from '../../src/host/package.ts';
import { folderWith, gradeJson, testIfWorks, testOnLinux } from '../support/index.ts';
import { CORRECT, GAME, HEADER, sourceWith } from '../support/pacman.ts';

const onLinux = testOnLinux();
const IO = CORRECT['io.cpp'];
const charged = ({ deductions }) => deductions.map(({ detail }) => detail).toSorted();
const namesCharged = (report) => charged(report).map((detail) => detail.split(' ')[1]);
const noted = ({ notes }, words) => notes.filter((note) => note.includes(words)).map((note) => note.split(' ')[1]);

/** A declaration, a use of it, and the names to be charged. */
const MUTABLE = [
  ['#define COUNTER(name) int name##Count\nCOUNTER(step);', 'stepCount++', 'stepCount'],
  ['namespace { int hidden; namespace deep { int deeper; } }', 'hidden++; deep::deeper++', 'hidden deep::deeper'],
  ['static union { int whole; float part; };', 'whole++; part++', 'whole part'],
  ['struct { int x; } unnamedType;', 'unnamedType.x++', 'unnamedType'],
  ['inline int inlined;', 'inlined++', 'inlined'],
  [
    'struct Tally { static inline int within; static int apart; };\nint Tally::apart;',
    'Tally::within++',
    'Tally::within Tally::apart',
  ],
  ['template <class T> T ofType;', 'ofType<int>++; ofType<long>++', 'ofType'],
  ['template <class T> struct Box { static inline T held; };', 'Box<int>::held++; Box<char>::held++', 'Box::held'],
  ['thread_local int perThread;', 'perThread++', 'perThread'],
  ['int& referred = *new int; int&& moved = 1;', 'referred++; moved++', 'referred moved'],
  ['auto [row, column] = Cell{1, 2};', 'row++; column++', 'row column'],
  ['namespace in { auto [one, two] = std::pair<int, int>{1, 2}; }', 'in::one++; in::two++', 'in::one in::two'],
  ['extern "C" { int plainName; }', 'plainName++', 'plainName'],
  ['int labelled asm("__other_label");', 'labelled++', 'labelled'],
  ['int __reserved; volatile int shaky;', '__reserved++; shaky++', '__reserved shaky'],
  ['void (*hook)(Game*);', 'hook = EndGame', 'hook'],
  [
    'struct Cache { mutable int hits; };\nconst Cache cache{}, caches[2]{};',
    'cache.hits++; caches[0].hits++',
    'cache caches',
  ],
  ['int* const cell = new int; Cell* const place = new Cell;', '++*cell; place->r = 1', 'cell place'],
  ['const auto list = std::make_unique<std::vector<int>>();', 'list->push_back(1)', 'list'],
];

const CONSTANT = [
  ['const auto [top, side] = Cell{1, 2};', 'sum += top + side'],
  ['template <class T> constexpr T ZERO{};', 'sum += *&ZERO<int>'],
  ['const int& BOUND = 3; const int&& TEMPORARY = 4;', 'sum += BOUND + TEMPORARY'],
  ['void (*const FINISH)(Game*) = EndGame; void (&ALIAS)(Game*) = EndGame;', 'FINISH(0); ALIAS(0)'],
  ['char* const TITLE = (char*)"x"; FILE* const OUT = stderr;', 'sum += TITLE[0] * *TITLE; fputs(TITLE, OUT)'],
  ['const std::vector<int> STEPS = {1}; const std::string NAME = "x";', 'sum += STEPS[0]; { std::string NAME = "y"; }'],
  ['struct Pair { int fixed; }; const Pair PAIR{}; struct Loose { mutable int fixed_too; };', 'sum += PAIR.fixed'],
  ['const auto TWICE = [](int n) { return 2 * n; };', 'sum = TWICE(sum)'],
  ['#if 0\nauto [never, compiled] = Cell{};\n#endif', ''],
];

const withForms = (forms) =>
  sourceWith([], {
    'game.cpp': `${GAME}
${['cstdio', 'iostream', 'memory', 'string', 'utility', 'vector'].map((name) => `#include <${name}>`).join('\n')}
${forms.map(([declaration]) => declaration).join('\n')}
void Use(int sum) {\n${forms.map(([, use]) => `${use};`).join('\n')}\n}\n`,
  });

describe.each(['g++', 'clang++'])('with %s', (compiler) => {
  const withCompiler = process.platform === 'linux' ? testIfWorks(compiler, '--version') : onLinux;
  const gradeWith = async (folder) => {
    const report = await gradeJson([folder], { env: { CXX: compiler } });
    expect(report.problem).toBeFalsy();
    return report;
  };

  withCompiler('each form of global is charged once, and no constant or library object is', async () => {
    const report = await gradeWith(withForms([...MUTABLE, ...CONSTANT]));
    expect(namesCharged(report).toSorted()).toEqual(MUTABLE.flatMap(([, , names]) => names.split(' ')).toSorted());
    expect(noted(report, 'never to be written')).toEqual(['Tally::apart']);
    expect(noted(report, 'is const, but').toSorted()).toEqual(['cache', 'caches', 'cell', 'list', 'place']);
  });

  withCompiler('a global after #line is charged at its true place', async () => {
    const places = ['#line 1 "x"', '#line 900', '#line 1 "io.cpp"', '# 7 "/usr/include/stdio.h"', '#line 2 "lab6.h"'];
    const start = places.map((place, index) => `${place}\nint moved${index};\n`).join('');
    const game = `${start}#include <iostream>\n${GAME}\n#include "io.cpp"\n`;
    expect(charged(await gradeWith(sourceWith([], { 'game.cpp': game })))).toEqual(
      places.map((_, index) => `game.cpp:${2 * index + 2} moved${index}`).toSorted(),
    );
  });

  withCompiler('globals in a header, an oddly named include, a second source file and a C file', async () => {
    const folder = sourceWith([], {
      'lab6.h': `static int inHeader;\ninline int Count() { return inHeader++; }\n${HEADER}`,
      'game.cpp': `#include "parts/state.txt"\n${GAME}\nint More(); extern "C" int Plain(void);
int Use() { return Count() + More() + Plain(); }`,
      'parts/state.txt': 'int inOddFile;\n',
      'more.cpp': '#include "lab6.h"\nint inSecond;\nint More() { return Count() + inSecond++; }',
      'plain.c': `int tentative; static _Thread_local int own; static const _Atomic int FIXED = 1;
int Plain(void) { int new = FIXED; return tentative++ + own++ + new; }`,
    });
    expect(charged(await gradeWith(folder))).toEqual([
      'lab6.h:1 inHeader',
      'more.cpp:2 inSecond',
      'parts/state.txt:1 inOddFile',
      'plain.c:1 own',
      'plain.c:1 tentative',
    ]);
  });
});

describe("the student's copy of io.cpp", () => {
  const io = `int games;\nint target;\nint unused;\n${IO}`;
  const counting = GAME.replace('Game* game = new Game();', 'games++; $&');
  const declared = `extern int games, unused;\n${counting}`;
  const courseWith = (name, text) => {
    const course = folderWith();
    cpSync(packagePath('cases', 'pacman'), course, { recursive: true });
    writeFileSync(join(course, 'provided', name), text);
    return ['--assignment', course];
  };

  // The game has a local that is also called target.
  onLinux.each([
    ['included by game.cpp', { 'game.cpp': `#include "io.cpp"\n${counting}` }],
    ['included by main.cpp', { 'game.cpp': declared }],
    ['linked by itself', { 'game.cpp': declared, 'main.cpp': '#include "lab6.h"\nint main() {}' }],
  ])('%s: a global that the game uses is charged, and any other noted', async (_, files) => {
    const report = await gradeJson([sourceWith([], { 'io.cpp': io, ...files })]);
    expect([report.score, charged(report)]).toEqual([110, ['io.cpp:1 games']]);
    expect(noted(report, "may be the course's")).toEqual(['target', 'unused']);
  });

  onLinux('globals there and in main.cpp are noted even if the game needs neither file', async () => {
    const report = await gradeJson([
      sourceWith([], { 'io.cpp': io, 'main.cpp': `int level;\n${CORRECT['main.cpp']}` }),
    ]);
    expect(report.score).toBe(120);
    expect(noted(report, "may be the course's").toSorted()).toEqual(['games', 'level', 'target', 'unused']);
  });

  onLinux('a main.cpp that does not compile costs nothing', async () => {
    expect(await gradeJson([sourceWith([], { 'main.cpp': 'int level = ?;' })])).toMatchObject({
      score: 120,
      exitCode: 0,
    });
  });

  onLinux("against the course's own io.cpp, exactly what was added is charged", async () => {
    const original = `int games;\n${IO}`;
    const folder = sourceWith([], { 'io.cpp': `char key;\n${original}`, 'game.cpp': `extern int games;\n${counting}` });
    const report = await gradeJson([folder, ...courseWith('io.cpp', original)]);
    expect([charged(report), noted(report, "may be the course's")]).toEqual([['io.cpp:1 key'], []]);
  });

  onLinux("a global of the course's header is free too", async () => {
    const original = HEADER.replace('// Part B', 'static int delay;');
    const folder = sourceWith([], { 'lab6.h': original.replace('int delay', 'int delay, score') });
    expect(namesCharged(await gradeJson([folder, ...courseWith('lab6.h', original)]))).toEqual(['score']);
  });
});
