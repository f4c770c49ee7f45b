import { cpSync, existsSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { DUE, desk, PARTIAL, rubric, work } from '../support/cheap-course.ts';
import { sitting } from './sitting.ts';
import { smallClass } from './small-class.ts';

const style = (start) => ({ kind: 'start', mark: 'style', start });
const cells = (own) => ({ kind: 'cells', cells: own });
const NO_COMMENT = { mark: 'style', points: '-2', text: 'No file comment' };
const toggle = { kind: 'toggle', item: 'no-file-comment' };
const rowsIn = (at, name) => parse(at.read(`out/marking/${name}`), { columns: true, bom: true });

test('a change is on disk with who and when before it is answered, and the gradebook follows', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana Ng');
  expect(await ana.queue()).toEqual({ ada: 'style', ben: '10 points pending, style', cy: 'style' });
  await ana.caughtUp();
  const saved = await ana.change('ada', style('7,5'));
  expect(saved.student.report.total).toBe(37.5);
  // The sheet to upload is withdrawn, or has the mark already.
  expect([undefined, '37.5']).toContain(at.cells()?.ada);
  expect(rowsIn(at, 'ana-ng.marks.csv')).toMatchObject([
    { student: 'ada', style: '7,5', marker: 'Ana Ng', when: expect.stringMatching(/^\d{4}-\d\d-\d\dT/) },
  ]);
  await ana.change('ada', style('8'));
  await ana.change('ben', { kind: 'verdict', rules: 'first', passes: true });
  await ana.change('ben', { kind: 'full' });
  expect(rowsIn(at, 'ana-ng.log.csv')[1]).toMatchObject({ student: 'ada', what: 'style', was: '7,5', now: '8' });
  // Ctrl-C straight after the last key.
  expect((await ana.end()).exitCode).toBe(0);
  expect(at.cells()).toEqual({ ada: '38', ben: '40', cy: '' });
});

test('changing an item changes it for everyone, from the page or in a spreadsheet', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  await ana.item(NO_COMMENT);
  for (const slug of ['ada', 'cy']) await ana.change(slug, toggle);
  await ana.item({ ...NO_COMMENT, id: toggle.item, points: '-3' });
  await ana.caughtUp();
  expect(at.cells()).toMatchObject({ ada: '37', cy: '32' });
  expect((await ana.item({ ...NO_COMMENT, id: toggle.item, isRemoved: true })).text).toMatch(/^2 students have/);
  expect((await ana.item({ ...NO_COMMENT, text: 'no file  COMMENT' })).text).toMatch(/already/);
  expect((await ana.item({ ...NO_COMMENT, text: 'Huge', points: '-11' })).text).toMatch(/from -10 to 10/);

  at.write({ 'out/marking/ana.items.csv': 'Item;Mark;Points;Text\r\nno-file-comment;style;-0,5;Bare file\r\n' });
  await ana.caughtUp();
  expect(at.cells()).toMatchObject({ ada: '39.5', cy: '34.5' });
  expect(JSON.parse(at.read('out/students/ada.json')).manual[0]).toMatchObject({
    start: 10,
    items: [{ text: 'Bare file', points: -0.5 }],
  });
});

test("what a spreadsheet did to a marker's file is kept by the next change", async () => {
  const at = await smallClass();
  at.write({ 'out/marking/ana.marks.csv': 'My marks\r\nStudent;Notes;Style\r\nADA;ask, again;7,5\r\ncy;;4\r\n' });
  const ana = await sitting(at.cwd, 'Ana');
  await ana.change('ada', cells({ comment: 'Fine' }));
  await ana.change('ben', style('9'));
  await ana.end();
  expect(at.grades()).toEqual({ ada: '37.5', ben: '29', cy: '29' });
  expect(at.read('out/marking/ana.marks.csv')).toContain('ADA,"ask, again","7,5",Fine,Ana');
});

