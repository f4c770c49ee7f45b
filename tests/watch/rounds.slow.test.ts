// When a watch answers, on a game that builds nothing: a source's text says which rules it breaks.

import { execFileSync } from 'node:child_process';
import { closeSync, existsSync, openSync, renameSync, symlinkSync, writeSync } from 'node:fs';
import { delay } from 'es-toolkit';
import { describe, expect, test, vi } from 'vitest';
import { packagePath } from '../../src/host/package.ts';
import { desk, rubric, work } from '../support/cheap-course.ts';
import { grade, zipOf } from '../support/index.ts';
import { watching } from './session.ts';

const WORDS = ['--assignment', './course', '--no-sandbox'];
const LONG = { timeout: 120_000 };
const READ = "const source = submission.files.map(({ bytes }) => bytes).join('');";
/** It fails or waits when the source says so, and tells of each suite that it has not met. */
const TWISTS = `${READ}
    if (source.includes('trips')) throw new Error('the game tripped');
    if (!met.has(scenarios)) console.error('a new plan');
    met.add(scenarios);
    if (source.includes('waits')) console.error('waiting');
    while (source.includes('waits') && !existsSync('go')) await new Promise((resolve) => setTimeout(resolve, 10));
    if (source.includes('waits')) console.error('going on');`;

function course(files = { 'lab/main.cpp': work() }) {
  const at = desk(files);
  const game = at.read('course/game.js').replace(READ, TWISTS).replace('{ submission,', '{ submission, scenarios,');
  at.write({ 'course/game.js': `import { existsSync } from 'node:fs';\nconst met = new WeakSet();${game}` });
  return at;
}

async function started(words = ['lab'], files = undefined, options = {}) {
  const at = course(files);
  const watch = watching([...words, ...WORDS], { cwd: at.cwd, ...options });
  return { ...at, watch, first: await watch.next() };
}

const SAVES = {
  'in place': ({ write }, text) => write({ 'lab/main.cpp': text }),
  'as Vim does': ({ write, path, remove }, text) => {
    write({ 'lab/.main.cpp.swp': `swap ${text.length}`, 'lab/4913': '' });
    remove('lab/4913');
    renameSync(path('lab/main.cpp'), path('lab/main.cpp~'));
    write({ 'lab/main.cpp': text });
    remove('lab/main.cpp~');
  },
  'as Emacs does': ({ write, path, remove }, text) => {
    symlinkSync('ada@host.1', path('lab/.#main.cpp'));
    write({ 'lab/#main.cpp#': 'autosave' });
    renameSync(path('lab/main.cpp'), path('lab/main.cpp~'));
    write({ 'lab/main.cpp': text });
    remove('lab/.#main.cpp');
    write({ 'lab/main.cpp~': 'backup' });
  },
  'as JetBrains does': ({ write, path, remove }, text) => {
    write({ 'lab/main.cpp___jb_tmp___': text, 'lab/.idea/workspace.xml': text });
    renameSync(path('lab/main.cpp'), path('lab/main.cpp___jb_old___'));
    renameSync(path('lab/main.cpp___jb_tmp___'), path('lab/main.cpp'));
    remove('lab/main.cpp___jb_old___');
  },
  'by rename, as VS Code may': ({ write, path }, text) => {
    write({ 'lab/main.cpp.vsctmp': text });
    renameSync(path('lab/main.cpp.vsctmp'), path('lab/main.cpp'));
  },
};

test.each(['lab', 'lab/main.cpp'])('%s: each way of saving gets one answer', async (path) => {
  const at = await started([path]);
  expect(at.first).toBe((await grade([path, ...WORDS], { cwd: at.cwd })).stdout);
  for (const save of Object.values(SAVES)) {
    save(at, work('breaks move'));
    expect(await at.watch.next()).toMatch(/^── \S+ {2}main.cpp\nScore 30\/30 → 20\/30\nBroke: move \(-10\)\n/);
    save(at, work());
    expect(await at.watch.next()).toMatch(/^── \S+ {2}main.cpp\nScore 20\/30 → 30\/30\nFixed: move \(\+10\)$/);
  }
  expect(at.watch.heard.stderr.match(/a new plan/g)).toHaveLength(1);
});

