import { describe, expect, test } from 'vitest';
import { latenessOf } from '../../src/app/classroom/lateness.ts';
import { blankMarks } from '../../src/app/classroom/marks/columns.ts';
import { decisionsOf } from '../../src/app/classroom/marks/decisions.ts';
import { Directory } from '../../src/app/classroom/marks/directory.ts';
import { mergeMarks } from '../../src/app/classroom/marks/merge.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { parseTime } from '../../src/core/marking/late.ts';
import { fileWith } from '../support/index.ts';

const pacman = loadAssignment('pacman');
const due = parseTime('2024-12-09T23:59+08:00');
const CLASS = [
  ['ashal', '12'],
  ['colecy', '13'],
  ['Zoë Strauß', ''],
  ['00417', ''],
  ['521370910001', '4103'],
  ['521370910002', '4104'],
  ['Li Wei_501', '501'],
  ['Li Wei_502', '502'],
  ['=1+1', ''],
].map(([name, id]) => ({ name, id, slug: name }));

function read(...sheets) {
  const paths = sheets.map((sheet) => fileWith('marks.csv', sheet));
  const { words, objections } = mergeMarks(paths, [], { assignment: pacman, directory: new Directory(CLASS) });
  const each = [...words].map(([slug, own]) => ({ slug, ...decisionsOf(slug, own, pacman, due) }));
  const all = [...objections, ...each.flatMap((own) => own.objections)];
  return {
    said: Object.fromEntries(each.map(({ slug, decisions }) => [slug, decisions])),
    orals: Object.fromEntries(each.map(({ slug, decisions }) => [slug, decisions.manual.oral])),
    text: all.map(({ text }) => text).join('\n'),
    held: [...new Set(all.flatMap(({ holds }) => holds))],
  };
}

test.each([
  ['ASHAL,', 'ashal'],
  ['Al Ash,12', 'ashal'],
  [',12.0', 'ashal'],
  ['ZOE\u0308  STRAUSS,', 'Zoë Strauß'],
  ['Zoë Strauß,777', 'Zoë Strauß'],
  ['417,', '00417'],
  ['"=""00417""",', '00417'],
  ['5.21371E+11,4104', '521370910002'],
  ['5.21370910001E+11,', '521370910001'],
  ['li wei,502', 'Li Wei_502'],
  ["'=1+1,", '=1+1'],
])('the row of %s is about %s', (who, slug) => {
  expect(read(`student,id,oral\n${who},20\n`)).toMatchObject({ orals: { [slug]: 20 }, text: '' });
});

test.each([
  ['ashal,13', /the name is "ashal", but the id 13 is that of colecy/, ['ashal', 'colecy']],
  ['Bo Berg,13', /the id 13 is that of colecy/, ['colecy']],
  ['ashal,99', /the id 99 is not theirs/, ['ashal']],
  ['Li Wei,', /could be Li Wei_501 or Li Wei_502/, ['Li Wei_501', 'Li Wei_502']],
  ['5.21371E+11,', /a spreadsheet has rounded/, ['521370910001', '521370910002']],
  ['ashall,', /not in this class; did you mean ashal/, ['ashal']],
])('the row of %s is refused, and holds back those that it could be about', (who, message, held) => {
  const marks = read(`student,id,oral\n${who},20\n`);
  expect([marks.said, marks.text, marks.held]).toEqual([{}, expect.stringMatching(message), held]);
});

test.each(['Robert', ''])('a row for "%s", which is like nobody, holds back all who lack what it gives', (name) => {
  const { held } = read(`student,oral\n${name},20\nashal,30\n`);
  expect(held).toEqual(CLASS.slice(1).map(({ slug }) => slug));
});

test.each(['ashal，20', 'ashal;20', 'ashal\t20', 'ashal 2024-12-12 10:00', 'ashal,7,5,'])(
  'the row "%s", parted otherwise than the heading, is held back',
  (row) => {
    expect(read(`student,oral,override\n${row}\ncolecy,9,,\nRobert Roe\n`).held).toEqual(['ashal']);
  },
);

test("an id does not bear out a name that is a classmate's in another order", () => {
  const directory = new Directory(['liwei', 'liuwei'].map((name, id) => ({ name, id: `${id}`, slug: name })));
  expect([directory.find('Wei Li', '0').slug, directory.find('Wei Li', '1').couldBe]).toEqual([
    'liwei',
    ['liuwei', 'liwei'],
  ]);
});

test('a misspelt row above the heading is named, and a second heading in another order is refused', () => {
  expect(read('ashall,20\nstudent,oral\n').held).toEqual(['ashal']);
  expect(() => read('student,oral,extension\nashal,1,\nstudent,extension,oral\ncolecy,1,\n')).toThrow(
    ':3: a second heading',
  );
});

test('a stranger whose name may be garbled is told with the cure', () => {
  expect(read(Buffer.from('student,oral\nZo\xeb,20\n', 'latin1')).text).toMatch(/"Zoë".*as UTF-8/);
});

