import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { execa } from 'execa';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BUILT_IN_NAMES } from '../../src/app/games/built-in.ts';
import { isScenarioFile } from '../../src/core/scenario/suite.ts';
import { findFiles } from '../../src/host/files.ts';
import { packagePath } from '../../src/host/package.ts';
import { BIN, example, fileWith, folderWith, grade, gradeJson, testIfWorks, testOnLinux } from '../support/index.ts';
import { GAME, HEADER, sourceWith } from '../support/pacman.ts';

const [CORRECT, WAITS] = [example('pacman', 'correct'), example('pacman', 'ghost-waits-at-wall')];
const yamlAt = (path) => parse(readFileSync(path, 'utf8'));

async function courseWith(...changes) {
  const course = join(folderWith(), 'course');
  expect((await grade(['init', 'pacman', course])).exitCode).toBe(0);
  const path = join(course, 'assignment.yaml');
  writeFileSync(
    path,
    changes.reduce((text, [before, after]) => text.replace(before, after), readFileSync(path, 'utf8')),
  );
  return course;
}

describe('play', () => {
  test('piped keys, with an undo, become a scenario that proposes its rule and catches a faulty program', async () => {
    const path = join(folderWith(), 'bounce.yaml');
    const { stdout } = await grade(['play', '--board', 'C__./_>#_', '--save', path], { input: 'ddu\n' });
    expect(stdout).toContain(' ____\n| C .|\n|@ # |\n\\----/');
    expect(yamlAt(path)).toMatchObject({ rules: ['ghost-bounce'], board: 'C__.\n_>#_\n', input: 'd' });
    expect((await grade(['record', '--check', path])).exitCode).toBe(0);
    expect((await gradeJson([WAITS, '--cases', path])).brokenRules).toEqual(['ghost-bounce']);
  });

  test('it starts from a bare board, ignores keys after the end, and never overwrites', async () => {
    const [draft, path] = [fileWith('draft.yaml', 'assignment: pacman\nboard: C.\n'), join(folderWith(), 'win.yaml')];
    expect((await grade(['play', draft, '--save', path], { input: 'i right d' })).stderr).toContain('the game is over');
    expect(yamlAt(path)).toMatchObject({ rules: ['win'], input: 'id' });
    expect(await grade(['play', '--save', path], { input: 'd' })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('exists already'),
    });
  });

  testIfWorks('script', '--version')('in a terminal, each key moves at once', async () => {
    const path = join(folderWith(), 'live.yaml');
    const terminal = execa('script', ['-qec', `"${process.execPath}" "${BIN}" play --save "${path}"`, '/dev/null']);
    let seen = '';
    const keysAt = { 'turn 0': '\x1b[C', 'turn 1': 'd', 'turn 2': 'uq' };
    terminal.stdout.on('data', (chunk) => {
      seen += chunk;
      const cue = Object.keys(keysAt).find((text) => seen.includes(text));
      if (cue) terminal.stdin.write(keysAt[cue]);
      delete keysAt[cue];
    });
    await terminal;
    expect(yamlAt(path).input).toBe('d');
  });
});

test("record --from lists where a course's program disagrees, and grading then follows it", async () => {
  const course = await courseWith();
  const recorded = await grade(['record', course, '--from', WAITS, '--update']);
  expect(recorded.stdout).toContain('turn-at-wall.yaml: the program and the reference disagree at turn 1');
  const golden = join(course, 'ghosts', 'turn-at-wall.golden');
  expect((await grade(['record', course, '--update'])).exitCode).toBe(0);
  expect(readFileSync(golden, 'utf8')).toContain('origin: program ghost-waits-at-wall');
  expect(await gradeJson([WAITS, '--assignment', course])).toMatchObject({ score: 120, exitCode: 0 });
  expect((await gradeJson([CORRECT, '--assignment', course])).brokenRules).toContain('ghost-bounce');
});