describe('a save that a busy disk holds up gets one answer', () => {
  const files = { 'lab/main.cpp': work('breaks move'), 'lab/other.cpp': '// nothing\n' };

  test.each([
    ['emptied', ({ write }) => write({ 'lab/main.cpp': '' })],
    ['removed', ({ remove }) => remove('lab/main.cpp')],
    ['created, with no text yet', ({ write }) => write({ 'lab/new.h': '' })],
  ])('with a file %s', async (_, begin) => {
    const at = await started(['lab'], files);
    begin(at);
    await delay(600);
    at.write({ 'lab/main.cpp': work('breaks start') });
    expect(await at.watch.next()).toContain('Score 20/30 → 25/30');
  });

  test('though a log is written meanwhile', async () => {
    const { watch, write, remove } = await started(['lab'], files);
    remove('lab/main.cpp');
    for (const line of ['one', 'two', 'three']) await delay(100).then(() => write({ 'lab/run.log': line }));
    write({ 'lab/main.cpp': work('breaks start') });
    expect(await watch.next()).toContain('Score 20/30 → 25/30');
  });

  test('with a file removed that no answer has met', async () => {
    const { watch, write, remove } = await started(['lab'], files);
    write({ 'lab/new.h': '// waits' });
    await watch.until(() => watch.heard.stderr.includes('waiting'));
    write({ 'lab/main.cpp': work() });
    remove('lab/new.h');
    write({ go: '' });
    await delay(600);
    write({ 'lab/new.h': '// breaks start' });
    expect(await watch.next()).toContain('Score 20/30 → 25/30');
  });

  test('and a file that stays empty gets one too', async () => {
    const { watch, write } = await started(['lab'], files);
    write({ 'lab/main.cpp': '' });
    expect(await watch.next()).toMatch(/ {2}main.cpp\nScore 20\/30 → 30\/30/);
  });
});

test('a save that comes while the folder is being read gets one answer', async () => {
  const env = { NODE_OPTIONS: `--require ${packagePath('tests', 'watch', 'save-on-read.cjs')}` };
  const { watch, write } = await started(['lab'], undefined, { env });
  write({ draft: work('breaks move'), 'lab/notes.txt': 'a reason to look' });
  expect(await watch.next()).toMatch(/ {2}main.cpp\nScore 30\/30 → 20\/30/);
  write({ 'lab/main.cpp': work() });
  expect(await watch.next()).toContain('Score 20/30 → 30/30');
});

test('a save of the same bytes, a save that moves nothing, and pending rules', async () => {
  const { watch, write } = await started();
  write({ 'lab/main.cpp': work() });
  expect(await watch.next()).toMatch(/main.cpp\nNothing that is graded has changed: still 30\/30.$/);
  write({ 'lab/main.cpp': work('a comment') });
  expect(await watch.next()).toMatch(/\nScore 30\/30\nNothing was fixed, and nothing broke.$/);
  write({ 'lab/main.cpp': work('leaves move') });
  expect(await watch.next()).toMatch(/20\/30 \(10 pending\)\nNow pending: move \(-10\)\n\nFor a person to decide/);
  write({ 'lab/main.cpp': work() });
  expect(await watch.next()).toContain('No longer pending: move (+10)');
});

test('files that are added together, in a new folder, and removed', async () => {
  const { watch, write, remove } = await started();
  write({ 'lab/more/a.h': '// breaks move', 'lab/more/b\x1b.h': '// breaks start' });
  expect(await watch.next()).toMatch(/more\/a.h and more\/b\\x1b.h\n.*\nBroke: move \(-10\) and start \(-5\)/);
  remove('lab/more/a.h');
  expect(await watch.next()).toMatch(/more\/a.h\n.*\nFixed: move \(\+10\)\n\nStill wrong\n +-5 {2}start/);
});

test('a lone source file brings the header that it includes, and no other', async () => {
  const { watch, write } = await started(['lab/main.cpp'], { 'lab/main.cpp': `#include "own.h"\n${work()}` });
  write({ 'lab/other.h': '// breaks start', 'lab/own.h': '// breaks move' });
  expect(await watch.next()).toMatch(/ {2}own.h\nScore 30\/30 → 20\/30/);
});

