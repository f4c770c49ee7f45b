import { describe, expect, test } from 'vitest';
import { moodleExtension, moodleLateness } from '../../src/app/classroom/moodle-lateness.ts';
import { readRoster } from '../../src/app/classroom/roster.ts';
import { parseExtension, parseTime } from '../../src/core/marking/late.ts';
import { fileWith } from '../support/index.ts';

const read = (lines, column) => readRoster(fileWith('sheet.csv', `${lines.join('\r\n')}\r\n`), { column });

describe('a Canvas gradebook', () => {
  const sheet = [
    'Student,ID,SIS User ID,SIS Login ID,Section,Lab 10 (41),Lab 6 (42),Labs (2024),Labs Current Score',
    ',,,,,,Manual Posting,,',
    '    Points Possible,,,,,100.00,120.00,(read only),(read only)',
    '"Ng, Zoë",12.0,00417,zng@example.edu,1.2,90,,,90',
    '"Poe, Bo","4,103",,bpoe,1.2,,EX,,',
    '"Student, Test",99,,0a1b2c,1.2,,,,',
  ];

  test('gives its people, without the test student', () => {
    expect(read(['Grades for CS 101', '', ...sheet], 'lab 6')).toMatchObject({
      platform: 'canvas',
      column: 6,
      title: 'Lab 6 (42)',
      outOf: 120,
      people: [
        {
          index: 5,
          line: 6,
          name: 'Ng, Zoë',
          id: '12',
          aliases: ['Ng, Zoë', 'Zoë Ng', 'Ng Zoë', '00417', 'zng@example.edu', 'zng'],
        },
        { id: '4103', isExcused: true, cell: 'EX' },
      ],
      testStudent: { id: '99' },
    });
  });

  test.each(['Lab 6 (42)', 'LAB  6', '6', '42'])('--column %s finds its column', (column) => {
    expect(read(sheet, column).column).toBe(6);
  });

  test.each([
    [undefined, 'which one takes the grade: "Lab 10 (41)" or "Lab 6 (42)"'],
    ['lab', 'which one takes the grade'],
    ['Lab 1', 'no column is called "Lab 1"'],
    ...['Student', 'id', 'SIS', 'Section', 'Labs (2024)', 'Current Score'].map((name) => [
      name,
      'where no grade in points can go',
    ]),
  ])('--column %s is refused', (column, cause) => {
    expect(() => read(sheet, column)).toThrow(cause);
  });

  test('a column that staff added is filled only when named', () => {
    const added = ['Student,ID,Remarks,Lab 7', 'Al,1,fine,'];
    expect(read(added, 'lab 7')).toMatchObject({ column: 3, outOf: undefined });
    expect(() => read(added)).toThrow('name "Lab 7" with --column');
    expect(() => read(added, 'remarks')).toThrow('no grade in points');
  });

  test('names may be in two columns, and the points in another language', () => {
    expect(read(['LastName,FirstName,ID,Lab (1)', 'Mögliche Punkte,,,"120,00"', 'Ng,Zoë,12,'])).toMatchObject({
      outOf: 120,
      people: [{ name: 'Ng, Zoë' }],
    });
  });

  test.each([
    ['Al,1.2E+11,', ':2: a spreadsheet has cut the ID'],
    ['Ng, Zoë,12,5', ':2: this row has more cells'],
  ])('the damaged row %s is refused', (row, cause) => {
    expect(() => read(['Student,ID,Lab (1)', row])).toThrow(cause);
  });

  test.each([
    [';', '120.00', '99.5'],
    [';', '120', '99,5'],
    [',', '"120,00"', '99,5'],
    ['\t', '120,00', '99,5'],
    [',', '120', '99.5'],
  ])('with %j and a maximum of %s, a grade is written %s', (delimiter, most, grade) => {
    const rows = [
      ['Student', 'ID', 'Lab (1)'],
      ['Points Possible', '', most],
      ['Al', '1', ''],
    ];
    expect(read(rows.map((row) => row.join(delimiter))).format(99.5)).toBe(grade);
  });
});

