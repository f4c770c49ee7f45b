import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CompileError, GraderError } from '../../src/api/errors.ts';
import { findTool } from '../../src/host/tools.ts';
import { mainScriptsOf } from '../../src/kit/runs/main-script.ts';
import { folderWith, grade, gradeJson, testWithPython } from '../support/index.ts';
import { inC, outputsOf, runsOf } from '../support/runs.ts';

const withPython = testWithPython();

describe('Python', () => {
  withPython('gets its input, arguments and files, and a set keeps its order', async () => {
    const source = 'import sys\nprint(input("? "), sys.argv[1:], open("in/a.txt").read(), set("abcdefgh"))';
    const given = { input: 'é\n', args: ['a b', ''], files: { 'in/a.txt': 'text' } };
    const [first, second] = await outputsOf({ 'a.py': source }, [given, given]);
    expect(first).toMatch(/^\? é \['a b', ''\] text \{/);
    expect(second).toBe(first);
  });

  withPython(
    "an uncaught exception has the student's innermost line, and one that is handled is no fault",
    async () => {
      const files = {
        'main.py':
          'import parse, sys, traceback\nline = input()\nif line == "quit": sys.exit("bye")\ntry: 1 / 0\nexcept: traceback.print_exc()\nparse.of(line)',
        'parse.py': 'import json\ndef of(text):\n    return json.loads(text)',
      };
      const [wrong, empty, quit, right] = await runsOf(files, ['{', '', 'quit', '1']);
      expect(wrong.fault).toMatchObject({
        description: expect.stringContaining('uncaught json.decoder.JSONDecodeError'),
        location: 'parse.py:3',
      });
      expect(empty.fault).toEqual({
        verdict: 'crashed',
        description: 'read past the end of its input (EOFError)',
        isEndOfInput: true,
        location: 'main.py:2',
      });
      expect([quit.fault, right.fault]).toEqual([undefined, undefined]);
    },
  );

  withPython('a syntax error has its line', async () => {
    const [{ fault }] = await runsOf({ 'a.py': 'print(1)\nif 1:\nprint(2)\n' });
    expect(fault).toMatchObject({
      description: expect.stringMatching(/^has a syntax error: expected an indented/),
      location: 'a.py:3',
    });
  });

  withPython('as Windows saves it, it runs the same', async () => {
    const source = 'print("café crème, déjà vu")\r\n';
    for (const bytes of [Buffer.from(`\ufeff${source}`, 'utf16le'), Buffer.from(source, 'latin1')])
      expect(await outputsOf({ 'a.py': bytes })).toEqual(['café crème, déjà vu\n']);
  });

  test('that is not installed is our error', async () => {
    const { PATH } = process.env;
    const folder = folderWith();
    symlinkSync(findTool('g++'), join(folder, 'g++'));
    process.env.PATH = folder;
    try {
      await expect(runsOf({ 'a.py': 'print(1)' })).rejects.toThrow(
        new GraderError('python3 is not installed. Install it: "sudo apt install python3".'),
      );
    } finally {
      process.env.PATH = PATH;
    }
  });
});

describe('JavaScript', () => {
  test('one file brings the modules that it requires, and no others', async () => {
    const folder = folderWith({
      'sum.js': `console.log(require('./lib/add')(1, +require('fs').readFileSync('/dev/stdin')), require('fs').readdirSync(__dirname).join())`,
      'lib/add.js': 'module.exports = (a, b) => a + b;',
      'classmate.js': '',
    });
    expect(await outputsOf(join(folder, 'sum.js'), ['2'])).toEqual(['3 lib,sum.js\n']);
  });

  test.each([
    ['my lab.mjs', 'const a = null;\n\na.b;', 'stopped with an uncaught TypeError', 'my lab.mjs:3'],
    ['a.js', '\nlet a = ;', 'has a syntax error', 'a.js:2'],
    ['a.js', 'console.error("Error: mine");\nrequire("fs").readFileSync("none");', 'uncaught Error: ENOENT', 'a.js:2'],
    ['a.js', '\nJSON.parse("{");', 'uncaught SyntaxError', 'a.js:2'],
    ['a.js', '\nthrow "text";', 'uncaught exception', 'a.js:2'],
  ])('%s: %j is placed', async (name, source, words, location) => {
    const [{ fault }] = await runsOf({ [name]: source });
    expect(fault).toEqual({ verdict: 'crashed', description: expect.stringContaining(words), location });
  });
});

describe('the main script', () => {
  test.each([
    [{ 'bank.py': 'import account', 'account.py': 'input()' }, ['bank.py']],
    [{ 'bank.py': 'input()', 'test_bank.py': 'import bank', 'run.sh': '#!/bin/sh' }, ['bank.py']],
    [{ 'main.py': 'x', 'other.py': 'input()' }, ['main.py']],
    [{ 'a.js': 'x', 'b.js': 'x', 'package.json': '{"main": "./b.js"}' }, ['b.js']],
    [{ 'a.py': 'input()', 'b.py': 'input()', 'c.py': 'x' }, ['a.py', 'b.py']],
    [{ 'a.c': 'int main() {}', 'plot.py': 'input()' }, []],
  ])('of %j is %j', (texts, expected) => {
    const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
    expect(mainScriptsOf({ files }).map(({ path }) => path)).toEqual(expected);
  });

  test('goes to a person where it is unclear, and --use settles it', async () => {
    const echo = (extra) => `console.log(require('fs').readFileSync(0) + '${extra}')`;
    const cwd = folderWith({
      'model.js': echo(''),
      't/1.in': 'a',
      't/1.out': 'a\n',
      'work/one.js': echo('!'),
      'work/two.js': echo(''),
    });
    await grade(['init', 'program', 'course', '--from', 'model.js', '--tests', 't'], { cwd });
    const report = await gradeJson(['work', '--assignment', './course'], { cwd });
    expect(report).toMatchObject({ status: 'needs-review', score: 1 });
    expect(JSON.stringify(report)).toContain('2 versions of the work: one.js and two.js');
    expect(await gradeJson(['work', '--assignment', './course', '--use', 'one.js'], { cwd })).toMatchObject({
      status: 'graded',
      score: 0,
    });
  });
});

test('a command runs with the files that it names', async () => {
  const folder = folderWith({ 'a.js': 'console.log(process.argv[2])' });
  expect(await outputsOf([process.execPath, join(folder, 'a.js')], [{ args: ['x'] }])).toEqual(['x\n']);
});

describe("a course's commands", () => {
  const build = 'g++ -x c main.c -o lab';

  test("build and run in a copy, where a scenario's file comes first and arguments stay whole", async () => {
    const files = { 'words.txt': 'own', 'show.tool': 'cat words.txt made; printf "[%s]" "$@"; echo changed > made' };
    const scripts = [{ args: ['a b', '$HOME;'] }, { files: { 'words.txt': 'given' } }];
    const outputs = await outputsOf(files, scripts, { build: 'printf ! > made', run: 'sh show.tool' });
    expect(outputs).toEqual(['own![a b][$HOME;]', 'given![]']);
  });

  test('a build alone runs the executable that it made', async () => {
    expect(await outputsOf(inC('puts("hi");'), [''], { build })).toEqual(['hi\n']);
  });

  test("a build that fails is the student's", async () => {
    const error = await runsOf(inC('oops'), [''], { build }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(CompileError);
    expect(error.message).toMatch(/main\.c:5:\d+: error/);
  });

  test.each([
    { build: 'no-such-compiler main.c' },
    { build: 'if true; then' },
    { run: 'no-such-interpreter main.c' },
    { run: 'no-such-interpreter main.c | cat' },
    { run: 'cat "main.c' },
    { build, run: './misspelt' },
  ])('%j cannot start, which is our error', async (commands) => {
    const error = await runsOf(inC(''), [''], commands).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(GraderError);
    expect(error.message).toContain('command cannot start');
  });

  test("a program that imitates the shell's complaint is graded", async () => {
    const files = inC('fputs("sh: 1: ./lab: not found\\n", stderr); return 127;');
    expect(await runsOf(files, [''], { build, run: './lab' })).toMatchObject([{ ending: { code: 127 } }]);
  });
});
