import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { GraderError, SubmissionError, UsageError } from '../../src/api/errors.ts';
import { withDownload } from '../../src/app/classroom/download.ts';
import { foldName } from '../../src/app/classroom/same-name.ts';
import { fileWith, folderWith, zipOf } from '../support/index.ts';

const LIMITS = { sizeMb: 1, files: 20 };
const EXPECTED = ['game.cpp', 'lab6.h'];

/** Each file holds its own name, unless its text is given. */
const filesNamed = (names) => (Array.isArray(names) ? Object.fromEntries(names.map((name) => [name, name])) : names);
const under = (prefix, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [prefix + name, text]));

function open(path, options = {}) {
  return withDownload(path, { except: [], ...options }, async ({ students, ...rest }) => {
    const loaded = [];
    for (const { load, ...identity } of students) {
      const { files, notes } = await load(LIMITS, EXPECTED);
      const [paths, texts] = [files.map(({ path }) => path), files.map(({ bytes }) => String(bytes))];
      loaded.push({ ...identity, paths, texts, notes });
    }
    return { ...rest, students: loaded };
  });
}

/** Also checks that a zip in another order gives the same as the folder, and that no two keys fold alike. */
async function read(names, options) {
  const files = filesNamed(names);
  const download = await open(join(folderWith(under('dl/', files)), 'dl'), options);
  const reversed = Object.fromEntries(Object.entries(files).reverse());
  expect(await open(fileWith('dl.zip', zipOf(reversed)), options)).toEqual(download);
  expect(new Set(download.students.map(({ key }) => foldName(key))).size).toBe(download.students.length);
  return download;
}

const pathsByKey = ({ students }) => Object.fromEntries(students.map(({ key, paths }) => [key, paths]));
const doubted = ({ students }) => students.filter(({ doubts }) => doubts).map(({ name }) => name);
const strays = (download) => Object.fromEntries(download.strays.map(({ name, mayBeWork }) => [name, mayBeWork]));

describe('the layout', () => {
  test.each([
    [['lab_6_20231001_ada.zip', 'lab_6_20231002_ben.zip']],
    [['lab_6_5213709_ada.zip']],
    [['cs_101_20231001_ada.zip', 'cs_101_20231002_ben.zip']],
    [['ada_2024_12_09_lab6.zip', 'ben_2024_12_10_lab6.zip']],
    [['ada_9_12_2024_lab6.zip']],
    [['ada_20241209_2359_lab6.zip', 'ben_20241208_1200_lab6.zip']],
    [['ada_6_5001_x.zip', 'ben_6_5002_x.zip']],
    [['5213709_6_ada.zip', '5213710_6_ben.zip']],
    [['ada_00123_6_lab.zip']],
    [['ada.zip', 'ben.zip', 'cy_12_345_final.zip']],
  ])('of %j is plain, with a student to each file', async (names) => {
    const { layout, students } = await read(names);
    expect([layout, students.map(({ paths }) => paths)]).toEqual(['plain', names.toSorted().map((name) => [name])]);
  });

  test('is asked for where two would group the files differently, and then obeyed', async () => {
    const names = ['cs_101_5213709_ada.zip', 'cs_101_5213710_ben.zip'];
    await expect(read(names)).rejects.toThrow(/--layout canvas or --layout plain/);
    expect(pathsByKey(await read(names, { layout: 'canvas' }))).toEqual({ 'canvas 101': ['ada.zip', 'ben.zip'] });
    expect((await read(names, { layout: 'plain' })).students).toHaveLength(2);
  });

  test('is asked for where two platforms are mixed, and the other names are then strays', async () => {
    const names = ['ng_12_34_a.zip', 'Li_501_assignsubmission_file/a.zip'];
    await expect(read(names)).rejects.toThrow(UsageError);
    expect(strays(await read(names, { layout: 'moodle' }))).toEqual({ 'ng_12_34_a.zip': true });
    await expect(read(names, { layout: 'blackboard' })).rejects.toThrow(/no submissions in the layout blackboard/);
  });

  test("is not changed by a student's upload that is named like another platform's", async () => {
    const download = await read(['ng_12_34_Li_5_assignsubmission_file_a.zip', 'al_13_35_a.zip', 'bo_14_36_a.zip']);
    expect(download.students.map(({ key }) => key)).toEqual(['canvas 13', 'canvas 14', 'canvas 12']);
  });

  test("work added by hand to a platform's download is graded, and shown to a person", async () => {
    const download = await read(['ng_12_34_a.zip', 'al_13_35_a.zip', 'cy.zip', 'di.pdf', 'README.md']);
    expect(Object.keys(pathsByKey(download))).toEqual(['canvas 13', 'entry cy', 'canvas 12']);
    expect([doubted(download), strays(download)]).toEqual([['cy'], { 'README.md': false, 'di.pdf': true }]);
  });
});

