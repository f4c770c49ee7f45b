import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decisionsOf } from '../../src/app/classroom/marks/decisions.ts';
import { Directory } from '../../src/app/classroom/marks/directory.ts';
import { readItems } from '../../src/app/classroom/marks/items.ts';
import { readLineComments } from '../../src/app/classroom/marks/line-comments.ts';
import { markerFile } from '../../src/app/classroom/marks/marking-folder.ts';
import { mergeMarks } from '../../src/app/classroom/marks/merge.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { fileWith } from '../support/index.ts';

const assignment = loadAssignment('maze');
const directory = new Directory(['ada', 'ben'].map((name) => ({ name, id: '', slug: name })));
const ITEMS =
  'item,mark,points,text\nbare,style,-2,No file comment\nmess,style,-14,Unreadable\nneat,style,3,Neat\nchase,step-3,5,Chases\n';

function read(sheets, itemSheets = [ITEMS]) {
  const files = (texts) => texts.map((text) => fileWith('sheet.csv', text));
  const items = readItems(files(itemSheets), assignment);
  const merged = mergeMarks(files(sheets), [], { assignment, directory, items });
  const { decisions, objections } = decisionsOf('ada', merged.words.get('ada') ?? {}, assignment, undefined);
  const all = [...merged.objections, ...objections];
  return {
    ...decisions,
    text: all.map(({ text }) => text).join('\n'),
    held: all.flatMap(({ holds }) => holds),
    remarks: merged.remarks,
  };
}

test.each([
  [',bare', { style: 13 }],
  ['12,BARE', { style: 10 }],
  [',bare; mess', { style: 0 }],
  [',"bare, bare"', { style: 13 }],
  [',neat', { style: 3 }],
  ['14,neat', { style: 15 }],
  [',bare; chase', { style: 13, 'step-3': 5 }],
])('style and items of %s come to %j', (cells, manual) => {
  const said = read([`student,style,items\nada,${cells}\n`]);
  expect([said.manual, said.text]).toEqual([manual, '']);
});

test.each([
  ['16,bare', [ITEMS], 'style is "16"'],
  [',baer', [ITEMS], 'unknown item "baer"; did you mean "bare"?'],
  [',bare', [ITEMS, 'item,mark,points\nbare,style,-3\n'], 'it is -2 on style here, but -3 on style at'],
  [',bare', ['item,mark,points\nbare,stlye,-3\n'], 'did you mean "style"?'],
  [',bare', ['item,mark,points\nbare,style,two\n'], 'points is "two"'],
  [',bare', ['item,mark,points,text\nbare,style,-1,5,Bare\n'], 'more cells than the first'],
])('style and items of %s hold back just that student', (cells, items, message) => {
  expect(read([`student,style,items\nada,${cells}\nben,3,\n`], items)).toMatchObject({
    text: expect.stringContaining(message),
    held: ['ada'],
  });
});

test("one marker's items are never taken off another's number", () => {
  const both = (number) => read([`student,style,marker\nada,${number},Bo\n`, 'student,items,marker\nada,bare,Ana\n']);
  expect(both(13)).toMatchObject({ manual: { style: 13 }, itemised: { style: { start: 15 } }, held: [] });
  expect(both(15).text).toMatch(/style is "13" from Ana, but .* has "15" from Bo/);
});

test('markers who differ on a rule are both named, and their other verdicts count', () => {
  const { text, verdicts } = read([
    'student,verdicts,marker\nada,wall-rate=pass; exit-point=pass,Ana\n',
    'student,verdicts,marker\nada,Wall-Rate: failed,Bo\n',
  ]);
  expect([text, verdicts]).toEqual([
    expect.stringMatching(/from Bo, but .* from Ana\. Remove one/),
    { 'exit-point': true },
  ]);
});

test('an overruled entry takes its reason with it, and counts again once it is changed', () => {
  const against = (score) =>
    read([`student,override,reason\nada,${score},Copied\n`, 'student,overrules\nada,override=0\n']);
  expect(against('0.0')).toMatchObject({ override: undefined, text: '' });
  expect(against(40).override).toEqual({ score: 40, reason: 'Copied' });
});

