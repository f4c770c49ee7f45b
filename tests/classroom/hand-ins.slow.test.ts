import { describe, expect, test } from 'vitest';
import { desk, rubric, work } from '../support/cheap-course.ts';
import { FLAGS, graded, SHEET, says } from '../support/graded-pair.ts';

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
    expect(await at.again(['--forget', 'ada'])).toMatchObject(says(2, 'or the name of the page: ada'));
    await at.again(['--forget', 'ada.html']);
    expect(at.cells().Ada).toBe('25');
  });

  test("an earlier hand-in is not charged a later one's lateness", async () => {
    const at = desk({ 'old/ada_11_501_a.cpp': work(), 'new/ada_LATE_11_502_a.cpp': work('new'), 'sheet.csv': SHEET });
    await at.first(['old', ...FLAGS]);
    at.write({ 'out/marks.csv': 'student,submitted\nada,2024-12-12 10:00\n' });
    await at.again(['new']);
    expect(at.cells().Ada).toBe('24');
    at.write({ 'out/marks.csv': 'student,submitted,use\nada,2024-12-12 10:00,hand-in 1\n' });
    expect(await at.again()).toMatchObject(says(4, 'since its "submitted" was entered'));
    at.write({ 'out/marks.csv': 'student,use\nada,hand-in 1\n' });
    await at.again();
    expect(at.cells().Ada).toBe('30');
  });

  test.each([
    ['Al Ash_8_assignsubmission_file/a.cpp', 'Al Ash', 'Alan Ash_8_assignsubmission_file/a.cpp', 'Alan Ash'],
    ['anon_aB3xQ_501_a.cpp', 'anon_aB3xQ', 'ashal_11_501_a.cpp', 'ashal'],
  ])('the marks for %s follow it to its new name', async (before, marked, after, name) => {
    const marks = `student,override,reason\n${marked},7,Seen\n`;
    const at = desk({ [`old/${before}`]: work(), [`new/${after}`]: work(), 'out/marks.csv': marks });
    await at.first(['old']);
    expect((await at.again(['new'])).exitCode).toBe(0);
    expect(at.grades()).toEqual({ [name]: '7' });
  });
});

test.each([
  ['one/ada/a.cpp', 'two/ada (1)/a.cpp'],
  ['one/teamred_11_501_a.cpp', 'two/teamred_12_502_a.cpp'],
])('%s waits once %s has come', async (earlier, later) => {
  const at = desk({ [earlier]: work('breaks move'), [later]: work(), 'sheet.csv': SHEET });
  await at.first(['one', ...FLAGS]);
  expect(await at.again(['two'])).toMatchObject(says(4, 'Two hand-ins may have one owner'));
  expect(at.cells()).toEqual({ Ada: '', Ben: '' });
});

test.each([
  ['accept', 'yes', 'notes.txt'],
  ['override,reason', '7,Seen', 'a.cpp'],
])('%s does not pass to a copy that use names later', async (columns, cells, file) => {
  const marks = (use) => ({ 'out/marks.csv': `student,use,${columns}\nada,${use},${cells}\n` });
  const at = await graded({ ...marks(''), [`out/patched/${file}`]: 'int main() { return 1; }' });
  at.write(marks('patched'));
  expect(await at.again()).toMatchObject({ stdout: expect.stringContaining('The submission has changed since') });
  expect(at.cells().Ada).toBe('');
});

test('an extension for someone who is not in yet holds back only those who are late', async () => {
  const at = await graded({ 'out/marks.csv': 'student,submitted,extension\nada,2024-12-10 10:00,\nRobert,,3\n' });
  expect(at.cells()).toEqual({ Ada: '', Ben: '20' });
});

test('a spreadsheet that rewrites the marks confirms nothing', async () => {
  const marks = (accept, time) => ({ 'out/marks.csv': `student,accept,submitted\nada,${accept},\nben,,${time}\n` });
  const at = await graded(marks('true', '2024-12-10 08:15:42'));
  at.write({ 'three/ada/a.cpp': work('new'), 'three/ben/b.cpp': work('new') });
  await at.again(['three']);
  at.write(marks('TRUE', '12/10/2024 8:15'));
  await at.again();
  expect(at.cells()).toEqual({ Ada: '', Ben: '' });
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

  test.each(['Draft (not submitted)', 'Entwurf (nicht abgegeben)'])(
    'that shows "%s" waits for a person',
    async (status) => {
      const at = desk({ ...RESUBMITTED, ...worksheet(status, 'Monday, 9 December 2024, 9:00 PM') });
      expect(await at.first(['dl', ...FLAGS])).toMatchObject(says(4, 'a draft that was never submitted'));
      at.write({ 'out/marks.csv': 'student,accept\nAl Ash,yes\n' });
      await at.again();
      expect(at.cells()).toEqual({ 'Al Ash': '30' });
    },
  );
});