test('two markers who disagree are named, and neither is overwritten', async () => {
  const at = await smallClass();
  const [ana, bo] = [await sitting(at.cwd, 'Ana'), await sitting(at.cwd, 'Bo')];
  await Promise.all([ana.change('ada', style('7')), bo.change('ada', style('9')), bo.change('cy', style('5'))]);
  expect(await ana.queue()).toMatchObject({ ada: 'markers disagree', cy: '' });
  await ana.caughtUp();
  expect(at.cells()).toMatchObject({ ada: '', cy: '30' });
  expect(at.grades('notes').ada).toMatch(/"9" from Bo, but .* has "7" from Ana/);

  const overrule = (token) => ({ kind: 'overrule', tokens: [token], isOverruled: true });
  expect((await ana.change('ada', overrule('style=9'))).student.report.total).toBe(37);
  expect(rowsIn(at, 'bo.marks.csv')).toContainEqual(expect.objectContaining({ student: 'ada', style: '9' }));
  expect((await bo.student('ada')).entries).toContainEqual(
    expect.objectContaining({ isMine: true, overruledBy: 'Ana' }),
  );
  expect((await bo.change('ada', overrule('style=7'))).student.report.total).toBe(null);
  expect((await ana.change('ada', { kind: 'withdraw', topics: ['style'] })).student.report.total).toBe(39);
  await Promise.all([ana.end(), bo.end()]);
  expect((await at.again()).all).not.toContain('Held back');
  expect(at.cells().ada).toBe('39');
});

test("a colleague's files are merged by copying them in, and are missed when they go", async () => {
  const at = await smallClass();
  cpSync(at.path('out'), at.path('copy'), { recursive: true });
  const bo = await sitting(at.cwd, 'Bo', ['copy', '--no-sandbox']);
  await bo.item(NO_COMMENT);
  await bo.change('ada', toggle);
  await bo.change('ada', cells({ adjust: '-5', reason: 'Shared a file' }));
  await bo.end();
  cpSync(at.path('copy/marking'), at.path('out/marking'), { recursive: true });
  at.write({ 'out/marks.csv': 'student,style\nada,8\n' });
  await at.again();
  expect(at.cells().ada).toBe('33');
  at.remove('out/marking/bo.marks.csv');
  expect([(await at.again()).stderr, at.cells().ada]).toEqual([expect.stringContaining('under reason and adjust'), '']);
  await at.again(['--forget', 'out/marking/bo.marks.csv']);
  expect(at.cells().ada).toBe('38');
});

test('what is wrong is refused with its cause, and leaves no trace', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  for (const [change, cause] of [
    [style('11'), 'a number from 0 to 10'],
    [cells({ adjust: '2' }), 'adjust needs a reason'],
    [cells({ override: '20' }), 'an override needs a reason'],
    [cells({ student: 'ben' }), 'unknown column'],
    [cells({ comment: 'x'.repeat(10_001) }), 'at most 10000 characters'],
    [{ kind: 'verdict', rules: 'first', passes: true }, 'No rule is pending'],
    [{ kind: 'verdict', rules: ['mvoe'], passes: true }, 'did you mean "move"'],
    [{ kind: 'suggested' }, 'suggestion'],
    [{ kind: 'hints', text: 'a: 1' }, 'takes no hints'],
  ])
    expect(await ana.change('ada', change)).toMatchObject({ status: 400, text: expect.stringContaining(cause) });
  expect(existsSync(at.path('out/marking/ana.marks.csv'))).toBe(false);
  await ana.caughtUp();
  expect(at.cells()).toEqual({ ada: '', ben: '', cy: '' });
});

test('each change is taken back by the one that it answers with', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  await ana.item(NO_COMMENT);
  const line = { kind: 'line', file: 'main.cpp', line: 1, code: 'x', text: 'Why?' };
  const states = [];
  const undos = [];
  for (const change of [
    toggle,
    style('6'),
    { kind: 'verdict', rules: 'all', passes: false },
    line,
    { kind: 'withdraw', topics: ['style'] },
  ]) {
    states.push((await ana.student('ben')).report);
    undos.push((await ana.change('ben', change)).undo);
  }
  expect(new Set(states.map((report) => JSON.stringify(report))).size).toBe(5);
  while (undos.length > 0) expect((await ana.change('ben', undos.pop())).student.report).toEqual(states.pop());
  expect(rowsIn(at, 'ana.marks.csv')).toEqual([]);
});