test('a zip that is made again', async () => {
  const { watch, write } = await started(['lab.zip'], { 'lab.zip': zipOf({ 'lab/main.cpp': work() }) });
  write({ 'lab.zip': zipOf({ 'lab/main.cpp': work() }).subarray(0, 60) });
  expect(await watch.next()).toContain('It can no longer be run. The last save that ran scored 30/30.');
  write({ 'lab.zip': zipOf({ 'lab/main.cpp': work('breaks start') }) });
  expect(await watch.next()).toContain('It runs again. Against the last save that ran:\nScore 30/30 → 25/30');
});

test.each(['lab/lab.zip', 'lab'])('%s: a zip that is still growing does not count as unchanged', async (named) => {
  const { watch, path } = await started([named], { 'lab/lab.zip': zipOf({ 'main.cpp': work() }) });
  const [bytes, zip] = [zipOf({ 'main.cpp': work('breaks start') }), openSync(path('lab/lab.zip'), 'w')];
  for (const piece of [bytes.subarray(0, 60), bytes.subarray(60, 70)]) {
    writeSync(zip, piece);
    expect(await watch.next()).toMatch(/It (can no longer|still cannot) be run/);
  }
  writeSync(zip, bytes.subarray(70));
  closeSync(zip);
  expect(await watch.next()).toContain('Score 30/30 → 25/30');
});

test('what make and git leave gets no answer, and a checkout does', async () => {
  const { watch, write, path } = await started(['lab'], { 'lab/main.cpp': work('breaks move') });
  const inLab = (line) => execFileSync('sh', ['-c', line], { cwd: path('lab') });
  inLab('git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm first');
  inLab('g++ -MMD -c main.cpp && g++ main.o -o lab && ./lab > run.log; true');
  write({ 'lab/main.cpp': work() });
  expect(await watch.next()).toMatch(/ {2}main.cpp\nScore 20\/30 → 30\/30/);
  inLab('git checkout -q main.cpp');
  expect(await watch.next()).toMatch(/ {2}main.cpp\nScore 30\/30 → 20\/30/);
});

test('a file that is not code gets an answer when it changes the result', async () => {
  const { watch, write } = await started();
  write({ 'lab/notes.txt': 'breaks start' });
  expect(await watch.next()).toMatch(/notes.txt\nScore 30\/30 → 25\/30/);
});

test('a log that the source names does not keep a save from its answer', async () => {
  const { watch, write } = await started(['lab'], { 'lab/main.cpp': `// "debug.log"\n${work()}` });
  write({ 'lab/main.cpp': `// "debug.log"\n${work('waits, breaks move')}` });
  await watch.until(() => watch.heard.stderr.includes('waiting'));
  write({ 'lab/debug.log': 'a line', go: '' });
  expect(await watch.next()).toMatch(/ {2}main.cpp\nScore 30\/30 → 20\/30/);
});

test('the folder goes, and another takes its place', async () => {
  const { watch, write, remove } = await started();
  remove('lab');
  expect(await watch.next()).toContain('No score   lab: no such file or folder');
  write({ 'lab/main.cpp': work('breaks move') });
  expect(await watch.next()).toContain('Score 30/30 → 20/30');
  write({ 'lab/main.cpp': work() });
  expect(await watch.next()).toContain('Score 20/30 → 30/30');
});

test('a result that a later save has overtaken is never shown', async () => {
  const { watch, write } = await started();
  write({ 'lab/main.cpp': work('waits, breaks move') });
  await watch.until(() => watch.heard.stderr.includes('waiting'));
  write({ 'lab/main.cpp': work('breaks start'), go: '' });
  expect(await watch.next()).toMatch(/Score 30\/30 → 25\/30\nBroke: start \(-5\)\n/);
});

test('a save does not wait for a long round, whose result is then dropped', async () => {
  const { watch, write } = await started();
  write({ 'lab/main.cpp': work('waits, breaks move') });
  await watch.until(() => watch.heard.stderr.includes('waiting'));
  write({ 'lab/main.cpp': work('breaks start') });
  expect(await watch.next()).toContain('Score 30/30 → 25/30');
  write({ go: '' });
  await watch.until(() => watch.heard.stderr.includes('going on'));
  write({ 'lab/main.cpp': work() });
  expect(await watch.next()).toContain('Score 25/30 → 30/30');
});

