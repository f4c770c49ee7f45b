import { existsSync, readdirSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { execaSync } from 'execa';
import { describe, expect } from 'vitest';
import { openLedger } from '../../src/app/classroom/ledger/ledger.ts';
import { canvasSheet, desk, PARTIAL, rubric, work } from '../support/cheap-course.ts';
import { under } from '../support/class.ts';
import { fileWith, folderWith, testIfWorks, zipOf } from '../support/index.ts';
import { onCanvas, onMoodle, unzipped } from './platforms.ts';

const test = testIfWorks('unzip', '-v');

const ZIP = zipOf({ 'a.cpp': work() });
const tarball = () =>
  execaSync('tar', ['-cz', '-C', folderWith({ 'a.cpp': work() }), 'a.cpp'], {
    encoding: 'buffer',
    stripFinalNewline: false,
  }).stdout;

async function handedBack(files, flags = [], more = {}) {
  const ta = desk({ ...under('dl/', files), ...more });
  const { all } = await ta.first(['dl', '--feedback', ...flags]);
  return {
    ...ta,
    all,
    zip: (name = 'feedback.zip') => unzipped(ta.path(`out/${name}`)),
    has: (name) => existsSync(ta.path(`out/${name}`)),
    page: (slug) => ta.read(`out/students/${slug}.html`),
  };
}

const table = (files) => parse(files['mail-merge.csv'], { columns: true, bom: true });

/** What each user would find in Canvas. An entry that Canvas would pass over fails the test. */
function inCanvas(files, uploads) {
  const found = Object.entries(files).map(([entry, bytes]) => {
    const { user, shownAs } = onCanvas(entry, uploads) ?? expect.fail(`Canvas would ignore ${entry}`);
    return [user, { shownAs, bytes }];
  });
  expect(new Set(found.map(([user]) => user)).size).toBe(found.length);
  return Object.fromEntries(found);
}

const inMoodle = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([entry, bytes]) => [
      onMoodle(entry) ?? expect.fail(`Moodle would ignore ${entry}`),
      String(bytes),
    ]),
  );

