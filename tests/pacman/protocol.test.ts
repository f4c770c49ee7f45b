import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import {
  example,
  failures,
  fileWith,
  folderWith,
  gradeJson,
  shownFailure,
  testOnLinux,
  testWithPython,
} from '../support/index.ts';

const withPython = testWithPython();
const SCRIPT = example('pacman', 'protocol', 'game.py');
const ONE_GAME = fileWith('one.yaml', 'title: Steps\nrules: [move-step]\nboard: C___.\ninput: ddd\n');

/** A program that gives the right replies to ONE_GAME, after `alter` has had its way with the list. */
function replying(alter) {
  const code = `const { writeSync } = require('fs');
    const frames = ['0 1 onGoing |C   .|', '-1 1 onGoing | C  .|', '-2 1 onGoing |  C .|', '-3 1 onGoing |   C.|'].map((frame) => 'frame ' + frame);
    const lines = ['hello 1 pacman', 'ok', 'true', 'true', ...frames, 'ok'].map((reply) => '@grade ' + reply + '\\n');
    const say = (texts) => texts.forEach((text) => writeSync(1, text));
    ${alter}`;
  return gradeJson(['--cases', ONE_GAME, '--assignment', 'pacman', '--', process.execPath, fileWith('game.cjs', code)]);
}

withPython.each([[['--', 'python3', SCRIPT]], [[SCRIPT]]])('the example gets full marks as %j', async (words) => {
  expect(await gradeJson(words)).toMatchObject({ score: 120, exitCode: 0, provenance: { kind: 'protocol' } });
});

withPython('a program may be several modules, named by a relative path', async () => {
  const cwd = folderWith({
    'start.py': 'import runpy\nrunpy.run_module("rules", run_name="__main__")\n',
    'rules.py': readFileSync(SCRIPT),
  });
  expect((await gradeJson(['--filter', 'win', '--', 'python3', 'start.py'], { cwd })).exitCode).toBe(0);
});

testOnLinux()('an executable that answers the protocol is recognised', async () => {
  const cwd = folderWith({
    'a.cpp':
      '#include <cstdio>\nint main() { puts("@grade hello 1 pacman\\n@grade ok\\n@grade frame 0 0 onGoing | |\\n@grade ok"); }',
  });
  await execa('g++', ['-s', 'a.cpp'], { cwd });
  expect(await gradeJson([join(cwd, 'a.out'), '--filter', 'new-game/single-cell'])).toMatchObject({
    exitCode: 0,
    provenance: { kind: 'protocol' },
  });
});

test('CRLF, debug lines, prompts and screen-clearing codes change nothing', async () => {
  const report = await replying(
    `say(lines.map((line) => 'debug\\n\\x1b[2J\\x1b[HYour move: ' + line.replace('\\n', '\\r\\n')))`,
  );
  expect(report.exitCode).toBe(0);
});

test('a correct prefix is no pass, and the turn is blamed', async () => {
  const report = await replying('say(lines.slice(0, 6))');
  expect(shownFailure(report)).toMatchObject({
    verdict: 'crashed',
    message: 'The program exited with status 0.',
    evidence: { turn: 2 },
  });
});

test('an emoji that falls across two reads is read whole', async () => {
  const report =
    await replying(`const all = Buffer.from(lines.join('').replace('| C  .|', '| 👻  .|')); const cut = all.indexOf('👻') + 2;
    say([all.subarray(0, cut)]); setTimeout(() => say([all.subarray(cut)]), 100);`);
  expect(failures(report)[0].evidence.actual.rows).toEqual([' 👻  .']);
});

test('a reply of the wrong form is quoted with its request', async () => {
  const report = await replying(`say(lines.with(2, '@grade yes\\n'))`);
  expect(failures(report)[0].message).toBe('"yes" is not a reply to "AddPacman 0 0".');
});

test('a wrong greeting is named', async () => {
  expect((await replying(`say(['@grade hello 2 pacman\\n'])`)).problem).toContain('not "@grade hello 1 pacman"');
});

test('a program that reads nothing of a megabyte of input fails without harm to the grader', async () => {
  const long = `title: Long\nrules: [turn-cost]\nboard: C.\ninput: ${'i'.repeat(20_000)}\n`;
  const cases = folderWith(Object.fromEntries([...'abcdef'].map((name) => [`${name}.yaml`, long])));
  const report = await gradeJson(['--cases', cases, '--assignment', 'pacman', '--', 'true']);
  expect(report).toMatchObject({ score: 0, exitCode: 1, problem: expect.stringContaining('never sent the greeting') });
});

test.each([
  ['timeout', 'for (;;) {}'],
  ['timeout', 'setTimeout(() => {}, 1e6)'],
  ['output-limit', "setInterval(() => process.stderr.write('x'.repeat(65536)))"],
])('%s: %s', async (verdict, code) => {
  expect(failures(await replying(`say(lines.slice(0, 5)); ${code}`))[0]).toMatchObject({
    verdict,
    evidence: { turn: 1 },
  });
});