test("the grader's failure is no score, leaves --out as it was, and ends nothing", async () => {
  const { watch, write, read } = await started(['lab', '--format', 'json', '--out', 'report.json']);
  write({ 'lab/main.cpp': work('trips') });
  const failed = await watch.next();
  expect(failed).toMatch(/No score {3}The grader failed.*the game tripped/s);
  expect(failed).not.toMatch(/\d\/30/);
  expect(JSON.parse(read('report.json')).score).toBe(30);
  write({ 'lab/main.cpp': work('trips') });
  expect(await watch.next()).toContain('The grader failed');
  write({ 'lab/main.cpp': work('breaks move') });
  expect(await watch.next()).toContain('Score 30/30 → 20/30');
  expect(watch.heard.stderr.match(/a new plan/g)).toHaveLength(1);
});

test("the assignment's files change, go wrong, and are mended", async () => {
  const { watch, write, remove } = await started(['lab'], { 'lab/main.cpp': work('breaks move') });
  write({ 'course/assignment.yaml': rubric({ points: [5, 20, 15] }) });
  expect(await watch.next()).toContain("the assignment's files\nScore 20/30 → 20/40\nNothing was fixed");
  write({ 'course/secret.yaml': 'title: [' });
  expect(await watch.next()).toMatch(/the assignment's files\nNo score .*secret.yaml/);
  write({ 'lab/main.cpp': work() });
  expect(await watch.next()).toContain('No score');
  remove('course/secret.yaml');
  expect(await watch.next()).toContain('Score 20/40 → 40/40\nFixed: move (+20)');
});

describe('output', () => {
  test('--out in the watched folder is replaced on each save, and is no save itself', async () => {
    const { watch, write, read } = await started(['lab', '--format', 'html', '--out', 'lab/report.html']);
    const first = read('lab/report.html');
    for (const [says, score] of [
      ['breaks move', 20],
      ['breaks start', 25],
    ]) {
      write({ 'lab/main.cpp': work(says) });
      expect(await watch.next()).toMatch(new RegExp(` {2}main.cpp\\nScore .* → ${score}/30`));
    }
    expect(read('lab/report.html')).toMatch(/^<!doctype html/i);
    expect(read('lab/report.html')).not.toBe(first);
  });

  test('standard output that goes to the watched folder is no save', async () => {
    const { cwd, path, read, write } = course();
    const stdout = openSync(path('lab/answers.h'), 'w');
    watching(['lab', ...WORDS], { cwd, stdio: ['ignore', stdout, 'pipe'], all: false });
    await vi.waitFor(() => expect(read('lab/answers.h')).toContain('Score 30/30'), LONG);
    for (const [says, line] of [
      ['breaks move', 'Broke: move'],
      ['', 'Fixed: move'],
    ]) {
      write({ 'lab/main.cpp': work(says) });
      await vi.waitFor(() => expect(read('lab/answers.h')).toContain(line), LONG);
    }
    expect(
      read('lab/answers.h')
        .match(/^── \S+ {2}.*/gm)
        .map((line) => line.slice(13)),
    ).toEqual(['main.cpp', 'main.cpp']);
    closeSync(stdout);
  });

  test('--format json prints one whole report a line', async () => {
    const { watch, write, first } = await started(['lab', '--format', 'json'], undefined, { byLine: true });
    write({ 'lab/main.cpp': work('breaks move') });
    expect([first, await watch.next()].map((line) => JSON.parse(line).score)).toEqual([30, 20]);
  });

  test("a closed pipe ends the watch with the last grade's status", async () => {
    const { watch, write } = await started();
    watch.child.stdout.destroy();
    write({ 'lab/main.cpp': work('breaks move') });
    expect((await watch.ended).exitCode).toBe(1);
    expect(watch.heard.stderr).not.toContain('error');
  });
});

test.each([
  [['lab', '--format', 'tap'], '--format tap needs --out'],
  [['nowhere'], 'nowhere: no such file or folder'],
  [['lab', '--filter', 'no such scenario'], 'no such scenario'],
  [['lab', '--due', 'today'], '--due and --submitted go together'],
  [['lab', '--out', 'lab/main.cpp/report'], 'cannot write'],
  [['--', 'sh', '-c', 'true'], 'there is nothing to watch'],
])('wrong usage ends it at once: %s', async (words, message) => {
  const { cwd, path } = course();
  expect(await grade(['--watch', ...WORDS, ...words], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(path('lab/main.cpp'))).toBe(true);
});