test('every mistake is reported at once, with its line', () => {
  expect(read('student,orl,oral,override,verdicts\nashal,,31,5,wim=pass\nashal,,1,,\n').text).toMatch(
    /:1: unknown column "orl"; did you mean "oral".*:3: a second row.*:2: oral is "31".*:2: an override needs a reason.*:2: unknown rule "wim"/s,
  );
});

test.each([
  ['Remarks', 'fine', '"Remarks" is not one that grade reads'],
  ['', '5', 'column 3 has no title'],
  ['oral', '5', 'two columns are called "oral"'],
  ['reason', 'Copied', '"reason" is filled in, but neither'],
  ['verdicts', 'new-game=pass new-game=fail', 'both to pass and to fail'],
  ['accept', 'maybe', 'write yes'],
  ['extension', 'soon', '"soon"'],
  ['extension', 'Dec 2', 'before the deadline'],
  ['extension', '01. Mai', 'with its year'],
  ['extension', '1212', 'over 180 days'],
  ['extension', '12.12', 'may be a date'],
  ['submitted', 'yesterday', '"yesterday"'],
])('a column "%s" with "%s" holds back just that row', (column, cell, message) => {
  const { text, held } = read(`student,id,${column},oral\nashal,,${cell},\ncolecy,,,${column === 'oral' ? '' : 9}\n`);
  expect([text, held]).toEqual([expect.stringContaining(message), ['ashal']]);
});

test.each([
  ['a title and a total', 'Lab 6 marks\n\nStudent,Oral\nashal,20\ncolecy,9\nTotal,29\n'],
  ['a heading that sorting has moved', 'ashal,20\ncolecy,9\nstudent,oral\n'],
  ['two files joined', 'student,oral\nashal,20\nstudent,oral\ncolecy,9\n'],
  ['columns of notes', 'student,Notes: section,oral,comment,marker\nashal,A,20,Good,Bo\ncolecy,B,9.0,,\n'],
])('a sheet with %s reads as a clean one', (_, sheet) => {
  const { orals, text } = read(sheet);
  expect([orals, text]).toEqual([{ ashal: 20, colecy: 9 }, '']);
});

test('the blank sheet names everyone so that they are found again', () => {
  const filled = blankMarks(CLASS, pacman).replace(/,(,{10})$/gm, ',3$1');
  expect(read(filled)).toMatchObject({ orals: Object.fromEntries(CLASS.map(({ slug }) => [slug, 3])), text: '' });
  expect(filled).toContain("'521370910001");
});

test('files are merged, and two that disagree are named', () => {
  const { said, text, held } = read(
    'student,oral,verdicts\nashal,20,win=pass\ncolecy,9,\n',
    'student,oral,verdicts\nashal,20.0,new-game=fail\ncolecy,8,\n',
  );
  expect(said.ashal).toMatchObject({ manual: { oral: 20 }, verdicts: { win: true, 'new-game': false } });
  expect([text, held]).toEqual([
    expect.stringMatching(/:3: oral is "8", but .*:3 has "9"\. Remove one, or overrule it/),
    ['colecy'],
  ]);
});

test('two markers who differ on accept are named, and two who agree are not', () => {
  const accepting = (...words) => read(...words.map((word) => `student,accept\nashal,${word}\n`)).held;
  expect([accepting('yes', 'no'), accepting('no', 'yes'), accepting('x', 'yes')]).toEqual([['ashal'], ['ashal'], []]);
});

describe('lateness', () => {
  const LATE_IN_MOODLE = {
    handIn: {
      state: 'submitted',
      status: 'Submitted for grading - 2 days 3 hours late',
      modified: 'Thursday, 12 December 2024, 2:59 AM',
    },
  };
  const lateness = (cells, handIn = {}, people = [], graceMinutes = 0) => {
    const { ashal = {} } = read(`student,submitted,extension\nashal,${cells}\n`).said;
    const { days, doubt } = latenessOf({ handIn }, ashal, people, due, { ...pacman, graceMinutes });
    return doubt?.kind ?? days;
  };

  test.each([
    ['2024-12-12 10:00,2', {}, [], 1],
    ['2024-12-12 10:00,2024-12-13 00:00', {}, [], 0],
    [',', { submitted: '2024-12-10T16:00:00Z' }, [], 2],
    [',1', { submitted: '2024-12-10T16:00:00Z' }, [], 1],
    ['2024-12-09 10:00,', { submitted: '2024-12-10T16:00:00Z' }, [], 0],
    [',', { isMarkedLate: true }, [], 'late-without-time'],
    ['2024-12-09 10:00,', { isMarkedLate: true }, [], 'late-contradicted'],
    [',', {}, [LATE_IN_MOODLE], 3],
    [',1', {}, [LATE_IN_MOODLE], 2],
  ])('with the marks "%s", the download %j and the sheet %j is %s', (cells, handIn, people, expected) => {
    expect(lateness(cells, handIn, people)).toBe(expected);
  });

  test('work within the grace is on time, though Canvas marks it LATE', () => {
    expect(lateness('2024-12-10 00:05,', { isMarkedLate: true }, [], 10)).toBe(0);
  });
});
