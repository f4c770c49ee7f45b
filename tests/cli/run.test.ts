import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { BIN, example, folderWith, grade, gradeJson } from '../support/index.ts';

const FAULTY = example('pacman', 'ghost-waits-at-wall');

test.each([
  [[], /name a submission/],
  [['nowhere.zip'], /nowhere.zip: no such file/],
  [[FAULTY, '--colour'], /unknown option/],
  [[FAULTY, '--format', 'pdf'], /Allowed choices/],
  [[FAULTY, '--assignment', 'pakman'], /did you mean "pacman"/],
  [[FAULTY, '--filter', 'no such thing'], /no scenario's name/],
  [[FAULTY, '--cases', folderWith()], /no scenarios/],
  [['python3', 'game.py'], /grade -- python3 game.py/],
  [['--', 'no-such-program'], /no such program/],
  [['show', 'ghosts/turn-at-wal'], /did you mean "ghosts\/turn-at-wall"/],
])('%j is wrong usage', async (words, message) => {
  expect(await grade(words)).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('the text leads with the score, shows a failure with its next command, and folds the rest', async () => {
  const { stdout, exitCode } = await grade([FAULTY]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/^Score 116\/120/);
  expect(stdout).toMatch(/before +expected +yours/);
  expect(stdout.split('\n').length).toBeLessThan(40);
  expect(stdout).not.toContain('\x1b');
  const [, name] = /See it: grade show (\S+)/.exec(stdout);
  expect((await grade(['show', name])).stdout).toContain('ghost-bounce');
});

test('the JSON has the fixed fields, and a filter narrows the total', async () => {
  expect(await gradeJson([FAULTY, '--filter', 'ghosts/turn-at-wall'])).toMatchObject({
    formatVersion: 1,
    assignment: 'pacman',
    status: 'graded',
    score: 0,
    maxScore: 4,
    partial: true,
    rules: [{ id: 'ghost-bounce', part: 'B', points: 0, maxPoints: 4, pendingPoints: 0 }],
    checks: expect.arrayContaining([
      expect.objectContaining({
        id: 'ghosts/turn-at-wall',
        rules: ['ghost-bounce'],
        scored: true,
        hidden: false,
        verdict: 'failed',
      }),
    ]),
    brokenRules: ['ghost-bounce'],
    deductions: [],
    manual: [{ id: 'oral', maxPoints: 30, points: null }],
    provenance: {
      submission: expect.any(String),
      suite: expect.any(String),
      compiler: expect.any(String),
      version: expect.any(String),
    },
  });
});

test('--out writes the report and prints nothing', async () => {
  const out = join(folderWith(), 'new', 'report.json');
  expect(await grade([FAULTY, '--filter', 'win', '--format', 'json', '--out', out])).toMatchObject({ stdout: '' });
  expect(JSON.parse(readFileSync(out, 'utf8')).assignment).toBe('pacman');
});

test('a large report arrives whole through a slow pipe, and ends quietly into head', async () => {
  const piped = (reader) =>
    execa('sh', ['-c', `"$0" "$1" "$2" --format json | ${reader}`, process.execPath, BIN, FAULTY]);
  const { stdout } = await piped('(dd bs=1 count=1 2>/dev/null; sleep 1; cat)');
  expect(stdout.length).toBeGreaterThan(1 << 18);
  expect(JSON.parse(stdout).score).toBe(116);
  expect(await piped('head -1')).toMatchObject({ stdout: '{', stderr: expect.not.stringContaining('EPIPE') });
});

test('where no cache can be kept, nothing is left behind', async () => {
  const env = { TMPDIR: folderWith(), GRADE_CACHE: '/dev/null/cache' };
  expect([(await grade(['show', 'ghosts/turn-at-wall'], { env })).exitCode, readdirSync(env.TMPDIR)]).toEqual([0, []]);
});

test('a scenario may name the working folder as its assignment', async () => {
  const cwd = folderWith({
    'assignment.yaml': 'game: pacman\npoints: { A: { win: 1 } }\n',
    'a.yaml': 'title: Wins\nassignment: .\nrules: [win]\nboard: C.\ninput: d\n',
  });
  expect(await grade(['show', 'a.yaml'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('winning'),
  });
});