test('any text comes back from the files as it was typed, and is no formula there', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  for (const text of [
    '=SUM(A1)',
    '-2 for this',
    "'tis line 5",
    '007',
    '1/2',
    'a,"b";c\nd',
    '很好 👍',
    '="x"',
    '+',
    '1e5',
  ]) {
    await ana.change('ada', cells({ comment: text }));
    const { student } = await ana.change('ada', { kind: 'line', file: 'main.cpp', line: 1, code: '++i;', text });
    expect(student.report.comments).toEqual([{ text }, { text, file: 'main.cpp', line: 1, code: '++i;' }]);
    for (const name of ['marks', 'comments', 'log'])
      expect(
        rowsIn(at, `ana.${name}.csv`)
          .flatMap(Object.values)
          .filter((cell) => /^[-=+@]/.test(cell)),
      ).toEqual([]);
  }
});

test('no decision lands on a hand-in that the marker has not seen', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  const { about } = await ana.student('ben');
  await ana.change('ben', { kind: 'verdict', rules: 'first', passes: true });
  await ana.change('ben', { kind: 'full' });
  await ana.caughtUp();
  at.write({ 'class/ben/main.cpp': work('leaves move, still') });
  await at.again(['class']);
  const late = await ana.send('/api/students/ben', { body: { about, change: { kind: 'accept' } } });
  expect([late.text, (await ana.queue()).ben]).toEqual([expect.stringContaining('Look at it first'), 'a decision']);
  await ana.change('ben', { kind: 'accept' });
  await ana.caughtUp();
  expect(at.cells().ben).toBe('40');
});

test('a waiver, and marks.csv, reach an open page and the gradebook with no command', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  await ana.caughtUp();
  at.write({
    'course/assignment.yaml': rubric({ more: 'manual: { style: 10 }\nwaive: [start]\n' }),
    'out/marks.csv': 'student,style,marker\ncy,1,Bo\nada,,Ana\n',
  });
  expect((await ana.send('/api/class')).class.students).toMatchObject([
    { markers: ['Ana'] },
    {},
    { total: 31, markers: ['Bo'] },
  ]);
  await ana.caughtUp();
  expect(at.cells().cy).toBe('31');
});

test('partial results can be marked, and are never graded whole behind the back of staff', async () => {
  const at = await smallClass();
  at.remove('out');
  await at.first(['class', ...PARTIAL]);
  const ana = await sitting(at.cwd, 'Ana');
  expect((await ana.change('ada', style('5'))).student.report.total).toBe(10);
  expect((await ana.send('/api/class')).progress.state).toBe('partial');
  await ana.end();
  expect(at.grades('max_score').ada).toBe('5');
});

test('an item that is given and taken back leaves no mark, unless one was typed', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  await ana.item(NO_COMMENT);
  await ana.item({ mark: 'style', points: '3', text: 'Neat' });
  const markAfter = async (...changes) => {
    for (const change of changes) await ana.change('ada', change);
    return (await ana.student('ada')).report.manual[0].points;
  };
  const neat = { kind: 'toggle', item: 'neat' };
  expect(await markAfter(toggle, toggle)).toBe(null);
  expect(await markAfter(neat, toggle, neat, toggle)).toBe(null);
  expect(await markAfter(style('7'), toggle, toggle)).toBe(7);
});

test('an item that was changed on a copy is named when the files are put together', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  await ana.item(NO_COMMENT);
  await ana.change('ada', toggle);
  await ana.caughtUp();
  cpSync(at.path('out'), at.path('copy'), { recursive: true });
  const bo = await sitting(at.cwd, 'Bo', ['copy', '--no-sandbox']);
  const harsher = { ...NO_COMMENT, id: toggle.item, points: '-5' };
  await bo.item(harsher);
  expect((await bo.student('ada')).report.total).toBe(35);
  cpSync(at.path('copy/marking/bo.items.csv'), at.path('out/marking/bo.items.csv'));
  expect((await ana.student('ada')).holds).toEqual([expect.stringMatching(/it is -2 on style here, but -5/)]);
  await ana.item(harsher);
  expect((await ana.student('ada')).report.total).toBe(35);
});

