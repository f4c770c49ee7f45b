import { describe, expect, test } from 'vitest';
import { fillGradebook } from '../../src/app/classroom/gradebook.ts';
import { matchRoster } from '../../src/app/classroom/match-roster.ts';
import { readRoster } from '../../src/app/classroom/roster.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { fileWith } from '../support/index.ts';

const [pacman, maze] = [loadAssignment('pacman'), loadAssignment('maze')];
const from =
  (layout) =>
  (name, id, total, more = {}) => ({
    ...{ name, id, slug: name + id, key: id ? `${layout} ${id}` : `entry ${name}` },
    ...{ total, score: total, status: 'graded', review: [], problem: null, manual: { oral: null }, ...more },
  });
const [row, moodle] = [from('canvas'), from('moodle')];

function fill(content, rows, { column, assignment = pacman, earlier } = {}) {
  const roster = readRoster(fileWith('sheet.csv', content), { column });
  return fillGradebook(roster, rows, matchRoster(rows, roster), assignment, earlier);
}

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
  const column = 'lab 6';
  const blank = sheet(['', '']);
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
    expect(fill(encode(blank), rows, { column }).content).toEqual(encode(sheet([116, 0])));
  });

  test('everyone who is not filled in is named', () => {
    expect(fill(blank, rows, { column }).remarks.slice(0, 4)).toEqual([
      'Unmatched: not in the sheet: who (99)',
      'Excused, and left so: Poe, Bo',
      'Handed nothing in: Doe, Cy',
      'Left blank, waiting for a person: Loe, Di',
    ]);
  });

  test('between two assignments nothing is guessed', () => {
    expect(() => fill(blank, rows)).toThrow('--column which one takes the grade: "Lab 5 (41)" or "Lab 6 (42)"');
  });

  test.each(['ZNG', 'zoe\u0308 ng', 'NG, ZOË', 'Ng Zoë', 'ngzoe', 'Zoe_Ng', '0012'])(
    'the plain name %s finds her',
    (name) => {
      expect(fill(blank, [row(name, '', 7)], { column }).content.toString()).toBe(sheet([7, '']));
    },
  );

  test.each([
    ["another platform's number", [moodle('Someone', '12', 7)]],
    ['an anonymous token', [row('anon', '12', 7, { isAnonymous: true })]],
    ['a student number', [row('X', '12', 7, { key: 'gradescope x', members: [{ name: 'X', ids: ['12'] }] })]],
    ["a classmate's name with her id", [row('roeal', '12', 7)]],
    ['two hand-ins of one person', [row('ng', '12', 7), row('zng', '', 8)]],
  ])('%s fills nothing', (_, some) => {
    expect(fill(blank, some, { column })).toMatchObject({ content: Buffer.from(blank), needsPerson: true });
  });

  test('a name that fits two people fills neither, whatever else they handed in', () => {
    const twins = blank.replace('Roe, Al', 'Ng, Zoë');
    expect(fill(twins, [row('Zoë Ng', '', 7), row('ng', '12', 8)], { column })).toMatchObject({
      filled: 0,
      needsPerson: true,
    });
  });

  test('a name that fits two people in its two orders fills neither', () => {
    const mirrored = blank.replace('Roe, Al', 'Zoë, Ng');
    expect(fill(mirrored, [row('Ng Zoë', '', 7)], { column })).toMatchObject({ filled: 0, needsPerson: true });
  });

  test.each([
    ["a classmate's number", { name: 'Al Roe', ids: ['7001'] }],
    ["a stranger's name", { name: 'Bo Berg', ids: ['7001', 'bo@example.edu'] }],
    ['one word of her name', { name: 'Bo Ng', ids: ['7001'] }],
    ['a namesake with another number', { name: 'Zoë Ng', ids: ['7002'] }],
  ])('a Gradescope submitter with %s fills nothing', (_, member) => {
    const submitted = row(member.name, '', 7, { key: 'gradescope x', members: [member] });
    expect(fill(blank.replace('zng', '7001'), [submitted], { column })).toMatchObject({ filled: 0, needsPerson: true });
  });

  test("each of a Gradescope team's members gets its grade", () => {
    const members = [
      { name: 'Z', ids: ['zng'] },
      { name: 'Al Roe', ids: [] },
    ];
    const team = row('Z and Al', '', 7, { key: 'gradescope z, al', members });
    expect(fill(blank, [team], { column }).content.toString()).toBe(sheet([7, 7]));
  });

  test("for a grade in doubt, our earlier number is taken out and the staff's own stays", () => {
    const waiting = [row('ng', '12', 90, { review: ['Look.'] }), row('roe', '13', 90, { review: ['Look.'] })];
    const earlier = new Map(waiting.map(({ slug }) => [slug, [116]]));
    const { content, remarks } = fill(sheet(['116.00', 95]), waiting, { column, earlier });
    expect(content.toString()).toBe(sheet(['', 95]));
    expect(remarks[0]).toMatch(/116.00 is taken out.*95 stays/);
  });

  test("a group's grade, and one that replaces a grade by staff, are named", () => {
    expect(fill(sheet([95, '']), [row('team_1', '12', 7)], { column }).remarks.join('\n')).toMatch(
      /already in the sheet: Ng, Zoë \(95\).*members' cells are not filled: team_1 \(Ng, Zoë\)/s,
    );
  });

  describe('is never filled beyond its maximum', () => {
    const marked = [
      row('ng', '12', 126, { score: 116, manual: { oral: 30 }, late: { points: 20 } }),
      row('aroe', '13', 80),
    ];
    const outOf = (most, grades = ['', '']) => sheet(grades).replace('120.00', most);

    test.each([
      ['150', [126, ''], 'waiting for the oral mark'],
      ['120', [96, 80], 'The marks by hand are not in it'],
      ['125', ['', ''], "above the column's maximum"],
      ['100', ['', ''], 'out of 100 and the assignment is worth 120, or 150'],
    ])('of %s', (most, grades, remark) => {
      const { content, remarks } = fill(outOf(most), marked, { column });
      expect([content.toString(), remarks.join()]).toEqual([outOf(most, grades), expect.stringContaining(remark)]);
    });

    test('by extra credit', () => {
      const keen = row('ng', '12', 112, { score: 85, manual: { style: 12, 'step-3': 15 } });
      const { content, remarks } = fill(outOf('100'), [keen], { column, assignment: maze });
      expect([content.toString(), remarks[0]]).toEqual([
        outOf('100', [100, '']),
        expect.stringContaining('Capped at 100'),
      ]);
    });
  });
});

