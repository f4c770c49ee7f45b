import { expect } from 'vitest';
import { requestFor } from '../../src/app/review/play/request-for.ts';
import { BASE, display, rules, STYLES, variant } from '../maze/variants.ts';
import { edited, example, failures, fileWith, folderWith, testIfWorks, testWithSandbox } from '../support/index.ts';
import { gradedSeatAt, seatAt, texts } from './play-support.ts';

const test = testWithSandbox();
const testWithCurses = testIfWorks('test', '-e', '/usr/include/curses.h');
const game = (body, before = '') =>
  `#include <cstdio>\n#include <cstdlib>\n#include <iostream>\n${before}\nint main() { ${body} }\n`;
const seatAtSource = (...parts) => seatAt(fileWith('main.cpp', game(...parts)), 'maze');
const style = (word) => Object.entries(STYLES).find(([name]) => name.includes(word))[1].edits;
const NO_PAY = rules('player.points += 1;', '');
const TRAIL = rules(
  '  player.position = target;',
  '  if (is_human) ground_[0][0] = kWall;\n  player.position = target;',
);
const squeezed = (text) => text.replace(/\s+/g, ' ').trim();

test('a seed gives one game, also to calls at once, and another seed another', async () => {
  const play = seatAt(example('maze', 'emoji-typed'), 'maze');
  const lines = ['what', 'down'];
  const [one, same, other] = await Promise.all([7, 7, 8].map((seed) => play({ seed, lines })));
  expect(one).toEqual(same);
  expect(one.screens.map(({ input }) => input)).toEqual([undefined, ...lines]);
  expect(one.screens[1].text).toBe('That way is not open.\nWhich way?');
  expect(other.screens[0]).not.toEqual(one.screens[0]);
  expect(await play({ seed: 7 })).toEqual({ screens: one.screens.slice(0, 1) });
});

test.for([
  ['a plain game', [NO_PAY, TRAIL], false],
  [
    'a game with a start-up question',
    [
      NO_PAY,
      [
        'main.cpp',
        '  Maze maze;',
        '  char name[99];\n  __builtin_printf("Your name? ");\n  __builtin_scanf("%98s", name);\n  Maze maze;',
      ],
    ],
    false,
  ],
  ['a game with pauses', [...style('a pause between turns'), NO_PAY], true],
  ['a game that never seeds rand', [['main.cpp', 'std::srand(std::time(nullptr));', '']], true],
  [
    'a game with a time limit, whose enemies roll by the clock',
    [
      ...style('time limit'),
      NO_PAY,
      display(
        'void ShowBoard(const Maze &maze) {',
        '#include <ctime>\nvoid ShowBoard(const Maze &maze) {\n  static long began = std::time(nullptr);\n  std::printf("Seconds used: %ld\\n", std::time(nullptr) - began);',
      ),
    ],
    true,
  ],
])("each failure's request ends on the referee's screen: %s", async ([, edits, needsRetake]) => {
  const { report, play } = await gradedSeatAt(variant(edits), 'maze');
  const shown = failures(report).filter(({ evidence }) => evidence.play);
  expect(shown).not.toEqual([]);
  for (const check of shown) {
    const request = requestFor(check);
    expect('check' in request).toBe(needsRetake);
    const all = texts(await play(request));
    // The referee's screens have no shades.
    const seen = squeezed(all.join('\n').replace(/[░█▒▓▚▤▥▦▧▨]/g, ' '));
    expect(seen).toContain(squeezed(check.evidence.play.screens.at(-1).text));
  }
});

test.for([
  ['a crash', 'std::puts("before"); std::printf("unflushed"); *(volatile int *)0 = 1;', /SIGSEGV/, /^before$/],
  ['an endless loop', 'std::puts("before"); for (volatile int n = 0;;) n = 1;', /CPU time limit/, /^before$/],
  ['a flood', 'for (;;) std::puts("again");', /output limit/, /^…\nagain/],
  ['an exit', 'std::cerr << "bye"; return 3;', /^The program exited with status 3\.$/, /^bye$/],
])('%s ends the game, and later lines have no screen', async ([, body, ending, last]) => {
  const played = await seatAtSource(`std::printf("? "); std::getchar(); ${body}`)(['a', 'b']);
  expect(played).toEqual({
    screens: [{ text: '?' }, { input: 'a', text: expect.stringMatching(last) }],
    ending: expect.stringMatching(ending),
  });
});

test('keys are read one at a time by getch, and from a raw terminal', async () => {
  const loop = (key) => `for (;;) { system("cls"); std::printf("\\033[2J\\033[H\\033[31m%d\\n", ${key}); }`;
  expect(texts(await seatAtSource(loop('getch()'), '#include <conio.h>')(['w', 'as']))).toEqual(['', '119', '97\n115']);
  const raw =
    'int key() { termios t; tcgetattr(0, &t); cfmakeraw(&t); tcsetattr(0, 0, &t); char c; read(0, &c, 1); return c; }';
  const play = seatAtSource(loop('key()'), `#include <termios.h>\n#include <unistd.h>\n${raw}`);
  expect(texts(await play(['w']))).toEqual(['', '119\n10']);
});

testWithCurses('a curses game shows its whole window', async () => {
  const body = `initscr(); noecho(); cbreak(); keypad(stdscr, true); int x = 0;
    for (;;) { erase(); mvprintw(0, 0, "Maze"); mvprintw(2, 0, "........"); mvaddch(2, x, 'H'); refresh(); if (getch() == 'd') x++; }`;
  const files = {
    'main.cpp': game(body, '#include <curses.h>'),
    Makefile: 'maze:\n\tg++ main.cpp -lncurses -o maze\n',
  };
  expect(texts(await seatAt(folderWith(files), 'maze')(['d', 'dd']))).toEqual(
    ['H.......', '.H......', '...H....'].map((row) => `Maze\n\n${row}`),
  );
});

test('a game that no seed fixes is played, with a note', async () => {
  const play = seatAtSource(
    'long n; fread(&n, 8, 1, fopen("/dev/urandom", "r")); std::cout << n; while (std::cin >> n);',
  );
  await play();
  expect(await play(['1'])).toMatchObject({ screens: { length: 2 }, note: expect.stringMatching(/does not repeat/) });
});

test('what cannot be played says why', async () => {
  expect(await seatAtSource('oops;')()).toEqual({ screens: [], problem: expect.stringMatching(/main\.cpp:5.*oops/) });
  expect(texts(await seatAt(variant([], ['-static']), 'maze')())).toMatch(/linked statically/);
});

test('the version that was graded is played', async () => {
  const within = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);
  const [broken, second] = ['Which way? ', 'Where to? '].map((prompt, index) =>
    edited(BASE, [
      display('Which way? ', prompt),
      ...(index === 0 ? [rules('Maze::Maze() {', 'Maze::Maze() { oops;')] : []),
    ]),
  );
  const path = folderWith(Object.fromEntries([...within('a', broken), ...within('b', second)]));
  const { report, play } = await gradedSeatAt(path, 'maze', { filter: 'exit-point' });
  expect(report.questions[0].choices[0]).not.toBe(report.provenance.chosen);
  expect(texts(await play())[0]).toMatch(/Where to\?$/);
  expect(texts(await seatAt(path, 'maze', { provenance: { use: 'a' } })())).toMatch(/oops/);
  expect(texts(await seatAt(path, 'maze')())).toMatch(/does not say which/);
});
