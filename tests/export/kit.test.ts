import { linkSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mapValues } from 'es-toolkit';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { gradescopeFiles } from '../../src/app/export/gradescope.ts';
import { studentKit } from '../../src/app/export/student-kit.ts';
import { loadAssignment } from '../../src/app/games/assignments.ts';
import { packagePath } from '../../src/host/package.ts';
import { readProvided } from '../../src/kit/cpp/provided.ts';
import { example, folderWith, grade } from '../support/index.ts';

const asText = ({ files, notes }) => ({ files: mapValues(files, (bytes) => Buffer.from(bytes).toString()), notes });
const kitOf = (folder) => asText(studentKit(loadAssignment(folder)));

/** Whether a compiler agrees with these claims about the header. */
async function holds(header, claims) {
  const source = `${header}\n${claims.map((claim) => `static_assert(${claim});`).join('\n')}`;
  return !(await execa('g++', ['-std=c++17', '-fsyntax-only', '-xc++', '-'], { input: source, reject: false })).failed;
}

describe("Pac-Man's kit", () => {
  const TEMPLATE = readFileSync(packagePath('cases/pacman/provided/lab6.h'), 'utf8');
  const course = (settings, more = {}) =>
    folderWith({
      'assignment.yaml': `game: pacman\npoints: { A: { add-wall: 3 }, B: { add-wall: 1 } }\n${settings}\n`,
      'a.yaml': 'title: Wins\nrules: [win]\nboard: C.\ninput: d\n',
      ...more,
    });

  test("has this year's constants, glyphs, names and rules", async () => {
    const { files } = kitOf(
      course(`constants: { capsuleDuration: 7, turnCost: 2 }\nglyphs: { ghost: "'" }\nvariants: { wrapAround: true }
names: { MovePacman: StepPacman, AddWall: PutWall }`),
    );
    const claims = ['CAPSULE_DURATION == 7', 'TURN_COST == 2', 'GHOST_GLYPH == 39', 'sizeof &StepPacman'];
    expect(await holds(files['provided/lab6.h'], claims)).toBe(true);
    expect(files['provided/io.cpp']).toContain('StepPacman(game, heading)');
    expect(files['README.md']).toMatch(/--assignment \..*`add-wall` \(4 points\): PutWall works.*opposite one/s);
    expect(Object.values(files).filter((text) => /MovePacman\(|AddWall\(/.test(text))).toEqual([]);
  });

  test('declares an added item, with its glyph and its constant', async () => {
    const { files } = kitOf(example('pacman-fruit'));
    const claims = ["FRUIT_GLYPH == '%'", 'FRUIT_SCORE == 100', 'sizeof AddFruit(nullptr, 0, 0) == 1'];
    expect(await holds(files['provided/lab6.h'], claims)).toBe(true);
    expect(files['README.md']).toContain('`eat-fruit` (4 points)');
  });

  test("keeps the staff's edits to the header, also as Windows saves it", async () => {
    const header = TEMPLATE.replace('const int FOOD_SCORE = 10;', '#define FOOD_SCORE 10 // ours').replaceAll(
      '\n',
      '\r\n',
    );
    const amended = kitOf(course('constants: { foodScore: 5 }', { 'provided/lab6.h': header })).files[
      'provided/lab6.h'
    ];
    expect(amended).toContain('#define FOOD_SCORE 5 // ours\n');
    expect(await holds(amended, ["WALL_GLYPH == '#'"])).toBe(true);
  });

  test('is refused where the staff have set a constant in the header alone', () => {
    const folder = course('', { 'provided/lab6.h': TEMPLATE.replace('FOOD_SCORE = 10', 'FOOD_SCORE = 5') });
    expect(() => kitOf(folder)).toThrow(/lab6.h:4: FOOD_SCORE is 5, .* makes it 10/);
  });
});

test("Maze's kit has its constants and rules", async () => {
  const { files } = kitOf('maze');
  expect(await holds(files['template/constants.h'], ['WALL_PERCENT == 20', 'EXIT_POINTS == 1'])).toBe(true);
  expect(files['README.md']).toMatch(/cp -Rn template.*`wall-rate` \(4 points\).*`style` \(15 points\)/s);
});

test("the kit of a course's own game gives its protocol", () => {
  const { files } = kitOf(example('tictactoe'));
  expect(files['README.md']).toMatch(/`@grade hello 1 tictactoe`.*`Block <value>`.*`@grade frame <\w+>/s);
});

describe("a plain program's model", () => {
  const MODEL = 'int main() { /* the answer */ }\n';

  /** `links` has the target of each link; one that begins with = is a hard link. */
  async function course(model, files, links = {}) {
    const folder = folderWith({ 'assignment.yaml': `game: program\nmodel: ${model}\n`, ...(await SUITE), ...files });
    for (const [name, target] of Object.entries(links)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      if (target.startsWith('=')) linkSync(join(folder, target.slice(1)), join(folder, name));
      else symlinkSync(target, join(folder, name));
    }
    return folder;
  }

  const SUITE = (async () => {
    const scenarios = {
      'tests/open.yaml': 'title: Open\ninput: [1]\npoints: 2\n',
      'tests/secret.yaml': 'title: Secret\nhidden: true\ninput: [secret]\n',
    };
    const folder = folderWith({ 'assignment.yaml': 'game: program\nmodel: m.c\n', 'm.c': MODEL, ...scenarios });
    await grade(['record', folder], { reject: true });
    const goldens = Object.keys(scenarios).map((name) => name.replace('yaml', 'golden'));
    return { ...scenarios, ...Object.fromEntries(goldens.map((name) => [name, readFileSync(join(folder, name))])) };
  })();

  test.each([
    ['in a folder of its own', 'model', { 'model/m.c': MODEL }],
    ['among the provided files', 'provided/m.c', { 'provided/m.c': MODEL }],
    ['in a folder among them', 'provided/m', { 'provided/m/m.c': 'int f;', 'provided/m/m.h': MODEL }],
    ['under tests', 'tests/m.c', { 'tests/m.c': MODEL }],
    ['linked to from them', 'm.c', { 'm.c': MODEL }, { 'provided/start.txt': '../m.c' }],
    ['in a linked folder', 'model', { 'model/m.c': 'int f;', 'model/m.h': MODEL }, { 'provided/lib': '../model' }],
    ['in part hard-linked', 'model', { 'model/m.c': MODEL, 'model/n.c': 'int f;' }, { 'provided/m.c': '=model/m.c' }],
    ['itself a link to them', 'm.c', { 'provided/m.c': MODEL }, { 'm.c': 'provided/m.c' }],
    ['copied among them', 'm.c', { 'm.c': MODEL, 'provided/start.c': MODEL.replace('\n', '\r\n') }],
  ])('%s reaches no export and no submission', async (_, model, files, links = {}) => {
    const assignment = loadAssignment(await course(model, { ...files, 'provided/given.h': 'int given;' }, links));
    const own = (all) => Object.entries(all).flatMap(([path, text]) => (path.startsWith('grade/') ? [] : [text]));
    const texts = [
      own(asText(studentKit(assignment)).files),
      own(asText(gradescopeFiles(assignment)).files),
      readProvided(assignment).map(({ bytes }) => bytes),
    ].map((all) => all.join());
    for (const text of texts) {
      expect(text).toContain('int given;');
      expect(text).not.toContain('the answer');
    }
  });

  test('may share a header or a main with students, and staff are told of what is left out', async () => {
    const files = { 'model/m.c': MODEL, 'model/main.c': 'int f;', 'model/m.h': 'int g;', 'provided/main.c': 'int f;' };
    const kit = kitOf(await course('model', files, { 'provided/m.h': '../model/m.h', 'provided/m.c': '../model/m.c' }));
    expect(Object.keys(kit.files).filter((path) => path.startsWith('provided'))).toEqual([
      'provided/m.h',
      'provided/main.c',
    ]);
    expect(kit.notes).toEqual([expect.stringContaining("provided/m.c is the model's")]);
  });

  test('is not named in the kit, nor is a hidden scenario, even through a link', async () => {
    const { files } = kitOf(await course('m.c', { 'm.c': MODEL }, { 'provided/a.txt': '../tests/secret.golden' }));
    expect(files['assignment.yaml']).toBe('game: program\n');
    expect(files['README.md']).toContain('`tests/open` (2 points): Open');
    expect(JSON.stringify(files)).not.toMatch(/secret/i);
  });

  test('comes along when staff copy the course', async () => {
    const copy = join(folderWith(), 'next');
    await grade(['init', await course('provided/m.c', { 'provided/m.c': MODEL }), copy], { reject: true });
    expect(readFileSync(join(copy, 'provided/m.c'), 'utf8')).toBe(MODEL);
  });

  test('has no JOJ export, and the reason is given', async () => {
    const words = ['export', 'joj', '--assignment', await course('m.c', { 'm.c': MODEL })];
    expect(await grade(words, { cwd: folderWith() })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('JOJ builds and compares in its own way'),
    });
  });
});