describe('a Moodle worksheet', () => {
  test('in another language is filled in', () => {
    const sheet = (first, second) =>
      `ID-Nr,Name,Status,Bewertung,Bestwertung,Kommentar\nTeilnehmer/in501,Li,ok,${first},"120,00","two\nlines"\nTeilnehmer/in502,Wu,ok,${second},"120,00",\n`;
    expect(fill(sheet('', ''), [moodle('Li', '501', 99), moodle('Wu', '502', 120)]).content.toString()).toBe(
      sheet(99, 120),
    );
  });

  test('is filled in under blind marking', () => {
    const sheet = (grade) =>
      `Identifier,Status,Grade,Maximum Grade\nParticipant 11,Submitted for grading,${grade},120\n`;
    expect(fill(sheet(''), [moodle('Participant', '11', 99)]).content.toString()).toBe(sheet(99));
  });

  const teams = (...grades) =>
    ['Identifier,Full name,Status,Group,Grade,Maximum Grade']
      .concat(
        ['7,Bo Berg,,Team B', '8,Al Ash,,Team A', '9,Cy Cole,,Team A'].map(
          (person, index) => `Participant ${person},${grades[index] ?? ''},120`,
        ),
      )
      .join('\n');

  test("gives a team's grade to its members, not to the participant with its number", () => {
    const rows = [moodle('Team A', '7', 120), moodle('Team B', '8', 116)];
    expect(fill(teams(), rows).content.toString()).toBe(teams(116, 120, 120));
  });

  test('needs the name to agree with the number', () => {
    const rows = [moodle('Team C', '7', 1), moodle('Team A-Al Ash', '8', 2), moodle('Di Dent', '9', 3)];
    expect(fill(teams(), rows).content.toString()).toBe(teams('', 2));
  });
});