describe('Canvas', () => {
  test('each gets a file that opens under the name of their own upload', async () => {
    const ta = await handedBack({
      'leeada_4101_9001_lab.zip': ZIP,
      'ngben_LATE_4102_9002_game-1.cpp': work('breaks move'),
      'ngben_LATE_4102_9003_photo.png': 'png',
      'team_1_4103_9004_a.cpp': work(),
      'team_1_4103_9005_notes.txt': 'notes',
      '521370910001_4104_9006_lab.tar.gz': tarball(),
      '李雷_4105_9007_my 7_8_a.cpp.gz': gzipSync(work()),
    });
    const got = inCanvas(ta.zip(), {
      4101: { 9001: 'lab.zip' },
      4102: { 9002: 'game-1.cpp', 9003: 'photo.png' },
      4103: { 9004: 'a.cpp', 9005: 'notes.txt' },
      4104: { 9006: 'lab.tar.gz' },
      4105: { 9007: 'my 7_8_a.cpp.gz' },
    });
    expect(Object.values(got).map(({ shownAs }) => shownAs)).toEqual([
      ...['lab.zip', 'game-1.cpp', 'notes.txt', 'lab.tar.gz', 'my 7_8_a.cpp.gz'],
    ]);
    expect(String(unzipped(fileWith('lab.zip', got[4101].bytes))['report.html'])).toBe(ta.page('leeada'));
    expect(String(got[4102].bytes)).toMatch(/for ngben\n.*-10 +move/s);
    const untarred = execaSync('tar', ['-xzO', 'report.html'], { input: got[4104].bytes, stripFinalNewline: false });
    expect(untarred.stdout).toBe(ta.page('521370910001'));
    expect(String(gunzipSync(got[4105].bytes))).toMatch(/for 李雷\n.*Total: 30/s);
    expect(Object.keys(ta.zip())).toContain('ngben_LATE_4102_9002_game-1.cpp');
    expect(ta.all).toMatch(/Feedback on 5 hand-ins, for Canvas: out\/feedback.zip\n.*Re-Upload Submissions/);
    expect(ta.has('feedback-by-mail.zip')).toBe(false);
  });

  test('a rerun needs no download, and has the new marks', async () => {
    const ta = await handedBack({ 'leeada_4101_9001_a.cpp': work(), 'ngben_4102_9002_a.cpp': work() });
    ta.remove('dl');
    ta.write({ 'out/marks.csv': 'student,bonus,adjust,reason,comment\nleeada,4,-1,No header,Well named.\n' });
    expect((await ta.again()).all).toContain('0 graded now');
    const [ada, ben] = Object.values(ta.zip()).map(String);
    expect(ada).toMatch(/Total: 33\n.*4\/10.*-1, No header.*Well named\./s);
    expect(ben).not.toMatch(/leeada|Well named/);
  });

  test('anonymous grading keeps the token', async () => {
    const ta = await handedBack({ 'anon_aB3x9_9001_a.cpp': work(), 'LATE_anon_Zq7k2_9002_a.cpp': work() });
    const got = inCanvas(ta.zip(), { aB3x9: { 9001: 'a.cpp' }, Zq7k2: { 9002: 'a.cpp' } });
    expect(String(got.Zq7k2.bytes)).toContain('anon_Zq7k2');
  });

  test('feedback on an earlier hand-in answers the latest, which is all that Canvas shows', async () => {
    const ta = await handedBack({ 'leeada_4101_9001_a.cpp': work('breaks move'), 'ngben_4102_9002_a.cpp': work() });
    ta.write({ 'dl2/leeada_4101_9010_lab.zip': ZIP });
    await ta.again(['dl2', '--layout', 'canvas']);
    ta.write({ 'out/marks.csv': 'student,use\nleeada,hand-in 1\n' });
    await ta.again();
    const got = inCanvas(ta.zip(), { 4101: { 9010: 'lab.zip' }, 4102: { 9002: 'a.cpp' } });
    expect(ta.grades().leeada).toBe('20');
    expect(String(unzipped(fileWith('lab.zip', got[4101].bytes))['report.html'])).toBe(ta.page('leeada'));
  });

  test('those whom the upload cannot reach are named, and get their page apart from it', async () => {
    const ta = await handedBack(
      {
        'leeada_4101_9001_a.cpp': work(),
        'ngben_4102_text.html': '<p>Sorry</p>',
        'ohcy_4103_9003_game.exe': 'MZ\0\0',
        'pandi_4104_9004_lab.7z': '7z\0\0',
      },
      ['--gradebook', 'sheet.csv'],
      { 'sheet.csv': canvasSheet([['Ng, Ben', 4102, 'ben@x.edu']]), 'mailed/ed.cpp': work() },
    );
    const { all } = await ta.again(['mailed']);
    expect(Object.keys(ta.zip())).toEqual(['leeada_4101_9001_a.cpp']);
    const apart = ta.zip('feedback-by-mail.zip');
    expect(table(apart).map(({ name, email, file }) => [name, email, String(apart[file])])).toEqual([
      ['ed', '', ta.page('ed')],
      ['Ng, Ben', 'ben@x.edu', ta.page('ngben')],
      ['ohcy', '', ta.page('ohcy')],
      ['pandi', '', ta.page('pandi')],
    ]);
    for (const line of [/through Canvas \(1\): ed$/m, /a link \(1\): ngben$/m, /a program \(2\): ohcy; pandi$/m])
      expect(all).toMatch(line);

    await ta.again(['ed', 'ngben', 'ohcy', 'pandi'].flatMap((name) => ['--forget', name]));
    expect(ta.has('feedback-by-mail.zip')).toBe(false);
  });

  test('results without attachment ids are answered only where that is sure', async () => {
    const ta = await handedBack({
      'leeada_4101_9001_lab.zip': ZIP,
      'ngben_4102_9002_game-1.cpp': work(),
      'ngben_4102_9003_game.h': '',
      'ohcy_4103_9004_a.cpp': work(),
      'ohcy_4103_9005_report.pdf': '%PDF',
      'pandi_4104_9006_a.cpp': work(),
      'pandi_4104_9007_a.o': 'object',
    });
    const { store } = openLedger(ta.path('out'));
    for (const record of store.records) {
      delete record.handIns[0].attachments;
      store.save(record);
    }
    expect((await ta.again()).all).toMatch(/give the download again \(2\): ohcy; pandi$/m);
    const uploads = { 4101: { 9001: 'lab.zip' }, 4102: { 9003: 'game.h' } };
    expect(Object.keys(inCanvas(ta.zip(), uploads))).toEqual(['4101', '4102']);

    expect((await ta.again(['dl'])).all).toContain('0 graded now');
    expect(Object.keys(ta.zip())).toHaveLength(4);
  });
});

