import { describe, expect, test } from 'vitest';
import { wholeCheck } from '../../src/api/findings.ts';
import { fillGradebook, readGradebook } from '../../src/app/classroom/gradebook.ts';
import { readMarks } from '../../src/app/classroom/marks.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { daysLate, parseTime } from '../../src/core/marking/late.ts';
import { gradedReport } from '../../src/core/marking/report.ts';
import { withMarks } from '../../src/core/marking/with-marks.ts';
import { fileWith } from '../support/index.ts';

const pacman = loadAssignment('pacman');
const row = (name, id, total, more = {}) => ({
  name,
  id,
  total,
  status: 'graded',
  review: [],
  problem: null,
  manual: { oral: null },
  ...more,
});
const fill = (content, rows, column) =>
  fillGradebook(readGradebook(fileWith('sheet.csv', content), column), rows, pacman);

describe('a Canvas gradebook', () => {
  const sheet = (grades) =>
    [
      'Student,ID,SIS Login ID,Section,Lab 5 (41),Lab 6 (42),Current Score',
      ',,,,,Manual Posting,',
      '    Points Possible,,,,100,120.00,(read only)',
      `"Ng, Zoë",12,zng,"A ""1""",90,${grades[0]},`,
      `"Roe, Al",13,aroe,A,"80",${grades[1]},`,
      '"Poe, Bo",14,bpoe,A,,EX,',
      '"Doe, Cy",15,cdoe,A,,,',
      '"Loe, Di",16,dloe,A,,,',
      '',
    ].join('\r\n');
  const rows = [
    row('ng', '12', 116),
    row('aroe', '', 0),
    row('poe', '14', 50),
    row('loe', '16', 40, { review: ['Look.'] }),
    row('who', '99', 1),
  ];

  test.each([
    ['as exported', (text) => Buffer.from(text)],
    ['with a BOM', (text) => Buffer.from(`\ufeff${text}`)],
    ['with semicolons', (text) => Buffer.from(text.replace(/,(?! )/g, ';'))],
    ['with ids as decimals', (text) => Buffer.from(text.replace(',12,', ',12.0,'))],
    ['in Latin-1', (text) => Buffer.from(text, 'latin1')],
    ['in UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ])('%s changes in the filled cells alone', (_, encode) => {
    expect(fill(encode(sheet(['', ''])), rows, 'lab 6').content).toEqual(encode(sheet([116, 0])));
  });

  test('everyone who is not filled in is named', () => {
    expect(fill(sheet(['', '']), rows, 'lab 6').remarks.slice(0, 4)).toEqual([
      'Unmatched: not in the sheet: who (99)',
      'Excused, and left so: Poe, Bo',
      'Handed nothing in: Doe, Cy',
      'Left blank, waiting for a person: Loe, Di',
    ]);
  });

  test('a column with room for the oral waits for it', () => {
    const marked = [row('ng', '12', 146, { manual: { oral: 30 } }), row('aroe', '13', 120)];
    expect(fill(sheet(['', '']).replace('120.00', '150'), marked, 'lab 6').content.toString()).toBe(
      sheet([146, '']).replace('120.00', '150'),
    );
  });

  test('between two assignments nothing is guessed', () => {
    expect(() => fill(sheet(['', '']), rows)).toThrow(
      '--column which one takes the grade: "Lab 5 (41)" or "Lab 6 (42)"',
    );
  });
});

test('a Moodle worksheet in another language is filled in, and never above its maximum', () => {
  const sheet = (first, second) =>
    `ID-Nr,Name,Status,Bewertung,Bestwertung,Kommentar\nTeilnehmer/in501,Li,ok,${first},"120,00","two\nlines"\nTeilnehmer/in502,Wu,ok,${second},"120,00",\n`;
  expect(fill(sheet('', ''), [row('Li', '501', 99), row('Wu', '502', 130)]).content.toString()).toBe(sheet(99, 120));
});

describe('marks', () => {
  const students = [
    { key: 'a', name: 'ada', id: '' },
    { key: 'b', name: '=1+1', id: '' },
  ];
  const due = parseTime('2024-12-09T23:59+08:00');
  const read = (text) => readMarks(fileWith('marks.csv', text), students, pacman, due);

  test('every mistake is reported at once, with its line', () => {
    expect(() => read('student,orl,oral,override,verdicts\nada,,31,5,wim=pass\nada,,1,,\n')).toThrow(
      /:1: unknown column "orl"; did you mean "oral".*:2: oral is "31".*:2: an override needs a reason.*:2: unknown rule "wim".*:3: a second row/s,
    );
  });

  test('an extension is days or a new deadline, and a stranger is a warning', () => {
    const { decisions, warnings } = read(
      "student,submitted,extension\nada,2024-12-12 10:00,2\n'=1+1,2024-12-12 10:00,2024-12-13 00:00\nzed,2024-12-01 10:00,\n",
    );
    expect([...decisions.values()].map((decided) => decided.daysLate)).toEqual([1, 0]);
    expect(warnings).toEqual([expect.stringContaining(':4: "zed" is not in this class')]);
  });

  test('a stranger whose name may be garbled is told with the cure', () => {
    expect(read(Buffer.from('student,oral\nZo\xeb,20\n', 'latin1')).warnings).toEqual([
      expect.stringMatching(/"Zoë".*as UTF-8/),
    ]);
  });

  test("a column of the staff's own is only a warning", () => {
    expect(read('student,oral,Remarks\nada,20,fine\n').warnings).toEqual([
      expect.stringContaining('"Remarks" is not one that grade reads'),
    ]);
  });

  test('a verdict settles a pending rule', () => {
    const checks = [wholeCheck({ id: 'x', title: '', rules: ['new-game'], part: 'A', verdict: 'undetermined' })];
    const findings = {
      checks,
      coverage: pacman.shares.map((share) => ({ ...share, seen: true })),
      causes: [],
      deductions: [],
      notes: [],
      review: [],
      provenance: {},
    };
    const pending = gradedReport({ assignment: pacman, submission: '', isPartial: false }, findings);
    const settled = (verdict) =>
      withMarks(pending, read(`student,verdicts\nada,${verdict}\n`).decisions.get('a'), pacman);
    expect(pending).toMatchObject({ score: 117, status: 'needs-review' });
    expect(settled('new-game = pass')).toMatchObject({ score: 120, status: 'graded' });
    expect(settled('all=fail')).toMatchObject({ score: 117, status: 'graded' });
  });

  test.each([
    ['2024-12-09 23:59', 0],
    ['2024-12-09T15:59:00Z', 0],
    ['2024-12-09T15:59:01Z', 1],
    ['2024-12-10 23:59', 1],
    ['2024/12/11 0:00', 2],
  ])('handed in at %s is %i days late', (submitted, days) => {
    expect(daysLate(parseTime(submitted, due), due)).toBe(days);
  });
});
