import { cpSync, mkdirSync, readdirSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withLock } from '../../src/app/classroom/ledger/lock.ts';
import { crashingAt, desk, PARTIAL, rubric, work } from '../support/cheap-course.ts';
import { under } from '../support/class.ts';
import { FLAGS, graded, SHEET, says } from '../support/graded-pair.ts';
import { folderWith, grade } from '../support/index.ts';
import { GAME } from '../support/pacman.ts';

describe('what the results remember', () => {
  test('a rerun needs only the download, from any folder, also once everything has moved', async () => {
    const at = await graded({ 'late.csv': 'student,submitted\nada,2024-12-10 10:00\n' }, ['--marks', 'late.csv']);
    expect(at.cells()).toEqual({ Ada: '28', Ben: '20' });
    const moved = desk();
    cpSync(at.cwd, moved.cwd, { recursive: true });
    moved.write({ 'late.csv': 'student,submitted\nada,2024-12-11 10:00\n' });
    const words = ['class', moved.path('two'), '--out', moved.path('out'), '--no-sandbox'];
    expect(await grade(words, { cwd: folderWith() })).toMatchObject(
      says(0, 'ada: 28 -> 26, since the lateness changed'),
    );
    expect(moved.cells()).toEqual({ Ada: '26', Ben: '20' });
  });

  test('a new rubric regrades everyone, with every download gone', async () => {
    const at = await graded();
    at.remove('one');
    at.remove('two');
    at.write({ 'course/assignment.yaml': rubric({ points: [1, 10, 15] }) });
    expect(await at.again()).toMatchObject(says(0, '2 students: 2 graded now'));
    expect(at.cells()).toEqual({ Ada: '26', Ben: '16' });
  });

  test('a marks file that goes missing, or is left out, takes no mark away unasked', async () => {
    const files = { 'a.csv': 'student,bonus\nada,3\n', 'b.csv': 'student,bonus\nben,1\n' };
    const at = await graded(files, ['--marks', 'a.csv']);
    expect(await at.again(['--marks', 'b.csv'])).toMatchObject(says(4, "a.csv is not among today's marks files"));
    expect(at.cells()).toEqual({ Ada: '', Ben: '21' });
    await at.again(['--marks', 'a.csv', '--marks', 'b.csv']);
    expect(at.cells()).toEqual({ Ada: '33', Ben: '21' });
    at.remove('a.csv');
    expect(await at.again()).toMatchObject(says(2, '--forget a.csv'));
    expect((await at.again(['--forget', 'a.csv'])).exitCode).toBe(0);
    expect(at.cells()).toEqual({ Ada: '30', Ben: '21' });
  });

  test('nor does one that was moved, when only the other is named anew', async () => {
    const files = { 'a.csv': 'student,bonus\nada,3\n', 'b.csv': 'student,bonus\nben,1\n' };
    const at = await graded(files, ['--marks', 'a.csv', '--marks', 'b.csv']);
    at.write(under('marks/', files));
    for (const name of Object.keys(files)) at.remove(name);
    expect(await at.again(['--marks', 'marks/a.csv'])).toMatchObject(says(4, "b.csv is not among today's"));
    expect(at.cells()).toEqual({ Ada: '33', Ben: '' });
    expect(JSON.parse(at.read('out/students/ben.json'))).toMatchObject({ total: null, status: 'needs-review' });
    expect((await at.again(['--marks', 'marks/a.csv', '--marks', 'marks/b.csv'])).exitCode).toBe(0);
  });

  test("the results' own marks.csv is missed when it is gone, and noticed when another is named", async () => {
    const at = await graded({ 'out/marks.csv': 'student,bonus\nada,3\n', 'b.csv': 'student,bonus\n' });
    const marks = at.read('out/marks.csv');
    at.remove('out/marks.csv');
    expect(await at.again()).toMatchObject(says(2, 'ada had marks in the last run'));
    at.write({ 'out/marks.csv': marks });
    expect((await at.again(['--marks', 'b.csv'])).exitCode).toBe(4);
    expect((await at.again(['--forget', 'out/marks.csv'])).exitCode).toBe(0);
    at.write({ 'out/marks.csv': `${marks}ben,1\n` });
    expect((await at.again()).exitCode).toBe(4);
  });

  test("next week's column is not filled with this week's grades", async () => {
    const at = await graded({ 'renamed.csv': SHEET.replace('Lab', 'Lab 6'), 'next.csv': SHEET.replace('(7)', '(8)') });
    expect(await at.again(['--gradebook', 'renamed.csv'])).toMatchObject(says(0, 'Filled in 2 grades'));
    expect(await at.again(['--gradebook', 'next.csv'])).toMatchObject(says(2, 'went into "Lab 6 (7)" before'));
  });

  test('a student who is forgotten stays so, unless that run was refused', async () => {
    const at = await graded({ 'empty.csv': '' });
    expect((await at.again(['--forget', 'ben', '--marks', 'empty.csv'])).exitCode).toBe(2);
    await at.again(['--forget', 'ADA']);
    expect((await at.again()).exitCode).toBe(0);
    expect(at.grades()).toEqual({ ben: '20' });
    expect(await at.again(['--forget', 'zed'])).toMatchObject(says(2, '"zed" is not in this class'));
  });
});