describe('a Moodle worksheet', () => {
  const english =
    'Identifier,Full name,ID number,Email address,Status,Group,Marker,Grade,Maximum grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments';

  test('gives teams, drafts and locked grades', () => {
    const sheet = [
      'Lab 6',
      english,
      'Participant 7,Bo Berg,0042,bo@example.edu,Submitted for grading - Graded,Team B,Di Doe,90.00,120.00,No,"Monday, 9 December 2024, 2:59 AM",-,',
      'Participant 8,Al Ash,,al@example.edu,Draft (not submitted),Team A,Di Doe,,120.00,Yes,-,-,',
      'Participant 9,Cy Cole,,cy@example.edu,No submission,,,,120.00,Yes,-,-,',
    ];
    expect(read(sheet)).toMatchObject({
      platform: 'moodle',
      column: 7,
      outOf: 120,
      people: [
        {
          id: '7',
          aliases: ['Bo Berg', '0042', 'bo@example.edu', 'bo'],
          group: 'Team B',
          isLocked: true,
          cell: '90.00',
          handIn: { state: 'submitted', modified: 'Monday, 9 December 2024, 2:59 AM' },
        },
        { group: 'Team A', isLocked: false, handIn: { state: 'draft', modified: '' } },
        { group: undefined, handIn: { state: 'none' } },
      ],
    });
    for (const column of ['Maximum grade', 'name', 'Feedback'])
      expect(() => read(sheet, column)).toThrow('no grade in points');
  });

  test.each([
    'ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Änderbar,Abgabe,Bewertet,Kommentar',
    'a,b,c,d,Gruppe,e,f,g,h,i,j',
  ])('in another language is read by position (%#)', (heading) => {
    const row =
      'Teilnehmer/in7,Bo Berg,bo@example.edu,Abgegeben,B,,"120,00",Nein,"9. Dezember 2024, 02:59","10. Dezember 2024, 09:00",';
    expect(read([heading, row])).toMatchObject({
      column: 5,
      outOf: 120,
      people: [
        {
          id: '7',
          name: 'Bo Berg',
          group: 'B',
          isLocked: true,
          handIn: { state: 'unknown', status: 'Abgegeben', modified: '9. Dezember 2024, 02:59' },
        },
      ],
    });
  });

  test('with its columns moved takes nothing else for an id', () => {
    const sheet = [
      'Maximum Grade,Email address,Identifier,Full name,Status,Grade',
      '120,al@example.edu,Participant 8,Al,No submission,',
    ];
    expect(read(sheet)).toMatchObject({ column: 5, outOf: 120, people: [{ aliases: ['Al', 'al@example.edu', 'al'] }] });
  });

  test('under blind marking has no names', () => {
    expect(
      read(['Identifier,Status,Grade,Maximum Grade', 'Participant 8,Submitted for grading,,120']).people,
    ).toMatchObject([{ name: 'Participant 8', id: '8', aliases: ['Participant 8'] }]);
  });

  test.each([
    ['Identifier,Full name,Status,Grade,Scale', 'graded on a scale'],
    ['Identifier,Full name,Status,Grade,Maximum Grade', 'is not a number of points'],
    ['Kennung,Name,Status,Bewertung,Skala', 'no grade with a maximum in points'],
  ])('with a scale is refused (%#)', (heading, cause) => {
    expect(() => read([heading, 'Participant 8,Al,ok,,"Poor\nGood"'])).toThrow(cause);
  });
});

test("Blackboard's totals and percentages take no grade", () => {
  const sheet = [
    'Last Name,First Name,Username,Student ID,Availability,Total [Total Pts: up to 220 Score] |1,Quiz [Total Pts: 100 Percentage] |2,Lab 6 [Total Pts: 120 Score] |12345',
    'Ash,Al,aash,00417,Yes,,,Needs Grading',
  ];
  expect(read(sheet)).toMatchObject({
    platform: 'blackboard',
    column: 7,
    outOf: 120,
    people: [
      { id: 'aash', name: 'Ash, Al', aliases: ['Ash, Al', 'Al Ash', 'Ash Al', 'aash', '00417'], cell: 'Needs Grading' },
    ],
  });
  expect(['lab 6', '12345'].map((column) => read(sheet, column).column)).toEqual([7, 7]);
  for (const column of ['Total', 'Quiz', 'Username']) expect(() => read(sheet, column)).toThrow('no grade in points');
});

test('any other sheet is refused', () => {
  expect(() => read(['name,score', 'Al,5'])).toThrow('not a Canvas gradebook');
});

