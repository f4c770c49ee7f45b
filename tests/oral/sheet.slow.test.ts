import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'es-toolkit';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { makePlan } from '../../src/app/pipeline/plan.ts';
import { chooseQuestions } from '../../src/app/review/oral/choose.ts';
import { renderOralSheet } from '../../src/app/review/oral/sheet.ts';
import { ungradedReport } from '../../src/core/marking/report.ts';
import { launch } from '../report/browser.ts';
import { courseWith } from '../support/changed-lab.ts';
import { WAITS } from '../support/class.ts';
import { edited, example, filesOf, folderWith, grade, gradeJson, testIfWorks } from '../support/index.ts';
import { CORRECT } from '../support/pacman.ts';

async function candidateOf(files, course, flags = []) {
  const report = await gradeJson([folderWith(files), '--assignment', course, '--show-fix', '--show-hidden', ...flags]);
  const own = Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  const plan = await makePlan(loadAssignment(course));
  return { report: { ...report, submission: 'ada' }, submission: { kind: 'source', files: own }, plan };
}

async function bankCourse() {
  const folder = join(folderWith(), 'bank');
  const from = ['--from', example('bank', 'bank.c'), '--tests', example('bank', 'pairs')];
  await grade(['init', 'program', folder, ...from], { reject: true });
  return folder;
}

const named = (candidate, submission) => ({ ...candidate, report: { ...candidate.report, submission } });
const exhibits = (part, kind) => part.exhibits.filter((exhibit) => exhibit.kind === kind);
const quotesIn = (questions) => questions.flatMap(({ asked }) => exhibits(asked, 'code').map(({ quote }) => quote));
const notesOf = ({ answer }) => answer.notes.map(({ text }) => text).join('\n');
const studentsPart = (html) => html.slice(html.indexOf('<body>'), html.indexOf('id="answers"'));
const bankFile = (name) => ({ [name]: readFileSync(example('bank', 'class', name), 'utf8') });

const BANK = await bankCourse();
const CHEAP_GOLD = edited(filesOf(example('maze', 'emoji-typed')), [['Maze.cpp', 'kTreasure ? 100', 'kTreasure ? 90']]);
const UNBUILT = edited(CORRECT, [['game.cpp', 'return layer;', 'return layer']]);
const waits = await candidateOf(WAITS, 'pacman');
const CANDIDATES = {
  'a Pac-Man with a fault': waits,
  'a right Pac-Man': await candidateOf(CORRECT, 'pacman'),
  'a leak': await candidateOf(filesOf(example('pacman', 'leaky-with-global')), 'pacman'),
  'work that does not build': await candidateOf(UNBUILT, 'pacman'),
  'an executable': { ...waits, submission: { kind: 'executable' } },
  'a Maze': await candidateOf(CHEAP_GOLD, 'maze'),
  'a plain program': await candidateOf(bankFile('ben.cpp'), BANK),
  'a script': await candidateOf(bankFile('ada.py'), BANK),
  "a course's own game": await candidateOf(filesOf(example('tictactoe', 'solution')), example('tictactoe')),
};

describe.each(Object.entries(CANDIDATES))('the sheet for %s', (_, candidate) => {
  test('has three to five questions, each with an answer, and quotes the lines that it names', async () => {
    for (const name of ['ada', 'ben', 'cy']) {
      const questions = await chooseQuestions(named(candidate, name));
      expect([3, 4, 5]).toContain(questions.length);
      for (const { asked, answer } of questions) {
        expect(asked.exhibits).not.toEqual([]);
        expect(answer.exhibits.length + answer.notes.length).toBeGreaterThan(0);
      }
      const quotes = quotesIn(questions);
      expect(quotes.length > 0).toBe(candidate.submission.kind === 'source');
      for (const { file, line, lines } of quotes) {
        const source = String(candidate.submission.files.find(({ path }) => path === file).bytes).split('\n');
        expect(lines).toEqual(source.slice(line - 1, line - 1 + lines.length));
        expect(file).not.toBe('io.cpp');
      }
    }
  });
});

test('a file that the parser would take minutes over is quoted by its lines', async () => {
  const text = `int own() { return 41; }\n${'/* '.repeat(60_000)}`;
  const submission = { kind: 'source', files: [{ path: 'game.cpp', bytes: Buffer.from(text) }] };
  const quotes = quotesIn(await chooseQuestions({ ...waits, submission }));
  expect(quotes).toMatchObject([{ file: 'game.cpp', line: 1, function: '' }]);
});

test('one student always gets the same questions, and others with the same work get others', async () => {
  const right = CANDIDATES['a right Pac-Man'];
  expect(await renderOralSheet(right)).toBe(await renderOralSheet(right));
  const sheets = await Promise.all(range(20).map((number) => chooseQuestions(named(right, `student ${number}`))));
  expect(new Set(sheets.map((questions) => JSON.stringify(questions))).size).toBeGreaterThanOrEqual(18);
});

