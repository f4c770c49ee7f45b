import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { findTool } from '../../src/host/tools.ts';
import { classOf, GOOD, QUICK, under, WAITS } from '../support/class.ts';
import { BIN, example, filesOf, fileWith, folderWith, testIfWorks, testWithSandbox, zipOf } from '../support/index.ts';
import { executableOf, GAME, HEADER, sourceWith } from '../support/pacman.ts';

const sandboxed = testWithSandbox();
const column = (grades, name) =>
  Object.fromEntries(Object.entries(grades).map(([student, row]) => [student, row[name]]));

function script(name, text) {
  const path = fileWith(name, `#!/bin/sh\n${text}\n`);
  chmodSync(path, 0o755);
  return path;
}

sandboxed('a mixed folder, killed half-way, ends with every grade right and nobody dropped', async () => {
  const folder = folderWith({
    'ada.zip': zipOf(GOOD),
    ...under('ben/lab6/', WAITS),
    cy: readFileSync(await executableOf(sourceWith())),
    'di.zip': Buffer.from('526172211a0700', 'hex'),
    'ed.zip': zipOf({ ...GOOD, 'game.cpp': 'int broken(' }),
    'flo.zip': zipOf({ ...GOOD, '../x': '' }),
    '=1+1.zip': zipOf(WAITS),
    '.DS_Store': '',
  });
  const course = classOf(folder, '--jobs', '1');
  const first = course.run();
  const finished = () =>
    existsSync(join(course.out, 'records'))
      ? readdirSync(join(course.out, 'records')).filter((name) => name.endsWith('.record.json')).length
      : 0;
  while (finished() < 2 && first.exitCode === null) await pause(20);
  first.kill('SIGKILL');
  await first;
  const kept = finished();

  const { stdout, exitCode } = await course.run(['--jobs', '3']);
  expect(stdout).toContain(`7 students: ${7 - kept} graded now, ${kept} unchanged.`);
  expect(stdout).toMatch(/di: di.zip is a RAR.*ed: game.cpp does not compile.*flo: .*points outside/s);
  expect(exitCode).toBe(1);
  expect(column(course.grades(), 'score')).toEqual({
    "'=1+1": '116',
    ada: '120',
    ben: '116',
    cy: '120',
    di: '0',
    ed: '0',
    flo: '0',
  });
  expect(course.grades().ben).toMatchObject({
    part_A: '30',
    part_B: '86',
    deductions: '0',
    status: 'graded',
    broken_rules: 'ghost-bounce',
  });
  expect(JSON.parse(course.read('students/ben.json')).score).toBe(116);
});

sandboxed('a rerun regrades only what changed, says who moved and why, and keeps the earlier grade', async () => {
  const folder = folderWith({ 'ada.zip': zipOf(GOOD), 'ben.zip': zipOf(WAITS) });
  const course = classOf(folder, ...QUICK);
  expect((await course.run()).exitCode).toBe(0);
  expect((await course.run()).stdout).toContain('0 graded now, 2 unchanged');
  writeFileSync(join(folder, 'ben.zip'), zipOf(GOOD));
  expect((await course.run()).stdout).toMatch(/1 graded now, 1 unchanged.*ben: 0 -> 4, since the submission changed/s);
  expect(course.read('history.csv')).toMatch(/ben,.*,graded,0,\nben,.*,graded,4,submission/);
});

sandboxed("the grader's failure is no zero, overwrites no grade, and is tried again", async () => {
  const folder = folderWith({ 'ada.zip': zipOf(GOOD) });
  const course = classOf(folder, ...QUICK);
  await course.run();
  writeFileSync(join(folder, 'ben.zip'), zipOf(GOOD));
  const CXX = script(
    'g++',
    `case "$*" in *"-x c++"*) exit 1;; --version) echo other; exit;; esac\nexec ${findTool('g++')} "$@"`,
  );
  expect((await course.run([], { env: { CXX } })).exitCode).toBe(3);
  expect(course.grades()).toMatchObject({ ada: { score: '4' }, ben: { score: '', status: 'error' } });
  expect(await course.run()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('1 graded now, 1 unchanged'),
  });
});

sandboxed('a grade that was made without sanitizers is made again once they work, and not before', async () => {
  const course = classOf(folderWith({ 'ada.zip': zipOf(GOOD) }), ...QUICK);
  const narrow = () =>
    execa('bash', ['-c', 'ulimit -v 8000000; exec "$@"', 'bash', process.execPath, BIN, ...course.words]);
  const hadSanitizers = () => JSON.parse(course.read('students/ada.json')).provenance.sanitizers;
  await narrow();
  expect([(await narrow()).stdout, hadSanitizers()]).toEqual([expect.stringContaining('1 unchanged'), false]);
  expect([(await course.run()).stdout, hadSanitizers()]).toEqual([expect.stringContaining('1 graded now'), true]);
});