describe('one assignment', () => {
  test('another game, or another course of the same game, is refused and changes nothing', async () => {
    const at = await graded();
    cpSync(at.path('course'), at.path('other'), { recursive: true });
    at.write({ 'other/assignment.yaml': rubric({ more: 'title: Lab 7' }) });
    for (const other of ['pacman', './other'])
      expect(await at.again(['one', '--assignment', other])).toMatchObject(says(2, 'another assignment'));
    expect(at.cells()).toEqual({ Ada: '30', Ben: '20' });
    expect((await at.again(['--assignment', './other', '--forget', 'assignment'])).exitCode).toBe(0);
  });

  test("Blackboard's download of another title is refused", async () => {
    const attempt = (title) => `${title}/${title}_ada_attempt_2024-12-0${title.at(-1)}-10-00-00_a.cpp`;
    const at = desk({ [attempt('Lab 6')]: work(), [attempt('Lab 7')]: work('breaks move') });
    await at.first(['Lab 6']);
    expect(await at.again(['Lab 7'])).toMatchObject(says(2, '"Lab 6", and this download is of "Lab 7"'));
  });

  test("another game's download is refused, though no assignment is named", async () => {
    const at = desk({ 'one/ada/game.cpp': `${GAME} broken`, 'two/ada/main.cpp': 'class Maze {}; int main() {}' });
    await at.again(['one', '--filter', 'ghost-bounce']);
    expect(await at.again(['two'])).toMatchObject(says(2, 'this download looks like maze'));
  });
});

test('a partial run goes beside a whole one, and a whole one replaces a partial one', async () => {
  const at = desk({ 'one/ada/a.cpp': work(), 'two/ben/b.cpp': work(), 'sheet.csv': SHEET });
  await at.first(['one', ...PARTIAL]);
  expect(at.grades()).toEqual({ ada: '5' });
  await at.again(['two', ...FLAGS]);
  expect(at.cells()).toEqual({ Ada: '30', Ben: '30' });
  at.write({ 'one/ada/a.cpp': work('breaks start') });
  expect(await at.again(['one', ...PARTIAL])).toMatchObject(says(0, 'out/partial/index.html'));
  expect([at.grades('total', 'out/partial'), at.grades()]).toEqual([{ ada: '0' }, { ada: '30', ben: '30' }]);
  expect(await at.again()).toMatchObject(says(0, '0 graded now, 2 unchanged'));
});