describe('folders', () => {
  test.each([
    [['x/y/ada.zip', 'x/y/ben/game.cpp'], { 'entry ada': ['ada.zip'], 'entry ben': ['game.cpp'] }],
    [['x/ada.cpp', 'x/ben.cpp', 'x/lab6.h', 'README'], { 'entry ada': ['ada.cpp'], 'entry ben': ['ben.cpp'] }],
    [['x/ada/a.cpp', 'x/ben/a.cpp', 'x/Makefile', 'x/lab6.h'], { 'entry ada': ['a.cpp'], 'entry ben': ['a.cpp'] }],
    [['x/ng_12_34_game.cpp'], { 'canvas 12': ['game.cpp'] }],
    [['x/y/Li_5_assignsubmission_file/game.cpp'], { 'moodle 5': ['game.cpp'] }],
    [['lab6/ada/game.cpp'], { 'entry ada': ['game.cpp'] }],
    [['submissions/ada.zip'], { 'entry ada': ['ada.zip'] }],
    [['ada/lab6.zip'], { 'entry ada': ['lab6.zip'] }],
    [['ada/lab6/game.cpp'], { 'entry ada': ['lab6/game.cpp'] }],
    [['ada/game.cpp', 'ada/main.cpp'], { 'entry ada': ['game.cpp', 'main.cpp'] }],
    [['ada/src/a.cpp', 'ada/maps/1.txt'], { 'entry ada': ['maps/1.txt', 'src/a.cpp'] }],
    [['ada/v1/game.cpp', 'ada/v2/game.cpp'], { 'entry ada': ['v1/game.cpp', 'v2/game.cpp'] }],
    [['x/ada.zip', 'x/ben.pdf'], { 'entry ada': ['ada.zip'], 'entry ben': ['ben.pdf'] }],
    [['ada/work.zip', 'ada/report.pdf'], { 'entry ada': ['report.pdf', 'work.zip'] }],
    [['game.cpp', 'lab6.h'], { 'entry dl': ['game.cpp', 'lab6.h'] }],
  ])('around %j', async (names, expected) => {
    const download = await read(names);
    expect([pathsByKey(download), doubted(download)]).toEqual([expected, []]);
  });

  test('that may hold several students are not graded as one in silence', async () => {
    expect(doubted(await read(['a/ng_12_34_a.zip', 'b/al_13_35_a.zip']))).toEqual(['a', 'b']);
    expect(doubted(await read(['x/ada.cpp', 'x/ben.cpp', 'x/main.cpp', 'x/lab6.h']))).toEqual(['x']);
    expect(doubted(await read(['x/a.cpp', 'x/b.cpp', 'x/main.cpp']))).toEqual(['x']);
    expect(doubted(await read(['submissions.zip']))).toEqual(['submissions']);
  });

  test("of results, and the staff's own files, are left out at any depth", async () => {
    const folder = folderWith(filesNamed(['x/ada.zip', 'x/ben.zip', 'x/mine', 'reports/x/index.html']));
    const download = await open(folder, { except: [join(folder, 'reports/x'), join(folder, 'x/mine')] });
    expect([Object.keys(pathsByKey(download)), download.strays]).toEqual([['entry ada', 'entry ben'], []]);
  });

  test('give their files in the order that stored hashes were made in', async () => {
    const paths = ['Z.h', 'a/b.h', 'a-b.h', 'a.h', 'game.cpp'];
    expect((await read(paths.map((path) => `ada/${path}`))).students[0].paths).toEqual(paths);
  });
});