sandboxed('a Canvas download: files are grouped by user, and a bare LATE is flagged, not guessed at', async () => {
  const download = zipOf({
    'ng_LATE_12_34_game-1.cpp': GAME,
    'ng_LATE_12_35_lab6-2.h': HEADER,
    'van_der_berg_77_36_lab6.zip': zipOf(WAITS),
    '88_text.html': 'I was ill',
  });
  const course = classOf(fileWith('submissions.zip', download), ...QUICK);
  await course.run();
  expect(course.grades()).toMatchObject({
    ng: { id: '12', score: '4', late: 'LATE', late_penalty: '0', status: 'needs-review' },
    van_der_berg: { id: '77', score: '0', status: 'graded' },
    88: { status: 'not-built' },
  });
  course.mark('student,submitted\nng,2024-12-11 00:00\n');
  await course.run(['--due', '2024-12-09 23:59 Asia/Shanghai']);
  expect(course.grades().ng).toMatchObject({ status: 'graded', late: '2 d', late_penalty: '40', total: '0' });
});

sandboxed('a Moodle download, in folders old and new or flat, with two students of one name', async () => {
  const download = zipOf({
    ...under('Li Wei_501_assignsubmission_file_/', GOOD),
    'Li Wei_502_assignsubmission_file/lab6.zip': zipOf(WAITS),
    ...under('Zoë Ó_503_assignsubmission_file_', GOOD),
  });
  const course = classOf(fileWith('lab.zip', download), ...QUICK);
  expect((await course.run()).exitCode).toBe(0);
  expect(column(course.grades(), 'score')).toEqual({ 'Li Wei_501': '4', 'Li Wei_502': '0', 'Zoë Ó': '4' });
});

sandboxed('marks survive a regrade, and an override is flagged once its submission changes', async () => {
  const folder = folderWith({ 'ada.zip': zipOf(GOOD), 'ben.zip': zipOf(WAITS) });
  const course = classOf(folder, ...QUICK);
  const marks = '\ufeffStudent;Oral;Override;Reason\r\nada;27,5;;\r\nben;20;3;Shown working in the lab\r\n';
  course.mark(marks);
  expect((await course.run()).exitCode).toBe(0);
  expect(column(course.grades(), 'total')).toEqual({ ada: '31.5', ben: '23' });
  writeFileSync(join(folder, 'ben.zip'), zipOf(GOOD));
  expect(await course.run()).toMatchObject({
    exitCode: 4,
    stdout: expect.stringContaining('ben: The submission has changed since its override'),
  });
  expect(course.read('marks.csv')).toBe(marks);
  course.mark(marks.replace('3;Shown working in the lab', ';'));
  expect(await course.run()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('ben: 23 -> 24, since the marks changed'),
  });
});

test('without the sandbox a class is refused, unless that is said on purpose', async () => {
  const env = { PATH: `${join(script('bwrap', 'exit 1'), '..')}:${process.env.PATH}` };
  const course = classOf(folderWith({ 'ada.zip': zipOf(GOOD) }), ...QUICK);
  expect(await course.run([], { env })).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('--no-sandbox') });
  expect((await course.run(['--no-sandbox'], { env })).exitCode).toBe(0);
});

test.each([
  ['an empty folder', () => [folderWith()], /holds no submissions/],
  ['a file that is no zip', () => [fileWith('a.zip', 'text')], /damaged zip/],
  ['a deadline with no zone', () => [folderWith({ 'a.zip': '' }), '--due', '2024-12-09 23:59'], /needs a time zone/],
])('%s is wrong usage', async (_, words, message) => {
  expect(await classOf(...words()).run()).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
});

test.each([
  [
    'dates in names',
    () => folderWith({ 'ada_2024_12_09.zip': '', 'ben_2024_12_08.zip': '' }),
    ['ada_2024_12_09', 'ben_2024_12_08'],
  ],
  ['a stray file', () => folderWith({ 'ada.zip': '', 'ada.pdf': '', 'ben.zip': '' }), ['ada', 'ben']],
  [
    'a zipped folder of single files',
    () => fileWith('all.zip', zipOf({ 'lab6/ada.cpp': '', 'lab6/ben.cpp': '' })),
    ['ada', 'ben'],
  ],
])('with %s, no student is merged or split', async (_, download, students) => {
  const course = classOf(download(), '--no-sandbox');
  await course.run();
  expect(Object.keys(course.grades())).toEqual(students);
});

test('a LATE marker that the entered time contradicts is flagged, and a partial grade never reaches the gradebook', async () => {
  const course = classOf(
    folderWith({ 'ada_LATE_11_1_lab6.zip': zipOf(GOOD) }),
    '--no-sandbox',
    '--due',
    '2024-12-09T23:59Z',
    ...QUICK,
  );
  course.mark('student,submitted\nada,2024-12-01 10:00\n');
  expect(await course.run()).toMatchObject({ exitCode: 4, stdout: expect.stringContaining('Marked LATE, but') });
  const sheet = fileWith('sheet.csv', 'Student,ID,Lab (1)\nAda,11,\n');
  expect(await course.run(['--gradebook', sheet])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('a part of a grade'),
  });
});

testIfWorks(
  'sh',
  '-c',
  'make --version && test -d /proc/self',
)("a Maze class is recognised, and one student's bad hint file is no zero", async () => {
  const maze = filesOf(example('maze', 'emoji-typed'));
  const course = classOf(
    folderWith({ 'ada.zip': zipOf(maze), 'ben.zip': zipOf(maze) }),
    '--no-sandbox',
    '--hints',
    folderWith({ 'ben.yaml': 'legnd: {}' }),
  );
  expect((await course.run()).stdout).toContain('did you mean "legend"');
  expect(column(course.grades(), 'score')).toEqual({ ada: '85', ben: '' });
});
