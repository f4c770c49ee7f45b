import { cpSync, mkdirSync, readdirSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withLock } from '../../src/app/classroom/ledger/lock.ts';
import { canvasSheet, DUE, desk, PARTIAL, rubric, work } from '../support/cheap-course.ts';
import { folderWith, grade } from '../support/index.ts';
import { GAME } from '../support/pacman.ts';

const SHEET = canvasSheet([
  ['Ada', 11, 'ada'],
  ['Ben', 12, 'ben'],
]);
const FLAGS = ['--gradebook', 'sheet.csv', '--due', DUE];
const says = (exitCode, words) => ({ exitCode, all: expect.stringContaining(words) });

/** Ada has 30 and Ben 20, each from a download of their own. */
async function graded(files = {}, flags = []) {
  const at = desk({ 'one/ada/a.cpp': work(), 'two/ben/b.cpp': work('breaks move'), 'sheet.csv': SHEET, ...files });
  await at.first(['one', ...FLAGS]);
  await at.again(['two', ...flags]);
  return at;
}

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

  test('a student who is forgotten stays so', async () => {
    const at = await graded();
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

describe('which hand-in counts', () => {
  test("an older download undoes no resubmission where the platform's numbers tell", async () => {
    const at = desk({ 'old/ada_11_501_a.cpp': work('breaks move'), 'new/ada_11_502_a-1.cpp': work() });
    await at.first(['new']);
    expect(await at.again(['old'])).toMatchObject(says(0, 'this download is older than hand-in 1'));
    expect(at.grades()).toEqual({ ada: '30' });
  });

  test('and where they do not, a person chooses', async () => {
    const at = await graded({ 'late/ADA/a.cpp': work('breaks start') });
    await at.again(['late']);
    expect(await at.again(['one'])).toMatchObject(says(4, 'Write "hand-in 1" or "hand-in 2" under use'));
    expect(at.cells().Ada).toBe('');
    at.write({ 'out/marks.csv': 'student,use\nada,hand-in 1\n' });
    expect((await at.again()).exitCode).toBe(0);
    expect(at.cells().Ada).toBe('30');
  });

  test('use chooses a version or a patched copy, and the choice outlasts the copy', async () => {
    const at = await graded({
      'one/ada/old/a.cpp': work('breaks finish'),
      'out/patched/ben/b.cpp': work('breaks start'),
      'out/marks.csv': 'student,use\nada,older\n',
    });
    expect(await at.again()).toMatchObject(says(2, 'marks.csv:2: use "older"'));
    at.write({ 'out/marks.csv': 'student,use\nada,old\nben,patched/ben\n' });
    expect(await at.again(['two'])).toMatchObject({ exitCode: 0 });
    expect(at.cells()).toEqual({ Ada: '15', Ben: '25' });
    at.remove('out/patched');
    at.write({ 'course/assignment.yaml': rubric({ points: [5, 11, 15] }) });
    await at.again(['two']);
    expect(at.cells()).toEqual({ Ada: '16', Ben: '26' });
    at.write({ 'two/ben/b.cpp': work() });
    expect(await at.again(['two'])).toMatchObject(says(4, 'changed since its "use" was entered'));
    expect(at.cells().Ben).toBe('');
  });

  test('one person under two names waits until one is dropped', async () => {
    const at = await graded({ 'three/ada_11_501_a.cpp': work('breaks start') });
    expect(await at.again(['three'])).toMatchObject(says(4, "are one person's"));
    expect(at.cells().Ada).toBe('');
  });
});

test.each([
  ['override,reason', '7,Seen in the lab', '7'],
  ['verdicts', 'move=pass', '25'],
  ['verdicts,submitted', 'move=fail,2024-12-10 10:00', '13'],
])('%s, entered before a resubmission arrives, holds it back until someone looks', async (columns, cells, then) => {
  const at = await graded({ 'one/ada/a.cpp': work('leaves move') });
  const marks = (accept, bonus = '') => ({
    'out/marks.csv': `student,accept,bonus,${columns}\nada,${accept},${bonus},${cells}\n`,
  });
  at.write({ ...marks(''), 'one/ada/a.cpp': work('leaves move, breaks start') });
  expect(await at.again(['one'])).toMatchObject(says(4, 'The submission has changed since'));
  at.write({ 'out/marks.csv': 'student\n' });
  await at.again();
  at.write(marks('', 0));
  expect(await at.again()).toMatchObject(says(4, 'The submission has changed since'));
  expect(at.cells().Ada).toBe('');
  at.write(marks('yes'));
  expect((await at.again()).exitCode).toBe(0);
  expect(at.cells().Ada).toBe(then);
});

test('a zero for handing nothing in does not pass to work that comes later', async () => {
  const marks = 'student,override,reason,submitted\nben,0,Nothing handed in,2024-12-09 10:00\n';
  const at = await graded({ 'out/marks.csv': marks });
  expect(at.cells()).toEqual({ Ada: '30', Ben: '' });
  at.write({ 'out/marks.csv': marks.replace('0,Nothing handed in', ',') });
  expect((await at.again()).exitCode).toBe(0);
});

describe('a Moodle worksheet', () => {
  const FILE = 'dl/Al Ash_8_assignsubmission_file/a.cpp';
  const worksheet = (status, modified) => ({
    'sheet.csv': `Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\nParticipant 8,Al Ash,${status},,40,"${modified}"\n`,
  });
  const ON_TIME = worksheet('Submitted for grading', 'Monday, 9 December 2024, 9:00 PM');
  const LATE = worksheet('Submitted for grading - 2 days 3 hours late', 'Thursday, 12 December 2024, 2:59 AM');
  const RESUBMITTED = { [FILE]: work() };

  test.each([
    ['older', RESUBMITTED, 'Export the worksheet again'],
    ['newer', LATE, 'Download them again'],
  ])('that is %s than the download holds the grade until both are new', async (_, change, advice) => {
    const at = desk({ [FILE]: work('breaks move'), ...ON_TIME });
    await at.first(['dl', ...FLAGS]);
    expect(at.cells()).toEqual({ 'Al Ash': '20' });
    at.write(change);
    expect(await at.again(['dl'])).toMatchObject(says(4, advice));
    at.write({ ...RESUBMITTED, ...LATE });
    await at.again(['dl']);
    expect(at.cells()).toEqual({ 'Al Ash': '24' });
    at.write({ 'out/marks.csv': 'student,use\nAl Ash,hand-in 1\n' });
    expect(await at.again()).toMatchObject(says(4, 'only the time of a later hand-in'));
  });

  test("that shows a draft waits for a person's word", async () => {
    const at = desk({ ...RESUBMITTED, ...worksheet('Draft (not submitted)', 'Monday, 9 December 2024, 9:00 PM') });
    expect(await at.first(['dl', ...FLAGS])).toMatchObject(says(4, 'a draft that was never submitted'));
    at.write({ 'out/marks.csv': 'student,accept\nAl Ash,yes\n' });
    await at.again();
    expect(at.cells()).toEqual({ 'Al Ash': '30' });
  });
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
