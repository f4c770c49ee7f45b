import { describe, expect, test } from 'vitest';
import { chooseGameFile } from '../../src/games/pacman/program/choose-files.ts';
import { mendBytes } from '../../src/kit/cpp/forgiving/mend-bytes.ts';
import { mendIncludes } from '../../src/kit/cpp/forgiving/mend-includes.ts';
import { asFiles } from './built.ts';

describe('the header that stands for an absent lab6.h', () => {
  const taken = (files, more = '') => {
    const handedIn = asFiles({ 'game.cpp': `#include "lab6.h"\n${more}`, ...files });
    const { own, notesOn } = mendIncludes(handedIn, asFiles({ 'lab6.h': 'course' }));
    return [/"(.*)"/.exec(own[0].bytes)[1], notesOn(own).join()];
  };

  test.each(['lab6 (1).h', 'lab6-1.h', 'Lab6 (1)-1.h', 'lab6.hpp', 'lab6.h.h', 'lab6 - Copy.h', 'inc/lab6_final.h'])(
    'is %s',
    (path) => expect(taken({ [path]: '', 'util.h': '' })).toEqual([path, `game.cpp includes "lab6.h"; used ${path}.`]),
  );

  test('is one with its include guard', () =>
    expect(taken({ 'pacman.h': '// Mine\n#ifndef _LAB6_H_\n' })[0]).toBe('pacman.h'));

  test.each([
    [{ 'lab6_helpers.h': '', 'lab61.h': '', 'lab6.cpp': '' }, ''],
    [{ 'lab6 (1).h': 'one', 'lab6.hpp': 'another' }, ''],
    [{ 'lab6.hpp': '#include "lab6.h"' }, ''],
    [{ 'lab6_2.h': '' }, '#include "lab6_2.h"'],
  ])("is the course's beside %j", (files, more) => expect(taken(files, more)).toEqual(['lab6.h', '']));
});

test.each([
  ['int a;\r\n\x1a\r\n\x1a', 'int a;\r\n'],
  ['int a; // \xd5\\\r\nint b;', 'int a; // \xd5\\.\r\nint b;'],
  ['puts("\xd5\\");', 'puts("\xd5\\\\");'],
  ['puts("\x1a");\n', undefined],
  ['puts("caf\xe9\\n \xe9\\"");', undefined],
  ['// \xd6\xd0\\\nint b;', undefined],
  ['// \xe4\xb8\xad\\\nint b;', undefined],
  ['#define A /* \xe9 */ \xe9\\\n1', undefined],
])('the bytes %j become %j', (text, mended) => {
  const notes = [];
  const { bytes } = mendBytes({ path: 'a.cpp', bytes: Buffer.from(text, 'latin1') }, notes);
  expect([bytes.toString('latin1'), notes.length]).toEqual([mended ?? text, mended ? 1 : 0]);
});

const [NEW, END] = ['Game* NewGame(int r, int c) { return new Game; }\n', 'void EndGame(Game* g) { delete g; }\n'];

test.each([
  [{ 'game.cpp': '// TODO', 'lab6.cpp': NEW + END }, 'lab6.cpp'],
  [{ 'game.cpp': '', 'work/game.cpp': NEW + END }, 'work/game.cpp'],
  [{ 'game.cpp': 'void EndGame(Game*) {}', 'lab6.cpp': NEW + END }, 'lab6.cpp'],
  [{ 'game.cpp': END, 'setup.cpp': NEW }, 'setup.cpp'],
  [{ 'game.cpp': '#include "part.cpp"', 'part.cpp': NEW + END }, 'game.cpp'],
  [{ 'game.cpp': NEW.replace('New', 'new') + END, 'old.cpp': NEW + END }, 'game.cpp'],
])('the game among %j is %s', (files, path) => expect(chooseGameFile(asFiles(files), {}, []).path).toBe(path));
