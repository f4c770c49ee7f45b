import { describe, expect, test } from 'vitest';
import { testIfWorks } from '../support/index.ts';
import { built, refusalOf } from './built.ts';

const withMake = testIfWorks('make', '--version');
const program = (body) => `#include <stdio.h>\nint worth();\nint main() { ${body} }\n`;
const LENGTH = 'fflush(stdout); '.repeat(12);
const GAME = program(`${LENGTH}getchar(); printf("game %d", worth());`);
const HELLO = program('puts("Hello");');
const WORTH = 'int worth() { return 2 + 1; }\n';
/** It compiles only by the Makefile. */
const WORTH_BY_FLAG = 'int worth() { return 2 + V; }\n';
const TRIAL = '#ifdef TRY\nint main() { return worth(); }\n#endif\n';
const linking = (target, sources) => `${target}:\n\t@g++ -DV=1 ${sources} -o $@\n`;

describe("what the student's make builds is played", () => {
  const FILES = { 'play.cpp': GAME, 'worth.cpp': WORTH_BY_FLAG };
  const MAKES_GAME = linking('game', 'play.cpp worth.cpp');

  withMake.for([
    ['a main under an #if', { 'worth.cpp': WORTH_BY_FLAG + TRIAL, Makefile: MAKES_GAME }],
    ['a pattern, and tests in a folder', { 'tests/t.cpp': HELLO, Makefile: linking('game', '*.cpp') }],
    [
      'a goal that makes folders first',
      { 'test.cpp': HELLO, Makefile: `all: dirs bin/a\ndirs:\n\tmkdir bin\n${linking('bin/a', 'play.cpp worth.cpp')}` },
    ],
    [
      'an own header about catching',
      { 'play.cpp': `#include "catch_player.h"\n${GAME}`, 'catch_player.h': '', Makefile: MAKES_GAME },
    ],
    ['a tool made last', { 'a.cpp': HELLO, Makefile: `all: game a\n${MAKES_GAME}${linking('a', 'a.cpp')}` }],
    [
      'a longer main.cpp that it leaves out',
      { 'main.cpp': program(`${LENGTH + LENGTH}getchar();`), Makefile: MAKES_GAME },
    ],
    [
      'commands that cannot be followed',
      { 'a.cpp': HELLO, Makefile: 'all:\n\tg++ -DV=1 `echo p*.cpp w*.cpp | cat` -o g\n\tg++ `echo a`.cpp -o z\n' },
    ],
  ])('with %s', async ([, more]) => {
    const { printed, notes } = await built({ ...FILES, ...more }, '\n');
    expect(printed).toBe('game 3');
    expect(notes).not.toMatch(/failed|no rule|directly/);
  });

  withMake('from a Makefile in a folder between the top and the sources', async () => {
    const files = { 'hw1/src/play.cpp': GAME, 'hw1/src/worth.cpp': WORTH_BY_FLAG, 'notes.txt': '' };
    const made = await built({ ...files, 'hw1/Makefile': linking('game', 'src/*.cpp') }, '\n');
    expect(made).toMatchObject({ printed: 'game 3', notes: '' });
  });

  withMake('though another target fails', async () => {
    const Makefile = `all: test game\n${MAKES_GAME}${linking('test', 'test.cpp')}`;
    const { printed, notes } = await built({ ...FILES, 'test.cpp': program('oops'), Makefile }, '\n');
    expect([printed, notes]).toEqual(['game 3', expect.stringContaining('Makefile made game, but failed (test.cpp:3')]);
  });
});

describe('with no Makefile', () => {
  const FILES = { 'play.cpp': GAME, 'worth.cpp': WORTH };

  test.each([
    ['Hello World', HELLO],
    ['a program that could read input and does not', program(`${LENGTH}if (!worth()) getchar();`)],
  ])('%s in main.cpp gives way to the game, which is named', async (_, main) => {
    const { printed, notes } = await built({ ...FILES, 'main.cpp': main }, '\n');
    expect([printed, notes]).toEqual(['game 3', expect.stringContaining('Played the program of play.cpp.')]);
  });

  test('a file with a main under an #if is a part', async () => {
    expect((await built({ ...FILES, 'worth.cpp': WORTH + TRIAL }, '\n')).printed).toBe('game 3');
  });

  test('a file that does not compile is left out where it is not needed', async () => {
    const { printed, notes } = await built({ ...FILES, 'lab2/a.cpp': 'void Enemy::Chase() {' }, '\n');
    expect([printed, notes]).toEqual(['game 3', expect.stringContaining('Left out lab2/a.cpp')]);
  });

  test.each([
    ['a needed file', { 'a.cpp': 'oops', 'worth.cpp': 'int worth() { return 3;' }, /^worth.cpp:1/],
    [
      'the game beside Hello World',
      { 'main.cpp': HELLO, 'play.cpp': GAME.replace('int worth();', 'int worth() {') },
      /^play.cpp:\d/,
    ],
  ])('the error in %s is shown', async (_, more, place) => {
    expect((await refusalOf({ ...FILES, ...more })).find((line) => line.includes('error'))).toMatch(place);
  });
});
