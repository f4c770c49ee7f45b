import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { classOf } from '../support/class.ts';
import {
  BIN,
  example,
  fileWith,
  folderWith,
  grade,
  gradeJson,
  lostRules,
  testIfWorks,
  testWithPython,
} from '../support/index.ts';

const MODEL = example('bank', 'bank.c');
const BEN = example('bank', 'class', 'ben.cpp');
const SQUARE = `const n = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(n * n);\n`;
const text = (...parts) => readFileSync(join(...parts), 'utf8');

async function init(model, tests, ...flags) {
  const course = join(folderWith(), 'course');
  return { course, ...(await grade(['init', 'program', course, '--from', model, '--tests', tests, ...flags])) };
}

const bank = await init(MODEL, example('bank', 'pairs'));

function copyOfBank() {
  const course = folderWith();
  cpSync(bank.course, course, { recursive: true });
  return course;
}

describe('init', () => {
  test('gives a course on which the model has full marks, with goldens that read like a terminal', async () => {
    expect(bank).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('agrees with every expected output') });
    expect(text(bank.course, 'tests', 'overdraft.golden')).toContain(
      '> Command: withdraw 9\n| Refused: not enough money\n> Command: quit\n| Goodbye\nexit 0\n',
    );
    expect(await gradeJson([MODEL, '--assignment', bank.course])).toMatchObject({ score: 3, maxScore: 3, exitCode: 0 });
  });

  test('reports a pair on which the model disagrees, and nobody loses a point by it', async () => {
    const pairs = folderWith({ '1.in': '3\n', '1.out': '9\n', '2.in': '4\n', '2.out': '8\n' });
    const { course, stdout } = await init(fileWith('square.js', SQUARE), pairs);
    expect(stdout).toMatch(/disagrees with 1 of 2[\s\S]*2\.out, line 1[\s\S]*the file {2}8↵\n +model {5}16↵/);
    const asTheFiles = fileWith('a.js', SQUARE.replace('n * n', 'n === 4 ? 8 : 9'));
    expect(await gradeJson([asTheFiles, '--assignment', course])).toMatchObject({ score: 1, maxScore: 1 });
  });

  test('does not take the tests in a folder for part of the model', async () => {
    const folder = folderWith({ 'square.js': SQUARE, 'tests/1.in': '3\n', 'tests/1.out': '9\n' });
    const { course } = await init(folder, join(folder, 'tests'));
    expect(readdirSync(join(course, 'model'))).toEqual(['square.js']);
  });

  test.each([
    ['does not compile', 'model.c', 'int main(void) { return x; }', /the model cannot be run/],
    ['crashes', 'model.js', 'process.abort();', /Not imported: 1, since the model crashed/],
    ['throws', 'model.js', 'null.x;', /Not imported: 1, since the model stopped with an uncaught TypeError/],
    ['goes by the clock', 'model.js', 'console.log(Math.floor(Date.now() / 1000));', /from one run to the next/],
  ])('leaves nothing behind when the model %s', async (_, name, source, reason) => {
    const { course, exitCode, stderr } = await init(fileWith(name, source), folderWith({ '1.in': '', '1.out': '' }));
    expect([exitCode, existsSync(course)]).toEqual([2, false]);
    expect(stderr).toMatch(reason);
  });
});

test('record writes what is missing, and changes a golden only when told to', async () => {
  const course = copyOfBank();
  writeFileSync(join(course, 'tests', 'twice.yaml'), 'title: Twice\npoints: 2\ninput: [deposit 1, deposit 1]\n');
  const early = await grade([BEN, '--assignment', course]);
  expect([early.exitCode, early.stderr]).toEqual([2, expect.stringContaining('no golden yet')]);
  expect((await grade(['record', course])).stdout).toContain('4 goldens: 1 written, 3 up to date.');
  expect(await gradeJson([BEN, '--assignment', course])).toMatchObject({ score: 4, maxScore: 5 });

  writeFileSync(join(course, 'model', 'bank.c'), text(MODEL).replace('not enough', 'too little'));
  const golden = text(course, 'tests', 'overdraft.golden');
  expect(await grade(['record', course])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('too·little') });
  expect(text(course, 'tests', 'overdraft.golden')).toBe(golden);
  expect((await grade(['record', '--update', course])).stdout).toContain('1 updated, 3 up to date');
  expect((await grade(['record', '--check', course])).exitCode).toBe(0);
});

