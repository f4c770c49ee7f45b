import { describe, expect, test } from 'vitest';
import { misnamedSources } from '../../src/host/submission/misnamed.ts';
import { oddCharacters } from '../../src/kit/cpp/failure/characters.ts';
import { mendIncludes } from '../../src/kit/cpp/forgiving/mend-includes.ts';
import { askedStandard } from '../../src/kit/cpp/forgiving/standard.ts';
import { zipOf } from '../support/index.ts';
import { asFiles } from './built.ts';

describe('an #include', () => {
  const OWN = { 'include/lab6.h': 'own', 'src/Time.h': '', 'src/random.hpp': '', 'a/util.h': 'a', 'b/util.h': 'b' };
  const mended = (name) => {
    const files = asFiles({ 'src/game.cpp': `// one\r\n#include ${name} // two\r\nint three;`, ...OWN });
    return String(mendIncludes(files, asFiles({ 'io.cpp': '', 'lab6.h': 'course' })).own[0].bytes);
  };

  test.each([
    ['"/Users/sam/lab6/lab6.h"', '"../include/lab6.h"'],
    ['"C:\\Users\\Sam\\Lab6.H"', '"../include/lab6.h"'],
    ['"../../../lab6.h"', '"../include/lab6.h"'],
    ['<lab6.h>', '"../include/lab6.h"'],
    ['"..\\B\\util.h"', '"../b/util.h"'],
    ['"time.h"', '"Time.h"'],
    ['"/home/sam/io.cpp"', '"io.cpp"'],
  ])('of %s becomes %s, on the same line', (name, found) =>
    expect(mended(name)).toBe(`// one\r\n#include ${found} // two\r\nint three;`),
  );

  test.each([
    '<time.h>',
    '<sys/time.h>',
    '<boost/random.hpp>',
    '"util.h"',
    '"/course/ghosts/step-up.golden"',
    '"../../bob/game.cpp"',
  ])('of %s is left to the compiler', (name) => expect(mended(name)).toContain(`#include ${name} `));
});

test.each([
  [{ Makefile: '# -std=c++23\nCXXFLAGS = -std=gnu++2a' }, 2020],
  [{ 'CMakeLists.txt': 'set(CMAKE_CXX_STANDARD 14)', 'lib/x/CMakeLists.txt': 'set(CMAKE_CXX_STANDARD 20)' }, 2014],
  [{ 'CMakeLists.txt': 'target_compile_features(maze PRIVATE cxx_std_26)' }, 2023],
  [{ 'a.vcxproj': '<LanguageStandard>stdcpplatest</LanguageStandard>' }, 2023],
  [{ 'a.xcodeproj/project.pbxproj': 'CLANG_CXX_LANGUAGE_STANDARD = "gnu++20";' }, 2020],
  [{ 'a.dev': 'CppCompiler=-std=c++98_@@_' }, 1998],
  [{ 'notes.txt': '-std=c++20' }, undefined],
])('the standard that %j asks for', (files, year) => expect(askedStandard(asFiles(files))?.year).toBe(year));

test.each([
  ['puts(“hi”);', 'a.cpp:2:6 has a curly double quote (U+201C) in place of " and a.cpp:2:9'],
  ['n++；', 'a.cpp:2:4 has a full-width semicolon (U+FF1B) in place of ;.'],
  ['\ufeffint n;', 'a.cpp:2:1 has a byte order mark (U+FEFF).'],
  ['sc\u043ere++;', 'a.cpp:2:3 has the Cyrillic letter \u043e (U+043E).'],
  ['puts("，\u00a0") // ；', undefined],
  ['int 分数', undefined],
])('the odd character in %s', (line, sentence) => {
  const [told] = oddCharacters('a.cpp:2:1: error: no', asFiles({ 'a.cpp': `\ufeff// é\n${line}\nint\u00a0far;` }));
  expect(told?.slice(0, sentence?.length)).toBe(sentence);
});

test('documents and misnamed files are named, and reports and spare copies are not', () => {
  const word = zipOf({ '[Content_Types].xml': '', 'word/document.xml': '' });
  const told = (files) => misnamedSources(asFiles(files)).join(' ');
  expect(told({ 'game.docx': word })).toMatch(/^game.docx is a Word document/);
  expect(told({ 'game.cpp.rtf': '{\\rtf1 x}' })).toMatch(/^game.cpp.rtf is rich text/);
  expect(told({ 'Maze.txt': '#pragma once\nclass Maze;' })).toMatch(/rename it Maze.h\.$/);
  const spare = { 'game.cpp.bak': '#include <a>', 'README.txt': 'int main() {}', 'report.docx': word };
  expect(told({ 'game.cpp': '', ...spare })).toBe('');
});