describe('Moodle', () => {
  const worksheet = (people) =>
    `Identifier,Full name,Email address,Group,Status,Grade,Maximum Grade\n${people
      .map(([id, name, group = '']) => `Participant ${id},${name},p${id}@x.edu,${group},Submitted for grading,,40\n`)
      .join('')}`;

  test('each participant gets their own page, whatever their name', async () => {
    const ta = await handedBack({
      'Ada Lee_501_assignsubmission_file/a.cpp': work(),
      'Ben_de_Vries_502_assignsubmission_file_/a.cpp': work('breaks move'),
      '.. Zoë\\李_503_assignsubmission_file/a.cpp': work('breaks start'),
    });
    expect(inMoodle(ta.zip())).toEqual({
      501: ta.page('Ada-Lee'),
      502: ta.page('Ben_de_Vries'),
      503: ta.page('Zoë-李'),
    });
    expect(Object.keys(ta.zip())).toContain('Ben de Vries_502_assignsubmission_file_/report.html');
  });

  test("a team's page goes to its members by the worksheet, and never to the participant with its number", async () => {
    const ta = await handedBack({
      'Team Red_11_assignsubmission_file/a.cpp': work(),
      'Blue_12_assignsubmission_file/a.cpp': work('breaks move'),
    });
    expect(Object.keys(ta.zip()).filter(onMoodle)).toEqual([]);
    expect(ta.all).toMatch(/not for Moodle.*--gradebook \(2\): Blue; Team Red/s);

    const people = [
      [11, 'Al Ash', 'Blue'],
      [12, 'Bo Birch', 'Team Red'],
      [13, 'Cy Cole', 'Team Red'],
    ];
    ta.write({ 'sheet.csv': worksheet(people) });
    await ta.again(['--gradebook', 'sheet.csv']);
    expect(inMoodle(ta.zip())).toEqual({ 11: ta.page('Blue'), 12: ta.page('Team-Red'), 13: ta.page('Team-Red') });
  });

  test("another platform's sheet gives no participant's number", async () => {
    const sheet = { 'sheet.csv': canvasSheet([['Lee, Ada', 77]]) };
    const files = { 'Ada Lee_501_assignsubmission_file/a.cpp': work() };
    expect(Object.keys(inMoodle((await handedBack(files, ['--gradebook', 'sheet.csv'], sheet)).zip()))).toEqual([
      '501',
    ]);
  });
});

describe('a mail merge', () => {
  test('has a row for each member of a team', async () => {
    const person = (name, sid) => `  - :name: ${name}\n    :sid: '${sid}'\n    :email: ${name.toLowerCase()}@x.edu\n`;
    const entry = (number, people) =>
      `submission_${number}:\n  :submitters:\n${people}  :created_at: 2026-04-26 17:34:00 Z\n`;
    const ta = await handedBack({
      'submission_metadata.yml':
        entry(1, person('Al', '007') + person('Bo', 8)) +
        entry(2, person('Cy', 9)) +
        entry(3, person('Di', 'typed@x.org')),
      'submission_1/a.cpp': work(),
      'submission_2/a.cpp': work('breaks move'),
      'submission_3/a.cpp': work(),
    });
    expect(table(ta.zip()).map(Object.values)).toEqual([
      ['Al', '007', 'al@x.edu', '30', 'yes', 'Al-and-Bo.html'],
      ['Bo', '8', 'bo@x.edu', '30', 'yes', 'Al-and-Bo.html'],
      ['Cy', '9', 'cy@x.edu', '20', 'yes', 'Cy.html'],
      ['Di', '', 'di@x.edu', '30', 'yes', 'Di.html'],
    ]);
  });

  test('makes no formula and no bad path of a name', async () => {
    const names = ['=cmd|x', 'con', '..\\up', '王'.repeat(80), 'a@x.edu'];
    const files = (await handedBack(Object.fromEntries(names.map((name) => [`${name}/a.cpp`, work()])))).zip();
    const rows = table(files);
    expect([...rows.map(({ file }) => file), 'mail-merge.csv'].sort()).toEqual(Object.keys(files));
    expect(rows).toHaveLength(names.length);
    for (const { file } of rows) expect(file).toMatch(/^(?!con\.)[\p{L}\d][\p{L}\d -]*\.html$/u);
    expect(rows.map(({ name }) => name)).toContain("'=cmd|x");
    expect(rows.flatMap(({ email }) => email || [])).toEqual(['a@x.edu']);
  });
});