describe('damage', () => {
  const reportOf = (at) =>
    `out/records/${readdirSync(at.path('out/records')).find((name) => /^ada.*report/.test(name))}`;

  test.each([
    ['cut off', (at, name) => truncateSync(at.path(name), 100)],
    ['gone', (at, name) => at.remove(name)],
    ['altered', (at, name) => at.write({ [name]: at.read(name).replace(/30|2024/g, '17') })],
  ])('a record, a report and the settings that are %s are named and rebuilt', async (_, spoil) => {
    const at = await graded({ 'out/marks.csv': 'student,submitted\nada,2024-12-10 10:00\n' });
    const [names, page] = [
      ['out/ledger.json', 'out/records/ada.record.json', reportOf(at)],
      at.read('out/students/ada.html'),
    ];
    for (const name of [...names, 'out/students/ada.html']) spoil(at, name);
    const { stdout, exitCode } = await at.again(['two']);
    for (const name of names) expect(stdout).toContain(`${name} was damaged or gone`);
    expect([exitCode, at.cells(), at.read('out/students/ada.html')]).toEqual([0, { Ada: '28', Ben: '20' }, page]);
    expect((await at.again()).stdout).not.toContain('Damaged');
  });

  test('a record that is lost with its copy keeps its row and history, and its decisions are confirmed anew', async () => {
    const at = await graded({ 'out/marks.csv': 'student,override,reason\nada,7,Copied\n' });
    const history = at.read('out/history.csv');
    at.remove('out/records/ada.record.json');
    at.remove('out/records/copies/ada.json');
    expect(await at.again()).toMatchObject(says(4, 'ada: Their record is lost'));
    expect([at.cells(), at.read('out/history.csv')]).toEqual([{ Ada: '', Ben: '20' }, history]);
    expect(await at.again(['one'])).toMatchObject(says(4, 'changed since its override'));
    expect(Object.keys(at.grades())).toEqual(['ada', 'ben']);
  });

  test('older work does not take over through a restored or a lost record', async () => {
    const at = await graded({ 'late/ada/a.cpp': work('breaks start') });
    const lastWeek = at.read('out/records/ada.record.json');
    await at.again(['late']);
    at.write({ 'out/records/ada.record.json': lastWeek });
    expect(await at.again()).toMatchObject(says(0, 'rebuilt from its copy'));
    expect(at.cells().Ada).toBe('25');
    at.remove('out/records');
    expect(await at.again(['one'])).toMatchObject(says(4, 'ada scored 25 before their record was lost, and 30 now'));
    expect(at.cells().Ada).toBe('');
  });

  test('without a whole copy of the submission, a grade stands only until the rubric changes', async () => {
    const at = await graded();
    at.remove('out/records/handed-in');
    expect((await at.again()).exitCode).toBe(0);
    at.write({ 'course/assignment.yaml': rubric({ points: [1, 10, 15] }) });
    expect(await at.again(['two'])).toMatchObject(says(4, 'ada: It must be graded again, since the rubric changed'));
    expect([at.cells(), at.grades('score').ada]).toEqual([{ Ada: '', Ben: '16' }, '']);
    await at.again(['one']);
    expect(at.cells().Ada).toBe('26');
  });

  test('settings that are lost with their copy are asked for, not guessed', async () => {
    const at = await graded();
    at.write({ 'out/ledger.json': '', 'out/records/ledger.copy.json': '{' });
    expect(await at.again(['one'])).toMatchObject(says(2, 'Give --assignment, and any --due'));
    expect((await at.first(FLAGS)).exitCode).toBe(0);
  });
});

describe('nothing of the staff is written over', () => {
  test.each([
    ['--gradebook', 'out/gradebook.csv'],
    ['--gradebook', 'out/grades.csv'],
    ['--marks', 'out/history.csv'],
    ['--marks', 'link/grades.csv'],
  ])('%s %s is refused', async (flag, name) => {
    const at = desk({ 'one/ada/a.cpp': work(), [name.replace('link', 'out')]: SHEET });
    symlinkSync('out', at.path('link'));
    expect(await at.first(['one', flag, name])).toMatchObject(says(2, `${name} lies where the results go`));
    expect(at.read(name)).toBe(SHEET);
  });

  test("nor a file that was in the folder first, nor the staff's edit of ours", async () => {
    const at = desk({ 'one/ada/a.cpp': work(), 'out/index.html': 'Course page' });
    expect(await at.first(['one'])).toMatchObject(says(2, 'index.html would be written over'));
    at.remove('out/index.html');
    await at.first(['one']);
    const edited = at.read('out/grades.csv').replace('graded', 'seen by me');
    at.write({ 'out/grades.csv': edited });
    expect(at.read(/kept as (\S+);/.exec((await at.again()).stdout)[1])).toBe(edited);
  });
});

test('a download whose run was stopped before it was taken in holds everyone back', async () => {
  const at = await graded({ 'three/ben/b.cpp': work() });
  expect((await at.again(['three'], crashingAt(2))).signal).toBe('SIGKILL');
  utimesSync(at.path('out/.lock'), 0, 0);
  expect(await at.again()).toMatchObject(says(4, 'a run on three stopped before that download had been read'));
  expect(at.cells()).toEqual({ Ada: '', Ben: '' });
  await at.again(['three']);
  expect(at.cells()).toEqual({ Ada: '30', Ben: '30' });
});

describe('one run at a time', () => {
  test('a second run is refused while the first lives', async () => {
    const at = desk({ 'one/ada/a.cpp': work() });
    expect(await withLock(at.path('out'), () => at.first(['one']))).toMatchObject(
      says(2, 'another "grade class" is at work'),
    );
  });

  test("a killed run's lock is taken over, and two short runs take turns", async () => {
    const at = desk({ 'one/ada/a.cpp': work(), 'two/ben/b.cpp': work() });
    mkdirSync(at.path('out/.lock'), { recursive: true });
    utimesSync(at.path('out/.lock'), 0, 0);
    await at.first(['one']);
    at.write({ 'one/cy/c.cpp': work() });
    const runs = await Promise.all([at.again(['one']), at.again(['two'])]);
    const landed = ['cy', 'ben'].filter((_, index) => runs[index].exitCode === 0);
    expect(landed).not.toEqual([]);
    expect(Object.keys(at.grades()).sort()).toEqual(['ada', ...landed].sort());
  });
});