test('a failure comes first, and only the examiner has its frames, rule and lines', async () => {
  const [cause] = waits.report.causes;
  const { before, expected, actual } = waits.report.checks.find(({ id }) => id === cause.check).evidence;
  const [first] = await chooseQuestions(waits);
  expect(exhibits(first.asked, 'board').map(({ frame }) => frame)).toEqual([before]);
  expect(exhibits(first.answer, 'board').map(({ frame }) => frame)).toEqual([expected, actual]);
  const html = await renderOralSheet(waits);
  for (const secret of ['reverses and steps in the same turn', cause.explanation, `game.cpp:${cause.lines[0].line}`]) {
    expect(html).toContain(secret);
    expect(studentsPart(html)).not.toContain(secret);
  }
});

test("a hidden scenario is not on the student's part, and a visible one of its rule stands in", async () => {
  const isHidden = (id) => id === waits.report.causes[0].check || id.startsWith('moves/');
  const hide = (items) => items.map((item) => ({ ...item, hidden: isHidden(item.id) }));
  const [report, plan] = [
    { ...waits.report, checks: hide(waits.report.checks) },
    { ...waits.plan, scenarios: hide(waits.plan.scenarios) },
  ];
  const { game, settings } = plan.assignment;
  const callsOf = ({ script }) => game.replay(script, settings).setup.map(({ call }) => call);
  const open = plan.scenarios.filter(({ hidden }) => !hidden).map((scenario) => callsOf(scenario).join('; '));
  for (const number of range(20)) {
    const questions = await chooseQuestions(named({ ...waits, report, plan }, `student ${number}`));
    const setups = questions.flatMap(({ asked }) => /^Set up with: (.*)\.$/.exec(asked.facts[0])?.[1] ?? []);
    expect(setups).not.toEqual([]);
    for (const setup of setups) expect(open).toContain(setup);
    expect(notesOf(questions[0])).toMatch(/reverses and steps.*in a hidden scenario/s);
  }
});

test('a plain program whose scenarios are all hidden gets questions without them', async () => {
  const { report, plan, submission } = CANDIDATES['a plain program'];
  const hide = (items) => items.map((item) => ({ ...item, hidden: true }));
  const hidden = {
    report: { ...report, checks: hide(report.checks) },
    plan: { ...plan, scenarios: hide(plan.scenarios) },
  };
  expect(studentsPart(await renderOralSheet({ report, plan, submission }))).toContain('withdraw 9');
  expect(await renderOralSheet({ ...hidden, submission })).not.toMatch(/(withdraw|deposit) \d/);
  expect(await chooseQuestions({ ...hidden, submission: undefined })).toHaveLength(3);
});

test("a Maze's failure is asked on its own screen, and no question needs a feature that it may lack", async () => {
  const [first, ...others] = await chooseQuestions(CANDIDATES['a Maze']);
  expect(exhibits(first.asked, 'text')[0].text).toContain('Which way?');
  expect(notesOf(first)).toMatch(/gains 100 points.*adds 90/s);
  for (const { answer } of others) expect(answer.title).not.toMatch(/features\/|random|chase/);
});

test("the compiler's message is asked about, and its suggestion is the examiner's", async () => {
  const [first] = await chooseQuestions(CANDIDATES['work that does not build']);
  expect(exhibits(first.asked, 'text')[0].text).toMatch(/^game.cpp:\d+:\d+: error/);
  expect(notesOf(first)).toContain('return layer;');
});

test("a changed lab's answers are by its own rules", async () => {
  const assignment = loadAssignment(await courseWith('glyphs: { pacman: P }'));
  const report = ungradedReport({ assignment, submission: 'ada', isPartial: false }, new Error('none'));
  const questions = await chooseQuestions({ report, submission: undefined, plan: await makePlan(assignment) });
  const cells = questions
    .flatMap(({ answer }) => exhibits(answer, 'board').flatMap(({ frame }) => frame.rows))
    .join('');
  expect(cells).toContain('P');
  expect(cells).not.toContain('C');
});

testIfWorks('chromium', '--version')('each prints on two pages, and what a student wrote stays text', async () => {
  const browser = await launch();
  try {
    const page = await (await browser.newContext({ offline: true, colorScheme: 'dark' })).newPage();
    for (const [kind, candidate] of Object.entries(CANDIDATES)) {
      for (const [name, format] of Object.entries({ ada: 'Letter', ben: 'A4', cy: 'Letter' })) {
        await page.setContent(await renderOralSheet(named(candidate, name)));
        const pdf = (await page.pdf({ format })).toString('latin1');
        expect(pdf.match(/\/Type \/Page\b/g), `${kind}, ${name}`).toHaveLength(2);
      }
    }
    const markup = '</pre><img src=x><script>1</script>';
    const bytes = Buffer.from(`int f(int a) {\n  if (a) return 1; // ${markup}\x1b\n  return 0;\n}\n`);
    const submission = { kind: 'source', files: [{ path: '<img>.cpp', bytes }] };
    await page.setContent(await renderOralSheet({ ...named(waits, '<img src=y>'), submission }));
    expect(await page.locator('img, script').count()).toBe(0);
    expect(await page.innerText('#questions')).toContain(`${markup}\\x1b`);
    expect(await page.evaluate(() => getComputedStyle(document.body).color)).toBe('rgb(0, 0, 0)');
  } finally {
    await browser.close();
  }
});