test('the order of the files never changes a grade', () => {
  const row = fc.tuple(
    fc.constantFrom('', '13', '9'),
    fc.constantFrom('', 'bare'),
    fc.constantFrom('', 'wall-rate=pass', 'wall-rate=fail'),
    fc.constantFrom('', 'style=13', 'style=9; wall-rate=pass'),
  );
  const gradeOf = (rows) => {
    const { held, manual, verdicts } = read(
      rows.map((cells) => `student,style,items,verdicts,overrules\nada,${cells}\n`),
    );
    return held.length > 0 ? 'held' : { manual, verdicts };
  };
  fc.assert(
    fc.property(fc.array(row, { minLength: 2, maxLength: 3 }), (rows) => {
      expect(gradeOf(rows.toReversed())).toEqual(gradeOf(rows));
    }),
    { seed: 17, numRuns: 100 },
  );
});

test.each([
  ['-5,Late', { points: -5, reason: 'Late' }, ''],
  ['"+2,5",Appeal', { points: 2.5, reason: 'Appeal' }, ''],
  ["'-5,Late", { points: -5, reason: 'Late' }, ''],
  ['0,', undefined, ''],
  ['3,', undefined, 'adjust needs a reason'],
  ['-500,Typo', undefined, 'from -115 to 115'],
  ['10%,Late', undefined, 'adjust is "10%"'],
])('adjust and reason of %s', (cells, adjustment, message) => {
  const said = read([`student,adjust,reason\nada,${cells}\n`]);
  expect([said.adjustment, said.text]).toEqual([adjustment, message && expect.stringContaining(message)]);
});

test("an adjustment and another marker's override each keep their own reason, and comments add up", () => {
  expect(
    read([
      'student,adjust,reason,comment\nada,2,Appeal,Good\n',
      'student,override,reason,comment\nada,50,Mended,Tidy\n',
    ]),
  ).toMatchObject({
    adjustment: { reason: 'Appeal' },
    override: { reason: 'Mended' },
    comments: [{ text: 'Good\n\nTidy' }],
    text: '',
  });
});

test('a column of "comments" stays the staff\'s own, and they are told', () => {
  const { comments, remarks, held } = read(['student,style,Comments\nada,3,Copied?\n']);
  expect([comments, held, remarks]).toEqual([undefined, [], [expect.stringContaining('not shown')]]);
});

test('a comment that cannot be placed is named, and holds nobody back', () => {
  const sheet = fileWith(
    'comments.csv',
    'student,file,line,comment\nada,a.cpp,3,Why?\nadda,a.cpp,3,Who?\nben,a.cpp,top,Where?\n',
  );
  expect(readLineComments([sheet], { assignment, directory })).toMatchObject({
    comments: [{ slug: 'ada', line: 3, text: 'Why?' }],
    objections: [
      { text: expect.stringContaining('did you mean ada'), holds: [] },
      { text: expect.stringContaining(':4: it needs a file, and a line'), holds: [] },
    ],
  });
});

test('markers share a file only if they share a name', () => {
  const names = ['Ana Ng', 'ana  NG', 'ana.ng', 'ana-ng', '../ana', '李伟'].map((name) =>
    markerFile('r', name, 'marks'),
  );
  expect(names[0]).toBe(names[1]);
  expect(names.filter((name) => /^r\/marking\/[^./]+\.marks\.csv$/.test(name))).toEqual(names);
  expect(new Set(names).size).toBe(5);
});

test('equal adjustments are one only if their reasons are, and none borrows a reason', () => {
  const both = (first, second) =>
    read([first, second].map((cells) => `student,adjust,override,reason\nada,${cells}\n`));
  expect(both('-1,,Late demo', '-1,,late  demo')).toMatchObject({ adjustment: { points: -1 }, held: [] });
  expect(both('-1,,Late demo', '-1,,No readme').text).toMatch(/"-1 \(No readme\)", but .* has "-1 \(Late demo\)"/);
  expect(both('-1,,', ',3,Mended').text).toContain('adjust needs a reason');
});

test('points with a bare decimal comma are refused, also where the row has room for them', () => {
  const sheet = 'item,mark,points,text,marker,when\nbare,style,-1,5,No header\n';
  expect(read(['student,items\nada,bare\n'], [sheet]).text).toContain('decimal comma');
});

test("another row's reason is never shown as an override's", () => {
  const { override } = read([
    'student,accept,reason\nada,yes,In hospital\n',
    'student,override,reason\nada,50,Mended\n',
  ]);
  expect(override).toEqual({ score: 50, reason: 'Mended' });
});

test('an overruled adjustment counts again under another reason', () => {
  const against = (reason) =>
    read([
      `student,adjust,reason,marker\nada,-2,${reason},Bo\n`,
      'student,overrules\nada,adjust=-2 (late demo) from bo\n',
    ]);
  expect([against('Late demo').adjustment, against('No readme').adjustment?.points]).toEqual([undefined, -2]);
});
