// Plays random terms against the real command. TERMS and TERMS_SEED play more, or others.

import { readdirSync, statSync, truncateSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canvasSheet, crashingAt, DUE, desk, PARTIAL, rubric, work } from '../support/cheap-course.ts';
import { grade } from '../support/index.ts';
import { newTerm, rightCells, STUDENTS, say, settle, takeIn } from './term-model.ts';

const FLAGS = ['--assignment', './course', '--gradebook', 'sheet.csv', '--due', DUE, '--marks', 'marks.csv'];
const COLUMNS = ['bonus', 'override', 'verdicts', 'accept', 'submitted', 'extension'];
const tally = { steps: 0, stopped: 0, numbers: 0, blanks: 0 };

const filesOf = (folder, download) =>
  Object.fromEntries(
    download.map(({ student: { inFiles, id }, handIn: { serial, says, daysLate } }) => [
      `${folder}/${inFiles}_${daysLate > 0 ? 'LATE_' : ''}${id}_${500 + serial}_main.cpp`,
      work(`${says} ${serial}`),
    ]),
  );

/** As a spreadsheet saves them, with names in another case and form, and no leading zeros. */
function marksOf(students) {
  const line = (name, row) =>
    `${name},${COLUMNS.map((column) => row[column]?.value ?? '')},${row.override?.reason ?? ''}\n`;
  const lines = students.flatMap(({ name, login, row, hasMisspeltRow }) => [
    line(Number(login) || name.toUpperCase().normalize('NFD'), row),
    ...(hasMisspeltRow ? [line(`${name}x`, { bonus: { value: 1 } })] : []),
  ]);
  return `student,${COLUMNS},reason\n${lines.join('')}`;
}

/** Saves what staff have changed, runs the command, and checks every cell. */
async function rerun(term, at, { index, crashAt }, flags = []) {
  at.write({ 'marks.csv': marksOf(term.students), 'course/assignment.yaml': rubric(term) });
  const number = index === undefined ? undefined : index % term.downloads.length;
  const options = crashAt === undefined ? {} : crashingAt(crashAt);
  const before = at.cells();
  const { signal, all, stdout, exitCode } = await at.again(
    [...(number === undefined ? [] : [`d${number}`]), ...flags],
    options,
  );
  tally.steps += 1;
  if (signal) {
    tally.stopped += 1;
    term.wasStopped = true;
    utimesSync(at.path('out/.lock'), 0, 0);
    const isTakenIn = all.includes('wrote intake.json');
    if (/wrote intake.json.*wrote ledger.json/s.test(all)) term.unfinished.delete(number);
    else if (number !== undefined) term.unfinished.add(number);
    if (isTakenIn) takeIn(term, term.downloads[number] ?? [], false);
    // It may die while it mends a file, before it has begun.
    expect(isTakenIn ? [undefined] : [undefined, before]).toContainEqual(at.cells());
    return;
  }
  term.wasStopped = false;
  term.unfinished.delete(number);
  takeIn(term, term.downloads[number] ?? [], true);
  expect([0, 4], all).toContain(exitCode);
  for (const student of term.students) {
    const cell = at.cells()[student.name];
    expect(rightCells(term, student), `${student.name}\n${at.read('marks.csv')}\n${all}`).toContain(cell);
    tally[cell ? 'numbers' : 'blanks'] += 1;
    if (!cell) expect(stdout).toMatch(new RegExp(`(Left blank|Handed nothing in).*${student.name}`));
    if (!cell && student.counted) expect(exitCode).toBe(4);
  }
}

function addDownload(term, at, handIns) {
  const download = term.students.flatMap((student, index) =>
    handIns[index] ? [{ student, handIn: { ...handIns[index], serial: ++term.serial } }] : [],
  );
  at.write(filesOf(`d${term.downloads.length}`, download));
  return term.downloads.push(download) - 1;
}

const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const seldom = (arbitrary) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const handIn = fc.record({
  says: fc.constantFrom('', '', 'breaks start', 'breaks finish', 'leaves move'),
  daysLate: fc.constantFrom(0, 0, 0, 1, 3),
});
const handIns = fc.array(optional(handIn), { minLength: 3, maxLength: 3 }).filter((some) => some.some(Boolean));
const crashAt = seldom(fc.nat(30));
const how = fc.record({ index: optional(fc.nat(9)), crashAt });
const who = fc.nat(STUDENTS.length - 1);

function command(name, fields, run, check = () => true) {
  return fc.record(fields).map((values) => ({
    check: (term) => check(term, values),
    run: (term, at) => run(term, at, values),
    toString: () => `${name} ${JSON.stringify(values)}`,
  }));
}

/** Staff write about what they have been shown. That student's next hand-in may arrive before the next run. */
function marking(name, fields, edit) {
  return command(name, { who, how, arriving: optional(handIn), ...fields }, (term, at, values) => {
    edit(term.students[values.who], values, ++term.serial);
    const index = values.arriving ? addDownload(term, at, { [values.who]: values.arriving }) : values.how.index;
    return rerun(term, at, { ...values.how, index });
  });
}