test('a model may vary from run to run in text that is ignored, and nowhere else', async () => {
  const model = fileWith('timed.js', `console.log('took', process.hrtime.bigint());\n${SQUARE}`);
  const pairs = folderWith({ '1.in': '3\n', '1.out': 'took 5n\n9\n' });
  expect((await init(model, pairs)).stderr).toMatch(/something else from one run to the next.*"ignore"/);
  const { course, stdout } = await init(model, pairs, '--ignore', 'took .*');
  expect(stdout).toContain('agrees with every expected output');
  expect((await grade(['record', '--check', course])).stdout).toContain('1 up to date');
  expect((await grade([join(course, 'model'), '--assignment', course])).stdout).toContain('Score 1/1');
  appendFileSync(join(course, 'model', 'timed.js'), 'console.log(0);\n');
  expect((await grade(['record', '--check', course])).stdout).toContain('differs from line 3');
});

test('a YAML file that comes with the model, or is provided, is no scenario', async () => {
  const model = folderWith({ 'square.js': SQUARE, 'settings.yaml': 'power: 2\n' });
  const { course, exitCode } = await init(model, folderWith({ '1.in': '3\n', '1.out': '9\n' }));
  expect(exitCode).toBe(0);
  cpSync(folderWith({ 'words.yml': '{ unclosed' }), join(course, 'provided'), { recursive: true });
  expect(existsSync(join(course, 'model', 'settings.yaml'))).toBe(true);
  expect((await grade(['record', '--check', course])).exitCode).toBe(0);
  expect((await grade([model, '--assignment', course])).stdout).toContain('Score 1/1');
  for (const words of [
    ['record', join(course, 'model', 'settings.yaml')],
    ['play', '--assignment', course, '--save', join(course, 'provided', 'new.yaml')],
  ])
    expect(await grade(words)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no scenario can be in') });
});

describe('a correct program keeps its points', () => {
  const made = init(fileWith('square.js', SQUARE), folderWith({ '1.in': '3\n', '1.out': '9\n' }));
  const scoreOf = async (files) => (await gradeJson([folderWith(files), '--assignment', (await made).course])).score;
  const adding = 'int main(void) { int n, more = 0; FILE *f = fopen("more.txt", "r"); if (f) fscanf(f, "%d", &more);';
  const printing = (sum) => `#include <stdio.h>\n${adding} scanf("%d", &n); printf("%d\\n", ${sum}); }`;

  test('with a data file that it needs, or one that a trial run left', async () => {
    expect(await scoreOf({ 'a.c': printing('n + more'), 'more.txt': '6' })).toBe(1);
    expect(await scoreOf({ 'a.c': printing('n * n + more'), 'more.txt': '6' })).toBe(1);
    expect(await scoreOf({ 'a.c': printing('n + more'), 'more.txt': '5' })).toBe(0);
  });

  testWithPython()('when it pauses at the end, though not when it reads too much', async () => {
    expect(await scoreOf({ 'a.py': 'print(int(input()) ** 2)\ninput()' })).toBe(1);
    expect(await scoreOf({ 'a.py': 'print(int(input()) ** 2)\nmore = input()' })).toBe(0);
  });

  test("when it looks for a scenario's file beside itself", async () => {
    const reader = "console.log(require('fs').readFileSync(__dirname + '/n.txt', 'utf8').trim());";
    const course = folderWith({
      'assignment.yaml': 'game: program\nmodel: model.js\n',
      'model.js': reader.replace("__dirname + '/", "'"),
      'a.yaml': 'title: a\nfiles: { n.txt: 7 }\n',
    });
    await grade(['record', course]);
    expect(await gradeJson([fileWith('a.js', reader), '--assignment', course])).toMatchObject({ score: 1 });
  });
});

describe('play', () => {
  test('takes piped input, and never replaces a scenario', async () => {
    const path = join(copyOfBank(), 'tests', 'empty.yaml');
    const play = () => grade(['play', '--save', path], { input: 'withdraw 1\nquit\n' });
    expect((await play()).stdout).toContain('Command: withdraw 1\nRefused: not enough money\n');
    expect((await grade(['show', path])).stdout).toContain('> Command: withdraw 1\n  | Refused');
    expect((await play()).stderr).toContain('exists already');
  });

  testIfWorks('script', '--version')('in a terminal, the model answers each line before the next', async () => {
    const path = join(copyOfBank(), 'tests', 'typed.yaml');
    const terminal = execa('script', ['-qec', `"${process.execPath}" "${BIN}" play --save "${path}"`, '/dev/null']);
    const answers = ['deposit 7\n', 'withdraw 2\n', 'quit\n'];
    let [screen, given] = ['', 0];
    terminal.stdout.on('data', (chunk) => {
      screen += chunk;
      if (screen.split('Command: ').length - 1 > given) terminal.stdin.write(answers[given++]);
    });
    await terminal;
    expect(screen.replaceAll('\r', '')).toContain(
      'Command: deposit 7\nBalance: 7\nCommand: withdraw 2\nBalance: 5\nCommand: quit\nGoodbye\n',
    );
    expect(text(path)).toBe('title: typed\ninput: |\n  deposit 7\n  withdraw 2\n  quit\n');
  });
});

describe('reports', () => {
  const FORMATS = ['text', 'json', 'html', 'junit', 'tap', 'gradescope'];

  test.each(FORMATS)(
    "%s shows the difference, keeps a student's output as text, and hides what is hidden",
    async (format) => {
      const course = copyOfBank();
      appendFileSync(join(course, 'tests', 'overdraft.yaml'), 'hidden: true\n');
      const echo = `process.stdout.write('Command: Balance: 6<i>\\x1b[2J' + require('fs').readFileSync(0, 'utf8'));`;
      const { stdout, exitCode } = await grade([fileWith('echo.js', echo), '--assignment', course, '--format', format]);
      expect(exitCode).toBe(1);
      expect(stdout).toContain('deposit 20');
      expect(stdout).toContain(['html', 'junit'].includes(format) ? '&lt;i' : '<i>');
      expect(stdout).not.toMatch(/overdraft|withdraw.9|Refused/);
      expect(stdout).not.toContain('\x1b');
      if (['html', 'junit'].includes(format)) expect(stdout).not.toContain('<i>');
    },
  );

  test('scenarios that fail alike are told once', async () => {
    const loud = fileWith('loud.c', text(MODEL).replace('Goodbye', 'GOODBYE'));
    const { stdout } = await grade([loud, '--assignment', bank.course]);
    expect(stdout).toMatch(/-3 {2}tests\/deposit and 2 more {2}Only the letter case differs\./);
    expect(stdout.match(/✗/g)).toHaveLength(1);
  });

  test('the class page groups the students who share a wrong output', async () => {
    const variant = (from, to) => text(MODEL).replace(from, to);
    const download = folderWith({
      'ada.c': text(MODEL),
      'ben.c': variant('amount > balance', '0'),
      'cy.c': variant('amount > balance', 'balance == 0'),
      'di.c': variant('not enough', 'no'),
    });
    const lab = classOf(download, '--assignment', bank.course);
    await lab.run();
    expect(Object.values(lab.grades()).map(({ total }) => total)).toEqual(['3', '2', '2', '2']);
    expect(lostRules(JSON.parse(lab.read('students/di.json')))).toEqual(['tests/overdraft']);
    const [shared] = /<div id="shared">[\s\S]*?<\/div>/.exec(lab.read('index.html'));
    expect([...shared.matchAll(/students\/(\w+)\.html/g)].map(([, name]) => name)).toEqual(['ben', 'cy']);
    expect(shared).toContain('·-4↵');

    const secret = copyOfBank();
    appendFileSync(join(secret, 'tests', 'overdraft.yaml'), 'hidden: true\n');
    const again = classOf(download, '--assignment', secret);
    await again.run();
    expect(again.read('index.html')).toContain('<b>2 students</b> on hidden-');
    expect(again.read('index.html')).not.toMatch(/overdraft|Refused/);
  });
});

test('use chooses among versions that are not compiled', async () => {
  const { course } = await init(fileWith('square.js', SQUARE), folderWith({ '1.in': '3\n', '1.out': '9\n' }));
  const download = folderWith({
    'ada/old/main.js': SQUARE,
    'ada/new/main.js': SQUARE.replace('n * n', 'n'),
    'ben/main.js': SQUARE,
  });
  const lab = classOf(download, '--assignment', course);
  for (const [version, score] of [
    ['old', '1'],
    ['new', '0'],
  ]) {
    lab.mark(`student,use\nada,${version}/main.js\n`);
    expect((await lab.run()).all).not.toContain('names nothing');
    expect(lab.grades().ada.score).toBe(score);
  }
});