describe('Canvas', () => {
  test.each([
    ['ng_late_12_34_a.zip', { name: 'ng', id: '12', isMarkedLate: true, paths: ['a.zip'], sequence: 34 }],
    ['LATE_12_34_a.zip', { name: '12', id: '12', isMarkedLate: true }],
    ['_12_34_a.zip', { name: '12', id: '12', isMarkedLate: false }],
    ['van_der_berg_77_36_my_lab.zip', { name: 'van_der_berg', id: '77', paths: ['my_lab.zip'] }],
    ['521370910001_4103_905_game.cpp', { name: '521370910001', id: '4103', paths: ['game.cpp'] }],
    ['team_1_4101_901_game.cpp', { name: 'team_1', id: '4101', paths: ['game.cpp'] }],
    ['ada_1_LATE_4101_901_2_a.cpp', { name: 'ada_1', id: '4101', paths: ['2_a.cpp'] }],
    ['ada_4101_901_521370910001_lab6.zip', { name: 'ada', id: '4101', paths: ['521370910001_lab6.zip'] }],
    ['ada_4101_901_2024_12_09.zip', { name: 'ada', id: '4101', paths: ['2024_12_09.zip'] }],
    ['team_1_4101_text.html', { name: 'team_1', id: '4101', paths: ['text.html'] }],
    ['李伟_4101_link.html', { name: '李伟', id: '4101', paths: ['link.html'] }],
    ['LATE_anon_aB3xQ_501_a.zip', { name: 'anon_aB3xQ', id: 'aB3xQ', isAnonymous: true, isMarkedLate: true }],
    ['anon_12345_501_a.zip', { id: '12345', isAnonymous: true }],
  ])('%s', async (name, student) => {
    const download = await read([name]);
    expect(download).toMatchObject({ layout: 'canvas', students: [student] });
    expect(doubted(download)).toEqual([]);
  });

  test('tokens that differ only in case are two students', async () => {
    const download = await read(['anon_aB3xQ_501_a.zip', 'anon_ab3xq_502_b.zip']);
    expect([download.students.length, doubted(download)]).toEqual([2, []]);
  });

  test("three numbers in a row are settled by the owner's other files, then by the class, or else doubted", async () => {
    const ids = async (...names) => (await read(names)).students.map(({ id }) => id);
    expect(await ids('x_300_4101_901_game.cpp', 'x_300_4101_902_lab6.h')).toEqual(['4101']);
    expect(await ids('team_1_4101_901_a.zip', 'team_1_4207_950_a.zip')).toEqual(['4101', '4207']);
    expect(await ids('x_3_501_700_game.cpp', 'x_3_502_701_lab6.h')).toEqual(['3']);
    expect(await ids('x_300_4101_900001_a.zip', 'y_4102_900002_a.zip')).toEqual(['4101', '4102']);
    expect((await read(['x_300_4101_901_a.zip'])).students[0].doubts).toEqual([expect.stringContaining('may be')]);
  });

  test('namesakes get their ids, and the sequence is the highest attachment', async () => {
    expect((await read(['li_12_99_game.cpp', 'li_12_100_lab6.h', 'li_13_40_a.zip'])).students).toMatchObject([
      { name: 'li_12', sequence: 100 },
      { name: 'li_13', sequence: 40 },
    ]);
  });

  const UUID = '3f2b8c1e-9a4d-4e6f-8b7a-0c1d2e3f4a51';
  test.each([
    [{ 'own-1.h': '', 'Makefile-7': '', [`map-${UUID}.txt`]: '' }, ['own.h', 'Makefile', 'map.txt']],
    [{ 'game-12.cpp': '', 'map-8.txt': '', 'lab6-1.zip': '' }, ['game.cpp', 'map-8.txt', 'lab6-1.zip']],
    [{ 'game-1.cpp': '// "game-1.cpp"\n#include "part-1.h"', 'part-1.h': '' }, ['game.cpp', 'part-1.h']],
    [{ 'game.cpp': '#include "part-1.h"', 'part-1-2.h': '' }, ['game.cpp', 'part-1.h']],
    [{ 'game.cpp': '#include "other-part-1.h"', 'part-1.h': '' }, ['game.cpp', 'part.h']],
    [{ 'Makefile-1': 'all: a-1.o b.o # b-1.cpp', 'a-1.cpp': '', 'b-1.cpp': '' }, ['Makefile', 'a-1.cpp', 'b.cpp']],
    [{ 'game.cpp': 'open("map-" + n)', 'map-1.txt': '' }, ['game.cpp', 'map-1.txt']],
    [{ 'game.cpp': 'open("map.txt")', 'map-1.txt': '' }, ['game.cpp', 'map.txt']],
    [{ 'game.cpp': '', 'game-1.cpp': '' }, ['game.cpp', 'game-1.cpp']],
    [{ 'game-1.cpp': '', 'Game-2.cpp': '' }, ['game-1.cpp', 'Game-2.cpp']],
  ])('resubmitted %j are %j', async (files, paths) => {
    const named = Object.entries(files).map(([name, text], index) => [`ng_12_${500 + index}_${name}`, text]);
    expect((await read(Object.fromEntries(named))).students[0].paths).toEqual(paths);
  });
});