const DAMAGE = {
  cut: (at, name) => truncateSync(at.path(name), Math.floor(statSync(at.path(name)).size / 2)),
  emptied: (at, name) => at.write({ [name]: '' }),
  removed: (at, name) => at.remove(name),
  altered: (at, name) => at.write({ [name]: at.read(name).replace(/\d/g, (digit) => (Number(digit) % 8) + 1) }),
};

const damage = command(
  'damage',
  { how, pick: fc.nat(999), kind: fc.constantFrom(...Object.keys(DAMAGE)) },
  (term, at, values) => {
    const names = readdirSync(at.path('out'), { recursive: true })
      .map((name) => `out/${name}`)
      .filter((name) => statSync(at.path(name)).isFile() && !/^out\/(partial|set-aside|gradebook)/.test(name))
      .sort();
    const name = names[values.pick % names.length];
    DAMAGE[values.kind](at, name);
    for (const student of term.students) student.mayLackFiles ||= name.includes('handed-in');
    return rerun(term, at, values.how);
  },
  // Otherwise a file and its copy could go together, which has tests of its own.
  (term) => !term.wasStopped,
);

/** Staff do what the last run asked of them. */
const settling = command(
  'settle',
  {},
  (term, at) => {
    for (const student of term.students.filter(({ counted }) => counted)) settle(term, student);
    return rerun(term, at, { index: [...term.unfinished][0] });
  },
  (term) => !term.wasStopped,
);

const COMMANDS = [
  command('download', { handIns, crashAt }, (term, at, values) =>
    rerun(term, at, { index: addDownload(term, at, values.handIns), crashAt: values.crashAt }),
  ),
  command('rerun', { how }, (term, at, values) => rerun(term, at, values.how)),
  command(
    'rubric',
    {
      how,
      points: fc.tuple(fc.nat(9), fc.integer({ min: 1, max: 9 }), fc.integer({ min: 9, max: 12 })),
      latePerDay: fc.nat(3),
    },
    (term, at, values) =>
      rerun(Object.assign(term, { points: values.points, latePerDay: values.latePerDay }), at, values.how),
  ),
  marking('bonus', { points: fc.nat(10) }, (student, { points }) => say(student, 'bonus', points)),
  marking('extension', { days: fc.nat(3) }, (student, { days }) => say(student, 'extension', days)),
  marking('override', { points: fc.nat(9) }, (student, { points }, serial) =>
    say(student, 'override', points, { reason: `Appeal ${serial}` }),
  ),
  marking('verdict', { verdict: fc.constantFrom('move=pass', 'move=fail') }, (student, { verdict }) =>
    say(student, 'verdicts', verdict),
  ),
  marking('accept', {}, (student, _, serial) => say(student, 'accept', `yes ${serial}`)),
  marking('clear', { column: fc.constantFrom(...COLUMNS) }, (student, { column }) => delete student.row[column]),
  marking('misspell', {}, (student) => Object.assign(student, { hasMisspeltRow: !student.hasMisspeltRow })),
  command('partial', { index: fc.nat(9) }, async (term, at, { index }) => {
    const before = [at.cells(), at.read('out/grades.csv')];
    expect((await at.again([`d${index % term.downloads.length}`, ...PARTIAL])).stdout).toContain('a partial run');
    expect([at.cells(), at.read('out/grades.csv')]).toEqual(before);
  }),
  ...Array(2).fill(damage),
  ...Array(4).fill(settling),
];

/** Every number is also what the command gives in one run, with fresh results and only the hand-ins that count. */
async function compareWithCleanRun(term, at) {
  await rerun(term, at, {});
  const counted = term.students.filter((student) => student.counted);
  at.write(
    filesOf(
      'last',
      counted.map((student) => ({ student, handIn: student.counted })),
    ),
  );
  await grade(['class', 'last', '--out', 'clean', '--no-sandbox', ...FLAGS], { cwd: at.cwd });
  const filled = Object.entries(at.cells()).filter(([, cell]) => cell);
  expect(at.cells('clean')).toMatchObject(Object.fromEntries(filled));
}

test('after every step of a term, each gradebook cell is right, or blank with a reason', {
  timeout: 3_600_000,
}, async () => {
  const steps = fc.commands(COMMANDS, { maxCommands: 40, size: 'max' });
  const terms = fc.asyncProperty(fc.tuple(handIn, handIn, optional(handIn)), steps, async (first, commands) => {
    const term = newTerm();
    const at = desk({ 'sheet.csv': canvasSheet(STUDENTS.map(({ name, id, login }) => [name, id, login])) });
    await rerun(term, at, { index: addDownload(term, at, first) }, FLAGS);
    await fc.asyncModelRun(() => ({ model: term, real: at }), commands);
    await compareWithCleanRun(term, at);
  });
  const { TERMS = 6, TERMS_SEED = 15 } = process.env;
  await fc.assert(terms, { numRuns: Number(TERMS), seed: Number(TERMS_SEED), unbiased: true, endOnFailure: true });
  console.info(tally);
  expect(Math.min(...Object.values(tally))).toBeGreaterThan(0);
});
