import { expect, test } from 'vitest';
import { folderWith, gradeJson, testOnLinux } from '../support/index.ts';
import { CORRECT, GAME, HEADER } from '../support/pacman.ts';
import { refusalOf } from './built.ts';

const calling = (count) =>
  Array.from({ length: count }, (_, n) => `void f${n}(); void g${n}() { f${n}(); }\n`).join('');

// A Mac's compiler takes a no-break space for a blank.
testOnLinux().each([
  [
    'missing symbols',
    { 'main.cpp': `${calling(7)}int main() {}` },
    /link: f0\(\), .* and 2 more are used but never defined/,
  ],
  [
    'a doubled symbol',
    { 'a.h': 'int lives;', 'a.cpp': '#include "a.h"', 'main.cpp': '#include "a.h"\nint main() {}' },
    /lives is defined more than once/,
  ],
  ['no main', { 'a.cpp': 'void f() {}' }, /No file defines main/],
  [
    'a no-break space',
    { 'main.cpp': 'int main() {\n \u00a0return 0;\n}' },
    /main.cpp:2:2 has a no-break space \(U\+00A0\)/,
  ],
  [
    'a zero-width space in a name',
    { 'main.cpp': 'int li\u200bves;\nint main() { return lives; }' },
    /main.cpp:1:7 has a zero-width space \(U\+200B\)/,
  ],
  [
    'a source with the wrong extension',
    { 'main.cpp': 'void f();\nint main() { f(); }', 'Maze.cpp.txt': 'void f() {}' },
    /Maze.cpp.txt has the wrong extension; rename it Maze.cpp/,
  ],
  ['rich text', { 'main.cpp': '{\\rtf1\\ansi int main() \\{\\}}' }, /main.cpp is rich text/],
])('the first line names %s', async (_, files, cause) => {
  const lines = await refusalOf(files);
  expect(lines[0]).toMatch(cause);
  expect(lines.join('\n')).not.toContain('ld returned');
});

test('what is forgiven does not hide the real error, and neither does a warning', async () => {
  const code = '#include <conio.h>\nconsteval int f() { int error; return 1; }\nint main() { return getch() + lifes; }';
  const lines = await refusalOf({ 'main.cpp': code });
  expect(lines.find((line) => /\berror\b/.test(line))).toMatch(/^main.cpp:3:.*lifes/);
});

test.each([
  [{ 'game.cpp.txt': GAME, 'main.cpp': CORRECT['main.cpp'], 'lab6.h': HEADER }, /game.cpp.txt has the wrong extension/],
  [{ 'game.cpp': GAME, 'lab6.h.txt': HEADER }, /lab6.h.txt has the wrong extension; rename it lab6.h/],
  [{ 'game.txt': GAME }, /game.txt holds C\+\+ but has the wrong extension; rename it game.cpp/],
])('a Pac-Man that was saved wrongly is told so: %#', async (files, cause) => {
  const { problem } = await gradeJson([folderWith(files)]);
  expect(problem.split('\n')[0]).toMatch(cause);
});

testOnLinux()("an invisible character in a given function's name is named, and the function is played", async () => {
  const files = { 'lab6.h': HEADER, 'game.cpp': GAME.replace('void MoveGhosts(', 'void MoveGhosts\u200b(') };
  const { notes, brokenRules } = await gradeJson([folderWith(files), '--filter', 'ghosts/turn-at-wall']);
  expect(notes.join()).toMatch(/game.cpp:\d+:16 has a zero-width space/);
  expect(brokenRules).toEqual(['api-signature']);
});