describe('who gets feedback', () => {
  test('also those whose grade is not final, who are named', async () => {
    const ta = await handedBack(
      { 'ada.cpp': work(), 'ben.cpp': work(), 'cy.cpp': work('leaves move'), 'di.zip': 'no zip' },
      ['--marks', 'marks.csv'],
      { 'course/assignment.yaml': rubric({ more: 'manual: { oral: 5 }\n' }), 'marks.csv': 'student,oral\nada,5\n' },
    );
    expect(table(ta.zip()).map(({ final }) => final)).toEqual(['yes', 'no', 'no', 'no']);
    expect(ta.all).toMatch(/not final, waiting for the oral mark \(1\): ben$/m);
    expect(ta.all).toMatch(/not final, waiting for a person \(2\): cy; di$/m);
  });

  test('not one person with two hand-ins', async () => {
    const ta = await handedBack(
      { 'ada.cpp': work(), 'cy.cpp': work(), '4103.cpp': work('breaks move') },
      ['--gradebook', 'sheet.csv'],
      {
        'sheet.csv': canvasSheet(
          [
            ['ada', 1],
            ['Wu, Cy', 4103, 'cy'],
          ],
          30,
        ),
      },
    );
    expect(table(ta.zip()).map(({ name }) => name)).toEqual(['ada']);
    expect(ta.all).toMatch(/Left out, since one person has two hand-ins.*: 4103; cy$/m);
  });

  test('a partial run is not final', async () => {
    expect(table((await handedBack({ 'ada.cpp': work(), 'ben.cpp': work() }, PARTIAL)).zip())[0].final).toBe('no');
  });

  test("not those whose files may be a classmate's, until staff have looked at these very files", async () => {
    const ta = await handedBack({ 'ada.cpp': work(), 'Ben.cpp': work(), 'ben.zip': ZIP });
    const names = () => table(ta.zip()).map(({ name }) => name);
    expect(names()).toEqual(['ada']);
    expect(ta.all).toMatch(/Left out, since the files may be someone else's \(2\): Ben #1; ben #2$/m);

    ta.write({ 'out/marks.csv': 'student,accept\nBen #1,yes\n' });
    await ta.again();
    expect(names()).toEqual(['Ben #1', 'ada']);
    expect(String(ta.zip()['Ben-1.html'])).not.toContain('ben.zip');

    ta.write({ 'dl/Ben.cpp': work('breaks move') });
    await ta.again(['dl']);
    expect(names()).toEqual(['ada']);
  });

  test('not those for whom the grader failed', async () => {
    const ta = desk({ 'dl/ada.cpp': work(), 'dl/ben.cpp': work('trips') });
    const tripping = "if (source.includes('trips')) throw new Error('ours');\n    const verdictOn";
    ta.write({ 'course/game.js': ta.read('course/game.js').replace('const verdictOn', tripping) });
    expect((await ta.first(['dl', '--feedback'])).all).toMatch(/Left out, since the grader failed \(1\): ben$/m);
    expect(Object.keys(unzipped(ta.path('out/feedback.zip')))).toEqual(['ada.html', 'mail-merge.csv']);
    expect(readdirSync(ta.path('out')).filter((name) => name.includes('feedback'))).toEqual(['feedback.zip']);
  });
});