describe("a course's own folder", () => {
  testOnLinux()('with power 8 and food 5, one update gives a suite that is right again', async () => {
    const course = await courseWith(
      ['capsuleDuration: 10', 'capsuleDuration: 8'],
      ['foodScore: 10', 'foodScore: 5'],
      ['maxGhosts: 30', 'maxGhosts: 12'],
    );
    expect((await grade([CORRECT, '--assignment', course])).exitCode).toBe(2);
    const update = await grade(['record', '--update', course]);
    expect([update.exitCode, update.stdout]).toEqual([
      0,
      expect.stringMatching(/edit them by hand:\n.*\.yaml:\d+:\d+: /),
    ]);
    const adapted = sourceWith([
      ['lab6.h', 'DURATION = 10', 'DURATION = 8'],
      ['lab6.h', 'FOOD_SCORE = 10', 'FOOD_SCORE = 5'],
      ['lab6.h', 'GHOSTS = 30', 'GHOSTS = 12'],
    ]);
    expect(await gradeJson([adapted, '--assignment', course])).toMatchObject({ score: 120, exitCode: 0 });
    const { causes } = await gradeJson([CORRECT, '--assignment', course]);
    expect(causes.map(({ explanation }) => explanation).toSorted()).toEqual([
      'Food adds 10 to the score; it should add 5.',
      'Power lasts 10 moves; it should last 8.',
    ]);
  });

  testOnLinux()('points, the waiver, the official compiler and its own io.cpp all take effect', async () => {
    const course = await courseWith(
      ['ghost-bounce: 4', 'ghost-bounce: 14'],
      ['Globals: false', 'Globals: true'],
      ['latePerDay', 'compiler: g++ 3\nlatePerDay'],
    );
    writeFileSync(join(course, 'provided', 'io.cpp'), 'int fromTheCourse = 1;\n');
    const game = `${GAME}\n#include "io.cpp"\nint steps[2] = {1, 2};\nint Step() { return steps[fromTheCourse]; }\n`;
    const report = await gradeJson([folderWith({ 'game.cpp': game, 'lab6.h': HEADER }), '--assignment', course]);
    expect(report).toMatchObject({ score: 130, deductions: [], provisional: true });
  });

  test('a misspelt setting has its place and the nearest name', async () => {
    const { stderr, exitCode } = await grade([CORRECT, '--assignment', await courseWith(['foodScore', 'foodScor'])]);
    expect([exitCode, stderr]).toEqual([
      2,
      expect.stringMatching(/assignment.yaml:\d+:3: unknown key "foodScor"; did you mean "foodScore"/),
    ]);
  });

  test("a hidden scenario and the seed stay out of a student's report and export", async () => {
    const course = await courseWith(['seed: 1', 'seed: 987654 # was 987654']);
    const secret = join(course, 'ghosts', 'secret.yaml');
    writeFileSync(
      secret,
      'title: The secret one\nrules: [ghost-bounce]\nhidden: true\nboard: |\n  C.#.#.#.\n  _>#_____\ninput: i\n',
    );
    writeFileSync(join(course, 'solution.cpp'), GAME);
    await grade(['record', secret]);
    for (const format of ['text', 'json']) {
      const { stdout, exitCode } = await grade([
        WAITS,
        '--assignment',
        course,
        '--filter',
        'secret',
        '--format',
        format,
      ]);
      expect(exitCode).toBe(1);
      expect(stdout).not.toMatch(/secret|\.#\.#|NewGame 2 8/);
    }
    expect((await grade([WAITS, '--assignment', course, '--filter', 'secret', '--show-hidden'])).stdout).toContain(
      'C.#.#.#.',
    );
    const out = join(course, '..', 'student.zip');
    await grade(['export', 'student', '--assignment', course, '--out', out]);
    const files = Object.entries(unzipSync(readFileSync(out))).map(([name, bytes]) => [name, strFromU8(bytes)]);
    expect(files.join()).not.toMatch(/secret|987654|solution.cpp/);
    expect((await grade(['record', '--check', folderWith(Object.fromEntries(files))])).exitCode).toBe(0);
  });

  test('init leaves a folder that has files alone', async () => {
    const folder = folderWith({ 'notes.txt': 'mine' });
    expect([(await grade(['init', 'pacman', folder])).exitCode, existsSync(join(folder, 'assignment.yaml'))]).toEqual([
      2,
      false,
    ]);
  });
});

test.each(BUILT_IN_NAMES)('the schemas of %s are current, accept its files and refuse a misspelt key', async (name) => {
  const folder = packagePath('cases', name);
  for (const [kind, files] of [
    ['scenario', findFiles(folder, isScenarioFile)],
    ['assignment', [join(folder, 'assignment.yaml')]],
  ]) {
    const schema = JSON.parse((await grade(['schema', kind, '--assignment', name])).stdout);
    expect(JSON.parse(readFileSync(packagePath('schemas', `${name}-${kind}.json`), 'utf8'))).toEqual(schema);
    const isValid = new Ajv({ strict: false }).compile(schema);
    expect(files.filter((path) => !isValid(yamlAt(path)))).toEqual([]);
    expect(isValid({ ...yamlAt(files[0]), titel: 'x' })).toBe(false);
  }
});