test('a row whose cells have slipped is not squared off by the next change', async () => {
  const at = await smallClass();
  const files = {
    'out/marking/ana.items.csv': 'item,mark,points,text\nbare,style,-1,5,No header\n',
    'out/marking/ana.marks.csv': 'student,style,bonus\nada,7,5,\n',
  };
  at.write(files);
  const ana = await sitting(at.cwd, 'Ana');
  for (const { text } of [await ana.item(NO_COMMENT), await ana.change('cy', style('5'))])
    expect(text).toMatch(/csv:2: this row has more cells/);
  expect(Object.keys(files).map(at.read)).toEqual(Object.values(files));
});

test("an overruling is of one marker's entry, and goes with the mark that it was for", async () => {
  const at = await smallClass();
  at.write({ 'out/marks.csv': 'student,style,marker\nada,6,Bo\n' });
  const ana = await sitting(at.cwd, 'Ana');
  const { entries } = (await ana.change('ada', style('9'))).student;
  await ana.change('ada', { kind: 'overrule', tokens: [entries[0].token], isOverruled: true });
  expect((await ana.student('ada')).report.total).toBe(39);
  at.write({ 'out/marking/cy.marks.csv': 'student,style,marker\nada,6,Cy\n' });
  expect((await ana.queue()).ada).toBe('markers disagree');
  at.remove('out/marking/cy.marks.csv');
  expect((await ana.change('ada', style(''))).student.report.manual[0].points).toBe(6);
});

test('withdrawing a mark leaves the reason of another decision', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  await ana.change('ben', cells({ style: '5', verdicts: 'move=pass', reason: 'Seen at the oral' }));
  const reasonWithout = async (topic) =>
    (await ana.change('ben', { kind: 'withdraw', topics: [topic] })).student.own.reason;
  expect([await reasonWithout('style'), await reasonWithout('verdict move')]).toEqual(['Seen at the oral', undefined]);
});

test('undo leaves alone what a spreadsheet has changed since', async () => {
  const at = await smallClass();
  const ana = await sitting(at.cwd, 'Ana');
  const line = { kind: 'line', file: 'main.cpp', line: 1, code: 'x', text: 'first' };
  for (const [name, change] of Object.entries({ marks: cells({ comment: 'first' }), comments: line })) {
    const path = `out/marking/ana.${name}.csv`;
    const { undo } = await ana.change('ada', change);
    at.write({ [path]: at.read(path).replace('first', 'longer') });
    expect((await ana.change('ada', undo)).text).toBe('The comment has been changed to "longer" meanwhile.');
    expect(at.read(path)).toContain('longer');
  }
});

test.each(['marks', 'Items'])('a marker may be called %s', async (name) => {
  const at = await smallClass();
  const marker = await sitting(at.cwd, name);
  await marker.item(NO_COMMENT);
  await marker.change('ada', toggle);
  await marker.end();
  expect(at.cells().ada).toBe('38');
});

test("letting a grade stand drops the verdicts that have become idle, anyone's", async () => {
  const at = await smallClass();
  at.write({
    'out/marks.csv': 'student,verdicts,style\nben,finish=fail,10\n',
    'out/marking/ana.marks.csv': 'student,verdicts\nben,start=fail; move=pass\n',
  });
  const ana = await sitting(at.cwd, 'Ana');
  expect((await ana.queue()).ben).toBe('a decision');
  expect((await ana.change('ben', { kind: 'accept' })).student.own.verdicts).toBe('move=pass');
  await ana.end();
  expect(at.cells().ben).toBe('40');
});

test('a doubt about lateness is not settled by letting the grade stand', async () => {
  const at = desk({ 'dl/ada_LATE_1_11_a.cpp': work(), 'dl/ben_2_12_a.cpp': work() });
  await at.first(['dl', '--due', DUE]);
  const ana = await sitting(at.cwd, 'Ana');
  expect((await ana.change('ada', { kind: 'accept' })).text).toContain('give the time');
  const { student } = await ana.change('ada', cells({ submitted: '2024-12-10 12:00' }));
  expect(student.report).toMatchObject({ status: 'graded', total: 28 });
});