describe('Moodle', () => {
  test('in each of its forms', async () => {
    const download = await read([
      '. Sari_1_assignsubmission_file/game.cpp',
      'Group 2_Al_de_Roe_2_assignsubmission_file_/src/game.cpp',
      'Group 2_Al_de_Roe_2_assignsubmission_onlinetext_/onlinetext.html',
      'Team_7_3_assignsubmission_file_my_game.cpp',
      'Team_7_3_assignsubmission_file_src/a.h',
    ]);
    expect(download.students).toMatchObject([
      { key: 'moodle 1', name: '. Sari', paths: ['game.cpp'] },
      { key: 'moodle 2', name: 'Group 2_Al_de_Roe', paths: ['src/game.cpp', 'onlinetext.html'] },
      { key: 'moodle 3', name: 'Team_7', id: '3', paths: ['my_game.cpp', 'src/a.h'] },
    ]);
    expect(doubted(download)).toEqual([]);
  });

  test('one number under two names is two hand-ins, and two downloads of one are doubted', async () => {
    const download = await read([
      'Al_5_assignsubmission_file/a.cpp',
      'Team A_5_assignsubmission_file/b.cpp',
      'Bo_6_assignsubmission_file/a.cpp',
      'Bo_6_assignsubmission_file_/b.cpp',
    ]);
    expect(download.students.map(({ paths }) => paths)).toEqual([['a.cpp'], ['a.cpp', 'b.cpp'], ['b.cpp']]);
    expect(doubted(download)).toEqual(['Al', 'Bo', 'Team A']);
  });
});