describe("Moodle's word on lateness", () => {
  const due = parseTime('2024-12-09 23:59 Asia/Shanghai');
  const person = (status, modified) =>
    read([
      'Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)',
      `Participant 8,Al,"${status}",,120,"${modified}"`,
    ]).people[0];
  const SENT = 'Submitted for grading';
  const EXTENDED = 'Extension granted until: Wednesday, 11 December 2024, 11:59 PM';
  const THURSDAY = 'Thursday, 12 December 2024, 2:59 AM';
  const DONNERSTAG = 'Donnerstag, 12. Dezember 2024, 02:59';

  test.each([
    [`${SENT} - 2 days 3 hours late`, THURSDAY, 3],
    [`${SENT} - 2 days 3 hours late - Graded`, '-', 3],
    [`${SENT} - 2 days 3 hours late`, '12 December 2024, 10:59 AM', 3],
    [`${SENT} - 2 days late`, '12 December 2024, 12:20 AM', 3],
    [`${SENT} - 30 secs late`, '9 December 2024, 11:59 PM', 1],
    [SENT, '9 December 2024, 11:59 PM', 0],
    [`${SENT} - 3 hours late - ${EXTENDED}`, THURSDAY, 1],
    [`${SENT} - ${EXTENDED}`, '11 December 2024, 9:00 AM', 0],
    [`${SENT} - 2 days 3 hours late`, '12/12/2024 2:59', 3],
    ['Abgegeben - 2 Tage 3 Stunden zu spät', DONNERSTAG, 3],
    ['Abgegeben - 3 Stunden zu spät - Verlängert bis: Mittwoch, 11. Dezember 2024, 23:59', DONNERSTAG, 1],
    ['已提交 - 迟交2 天 3 小时 - 延期至：2024年12月9日 星期一 23:59', '2024年12月12日 星期四 02:59', 3],
    ['Abgegeben', '9. Dezember 2024, 20:00', 0],
  ])('"%s" at %s is %i days', (status, modified, days) => {
    expect(moodleLateness(person(status, modified), due, 0)).toEqual({ days });
  });

  test.each([
    [`${SENT} - 2 days 3 hours late`, '11 December 2024, 6:59 PM', /2 days late if that is in the deadline's zone/],
    [SENT, THURSDAY, /3 days late if/],
    [`${SENT} - 1 day late`, '10 December 2024, 11:59 PM', /1 or 2 days late/],
    [`${SENT} - 3 hours late - Extension granted until: soon, 9:00`, THURSDAY, /cannot be read.*"extension"/],
    ['Abgegeben - 5 Tage zu spät', DONNERSTAG, /5 Tage/],
    ['Wedi cyflwyno', 'Dydd Iau, 12 Rhagfyr 2024, 02:59', /can be read/],
  ])('"%s" at %s is in doubt', (status, modified, reason) => {
    const { doubt } = moodleLateness(person(status, modified), due, 0);
    expect(doubt).toMatch(reason);
    expect(doubt).toContain('under "submitted"');
  });

  test('the grace and an extension from the marks count', () => {
    const late = person(`${SENT} - 2 days 3 hours late`, THURSDAY);
    expect(moodleLateness(late, due, 181)).toEqual({ days: 2 });
    expect(moodleLateness(late, due, 0, parseExtension('2', due))).toEqual({ days: 1 });
    const extended = person(`${SENT} - 3 hours late - ${EXTENDED}`, THURSDAY);
    expect(moodleLateness(extended, due, 0, parseExtension('3', due))).toEqual({ days: 0 });
    expect(moodleExtension(extended, due).toISO()).toBe('2024-12-11T23:59:00.000+08:00');
  });

  test('without a deadline, late work is in doubt and other work is not', () => {
    expect(moodleLateness(person(`${SENT} - 3 hours late`, THURSDAY), undefined, 0).doubt).toContain('--due');
    expect(moodleLateness(person('Abgegeben - 3 Stunden zu spät', DONNERSTAG), undefined, 0).doubt).toContain('--due');
    expect(moodleLateness(person(SENT, THURSDAY), undefined, 0)).toEqual({ days: 0 });
  });

  test('nothing is said of someone who handed nothing in', () => {
    expect(moodleLateness(person('No submission - Assignment is overdue by: 3 days', '-'), due, 0)).toBeUndefined();
    expect(moodleLateness(person('Keine Abgabe - Überfällig seit: 3 Tage', '-'), due, 0)).toBeUndefined();
  });
});
