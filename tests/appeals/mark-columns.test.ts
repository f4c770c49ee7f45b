import { expect, test } from 'vitest';
import { readSheet } from '../../src/app/classroom/csv.ts';
import { fillGradebook } from '../../src/app/classroom/gradebook.ts';
import { matchRoster } from '../../src/app/classroom/match-roster.ts';
import { markTitlesOf, rosterOf } from '../../src/app/classroom/remembered-roster.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { fileWith } from '../support/index.ts';

const [pacman, maze] = [loadAssignment('pacman'), loadAssignment('maze')];
const ORAL = { oral: 'oral' };

const sheet = (most, ...cells) =>
  `Student,ID,Lab 6 oral (43),Lab 6 code (42)\r\n    Points Possible,,${most}\r\n${cells.map((own, at) => `"s${at}",${at + 1},${own}\r\n`).join('')}`;
const student = (score, manual, more = {}) => ({ score, total: score + (manual.oral ?? 0), manual, ...more });
const rosterFor = (content, markColumns, { assignment = pacman, column } = {}) =>
  rosterOf({ gradebook: fileWith('sheet.csv', content), markColumns, column }, column, assignment);

function fill(content, markColumns, students, { assignment = pacman, earlierMarks, column } = {}) {
  const rows = students.map((own, at) => ({
    ...{ name: `s${at}`, slug: `s${at}`, id: `${at + 1}`, key: `canvas ${at + 1}` },
    ...{ status: 'graded', review: [], problem: null, ...own },
  }));
  const roster = rosterFor(content, markColumns, { assignment, column });
  const filled = fillGradebook(roster, rows, matchRoster(rows, roster), assignment, undefined, earlierMarks);
  return { ...filled, content: filled.content.toString(), remarks: filled.remarks.join('\n') };
}

test('the other column is found, leaves the mark out and does not wait for it', () => {
  const late = student(116, { oral: 28 }, { late: { points: 20 } });
  const { content, remarks } = fill(sheet('30,120', ',', ','), ORAL, [late, student(80, { oral: null })]);
  expect(content).toBe(sheet('30,120', '28,96', ',80'));
  expect(remarks).toMatch(/1 cell under "Lab 6 oral \(43\)".*\n.*waiting for the oral mark: s1/);
});

test('each cell is excused, held or taken back by itself', () => {
  const [marked, held] = [student(100, { oral: 20 }), student(100, { oral: 20 }, { total: null })];
  const earlierMarks = new Map([['s2', { oral: [25] }]]);
  const before = sheet('30,120', 'EX,', ',EX', '25.00,25', '25,');
  expect(fill(before, ORAL, [marked, marked, held, held], { earlierMarks }).content).toBe(
    sheet('30,120', 'EX,100', '20,EX', ',25', '25,'),
  );
});

test('a column that is too small for the mark gets none', () => {
  expect(fill(sheet('20,120', ','), ORAL, [student(100, { oral: 10 })])).toMatchObject({
    content: sheet('20,120', ',100'),
    needsPerson: true,
  });
});

test('marks that share a column add up, and extra credit is cut off at its maximum', () => {
  const students = [12, 15].map((style) => student(85, { style, 'step-3': style === 12 ? null : 10 }));
  const { content } = fill(sheet('20,85', ',', ','), { style: 'oral', 'step-3': '43' }, students, { assignment: maze });
  expect(content).toBe(sheet('20,85', '12,85', '20,85'));
});

test('extra credit alone fills a column out of 0, for those who have any', () => {
  const students = [null, 10].map((extra) => student(80, { style: 10, 'step-3': extra }));
  const { content } = fill(sheet('0,100', ',', ','), { 'step-3': 'oral' }, students, { assignment: maze });
  expect(content).toBe(sheet('0,100', ',90', '10,90'));
});

test.each([
  ["the machine's alone", '120', undefined, ',95'],
  ['the total', '150', undefined, ',115'],
  ["beside the mark's", '120', ORAL, '20,95'],
])('an adjustment reaches a column that is %s', (_, most, markColumns, cells) => {
  const adjusted = student(100, { oral: 20 }, { adjustment: { points: -5 }, total: 115 });
  expect(fill(sheet(`30,${most}`, ','), markColumns, [adjusted], { column: 'code' }).content).toBe(
    sheet(`30,${most}`, cells),
  );
});

test('a penalty that the main column cannot hold is named', () => {
  const late = student(10, { oral: 30 }, { late: { points: 20 }, total: 20 });
  expect(fill(sheet('30,120', ','), ORAL, [late]).remarks).toContain('not taken from the marks by hand: s0');
});

test.each([
  [{ orl: 'oral' }, undefined, 'unknown mark "orl"; did you mean "oral"?'],
  [{ oral: 'lab 6' }, undefined, 'say with --mark-column which one takes the oral mark'],
  [{ oral: 'viva' }, undefined, 'no column is called "viva"'],
  [{ oral: 'ID' }, undefined, '--mark-column names "ID"'],
  [ORAL, 'oral', 'takes the oral mark, and the rest of the grade needs another column'],
])('%j is refused', (markColumns, column, problem) => {
  expect(() => rosterFor(sheet('30,120', ','), markColumns, { column })).toThrow(problem);
});

test('Moodle has no second column', () => {
  expect(() => rosterFor('Identifier,Grade,Maximum Grade\nParticipant 1,,150\n', ORAL)).toThrow('has one grade column');
});

test('the column is followed through a change of name, and not to a namesake', () => {
  const first = sheet('30,120', ',');
  const titles = markTitlesOf(rosterFor(first, { Oral: 'oral' }));
  expect(markTitlesOf(rosterFor(first.replace('Lab 6 oral', 'Viva'), titles))).toEqual({ oral: 'Viva (43)' });
  expect(() => rosterFor(first.replace('Lab 6 oral (43)', 'Lab 7 oral (53)'), titles)).toThrow('no column is called');
});

test.each(['utf8', 'utf16le'])('two cells go into a short row, in %s', (encoding) => {
  const encode = (text) => Buffer.from(`\ufeffa,b,c,d\n${text}`, encoding);
  const inBoth = (value) => new Map([1, 2].map((row) => [row, value]));
  const columns = new Map([3, 2].map((column) => [column, inBoth(`${column}`)]));
  expect(readSheet(fileWith('a.csv', encode('é\n"x",y,"z"'))).withColumns(columns)).toEqual(
    encode('é,,2,3\n"x",y,2,3'),
  );
});