describe('Gradescope', () => {
  const person = (name, sid) => `  - :name: ${name}\n    :sid: ${sid}\n    :email: ${name.toLowerCase()}@x.edu\n`;
  const entry = (number, people, time = '2026-04-26 17:34:00.861687000 Z') =>
    `submission_${number}:\n  :submitters:\n${people}  :created_at: ${time}\n  :results:\n    output: 'a\n\n      :created_at: no\n\n'\n`;
  const exported = (metadata, ...numbers) =>
    read({
      ...filesNamed(numbers.map((number) => `assignment_1_export/submission_${number}/game.cpp`)),
      ...(metadata !== undefined && { 'assignment_1_export/submission_metadata.yml': metadata }),
    });
  const [AL, BO, CY] = [person('Al', '00123'), person('Bo', "'124'"), person('Cy', '')];

  test.each([
    ['as exported', (text) => text],
    ['saved on Windows', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ])('names submitters and times, %s', async (_, save) => {
    const metadata = `---\n${entry(11, AL)}${entry(12, CY + BO, '2026-04-26 10:00:00.000000000 -07:00')}`;
    const download = await exported(save(metadata), 11, 12);
    expect(download).toMatchObject({ layout: 'gradescope', strays: [] });
    expect(download.students).toMatchObject([
      { name: 'Al', id: '00123', submitted: '2026-04-26T17:34:00.861Z', paths: ['game.cpp'] },
      {
        name: 'Bo and Cy',
        submitted: '2026-04-26T10:00:00-07:00',
        members: [
          { name: 'Cy', ids: ['cy@x.edu'] },
          { name: 'Bo', ids: ['124', 'bo@x.edu'] },
        ],
      },
    ]);
  });

  test('a resubmission keeps the key and raises the sequence, and in one export the newer counts', async () => {
    const [old, resubmitted] = [entry(11, AL + BO), entry(9, BO + AL, '2026-04-27 01:00:00 Z')];
    const [[first], [second]] = [(await exported(old, 11)).students, (await exported(resubmitted, 9)).students];
    expect(second.key).toBe(first.key);
    expect(second.sequence).toBeGreaterThan(first.sequence);
    expect(await exported(old + resubmitted, 9, 11)).toMatchObject({
      students: [second],
      strays: [{ name: 'submission_11' }],
    });
  });

  test('aliases are followed into the parts that are not read', async () => {
    const history = `  :history:\n  - :submitters: &1\n    - &2\n      :name: Di\n      :sid: '7'\n    :created_at: &3 2026-01-02 03:04:05 Z\n`;
    const aliased = `submission_12:\n  :submitters: *1\n  :created_at: *3\n`;
    expect((await exported(entry(11, AL) + history + aliased, 11, 12)).students[1]).toMatchObject({
      members: [{ name: 'Di', ids: ['7'] }],
      submitted: '2026-01-02T03:04:05Z',
    });
    expect((await exported(entry(11, AL) + history + entry(12, `  - *2\n${BO}`), 11, 12)).students[1].name).toBe(
      'Bo and Di',
    );
  });

  test.each([
    ['missing', undefined, ['submission_11', 'submission_12']],
    ['not YAML', '\0\0\0', ['submission_11', 'submission_12']],
    ['short of an entry', entry(11, AL), ['submission_12']],
    ['damaged in one entry', entry(11, '  - :name: "Al\n') + entry(12, BO), ['submission_11']],
    ['short of an anchor', entry(11, '  - *9\n') + entry(12, BO), ['submission_11']],
    ['cut short', `${entry(11, AL)}submission_12:\n  :submitters:\n${BO}  :created_at: 2026-04-26 1`, ['Bo']],
    ['naming one student twice', entry(11, AL) + entry(12, AL + BO), ['Al', 'Al and Bo']],
    ['naming namesakes alone', entry(11, '  - :name: Al\n') + entry(12, '  - :name: Al\n'), ['Al #1', 'Al #2']],
  ])('metadata that is %s drops nobody', async (_, metadata, names) => {
    const download = await exported(metadata, 11, 12);
    expect([download.students.length, doubted(download)]).toEqual([2, names]);
  });

  test('an entry without files is named', async () => {
    expect((await exported(entry(11, AL) + entry(12, BO), 11)).strays).toEqual([
      { name: 'submission_12', reason: expect.stringContaining('Bo'), mayBeWork: true },
    ]);
  });
});

describe('Blackboard', () => {
  const attempt = (prefix, day, receipt, ...names) => {
    const start = `${prefix}_attempt_2024-12-${day}-21-10-05`;
    return { ...(receipt && { [`${start}.txt`]: receipt }), ...under(`${start}_`, filesNamed(names)) };
  };

  test('the last attempt counts, and titles and usernames may hold _', async () => {
    const download = await read({
      ...attempt('Lab_6_a_ash', '08', 'Name: Al Ash (a_ash)\r\n', 'old.cpp'),
      ...attempt('Lab_6_a_ash', '09', 'Name: Al Ash (a_ash)\r\n', 'game.cpp', 'my_notes.txt'),
      ...attempt('Lab_6_b_berg', '09', undefined, 'a.zip'),
      ...attempt('Lab_6_12345', '09', '姓名：李伟 (12345)\n'),
      ...attempt('Lab_6_Team_1', '09', 'Name: Cy Doe (cdoe)\nAssignment: Lab_6\n', 'a.zip'),
    });
    expect(download.students).toMatchObject([
      {
        key: 'blackboard a_ash',
        name: 'Al Ash',
        id: 'a_ash',
        submitted: '2024-12-09T21:10:05',
        paths: ['game.cpp', 'my_notes.txt'],
        notes: [expect.stringContaining('2024-12-08T21:10:05')],
      },
      { name: 'Team_1', id: 'Team_1' },
      { id: 'b_berg' },
      { name: '李伟', id: '12345', paths: ['submission.txt'] },
    ]);
    expect([download.layout, doubted(download)]).toEqual(['blackboard', []]);
  });

  test('a receipt gives a file its own name back, and shows one to be missing', async () => {
    const listing = (name, stored) =>
      `\tOriginal filename: ${name}\n\tFilename: L_al_attempt_2024-12-09-21-10-05_${stored}\n\n`;
    const receipt = `Name: Al (al)\n\nFiles:\n${listing('a b.h', 'a20b.h')}${listing('c.h', 'c.h')}`;
    expect((await read(attempt('L_al', '09', receipt, 'a20b.h'))).students).toMatchObject([
      { paths: ['a b.h'], doubts: [expect.stringContaining('_c.h, which the download lacks')] },
    ]);
  });

  test.each([
    ['a username that no receipt confirms', attempt('Lab_6_al', '09', undefined, 'a.zip')],
    ['a last attempt with no files', { ...attempt('L_al', '08', '', 'a.zip'), ...attempt('L_al', '09', 'Sorry') }],
    ['two assignments', { ...attempt('L5_al', '08', '', 'a.zip'), ...attempt('L6_al', '09', '', 'a.zip') }],
  ])('%s is doubted', async (_, files) => {
    expect(doubted(await read(files))).toEqual(['al']);
  });
});

describe('plain names', () => {
  test('lose only a known extension', async () => {
    const download = await read([
      'wei.li',
      'wei.zhang',
      'a.b.tar.gz',
      'ada.cpp',
      'ada.h',
      'cy.pdf',
      '.di.zip',
      '.ed/a.c',
    ]);
    expect(pathsByKey(download)).toEqual({
      'entry .di': ['di.zip'],
      'entry .ed': ['a.c'],
      'entry a.b': ['a.b.tar.gz'],
      'entry ada': ['ada.cpp', 'ada.h'],
      'entry cy': ['cy.pdf'],
      'entry wei.li': ['wei.li'],
      'entry wei.zhang': ['wei.zhang'],
    });
    expect([doubted(download), download.strays]).toEqual([[], []]);
  });

  test("that are nobody's are named, and only litter is not", async () => {
    const named = ['README', 'roster.csv', 'Lab 6 handout.pdf', 'index.html', 'lab6.h', '.gitignore'];
    const litter = ['.DS_Store', 'Thumbs.db', '__MACOSX/._ada.zip', '._ada.zip'];
    const download = await read(['ada.zip', 'ben.zip', 'game.cpp', '.git/HEAD', ...named, ...litter]);
    expect(Object.keys(pathsByKey(download))).toEqual(['entry ada', 'entry ben']);
    expect(strays(download)).toEqual({
      ...Object.fromEntries([...named, '.git'].map((name) => [name, false])),
      'game.cpp': true,
    });
  });

  test.each([
    [['Ada.zip', 'ada.zip']],
    [['Zoe\u0308.zip', 'Zo\u00eb.zip']],
    [['ada.zip', 'ada (1).zip']],
    [['ada.zip', 'ada_v2.zip']],
    [['ada_game.cpp', 'ada_lab6.h']],
  ])('%j are graded apart, and doubted', async (names) => {
    const download = await open(fileWith('dl.zip', zipOf(filesNamed([...names, 'zz.zip']))));
    expect(download.students.map(({ paths }) => paths)).toEqual([...names, 'zz.zip'].map((name) => [name]));
    expect(doubted(download)).toHaveLength(2);
    expect(new Set(download.students.map(({ key }) => foldName(key))).size).toBe(3);
  });

  test('of two forms of one hand-in, one is graded whole and the other named', async () => {
    const download = await read(['ada.zip', 'ada/game.cpp', 'ada.pdf', 'ben.zip', 'ben.cpp']);
    expect(pathsByKey(download)).toEqual({ 'entry ada': ['game.cpp', 'ada.pdf'], 'entry ben': ['ben.zip'] });
    expect(doubted(download)).toEqual(['ada', 'ben']);
    expect(Object.keys(strays(download))).toEqual(['ada.zip', 'ben.cpp']);
  });
});

test('a tarball gives what its folder does, to students loaded at once, and is refused if cut short', async () => {
  const folder = folderWith(filesNamed(['dl/ben/game.cpp', 'dl/ben/lab6.h', 'dl/ada.zip']));
  const tarball = join(folderWith(), 'class.tar.gz');
  await execa('tar', ['-czf', tarball, '-C', folder, '.']);
  expect(await open(tarball)).toEqual(await open(folder));
  const handIns = await withDownload(tarball, { except: [] }, ({ students }) =>
    Promise.all(students.map(({ load }) => load(LIMITS, []))),
  );
  expect(handIns.map(({ files }) => String(files[0].bytes))).toEqual(['dl/ada.zip', 'dl/ben/game.cpp']);
  truncateSync(tarball, 150);
  await expect(open(tarball)).rejects.toThrow(UsageError);
});

test("a zip's names are read in the stated encoding", async () => {
  const zip = zipOf({ 'XXXX.zip': '' }).toString('latin1').replaceAll('XXXX', '\x8e\x52\x93\x63');
  const path = fileWith('dl.zip', Buffer.from(zip, 'latin1'));
  expect((await open(path, { encoding: 'shift_jis' })).students[0].name).toBe('山田');
  await expect(open(path, { encoding: 'klingon' })).rejects.toThrow('unknown encoding');
});

describe('trouble', () => {
  const loadingFirst = (path, before = () => {}) =>
    withDownload(path, { except: [] }, ({ students }) => {
      before();
      return students[0].load(LIMITS, []);
    });

  test("with the download's zip or the disk is not the student's", async () => {
    const zip = Buffer.from(zipSync({ 'ada.cpp': Buffer.from('int main() {}') }, { level: 0 }));
    zip.fill(0xff, 37, 45);
    await expect(loadingFirst(fileWith('dl.zip', zip))).rejects.toThrow(UsageError);
    await expect(loadingFirst(fileWith('dl.zip', zipOf({ '/ada.cpp': '' })))).rejects.toThrow(UsageError);
    const folder = folderWith({ 'ada/game.cpp': '', 'ben.zip': '' });
    await expect(loadingFirst(folder, () => rmSync(join(folder, 'ada'), { recursive: true }))).rejects.toThrow(
      GraderError,
    );
    symlinkSync('nowhere', join(folder, 'al.zip'));
    await expect(loadingFirst(folder)).rejects.toThrow(GraderError);
  });

  test.each([
    ['a folder', folderWith],
    ['a zip', (files) => fileWith('dl.zip', Buffer.from(zipSync(files, { level: 0 })))],
  ])("a student's zip in %s may be over the limits with its litter", async (_, pack) => {
    const own = zipSync({ 'game.cpp': Buffer.from('x'), '.git/pack': Buffer.alloc(2 ** 21) }, { level: 0 });
    expect((await open(pack({ 'ada.zip': own }))).students[0].texts).toEqual(['x']);
  });

  test("a hand-in over the limits is the student's, and hidden files do not count", async () => {
    const many = (folder) =>
      filesNamed(['ada/game.cpp', ...Array.from({ length: 30 }, (_, n) => `ada/${folder}/${n}.h`)]);
    await expect(loadingFirst(folderWith(many('data')))).rejects.toThrow(SubmissionError);
    expect(pathsByKey(await read(many('.git')))).toEqual({ 'entry ada': ['game.cpp'] });
  });

  test("staff's links are followed, and a student's are not", async () => {
    const [elsewhere, folder] = [folderWith({ 'game.cpp': '' }), folderWith({ 'ben.zip': '' })];
    symlinkSync(join(folder, 'ben.zip'), join(elsewhere, 'lab6.h'));
    symlinkSync(elsewhere, join(folder, 'ada'));
    expect((await open(folder)).students[0]).toMatchObject({
      paths: ['game.cpp'],
      notes: [expect.stringContaining('lab6.h, which is a symbolic link')],
    });
  });
});

describe('any generated download gives back exactly its students and their files', () => {
  const NAMES = ['ng', 'van_der_berg', 'li', 'li', 'Zoë Ó', '李伟', 'wei.li', '.sari', 'team_1', '521370910001'];
  const FILES = [['lab6.zip'], ['game.cpp', 'lab6.h'], ['1_a.cpp', 'game.cpp', 'my notes.txt'], ['20231001_a.zip']];
  const students = fc
    .array(fc.record({ name: fc.constantFrom(...NAMES), paths: fc.constantFrom(...FILES), flag: fc.boolean() }), {
      minLength: 1,
      maxLength: 6,
    })
    .map((all) => all.map((student, index) => ({ ...student, id: 4100 + index })));
  const attemptOf = ({ id }) => `Lab_6_u_${id}_attempt_2024-12-09-21-10-05`;
  const layouts = {
    canvas: {
      key: ({ id }) => `canvas ${id}`,
      prefix: ({ name, id, flag }, place) => `${name}_${flag ? 'LATE_' : ''}${id}_${id * 100 + place}_`,
    },
    moodle: {
      key: ({ id }) => `moodle ${id}`,
      prefix: ({ name, id, flag }) => `${name}_${id}_assignsubmission_file${flag ? '_' : '/'}`,
    },
    blackboard: {
      key: ({ id }) => `blackboard u_${id}`,
      prefix: (student) => `${attemptOf(student)}_`,
      more: (all) => all.map((one) => [`${attemptOf(one)}.txt`, `Name: ${one.name} (u_${one.id})`]),
    },
    gradescope: {
      key: ({ id }) => `gradescope ${id}`,
      prefix: ({ id }) => `submission_${id + 7}/`,
      more: (all) => [
        [
          'submission_metadata.yml',
          all
            .map(({ id, name }) => `submission_${id + 7}:\n  :submitters:\n  - :name: ${name}\n    :sid: ${id}\n`)
            .join('  :created_at: 2026-04-26 17:34:00 Z\n')
            .concat('  :created_at: 2026-04-26 17:34:00 Z\n'),
        ],
      ],
    },
    plain: { key: ({ name, id }) => `entry ${name}-${id}`, prefix: ({ name, id }) => `${name}-${id}/` },
  };

  test.each(Object.entries(layouts))('%s', async (layout, { key, prefix, more = () => [] }) => {
    const wrappers = fc.constantFrom('', 'lab6/', 'x/submissions/');
    const property = fc.asyncProperty(students, wrappers, async (all, wrapper) => {
      const files = all.flatMap((one) => one.paths.map((path, place) => [prefix(one, place) + path, one.id + path]));
      const download = await read(under(wrapper, Object.fromEntries([...files, ...more(all)])));
      expect([download.layout, download.strays, doubted(download)]).toEqual([layout, [], []]);
      expect(Object.fromEntries(download.students.map((one) => [one.key, [one.paths, one.texts]]))).toEqual(
        Object.fromEntries(all.map((one) => [key(one), [one.paths, one.paths.map((path) => one.id + path)]])),
      );
    });
    await fc.assert(property, { seed: 15, numRuns: 40 });
  });
});
