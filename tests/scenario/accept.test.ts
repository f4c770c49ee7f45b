import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesOf, folderWith, grade } from '../support/index.ts';

const ASSIGNMENT = 'game: pacman\npoints:\n  A: { eat-food: 1 }\n  B: { eat-ghost: 1 }\ngenerated: { games: 0 }\n';
const eating = (rest) => `title: Food\nrules: [eat-food]\nboard: C..\ninput: d\n${rest}`;
/** Pacman waits for two turns under power, steps on a ghost that cannot move, and steps back. */
const BITE = 'title: A bite\nrules: [eat-ghost]\nboard: |\n  Co^#.\ninput: diida\nexpect: { state: onGoing }\n';

async function recordedCourse(scenarios) {
  const cwd = folderWith({ 'assignment.yaml': ASSIGNMENT, ...scenarios });
  const run = (...words) => grade(words, { cwd });
  expect((await run('record', '.')).exitCode).toBe(0);
  return {
    cwd,
    run,
    accept: () => run('record', '--update', '--accept', '.'),
    set: (lines) => writeFileSync(join(cwd, 'assignment.yaml'), `${ASSIGNMENT}${lines}\n`),
    read: (name) => readFileSync(join(cwd, name)),
  };
}

test('only the values change, whatever the layout, line ends and encoding, and again in a second year', async () => {
  const filesWith = (score) => ({
    'flow.yaml': eating(`expect: {  score:   ${score} ,food: 1 }  # food less a turn\n`),
    'block.yaml': eating(`# the end\nExpect:\n    score: ${score}\n    board: | # drawn\n      _C.\n# no more`),
    'windows.yaml': Buffer.from(`\ufeff${eating(`expect:\n  score: ${score}\n`).replaceAll('\n', '\r\n')}`),
    'wide.yaml': Buffer.from(`\ufeff${eating(`expect: { score: ${score} } # 吃豆\n`)}`, 'utf16le'),
    'list.yaml': eating(`expect:\n  board:\n    - '| C.|'\n  score: ${score}\n`),
  });
  const course = await recordedCourse(filesWith(9));
  const expectFiles = (files) => {
    for (const [name, content] of Object.entries(files)) expect(course.read(name), name).toEqual(Buffer.from(content));
  };
  course.set('constants: { foodScore: 15 }');
  const { stdout, exitCode } = await course.accept();
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('flow.yaml: score 9 -> 14 (check its comment)')]);
  expectFiles(filesWith(14));

  course.set('constants: { foodScore: 120 }');
  expect(await course.run('record', '--update', '.')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('run: grade record --update --accept .'),
  });
  expect((await course.accept()).exitCode).toBe(0);
  expectFiles(filesWith(119));
  expect((await course.run('record', '--check', '.')).exitCode).toBe(0);
});

test('a board is redrawn as it was written', async () => {
  const head = 'title: Power\nrules: [scared-look]\nboard: Co_#^#.\ninput: dii\nexpect:\n  board: ';
  const filesWith = (ghost) => ({
    'block.yaml': `${head}| # drawn\n    _C_#${ghost}#.\n  food: 1\n`,
    'bars.yaml': `${head}\n    - '| C #${ghost}#.|'  # a row\n`,
    'line.yaml': `${head}_C_#${ghost}#.\n`,
  });
  const course = await recordedCourse(filesWith('X'));
  course.set('constants: { capsuleDuration: 1 }\nglyphs: { ghost: G }');
  expect((await course.accept()).exitCode).toBe(0);
  expect(filesOf(course.cwd)).toMatchObject(filesWith('G'));
});

test('without --accept, many changes are a summary with the command, and nothing is written', async () => {
  const names = Array.from({ length: 40 }, (_, index) => `food-${index}.yaml`);
  const course = await recordedCourse(Object.fromEntries(names.map((name) => [name, eating('expect: { score: 9 }')])));
  course.set('constants: { foodScore: 15 }');
  const before = filesOf(course.cwd);
  const { stdout, exitCode } = await course.run('record', '.');
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/40 different.*grade record --update --accept \.$/s)]);
  expect(stdout.split('\n').length).toBeLessThan(50);
  expect(filesOf(course.cwd)).toEqual(before);
});

test('an expect that was simply wrong is left for a person, and holds up no other', async () => {
  const course = await recordedCourse({ 'right.yaml': eating('expect: { score: 9 }'), 'wrong.yaml': eating('') });
  writeFileSync(join(course.cwd, 'wrong.yaml'), eating('expect: { score: 10 }'));
  course.set('constants: { foodScore: 15 }');
  const before = filesOf(course.cwd);
  expect(await course.accept()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/wrong.yaml:5:18: expect.score is 10.*check it by hand/),
  });
  expect(filesOf(course.cwd)).toMatchObject({
    'right.yaml': eating('expect: { score: 14 }'),
    'wrong.yaml': before['wrong.yaml'],
    'wrong.golden': before['wrong.golden'],
  });
});

test('a scenario that now ends early keeps its keys and is named, and grading warns of the gap', async () => {
  const course = await recordedCourse({ 'bite.yaml': BITE, 'food.yaml': eating('') });
  const gradeNothing = () => course.run('--assignment', '.', '--no-sandbox', '--', 'true');
  expect((await gradeNothing()).stderr).not.toContain('exercises');
  course.set('constants: { capsuleDuration: 2 }');
  const { stdout } = await course.accept();
  expect(stdout).toMatch(/no longer exercise their rule, so redraw or delete them:\n.*bite.yaml: eat-ghost/);
  expect(stdout).toMatch(/end before their input does.*\n.*bite.yaml:5:8: .* lost on turn 4 of 5/);
  expect(String(course.read('bite.yaml'))).toBe(BITE.replace('onGoing', 'losing'));
  expect((await course.run('record', '.')).stdout).toBe('2 goldens: 2 up to date.');
  expect((await gradeNothing()).stderr).toMatch(/No scenario exercises eat-ghost,.*grade audit .* --save/);
});

test('--accept needs --update', async () => {
  expect(await grade(['record', '--accept', folderWith({ 'a.yaml': eating('') })])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('needs --update'),
  });
});
